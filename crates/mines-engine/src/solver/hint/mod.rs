//! Finds the easiest way to a safe cell, and keeps the reasons.

mod chain;
mod pattern;
mod proof;
mod technique;
mod ways;

use std::collections::{BTreeSet, HashMap};
use std::sync::atomic::AtomicBool;

use super::cancel::{Cancel, Never};
use super::count::{Counter, Effort};
use super::field::{Field, Place, State, ones};
use super::local::{NEARBY, Overlap};
use super::{Impossible, Odds};
use crate::{Cell, Position};
pub(crate) use proof::try_prove;
pub use proof::{Proof, prove};
pub use technique::Technique;
pub use ways::{Elsewhere, Ways};

/// A proof with one more step of groundwork is worth going this many cells further to avoid.
const CELLS_A_STEP: usize = 3;

/// An open number, as a deduction sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clue {
    pub cell: Cell,
    pub number: u8,
    /// The number less the mines around it that were already proved.
    pub missing: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pattern {
    OneTwoOne,
    OneTwoTwoOne,
}

/// One step of supposing a mine: `clue` would force `cells`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Consequence {
    pub clue: Clue,
    pub cells: Vec<Cell>,
    /// Whether they would be mines, or safe.
    pub mines: bool,
}

/// Why a deduction holds, easiest first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reason {
    /// The one clue has all its mines.
    Satisfied,
    /// The one clue has only as many cells left as it misses mines.
    Filled,
    /// The first clue misses as many more mines than the second as it has cells
    /// of its own. So those are mines, and the second's own cells are safe.
    Overlap { shared: Vec<Cell> },
    /// The clues' missing mines read like this along a wall of covered cells.
    Pattern(Pattern),
    /// A mine in the safe cell would leave `broken` with too many or too few. In a [`Proof`]
    /// of a mine, so would that cell's being safe.
    Contradiction {
        steps: Vec<Consequence>,
        broken: Clue,
        too_many: bool,
    },
    /// No way to satisfy all the clues puts a mine in the safe cells.
    Chain,
    /// Every mine on the board is proved.
    AllMinesFound,
    /// The clues need all the mines that are left, so no other cell has one.
    CluesNeedAll { left: usize },
    /// No way to satisfy the clues with this many mines left in the unproved
    /// cells puts one in the safe cells.
    MineCount { left: usize },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deduction {
    pub reason: Reason,
    pub clues: Vec<Clue>,
    /// The mines, proved earlier, that it relies on.
    pub known: Vec<Cell>,
    /// The cells that it proves to be mines.
    pub mines: Vec<Cell>,
    /// The cells that it proves safe.
    pub safe: Vec<Cell>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Hint {
    /// `last` proves cells safe. It needs mines that are not flagged yet, which
    /// `groundwork` proves, in order.
    Safe {
        groundwork: Vec<Deduction>,
        last: Deduction,
    },
    /// No cell is certainly safe, or, unless `exact`, none could be found.
    Guess { exact: bool },
}

/// The easiest proof of a safe cell, as near to `focus` as may be.
///
/// Flags prove nothing. A proved mine that is among `flags` only goes without
/// an explanation of its own.
pub fn hint(position: &Position, flags: &[Cell], focus: Cell) -> Result<Hint, Impossible> {
    let Ok(hint) = try_hint(position, flags, focus, Never);
    hint
}

/// Like [`hint`], but gives up with `None` soon after `cancel` is set.
pub fn hint_cancellable(
    position: &Position,
    flags: &[Cell],
    focus: Cell,
    cancel: &AtomicBool,
) -> Option<Result<Hint, Impossible>> {
    try_hint(position, flags, focus, cancel).ok()
}

pub(super) fn try_hint<C: Cancel>(
    position: &Position,
    flags: &[Cell],
    focus: Cell,
    cancel: C,
) -> Result<Result<Hint, Impossible>, C::Error> {
    let Ok(odds) = Odds::try_of(position, cancel)? else {
        return Ok(Err(Impossible));
    };
    let guess = Hint::Guess {
        exact: odds.is_exact(),
    };
    if odds.safe_cells().next().is_none() {
        return Ok(Ok(guess));
    }
    let mut finder = ProofFinder::new(position, flags, focus, cancel)?;
    let Some(last) = finder.find(&odds)? else {
        return Ok(Ok(guess));
    };
    let mut groundwork = Vec::new();
    for index in finder.groundwork(&last)? {
        cancel.check()?;
        groundwork.push(finder.proofs[index].clone());
    }
    Ok(Ok(Hint::Safe { groundwork, last }))
}

/// Proves mines, a round of the easiest rule at a time, until a safe cell follows.
struct ProofFinder<'a, C> {
    position: &'a Position,
    field: Field,
    flags: BTreeSet<Cell>,
    focus: Place,
    proofs: Vec<Deduction>,
    /// For each proved cell, its index in `proofs`.
    proof_of: HashMap<Cell, usize>,
    cancel: C,
}

impl<'a, C: Cancel> ProofFinder<'a, C> {
    fn new(
        position: &'a Position,
        flags: &[Cell],
        focus: Cell,
        cancel: C,
    ) -> Result<Self, C::Error> {
        let field = Field::try_new(position, cancel)?;
        Ok(Self {
            position,
            focus: field.grid.place(focus),
            field,
            flags: flags.iter().copied().collect(),
            proofs: Vec::new(),
            proof_of: HashMap::new(),
            cancel,
        })
    }

    fn find(&mut self, odds: &Odds) -> Result<Option<Deduction>, C::Error> {
        loop {
            self.prove_filled()?;
            let singles = self.field.clues().filter_map(|clue| self.satisfied(clue));
            if let Some(single) = self.easiest(singles)? {
                return Ok(Some(single));
            }
            let (mut mining, mut patterns, mut pairs) = (Vec::new(), Vec::new(), Vec::new());
            for clue in self.field.clues() {
                self.cancel.check()?;
                for pair in self.pairs(clue) {
                    match pair.reason {
                        _ if pair.safe.is_empty() => mining.push(pair),
                        Reason::Pattern(_) => patterns.push(pair),
                        _ => pairs.push(pair),
                    }
                }
            }
            if let Some(pair) = self.easiest(if pairs.is_empty() { patterns } else { pairs })? {
                return Ok(Some(pair));
            }
            if mining.is_empty() {
                let mut counter = Counter::new(Effort::FULL);
                return match self.chain(&mut counter)? {
                    None => self.mine_count(&mut counter, odds),
                    chain => Ok(chain),
                };
            }
            for pair in mining {
                self.cancel.check()?;
                self.record(pair);
            }
        }
    }

    fn satisfied(&self, clue: Place) -> Option<Deduction> {
        (self.field.is_clue(clue) && self.field.missing(clue) == 0).then(|| {
            let safe = self.field.unknown_around(clue);
            let mut proof = self.deduction(Reason::Satisfied, &[clue], [], safe);
            proof.known.retain(|&cell| self.is_mine(cell));
            proof
        })
    }

    fn is_mine(&self, cell: Cell) -> bool {
        self.field.state(self.field.grid.place(cell)) == State::Mine
    }

    fn is_proved(&self, place: Place) -> bool {
        matches!(self.field.state(place), State::Mine | State::Safe)
    }

    fn prove_filled(&mut self) -> Result<(), C::Error> {
        let is_filled =
            |&clue: &Place| self.field.missing(clue) == ones(self.field.unknown_mask(clue));
        let mut filled: Vec<Place> = self.field.clues().filter(is_filled).collect();
        // A low number is the quickest to check.
        filled.sort_by_cached_key(|&clue| self.clue(clue).number);
        for clue in filled {
            self.cancel.check()?;
            // The covered cells alone prove this, whatever else is known of them.
            let around = self.field.grid.around(clue).into_iter();
            let mines = around
                .filter(|&place| matches!(self.field.state(place), State::Unknown | State::Mine));
            let mut proof = self.deduction(Reason::Filled, &[clue], mines, []);
            proof.known.retain(|&cell| !self.is_mine(cell));
            self.record(proof);
        }
        Ok(())
    }

    fn record(&mut self, proof: Deduction) {
        for (cells, are_mines) in [(&proof.mines, true), (&proof.safe, false)] {
            for &cell in cells {
                let place = self.field.grid.place(cell);
                if self.field.is_unknown(place) {
                    self.field.settle(place, are_mines);
                    self.proof_of.insert(cell, self.proofs.len());
                }
            }
        }
        self.proofs.push(proof);
    }

    /// What `clue` proves with each number after it.
    fn pairs(&self, clue: Place) -> impl Iterator<Item = Deduction> {
        let later = &NEARBY[NEARBY.len() / 2..];
        later
            .iter()
            .filter_map(move |&offset| Some(self.pair(clue, &self.field.overlap(clue, offset)?)))
    }

    fn pair(&self, centre: Place, overlap: &Overlap) -> Deduction {
        let places = |window| self.field.grid.in_window(centre, window);
        let named = (overlap.safe != 0).then(|| self.pattern(overlap.greater, overlap.lesser));
        named.flatten().unwrap_or_else(|| {
            let reason = Reason::Overlap {
                shared: self.cells(places(overlap.shared)),
            };
            self.deduction(
                reason,
                &[overlap.greater, overlap.lesser],
                places(overlap.mines),
                places(overlap.safe),
            )
        })
    }

    fn mine_count(
        &self,
        counter: &mut Counter,
        odds: &Odds,
    ) -> Result<Option<Deduction>, C::Error> {
        let field = &self.field;
        let left = field.mines_left();
        let mut clues: Vec<Place> = field.clues().collect();
        let safe: Vec<Place> = odds
            .safe_cells()
            .map(|cell| field.grid.place(cell))
            .collect();
        if !counter.solve_clues(field, &clues, self.cancel)? {
            return Ok(None);
        }
        let is_inland = |&place: &Place| field.is_inland(place);
        let inland: Vec<Place> = safe.iter().copied().filter(is_inland).collect();
        let (reason, safe) = if left == 0 {
            (Reason::AllMinesFound, safe)
        } else if counter.fewest_mines() == left && !inland.is_empty() {
            // Fewer clues are easier to add up, and free more cells.
            clues = Self::fewest_clues(clues, |clues| {
                Ok(counter.solve_clues(field, clues, self.cancel)?
                    && counter.fewest_mines() == left)
            })?;
            let mut touched = vec![false; field.grid.len()];
            for place in clues.iter().flat_map(|&clue| field.unknown_around(clue)) {
                touched[place] = true;
            }
            (
                Reason::CluesNeedAll { left },
                field
                    .unknown_places()
                    .filter(|&place| !touched[place])
                    .collect(),
            )
        } else {
            (Reason::MineCount { left }, safe)
        };
        self.cancel.check()?;
        Ok(Some(Deduction {
            reason,
            clues: clues.iter().map(|&clue| self.clue(clue)).collect(),
            known: self.all_proved(),
            mines: Vec::new(),
            safe: self.cells(safe),
        }))
    }

    fn all_proved(&self) -> Vec<Cell> {
        let places = self.field.grid.places();
        self.cells(places.filter(|&place| self.is_proved(place)))
    }

    /// The deduction with the fewest clues, and then the nearest with little to explain first.
    fn easiest(
        &self,
        deductions: impl IntoIterator<Item = Deduction>,
    ) -> Result<Option<Deduction>, C::Error> {
        let grid = &self.field.grid;
        let mut easiest = None;
        for deduction in deductions {
            self.cancel.check()?;
            let places = deduction.safe.iter().map(|&cell| grid.place(cell));
            let distance = places.map(|place| grid.distance(place, self.focus)).min();
            let distance = distance.unwrap_or_default();
            let effort = self.groundwork(&deduction)?.len() * CELLS_A_STEP + distance.isqrt();
            let cost = (deduction.clues.len(), effort, distance);
            if easiest.as_ref().is_none_or(|(least, _)| cost < *least) {
                easiest = Some((cost, deduction));
            }
        }
        Ok(easiest.map(|(_, deduction)| deduction))
    }

    /// The proofs of the unflagged mines that `deduction` needs, and of theirs.
    fn groundwork(&self, deduction: &Deduction) -> Result<BTreeSet<usize>, C::Error> {
        let mut needed = BTreeSet::new();
        let mut waiting = deduction.known.clone();
        while let Some(cell) = waiting.pop() {
            self.cancel.check()?;
            let proof = self.proof_of[&cell];
            if !(self.flags.contains(&cell) && self.is_mine(cell)) && needed.insert(proof) {
                waiting.extend(&self.proofs[proof].known);
            }
        }
        Ok(needed)
    }

    fn deduction(
        &self,
        reason: Reason,
        clues: &[Place],
        mines: impl IntoIterator<Item = Place>,
        safe: impl IntoIterator<Item = Place>,
    ) -> Deduction {
        let around = clues.iter().flat_map(|&clue| self.field.grid.around(clue));
        let known: BTreeSet<Place> = around.filter(|&place| self.is_proved(place)).collect();
        Deduction {
            reason,
            clues: clues.iter().map(|&clue| self.clue(clue)).collect(),
            known: self.cells(known),
            mines: self.cells(mines),
            safe: self.cells(safe),
        }
    }

    fn clue(&self, place: Place) -> Clue {
        let cell = self.field.grid.cell(place);
        let number = self.position.number(cell).expect("a clue should be open");
        Clue {
            cell,
            number,
            missing: self.field.missing(place).unsigned_abs(),
        }
    }

    fn cells(&self, places: impl IntoIterator<Item = Place>) -> Vec<Cell> {
        places
            .into_iter()
            .map(|place| self.field.grid.cell(place))
            .collect()
    }
}

//! Finds the easiest way to a safe cell, and keeps the reasons.

mod chain;
mod pattern;

use std::collections::{BTreeSet, HashMap};

use super::count::{Counter, Effort};
use super::field::{Field, Place, State, ones};
use super::local::{NEARBY, Overlap};
use super::{Impossible, Odds};
use crate::{Cell, Position};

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
    /// A mine in the safe cell would leave `broken` with too many or too few.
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
    let odds = Odds::of(position)?;
    let field = Field::new(position);
    let mut tutor = Tutor {
        position,
        focus: field.grid.place(focus),
        field,
        flags: flags.iter().copied().collect(),
        proofs: Vec::new(),
        proof_of: HashMap::new(),
    };
    let found = odds.safe_cells().next().and_then(|_| tutor.find(&odds));
    Ok(match found {
        Some(last) => {
            let groundwork = tutor
                .groundwork(&last)
                .into_iter()
                .map(|index| tutor.proofs[index].clone())
                .collect();
            Hint::Safe { groundwork, last }
        }
        None => Hint::Guess {
            exact: odds.is_exact(),
        },
    })
}

/// Proves mines, a round of the easiest rule at a time, until a safe cell follows.
struct Tutor<'a> {
    position: &'a Position,
    field: Field,
    flags: BTreeSet<Cell>,
    focus: Place,
    proofs: Vec<Deduction>,
    /// For each proved mine, its index in `proofs`.
    proof_of: HashMap<Cell, usize>,
}

impl Tutor<'_> {
    fn find(&mut self, odds: &Odds) -> Option<Deduction> {
        loop {
            self.prove_filled();
            let satisfied = self
                .field
                .clues()
                .filter(|&clue| self.field.missing(clue) == 0);
            let singles = satisfied.map(|clue| {
                self.deduction(
                    Reason::Satisfied,
                    &[clue],
                    [],
                    self.field.unknown_around(clue),
                )
            });
            if let Some(single) = self.easiest(singles) {
                return Some(single);
            }
            let (clearing, mining): (Vec<_>, Vec<_>) =
                self.pairs().partition(|pair| !pair.safe.is_empty());
            let (patterns, pairs): (Vec<_>, Vec<_>) = clearing
                .into_iter()
                .partition(|pair| matches!(pair.reason, Reason::Pattern(_)));
            if let Some(pair) = self.easiest(pairs).or_else(|| self.easiest(patterns)) {
                return Some(pair);
            }
            if mining.is_empty() {
                let mut counter = Counter::new(Effort::FULL);
                return self
                    .chain(&mut counter)
                    .or_else(|| self.mine_count(&mut counter, odds));
            }
            for pair in mining {
                self.record(pair);
            }
        }
    }

    fn prove_filled(&mut self) {
        let is_filled =
            |&clue: &Place| self.field.missing(clue) == ones(self.field.unknown_mask(clue));
        let mut filled: Vec<Place> = self.field.clues().filter(is_filled).collect();
        // A low number is the quickest to check.
        filled.sort_by_key(|&clue| self.clue(clue).number);
        for clue in filled {
            // The covered cells alone prove this, whatever else is known of them.
            let around = self.field.grid.around(clue).into_iter();
            let mines = around
                .filter(|&place| matches!(self.field.state(place), State::Unknown | State::Mine));
            let proof = self.deduction(Reason::Filled, &[clue], mines, []);
            self.record(Deduction {
                known: Vec::new(),
                ..proof
            });
        }
    }

    fn record(&mut self, proof: Deduction) {
        for &mine in &proof.mines {
            let place = self.field.grid.place(mine);
            if self.field.is_unknown(place) {
                self.field.settle(place, true);
                self.proof_of.insert(mine, self.proofs.len());
            }
        }
        self.proofs.push(proof);
    }

    fn pairs(&self) -> impl Iterator<Item = Deduction> {
        self.field.clues().flat_map(move |clue| {
            let later = &NEARBY[NEARBY.len() / 2..];
            later.iter().filter_map(move |&offset| {
                Some(self.pair(clue, &self.field.overlap(clue, offset)?))
            })
        })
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

    fn mine_count(&self, counter: &mut Counter, odds: &Odds) -> Option<Deduction> {
        let field = &self.field;
        let left = field.mines_left();
        let mut clues: Vec<Place> = field.clues().collect();
        let safe: Vec<Place> = odds
            .safe_cells()
            .map(|cell| field.grid.place(cell))
            .collect();
        counter.solve_clues(field, &clues)?;
        let is_inland = |&place: &Place| field.is_inland(place);
        let inland: Vec<Place> = safe.iter().copied().filter(is_inland).collect();
        let (reason, safe) = if left == 0 {
            (Reason::AllMinesFound, safe)
        } else if counter.fewest_mines() == left && !inland.is_empty() {
            // Fewer clues are easier to add up, and free more cells.
            clues = Self::fewest_clues(clues, |clues| {
                counter.solve_clues(field, clues).is_some() && counter.fewest_mines() == left
            });
            let touched: BTreeSet<Place> = clues
                .iter()
                .flat_map(|&clue| field.unknown_around(clue))
                .collect();
            (
                Reason::CluesNeedAll { left },
                field
                    .unknown_places()
                    .filter(|place| !touched.contains(place))
                    .collect(),
            )
        } else {
            (Reason::MineCount { left }, safe)
        };
        let known = self.cells(
            field
                .grid
                .places()
                .filter(|&place| field.state(place) == State::Mine),
        );
        Some(Deduction {
            known,
            ..self.deduction(reason, &clues, [], safe)
        })
    }

    /// The deduction with the least to explain first, and then the nearest.
    fn easiest(&self, deductions: impl IntoIterator<Item = Deduction>) -> Option<Deduction> {
        deductions.into_iter().min_by_key(|deduction| {
            let places = deduction
                .safe
                .iter()
                .map(|&cell| self.field.grid.place(cell));
            let distance = places
                .map(|place| self.field.grid.distance(place, self.focus))
                .min();
            (
                deduction.clues.len(),
                self.groundwork(deduction).len(),
                distance,
            )
        })
    }

    /// The proofs of the unflagged mines that `deduction` needs, and of theirs.
    fn groundwork(&self, deduction: &Deduction) -> BTreeSet<usize> {
        let mut needed = BTreeSet::new();
        let mut waiting = deduction.known.clone();
        while let Some(mine) = waiting.pop() {
            let proof = self.proof_of[&mine];
            if !self.flags.contains(&mine) && needed.insert(proof) {
                waiting.extend(&self.proofs[proof].known);
            }
        }
        needed
    }

    fn deduction(
        &self,
        reason: Reason,
        clues: &[Place],
        mines: impl IntoIterator<Item = Place>,
        safe: impl IntoIterator<Item = Place>,
    ) -> Deduction {
        let around = clues.iter().flat_map(|&clue| self.field.grid.around(clue));
        let known: BTreeSet<Place> = around
            .filter(|&place| self.field.state(place) == State::Mine)
            .collect();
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

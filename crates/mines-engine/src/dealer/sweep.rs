//! Makes a large board need no guess in one pass, where a repair would play it
//! thousands of times.
//!
//! A cell that is still unknown can be changed without spoiling any deduction so
//! far: one number that was used has no unknown neighbours left, and two that
//! were compared have only shared ones, which count for both. So where the solver
//! is stuck, a number's unknown neighbours become all mines or all safe, and it
//! plays on. The choice between the two keeps the mine count close to right. The
//! [`Reserve`] is left for last: it takes up the difference, and is repaired.

use super::DealError;
use super::prover::{Outcome, Prover};
use super::repair::{Leeway, is_corner, repair};
use super::reserve::Reserve;
use crate::solver::field::Place;
use crate::{Difficulty, Spec};

/// A narrower board gets cut in two by mines.
const MIN_SIDE: u16 = 40;
/// Below this density hard spots are rare, and a sweep would smooth them away.
const SPARSE_PERCENT: usize = 20;
/// How far the mine count may stray. No one change is larger.
const SLACK: isize = 8;
/// The most mines that the reserve can take up or give.
const MAX_SURPLUS: usize = 32;
/// How often the reserve is dealt again before the whole board is.
const RESERVE_ATTEMPTS: usize = 30;
/// What dealing a cell costs, and sweeping it, in cells played.
const COST: usize = 2;

pub(super) fn suits(spec: Spec, wanted: Option<Difficulty>) -> bool {
    let size = spec.size();
    let is_large = size.width().min(size.height()) >= MIN_SIDE;
    let is_sparse = spec.mines() * 100 < size.area() * SPARSE_PERCENT;
    is_large && !(is_sparse && wanted > Some(Difficulty::Easy))
}

/// Works on the dealt board, and returns how a play from the first click ends.
/// There is no outcome if mines have walled the solver in.
pub(super) fn sweep(prover: &mut Prover, limit: Difficulty) -> Result<Option<Outcome>, DealError> {
    let grid = prover.ground.grid;
    prover.spend(COST * grid.size().area());
    prover.check()?;
    prover.begin();
    let mut sweep = Sweep {
        reserve: Reserve::new(grid, prover.ground.start),
        prover,
        compares: limit >= Difficulty::Medium,
        surplus: 0,
        held: Vec::new(),
    };
    if !(sweep.run()? && sweep.settle_surplus()) {
        return Ok(None);
    }
    let mut position = sweep.prover.field.clone();
    position.safe = sweep.held;
    let reserve = sweep.reserve;
    for _ in 0..RESERVE_ATTEMPTS {
        let outcome = repair(prover, limit, Leeway::Reserve(&reserve, &position))?;
        // The reserve alone decides whether the board needs counting.
        if outcome.left == 0 && (limit < Difficulty::Hard || outcome.grade == limit) {
            return prover.play(limit).map(Some);
        }
        reserve.shuffle(prover, &position);
    }
    Ok(None)
}

struct Sweep<'a, 'b> {
    prover: &'a mut Prover<'b>,
    reserve: Reserve,
    /// Whether two numbers may be compared.
    compares: bool,
    /// How many more mines there are than there should be.
    surplus: isize,
    /// The reserve's safe cells, which stay covered while their numbers may change.
    held: Vec<Place>,
}

impl Sweep<'_, '_> {
    /// Plays until no number has an unknown neighbour. Returns whether that is near the end.
    fn run(&mut self) -> Result<bool, DealError> {
        let mut unknown = self.prover.field.unknown_count();
        let (mut next_filling, mut allowance) = (unknown - unknown / 4, 1);
        self.advance();
        loop {
            self.prover.field.forget_spent_clues();
            let clues: Vec<Place> = self.prover.field.clues().collect();
            let left = self.prover.field.unknown_count();
            self.prover.spend(COST * (unknown - left) + clues.len());
            self.prover.check()?;
            unknown = left;
            if clues.is_empty() && unknown > self.prover.ground.grid.size().area() / 2 {
                return Ok(false);
            }
            // Filling early leaves time to make up for the mines that it adds.
            if unknown <= next_filling || clues.is_empty() {
                let ahead = self.fill_pockets(&clues);
                next_filling = unknown - ahead.div_ceil(4);
            }
            if clues.is_empty() {
                return Ok(true);
            }
            for clue in clues {
                self.force(clue, allowance);
            }
            // Small changes show least, so larger ones wait until nothing else helps.
            let has_moved = self.prover.field.unknown_count() < unknown;
            allowance = if has_moved { 1 } else { allowance + 1 };
        }
    }

    fn advance(&mut self) {
        let Prover { ground, field, .. } = &mut *self.prover;
        loop {
            field.apply_singles();
            if field.safe.is_empty() && !(self.compares && field.apply_pair()) {
                return;
            }
            while let Some(place) = field.safe.pop() {
                if self.reserve.contains(place) {
                    self.held.push(place);
                } else {
                    ground.open(field, place);
                }
            }
        }
    }

    /// Makes `clue` decide all its neighbours, if `allowance` changes will do.
    fn force(&mut self, clue: Place, allowance: isize) {
        let field = &self.prover.field;
        if !field.is_clue(clue) {
            return;
        }
        let mines = isize::from(field.missing(clue));
        let changes = [-mines, field.unknown_around(clue).count() as isize - mines];
        let strays = |change: isize| (self.surplus + change).abs();
        // A surplus from filled pockets has to go before the board runs out.
        let allowance = if self.surplus > SLACK {
            SLACK
        } else {
            allowance
        };
        let best = (changes.into_iter())
            .filter(|&it| it.abs() <= allowance && strays(it) <= SLACK.max(strays(0)))
            .min_by_key(|&change| strays(change));
        if let Some(change) = best {
            for place in field.unknown_around(clue).collect::<Vec<_>>() {
                self.set(place, change > 0);
            }
            self.advance();
        }
    }

    /// Fills with mines the unknown cells that no play can reach any more, and
    /// returns how many the sweep still has ahead.
    fn fill_pockets(&mut self, clues: &[Place]) -> usize {
        self.prover
            .spend(self.prover.ground.grid.size().area() / 32);
        let field = &self.prover.field;
        let mut reachable = vec![false; field.grid.len()];
        let mut fringe: Vec<Place> = clues.iter().copied().chain(self.reserve.places()).collect();
        fringe.iter().for_each(|&place| reachable[place] = true);
        let mut ahead = 0;
        while let Some(place) = fringe.pop() {
            ahead += usize::from(field.is_unknown(place) && !self.reserve.contains(place));
            let next = field.unknown_around(place);
            fringe.extend(next.filter(|&it| !std::mem::replace(&mut reachable[it], true)));
        }
        // With no number left, only the reserve itself is still to be played.
        let is_pocket = |&place: &Place| match clues {
            [] => !self.reserve.contains(place),
            _ => !reachable[place],
        };
        for place in field.unknown_places().filter(is_pocket).collect::<Vec<_>>() {
            self.set(place, true);
        }
        ahead
    }

    /// Puts the mine count right in the reserve, if it can be.
    fn settle_surplus(&mut self) -> bool {
        let Prover { ground, field, .. } = &*self.prover;
        let can_change = |&place: &Place| {
            field.is_unknown(place)
                && ground.is_mine(place) == (self.surplus > 0)
                && !is_corner(&ground.grid, place)
        };
        let mut places: Vec<Place> = self.reserve.places().filter(can_change).collect();
        if self.held.is_empty() || self.surplus.unsigned_abs() > MAX_SURPLUS.min(places.len()) {
            return false;
        }
        while self.surplus != 0 {
            let place = places.swap_remove(self.prover.rng.below(places.len()));
            self.set(place, self.surplus < 0);
        }
        true
    }

    fn set(&mut self, place: Place, is_mine: bool) {
        let Prover { ground, field, .. } = &mut *self.prover;
        if ground.is_mine(place) != is_mine {
            ground.toggle_under(field, place);
            self.surplus += if is_mine { 1 } else { -1 };
        }
    }
}

//! Proofs that take three or more numbers.

use std::collections::{BTreeSet, VecDeque};

use super::{Consequence, Deduction, ProofFinder, Reason};
use crate::solver::cancel::Cancel;
use crate::solver::count::Counter;
use crate::solver::field::{Place, ones};

/// How many safe cells are tried for the shortest proof.
const CELLS_TRIED: usize = 16;

/// The most clues that are worth thinning out one by one.
const MOST_CLUES_THINNED: usize = 96;

/// A supposition is followed no further than a player would care to.
const MOST_STEPS: usize = 64;

/// What a clue forced, under a supposition.
struct Forced {
    clue: Place,
    cells: Vec<Place>,
    mines: bool,
}

impl<C: Cancel> ProofFinder<'_, C> {
    /// The shortest proof found that does without the mine count.
    pub(super) fn chain(&self, counter: &mut Counter) -> Result<Option<Deduction>, C::Error> {
        let clues: Vec<Place> = self.field.clues().collect();
        let mut safe = self.certain_by(&clues, false, counter)?;
        safe.sort_by_cached_key(|&place| self.field.grid.distance(place, self.focus));
        safe.truncate(CELLS_TRIED);
        let mut followed = Vec::new();
        for &place in &safe {
            self.cancel.check()?;
            followed.extend(self.suppose(place, true));
        }
        match (self.easiest(followed)?, safe.first()) {
            (None, Some(&nearest)) => self.enumerate(nearest, false, clues, counter).map(Some),
            (easiest, _) => Ok(easiest),
        }
    }

    /// A proof that `place` is a mine, or is safe, that does without the mine count.
    pub(super) fn chain_to(
        &self,
        place: Place,
        is_mine: bool,
        counter: &mut Counter,
    ) -> Result<Option<Deduction>, C::Error> {
        if let Some(followed) = self.suppose(place, !is_mine) {
            return Ok(Some(followed));
        }
        let clues: Vec<Place> = self.field.clues().collect();
        if !self.certain_by(&clues, is_mine, counter)?.contains(&place) {
            return Ok(None);
        }
        self.enumerate(place, is_mine, clues, counter).map(Some)
    }

    /// Follows a mine at `place`, or none, from number to number, up to a contradiction.
    fn suppose(&self, place: Place, mine: bool) -> Option<Deduction> {
        let mut field = self.field.clone();
        let mut trail: Vec<Forced> = Vec::new();
        let mut waiting = VecDeque::from(field.grid.around(place));
        field.settle(place, mine);
        while let Some(clue) = waiting.pop_front().filter(|_| trail.len() < MOST_STEPS) {
            if !self.field.is_clue(clue) {
                continue;
            }
            let (missing, room) = (field.missing(clue), ones(field.unknown_mask(clue)));
            if missing < 0 || missing > room {
                let (reason, clues) = self.contradiction(trail, clue, missing < 0);
                return Some(self.verdict_on(place, !mine, reason, &clues));
            }
            if room > 0 && (missing == 0 || missing == room) {
                let cells: Vec<Place> = field.unknown_around(clue).collect();
                for &cell in &cells {
                    field.settle(cell, missing > 0);
                    waiting.extend(field.grid.around(cell));
                }
                trail.push(Forced {
                    clue,
                    cells,
                    mines: missing > 0,
                });
            }
        }
        None
    }

    /// Keeps only the steps of `trail` that lead to `broken`.
    fn contradiction(
        &self,
        trail: Vec<Forced>,
        broken: Place,
        too_many: bool,
    ) -> (Reason, Vec<Place>) {
        // A clue is filled by mines, and starved by safe cells.
        let causes = |clue: Place, mines: bool| {
            self.field
                .unknown_around(clue)
                .map(move |place| (place, mines))
        };
        let mut needed: BTreeSet<(Place, bool)> = causes(broken, too_many).collect();
        let mut steps = Vec::new();
        let mut clues = vec![broken];
        for Forced { clue, cells, mines } in trail.into_iter().rev() {
            if cells.iter().any(|&cell| needed.contains(&(cell, mines))) {
                needed.extend(causes(clue, !mines));
                clues.push(clue);
                steps.push(Consequence {
                    clue: self.clue(clue),
                    cells: self.cells(cells),
                    mines,
                });
            }
        }
        steps.reverse();
        clues.reverse();
        let reason = Reason::Contradiction {
            steps,
            broken: self.clue(broken),
            too_many,
        };
        (reason, clues)
    }

    pub(super) fn verdict_on(
        &self,
        place: Place,
        is_mine: bool,
        reason: Reason,
        clues: &[Place],
    ) -> Deduction {
        self.deduction(
            reason,
            clues,
            is_mine.then_some(place),
            (!is_mine).then_some(place),
        )
    }

    /// A small set of `clues` whose every layout has a mine at `place`, or has none.
    fn enumerate(
        &self,
        place: Place,
        is_mine: bool,
        mut clues: Vec<Place>,
        counter: &mut Counter,
    ) -> Result<Deduction, C::Error> {
        let mut proves =
            |clues: &[Place]| Ok(self.certain_by(clues, is_mine, counter)?.contains(&place));
        clues.sort_by_cached_key(|&clue| self.field.grid.distance(clue, place));
        let mut size = 4;
        while size < clues.len() && !proves(&clues[..size])? {
            size *= 2;
        }
        clues.truncate(size);
        let clues = Self::fewest_clues(clues, proves)?;
        Ok(self.verdict_on(place, is_mine, Reason::Chain, &clues))
    }

    /// Drops each clue, last first, that `suffice` can do without.
    pub(super) fn fewest_clues(
        mut clues: Vec<Place>,
        mut suffice: impl FnMut(&[Place]) -> Result<bool, C::Error>,
    ) -> Result<Vec<Place>, C::Error> {
        if clues.len() <= MOST_CLUES_THINNED {
            for index in (0..clues.len()).rev() {
                let dropped = clues.remove(index);
                if !suffice(&clues)? {
                    clues.insert(index, dropped);
                }
            }
        }
        Ok(clues)
    }

    fn certain_by(
        &self,
        clues: &[Place],
        mines: bool,
        counter: &mut Counter,
    ) -> Result<Vec<Place>, C::Error> {
        if !counter.solve_clues(&self.field, clues, self.cancel)? {
            return Ok(Vec::new());
        }
        let certain = counter
            .groups()
            .filter(|&(_, risk)| risk == f64::from(mines));
        Ok(certain.flat_map(|(cells, _)| cells).copied().collect())
    }
}

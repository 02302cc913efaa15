//! Proofs that take three or more numbers.

use std::collections::{BTreeSet, VecDeque};

use super::{Consequence, Deduction, Reason, Tutor};
use crate::solver::count::Counter;
use crate::solver::field::{Field, Place, ones};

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

impl Tutor<'_> {
    /// The shortest proof found that does without the mine count.
    pub(super) fn chain(&self, counter: &mut Counter) -> Option<Deduction> {
        let clues: Vec<Place> = self.field.clues().collect();
        let mut safe = safe_by(&self.field, &clues, counter);
        safe.sort_by_key(|&place| self.field.grid.distance(place, self.focus));
        safe.truncate(CELLS_TRIED);
        let followed = self.easiest(safe.iter().filter_map(|&place| self.suppose_mine(place)));
        followed.or_else(|| Some(self.enumerate(*safe.first()?, clues, counter)))
    }

    /// Follows a mine at `place` from number to number, up to a contradiction.
    fn suppose_mine(&self, place: Place) -> Option<Deduction> {
        let mut field = self.field.clone();
        let mut trail: Vec<Forced> = Vec::new();
        let mut waiting = VecDeque::from(field.grid.around(place));
        field.settle(place, true);
        while let Some(clue) = waiting.pop_front().filter(|_| trail.len() < MOST_STEPS) {
            if !self.field.is_clue(clue) {
                continue;
            }
            let (missing, room) = (field.missing(clue), ones(field.unknown_mask(clue)));
            if missing < 0 || missing > room {
                return Some(self.contradiction(place, trail, clue, missing < 0));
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
        supposed: Place,
        trail: Vec<Forced>,
        broken: Place,
        too_many: bool,
    ) -> Deduction {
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
        self.deduction(reason, &clues, [], [supposed])
    }

    /// A small set of `clues` whose every layout leaves `place` safe.
    fn enumerate(&self, place: Place, mut clues: Vec<Place>, counter: &mut Counter) -> Deduction {
        let field = &self.field;
        let mut proves = |clues: &[Place]| safe_by(field, clues, counter).contains(&place);
        clues.sort_by_key(|&clue| field.grid.distance(clue, place));
        let sizes = std::iter::successors(Some(4), |size| Some(size * 2));
        if let Some(enough) = sizes
            .take_while(|&size| size < clues.len())
            .find(|&size| proves(&clues[..size]))
        {
            clues.truncate(enough);
        }
        let clues = Self::fewest_clues(clues, proves);
        self.deduction(Reason::Chain, &clues, [], [place])
    }

    /// Drops each clue, last first, that `suffice` can do without.
    pub(super) fn fewest_clues(
        mut clues: Vec<Place>,
        mut suffice: impl FnMut(&[Place]) -> bool,
    ) -> Vec<Place> {
        if clues.len() <= MOST_CLUES_THINNED {
            for index in (0..clues.len()).rev() {
                let dropped = clues.remove(index);
                if !suffice(&clues) {
                    clues.insert(index, dropped);
                }
            }
        }
        clues
    }
}

fn safe_by(field: &Field, clues: &[Place], counter: &mut Counter) -> Vec<Place> {
    if counter.solve_clues(field, clues).is_none() {
        return Vec::new();
    }
    let safe = counter.groups().filter(|&(_, risk)| risk == 0.0);
    safe.flat_map(|(cells, _)| cells).copied().collect()
}

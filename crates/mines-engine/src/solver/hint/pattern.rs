//! The patterns that players know by name.

use super::{Deduction, Pattern, ProofFinder, Reason};
use crate::solver::cancel::Cancel;
use crate::solver::field::Place;

impl Pattern {
    /// The mines that each number along the wall misses.
    fn numbers(self) -> &'static [i8] {
        match self {
            Self::OneTwoOne => &[1, 2, 1],
            Self::OneTwoTwoOne => &[1, 2, 2, 1],
        }
    }

    /// The missing mines of the numbers that face a mine.
    fn facing_mines(self) -> i8 {
        match self {
            Self::OneTwoOne => 1,
            Self::OneTwoTwoOne => 2,
        }
    }
}

impl<C: Cancel> ProofFinder<'_, C> {
    /// The pattern that begins with `one` and goes on with its neighbour `two`.
    pub(super) fn pattern(&self, two: Place, one: Place) -> Option<Deduction> {
        let grid = &self.field.grid;
        let along = [(1, 0), (-1, 0), (0, 1), (0, -1)]
            .into_iter()
            .find(|&step| grid.shift(one, step) == two)?;
        let sides = [(along.1, along.0), (-along.1, -along.0)];
        [Pattern::OneTwoOne, Pattern::OneTwoTwoOne]
            .into_iter()
            .flat_map(|pattern| sides.map(|side| (pattern, side)))
            .find_map(|(pattern, side)| self.pattern_facing(pattern, one, along, side))
    }

    fn pattern_facing(
        &self,
        pattern: Pattern,
        first: Place,
        along: (isize, isize),
        side: (isize, isize),
    ) -> Option<Deduction> {
        let (field, grid) = (&self.field, &self.field.grid);
        let mut clues = Vec::new();
        let mut next = first;
        for &missing in pattern.numbers() {
            if !field.is_clue(next) || field.missing(next) != missing {
                return None;
            }
            clues.push(next);
            next = grid.shift(next, along);
        }
        let before = grid.shift(first, (-along.0, -along.1));
        let facing = |place: &Place| grid.shift(*place, side);
        let wall: Vec<Place> = [before]
            .iter()
            .chain(&clues)
            .chain([&next])
            .map(facing)
            .collect();
        let is_whole = clues.iter().all(|clue| field.is_unknown(facing(clue)));
        let is_plain = clues.iter().all(|&clue| {
            field
                .unknown_around(clue)
                .all(|place| wall.contains(&place))
        });
        (is_whole && is_plain).then(|| {
            let mines: Vec<Place> = clues
                .iter()
                .filter(|&&clue| field.missing(clue) == pattern.facing_mines())
                .map(facing)
                .collect();
            let safe = wall
                .iter()
                .copied()
                .filter(|place| field.is_unknown(*place) && !mines.contains(place));
            self.deduction(
                Reason::Pattern(pattern),
                &clues,
                mines.iter().copied(),
                safe,
            )
        })
    }
}

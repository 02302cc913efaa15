//! The squares in the corners of a large board, which a sweep leaves for last.

use super::prover::Prover;
use super::repair::Leeway;
use crate::Cell;
use crate::solver::field::{Field, Grid, Place};
use crate::solver::local::NEARBY;

const SIDE: u16 = 12;

pub(super) struct Reserve {
    places: Vec<Place>,
    /// All that playing there can change: it may find mines just outside, and they have neighbours.
    pub(super) reach: Vec<Place>,
    /// By place, whether it is one of those.
    is_reserved: Vec<bool>,
}

impl Reserve {
    /// Every corner's square, unless the game starts there.
    pub(super) fn new(grid: Grid, start: Place) -> Self {
        let (right, bottom) = (grid.size().width() - SIDE, grid.size().height() - SIDE);
        let square = |(left, top): (u16, u16)| -> Vec<Place> {
            let row = |y| (left..left + SIDE).map(move |x| grid.place(Cell::new(x, y)));
            (top..top + SIDE).flat_map(row).collect()
        };
        let squares = [(0, 0), (right, 0), (0, bottom), (right, bottom)].map(square);
        let apart = squares.into_iter().filter(|it| !it.contains(&start));
        let places: Vec<Place> = apart.flatten().collect();
        let mut is_reserved = vec![false; grid.len()];
        places.iter().for_each(|&place| is_reserved[place] = true);
        let nearby = |&place: &Place| NEARBY.map(|offset| grid.shift(place, offset));
        let mut reach: Vec<Place> = places.iter().flat_map(nearby).collect();
        reach.sort_unstable();
        reach.dedup();
        Self {
            places,
            reach,
            is_reserved,
        }
    }

    pub(super) fn contains(&self, place: Place) -> bool {
        self.is_reserved[place]
    }

    pub(super) fn places(&self) -> impl Iterator<Item = Place> {
        self.places.iter().copied()
    }

    /// Deals again the cells that a repair from `position` may change.
    pub(super) fn shuffle(&self, Prover { ground, rng, .. }: &mut Prover, position: &Field) {
        let leeway = Leeway::Reserve(self, position);
        let mut places = self.places.clone();
        places.retain(|&place| leeway.allows(&ground.grid, place));
        for (index, &one) in places.iter().enumerate() {
            let other = places[rng.below(index + 1)];
            if ground.is_mine(one) != ground.is_mine(other) {
                ground.toggle(one);
                ground.toggle(other);
            }
        }
    }
}

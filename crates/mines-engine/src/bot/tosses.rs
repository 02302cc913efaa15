//! Coin tosses: two ways to lay some mines that no number can ever tell apart.
//!
//! A toss that must come is best taken at once, while what it uncovers can
//! still save other guesses.

use crate::solver::cancel::Cancel;
use crate::solver::field::{Field, Place, State, ones};

/// A toss that needs more mines than this to fall into place is too unlikely to matter.
const MOST_UNPROVED_WALLS: usize = 2;

/// Nor does a chain of either-or pairs with more cells than this.
const MOST_CHAINED: usize = 24;

/// A cell of a chain of either-or pairs whose two layouts look the same from
/// every cell that could ever be opened.
pub(super) fn unavoidable<C: Cancel>(field: &Field, cancel: C) -> Result<Option<Place>, C::Error> {
    let mut chain = Vec::new();
    for clue in field.clues().filter(|&clue| is_either_or(field, clue)) {
        cancel.check()?;
        if let Some(cell) = toss_beside(field, clue, &mut chain) {
            return Ok(Some(cell));
        }
    }
    Ok(None)
}

fn is_either_or(field: &Field, clue: Place) -> bool {
    field.is_clue(clue) && ones(field.unknown_mask(clue)) == 2
}

/// Follows the pairs from `clue` into `chain`, and returns the first cell if they are a toss.
fn toss_beside(field: &Field, clue: Place, chain: &mut Vec<(Place, i8)>) -> Option<Place> {
    let first = field.unknown_around(clue).next()?;
    chain.clear();
    chain.push((first, 1));
    let mut done = 0;
    while let Some(&(cell, side)) = chain.get(done) {
        let links = field
            .grid
            .around(cell)
            .into_iter()
            .filter(|&next| is_either_or(field, next));
        for other in links.flat_map(|link| field.unknown_around(link)) {
            if chain.iter().all(|&(known, _)| known != other) {
                chain.push((other, -side));
            }
        }
        done += 1;
        if done > MOST_CHAINED {
            return None;
        }
    }
    looks_the_same(field, chain).then_some(first)
}

fn looks_the_same(field: &Field, chain: &[(Place, i8)]) -> bool {
    let side_of = |place: Place| {
        chain
            .iter()
            .find(|&&(cell, _)| cell == place)
            .map_or(0, |&(_, side)| side)
    };
    let sees_no_difference = |neighbour: Place| {
        !matches!(field.state(neighbour), State::Unknown | State::Open)
            || side_of(neighbour) != 0
            || field.unknown_around(neighbour).map(side_of).sum::<i8>() == 0
    };
    chain.iter().map(|&(_, side)| side).sum::<i8>() == 0
        && chain
            .iter()
            .flat_map(|&(cell, _)| field.grid.around(cell))
            .all(sees_no_difference)
}

/// A pair or a square of cells that becomes a toss if all its walls are mines.
struct Shape {
    /// With the cell in question, these hold the mines of one way to lay it.
    partners: &'static [(isize, isize)],
    /// These hold the mines of the other way.
    rivals: &'static [(isize, isize)],
    /// The cells that could tell the two apart.
    walls: &'static [(isize, isize)],
}

const SHAPES: [Shape; 3] = [
    Shape {
        partners: &[],
        rivals: &[(1, 0)],
        walls: &[(-1, -1), (-1, 0), (-1, 1), (2, -1), (2, 0), (2, 1)],
    },
    Shape {
        partners: &[],
        rivals: &[(0, 1)],
        walls: &[(-1, -1), (0, -1), (1, -1), (-1, 2), (0, 2), (1, 2)],
    },
    Shape {
        partners: &[(1, 1)],
        rivals: &[(1, 0), (0, 1)],
        walls: &[(-1, -1), (2, -1), (-1, 2), (2, 2)],
    },
];

/// One way in which a mine at some cell could be half of a toss.
pub(super) struct Toss {
    shape: &'static Shape,
    mirror: (isize, isize),
    cell: Place,
}

impl Toss {
    /// The tosses that `cell` could still turn out to be in.
    pub(super) fn around(field: &Field, cell: Place) -> impl Iterator<Item = Self> {
        const WAYS: [(usize, (isize, isize)); 8] = [
            (0, (1, 1)),
            (0, (-1, 1)),
            (1, (1, 1)),
            (1, (1, -1)),
            (2, (1, 1)),
            (2, (-1, 1)),
            (2, (1, -1)),
            (2, (-1, -1)),
        ];
        let tosses = WAYS.into_iter().map(move |(shape, mirror)| Self {
            shape: &SHAPES[shape],
            mirror,
            cell,
        });
        tosses.filter(|toss| toss.is_possible(field))
    }

    fn places(
        &self,
        field: &Field,
        offsets: &'static [(isize, isize)],
    ) -> impl Iterator<Item = Place> + use<> {
        let (grid, cell, mirror) = (field.grid, self.cell, self.mirror);
        offsets
            .iter()
            .map(move |&(dx, dy)| grid.shift(cell, (dx * mirror.0, dy * mirror.1)))
    }

    fn is_possible(&self, field: &Field) -> bool {
        let walls = || {
            self.places(field, self.shape.walls)
                .map(|wall| field.state(wall))
        };
        self.places(field, self.shape.rivals)
            .chain(self.places(field, self.shape.partners))
            .all(|place| field.is_unknown(place))
            && walls().all(|state| state != State::Open)
            && walls().filter(|&state| state == State::Unknown).count() <= MOST_UNPROVED_WALLS
    }

    /// Makes `field` the layouts in which the cell is the mine of this toss.
    pub(super) fn suppose(&self, field: &mut Field) {
        for place in self.places(field, self.shape.rivals) {
            field.settle(place, false);
        }
        for place in self
            .places(field, self.shape.partners)
            .chain(self.places(field, self.shape.walls))
            .chain([self.cell])
        {
            if field.is_unknown(place) {
                field.settle(place, true);
            }
        }
    }
}

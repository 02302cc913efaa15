//! The ways to turn and mirror a board that keep its shape.

use crate::{Cell, Size};

/// One of the four symmetries of a rectangle, or of the eight of a square.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Symmetry {
    swaps_axes: bool,
    mirrors_x: bool,
    mirrors_y: bool,
}

impl Symmetry {
    /// All that `size` has. The first changes nothing.
    pub fn all(size: Size) -> Vec<Self> {
        let count = if size.width() == size.height() { 8 } else { 4 };
        let symmetry = |bits: u8| Self {
            mirrors_x: bits & 1 != 0,
            mirrors_y: bits & 2 != 0,
            swaps_axes: bits & 4 != 0,
        };
        (0..count).map(symmetry).collect()
    }

    /// Where `cell` goes on a board of the size that this symmetry belongs to.
    pub fn apply(self, size: Size, cell: Cell) -> Cell {
        let mirror = |mirrors, at: u16, side: u16| if mirrors { side - 1 - at } else { at };
        let x = mirror(self.mirrors_x, cell.x, size.width());
        let y = mirror(self.mirrors_y, cell.y, size.height());
        match self.swaps_axes {
            true => Cell::new(y, x),
            false => Cell::new(x, y),
        }
    }
}

//! Cells, and the rectangle that they lie in.

use crate::SpecError;

/// The eight directions in reading order, so that `7 - d` is opposite to `d`.
pub(crate) const DIRECTIONS: [(isize, isize); 8] = [
    (-1, -1),
    (0, -1),
    (1, -1),
    (-1, 0),
    (1, 0),
    (-1, 1),
    (0, 1),
    (1, 1),
];

/// A column and a row, counted from 0 at the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell {
    pub x: u16,
    pub y: u16,
}

impl Cell {
    pub const fn new(x: u16, y: u16) -> Self {
        Self { x, y }
    }

    /// Whether `other` is this cell or one of its neighbours.
    pub fn is_near(self, other: Cell) -> bool {
        self.x.abs_diff(other.x) <= 1 && self.y.abs_diff(other.y) <= 1
    }
}

/// A board's columns and rows, each from 1 to [`Size::MAX_SIDE`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Size {
    width: u16,
    height: u16,
}

impl Size {
    pub const MAX_SIDE: u16 = 1000;

    pub fn new(width: usize, height: usize) -> Result<Self, SpecError> {
        Self::at_least(1, width, height)
    }

    pub(crate) fn at_least(min: u16, width: usize, height: usize) -> Result<Self, SpecError> {
        let sides = usize::from(min)..=usize::from(Self::MAX_SIDE);
        if sides.contains(&width) && sides.contains(&height) {
            Ok(Self::known(width as u16, height as u16))
        } else {
            Err(SpecError::Size { width, height, min })
        }
    }

    pub(crate) const fn known(width: u16, height: u16) -> Self {
        Self { width, height }
    }

    pub const fn width(self) -> u16 {
        self.width
    }

    pub const fn height(self) -> u16 {
        self.height
    }

    pub const fn area(self) -> usize {
        self.width as usize * self.height as usize
    }

    pub fn contains(self, cell: Cell) -> bool {
        cell.x < self.width && cell.y < self.height
    }

    /// The cell at a column and row that may be off the board.
    pub fn cell_at(self, x: i64, y: i64) -> Option<Cell> {
        let cell = Cell::new(x.try_into().ok()?, y.try_into().ok()?);
        self.contains(cell).then_some(cell)
    }

    /// The place of `cell` in reading order.
    pub fn index(self, cell: Cell) -> usize {
        debug_assert!(self.contains(cell));
        usize::from(cell.y) * usize::from(self.width) + usize::from(cell.x)
    }

    /// The inverse of [`Size::index`].
    pub fn cell(self, index: usize) -> Cell {
        let width = usize::from(self.width);
        Cell::new((index % width) as u16, (index / width) as u16)
    }

    /// Every cell, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        (0..self.height).flat_map(move |y| (0..self.width).map(move |x| Cell::new(x, y)))
    }

    /// The up to eight cells around `cell`, in reading order.
    pub fn neighbours(self, cell: Cell) -> impl Iterator<Item = Cell> + Clone {
        DIRECTIONS
            .iter()
            .map(move |&(dx, dy)| {
                Cell::new(
                    cell.x.wrapping_add_signed(dx as i16),
                    cell.y.wrapping_add_signed(dy as i16),
                )
            })
            .filter(move |&next| self.contains(next))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn neighbours_stop_at_the_edges() {
        let size = Size::new(4, 3).unwrap();
        let count = |x, y| size.neighbours(Cell::new(x, y)).count();
        assert_eq!(
            [count(0, 0), count(1, 0), count(1, 1), count(3, 2)],
            [3, 5, 8, 3]
        );
    }

    #[test]
    fn indices_follow_reading_order() {
        let size = Size::new(4, 3).unwrap();
        for (index, cell) in size.cells().enumerate() {
            assert_eq!((size.index(cell), size.cell(index)), (index, cell));
        }
    }
}

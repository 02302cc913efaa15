//! Where the mines lie.

use std::sync::Arc;

use crate::{Cell, Size, Spec, SpecError};

/// Added to a mine's cell; above any count of neighbours.
const MINE: u8 = 16;

/// A board's mines and the numbers that follow from them. Cheap to clone.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Layout {
    spec: Spec,
    cells: Arc<Vec<u8>>,
}

/// How much work a layout is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// 3BV: the fewest left clicks that clear the board.
    pub bbbv: usize,
    /// Connected groups of empty cells.
    pub openings: usize,
    /// Connected groups of numbers that no opening uncovers.
    pub islands: usize,
}

impl Layout {
    /// A mine that is listed twice counts once. Fails when no cell is left safe.
    ///
    /// # Panics
    /// If a mine is off the board.
    pub fn new(size: Size, mines: impl IntoIterator<Item = Cell>) -> Result<Self, SpecError> {
        let mut cells = vec![0; size.area()];
        let mut count = 0;
        for mine in mines {
            assert!(size.contains(mine), "mines should lie on the board");
            if cells[size.index(mine)] < MINE {
                cells[size.index(mine)] += MINE;
                count += 1;
                size.neighbours(mine)
                    .for_each(|next| cells[size.index(next)] += 1);
            }
        }
        Ok(Self {
            spec: Spec::new(size, count)?,
            cells: Arc::new(cells),
        })
    }

    /// Reads the form of [`Layout::to_bits`]; missing bytes hold no mines.
    pub fn from_bits(size: Size, bits: &[u8]) -> Result<Self, SpecError> {
        let is_set = |index: &usize| {
            bits.get(index / 8)
                .is_some_and(|byte| byte & (0x80 >> (index % 8)) != 0)
        };
        Self::new(
            size,
            (0..size.area())
                .filter(is_set)
                .map(|index| size.cell(index)),
        )
    }

    /// A bit a cell in reading order, highest bit first, set for a mine.
    pub fn to_bits(&self) -> Vec<u8> {
        let pack = |cells: &[u8]| {
            cells
                .iter()
                .zip((0..8).rev())
                .map(|(&cell, bit)| u8::from(cell >= MINE) << bit)
                .sum()
        };
        self.cells.chunks(8).map(pack).collect()
    }

    pub fn spec(&self) -> Spec {
        self.spec
    }

    pub fn size(&self) -> Size {
        self.spec.size()
    }

    pub fn is_mine(&self, cell: Cell) -> bool {
        self.number(cell).is_none()
    }

    /// What `cell` shows when it is opened; `None` for a mine.
    pub fn number(&self, cell: Cell) -> Option<u8> {
        Some(self.cells[self.size().index(cell)]).filter(|&value| value < MINE)
    }

    /// The mines, in reading order.
    pub fn mines(&self) -> impl Iterator<Item = Cell> + '_ {
        self.size().cells().filter(|&cell| self.is_mine(cell))
    }

    pub fn shape(&self) -> Shape {
        let size = self.size();
        let is_empty = |cell| self.number(cell) == Some(0);
        let is_lone =
            |cell| !self.is_mine(cell) && !is_empty(cell) && !size.neighbours(cell).any(is_empty);
        let (openings, _) = groups(size, is_empty);
        let (islands, lone_cells) = groups(size, is_lone);
        Shape {
            bbbv: openings + lone_cells,
            openings,
            islands,
        }
    }
}

/// Counts the connected groups of member cells, and the members.
fn groups(size: Size, is_member: impl Fn(Cell) -> bool) -> (usize, usize) {
    let mut waiting: Vec<bool> = size.cells().map(is_member).collect();
    let (mut groups, mut members) = (0, 0);
    let mut stack = Vec::new();
    for seed in size.cells() {
        if std::mem::take(&mut waiting[size.index(seed)]) {
            groups += 1;
            stack.push(seed);
        }
        while let Some(cell) = stack.pop() {
            members += 1;
            stack.extend(
                size.neighbours(cell)
                    .filter(|&next| std::mem::take(&mut waiting[size.index(next)])),
            );
        }
    }
    (groups, members)
}

#[cfg(test)]
impl Layout {
    /// A layout from rows of `*` and `.`.
    pub(crate) fn drawn(rows: &[&str]) -> Self {
        let size = Size::new(rows[0].len(), rows.len()).unwrap();
        let is_mine =
            |cell: &Cell| rows[usize::from(cell.y)].as_bytes()[usize::from(cell.x)] == b'*';
        Self::new(size, size.cells().filter(is_mine)).unwrap()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_count_the_mines_around() {
        let layout = Layout::drawn(&["***", "*.*", "***"]);
        assert_eq!(layout.number(Cell::new(1, 1)), Some(8));
        assert_eq!(layout.number(Cell::new(1, 0)), None);
    }

    #[test]
    fn shape_counts_openings_and_lone_numbers() {
        let layout = Layout::drawn(&["..*..", "..*..", "..*.."]);
        assert_eq!(
            layout.shape(),
            Shape {
                bbbv: 2,
                openings: 2,
                islands: 0
            }
        );
        let layout = Layout::drawn(&["..*", "*.."]);
        assert_eq!(
            layout.shape(),
            Shape {
                bbbv: 4,
                openings: 0,
                islands: 1
            }
        );
    }

    #[test]
    fn bits_read_back() {
        let layout = Layout::drawn(&["..*", "*..", "..*"]);
        assert_eq!(layout.to_bits(), [0x30, 0x80]);
        assert_eq!(
            Layout::from_bits(layout.size(), &layout.to_bits()),
            Ok(layout)
        );
    }
}

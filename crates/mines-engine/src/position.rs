//! What a player can see.

use crate::{Cell, Size, Spec};

/// The open numbers and the mine count. Flags are opinions, and are left out.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    spec: Spec,
    cells: Vec<Option<u8>>,
}

impl Position {
    /// `cells` is in reading order, with `None` for a covered cell. The numbers
    /// need not be possible: the solver says when they are not.
    ///
    /// # Panics
    /// If there is not one entry a cell.
    pub fn new(spec: Spec, cells: Vec<Option<u8>>) -> Self {
        assert_eq!(
            cells.len(),
            spec.size().area(),
            "a position should have an entry a cell"
        );
        Self { spec, cells }
    }

    pub fn spec(&self) -> Spec {
        self.spec
    }

    pub fn size(&self) -> Size {
        self.spec.size()
    }

    /// The number that `cell` shows; `None` while it is covered.
    pub fn number(&self, cell: Cell) -> Option<u8> {
        self.cells[self.size().index(cell)]
    }

    /// Every cell's number, in reading order.
    pub fn cells(&self) -> &[Option<u8>] {
        &self.cells
    }
}

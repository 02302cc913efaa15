//! Where cells show on a board that may stand upright. The game never knows: only the view is turned.

use mines_engine::recording::{Point, STEPS_PER_CELL};
use mines_engine::{Cell, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    /// The game's own size.
    pub size: Size,
    /// A quarter turn clockwise, so that the game's top row is the column on the right.
    pub is_turned: bool,
}

impl Turn {
    pub fn none(size: Size) -> Self {
        Self {
            size,
            is_turned: false,
        }
    }

    pub fn shown_size(self) -> Size {
        match self.is_turned {
            true => Size::new(self.size.height().into(), self.size.width().into())
                .expect("both sides have the same limits"),
            false => self.size,
        }
    }

    /// The column and row in which a cell of the game shows.
    pub fn shown(self, cell: Cell) -> Cell {
        match self.is_turned {
            true => Cell::new(self.size.height() - 1 - cell.y, cell.x),
            false => cell,
        }
    }

    /// The inverse of [`Self::shown`].
    pub fn in_game(self, shown: Cell) -> Cell {
        match self.is_turned {
            true => Cell::new(shown.y, self.size.height() - 1 - shown.x),
            false => shown,
        }
    }

    pub fn shown_point(self, Point { x, y }: Point) -> Point {
        match self.is_turned {
            true => Point {
                x: self.last_step().saturating_sub(y),
                y: x,
            },
            false => Point { x, y },
        }
    }

    pub fn point_in_game(self, Point { x, y }: Point) -> Point {
        match self.is_turned {
            true => Point {
                x: y,
                y: self.last_step().saturating_sub(x),
            },
            false => Point { x, y },
        }
    }

    fn last_step(self) -> i32 {
        i32::from(self.size.height()) * STEPS_PER_CELL - 1
    }
}

//! Where cells lie in the widget.

use std::ops::{Range, RangeInclusive};

use mines_engine::recording::{Point, STEPS_PER_CELL};
use mines_engine::{Cell, Size};

use crate::model::Turn;

/// The sides that a cell can be given, in logical pixels.
pub const CELL_SIDES: RangeInclusive<i32> = 4..=160;

/// A board whose cells would be smaller than this is not fitted but scrolled.
pub const SMALLEST_FIT: f64 = 5.0;
const SCROLLED_SIDE: f64 = 28.0;

/// Lengths are logical pixels, with horizontal before vertical.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Geometry {
    pub turn: Turn,
    /// The columns and rows as they show.
    pub size: Size,
    pub viewport: [f64; 2],
    /// Device pixels to a logical one.
    pub scale: f64,
    /// A cell's side in device pixels. It is whole, so that all cells are alike and crisp.
    pub cell_pixels: usize,
    /// The board's top left corner.
    pub origin: [f64; 2],
}

impl Geometry {
    /// Cells of `side`, or as large as fit for `None`.
    pub fn new(turn: Turn, viewport: [f64; 2], scale: f64, side: Option<i32>) -> Self {
        let size = turn.shown_size();
        let fitting = fitting_side(size, viewport);
        let side = match side {
            Some(side) => f64::from(side),
            None if fitting < SMALLEST_FIT => SCROLLED_SIDE,
            None => fitting.min(f64::from(*CELL_SIDES.end())),
        };
        let cell_pixels = ((side * scale) as usize).max(1);
        Self {
            turn,
            size,
            viewport,
            scale,
            cell_pixels,
            origin: [0.0; 2],
        }
        .scrolled([0.0; 2])
    }

    /// Scrolled by `offset` where the board overflows, and centred where it does not.
    pub fn scrolled(mut self, offset: [f64; 2]) -> Self {
        self.origin = [0, 1].map(|axis| {
            let spare = self.viewport[axis] - self.extent()[axis];
            let origin = if spare >= 0.0 {
                spare / 2.0
            } else {
                (-offset[axis]).clamp(spare, 0.0)
            };
            (origin * self.scale).floor() / self.scale
        });
        self
    }

    pub fn side(&self) -> f64 {
        self.cell_pixels as f64 / self.scale
    }

    /// The whole board's width and height.
    pub fn extent(&self) -> [f64; 2] {
        [self.size.width(), self.size.height()].map(|cells| f64::from(cells) * self.side())
    }

    /// A place in the widget, in cells from the board's corner.
    pub fn in_cells(&self, place: [f64; 2]) -> [f64; 2] {
        [0, 1].map(|axis| (place[axis] - self.origin[axis]) / self.side())
    }

    /// The cell at a place, unless that is off the board or out of sight.
    pub fn cell_at(&self, place: [f64; 2]) -> Option<Cell> {
        let in_sight = (0..2).all(|axis| (0.0..self.viewport[axis]).contains(&place[axis]));
        let [x, y] = self.in_cells(place).map(|cells| cells.floor() as i64);
        self.size
            .cell_at(x, y)
            .filter(|_| in_sight)
            .map(|shown| self.turn.in_game(shown))
    }

    pub fn point_at(&self, place: [f64; 2]) -> Point {
        let [x, y] = self
            .in_cells(place)
            .map(|cells| (cells * f64::from(STEPS_PER_CELL)).floor() as i32);
        self.turn.point_in_game(Point { x, y })
    }

    pub fn place_of(&self, point: Point) -> [f64; 2] {
        let point = self.turn.shown_point(point);
        let step = self.side() / f64::from(STEPS_PER_CELL);
        [
            self.origin[0] + f64::from(point.x) * step,
            self.origin[1] + f64::from(point.y) * step,
        ]
    }

    /// A cell's top left corner.
    pub fn corner(&self, cell: Cell) -> [f64; 2] {
        let cell = self.turn.shown(cell);
        [
            self.origin[0] + f64::from(cell.x) * self.side(),
            self.origin[1] + f64::from(cell.y) * self.side(),
        ]
    }

    /// The columns and the rows that are in sight, if only in part.
    pub fn visible(&self) -> [Range<u16>; 2] {
        let (first, last) = (self.in_cells([0.0; 2]), self.in_cells(self.viewport));
        let counts = [self.size.width(), self.size.height()];
        [0, 1].map(|axis| first[axis] as u16..(last[axis].ceil() as u16).min(counts[axis]))
    }
}

/// The side of the largest cells that fit.
pub fn fitting_side(size: Size, viewport: [f64; 2]) -> f64 {
    (viewport[0] / f64::from(size.width())).min(viewport[1] / f64::from(size.height()))
}

#[cfg(test)]
mod tests {
    use mines_engine::Level;

    use super::*;

    #[test]
    fn every_standard_level_fits_a_phone() {
        for level in Level::ALL {
            let geometry =
                Geometry::new(Turn::none(level.spec().size()), [320.0, 160.0], 1.0, None);
            assert!(
                geometry.extent()[0] <= 320.0 && geometry.extent()[1] <= 160.0,
                "{level:?}"
            );
        }
    }

    #[test]
    fn a_fitted_board_is_centred_and_ends_at_its_edges() {
        let geometry = Geometry::new(
            Turn::none(Size::new(8, 4).unwrap()),
            [403.0, 300.0],
            1.0,
            None,
        );
        assert_eq!((geometry.side(), geometry.origin), (50.0, [1.0, 50.0]));
        assert_eq!(geometry.cell_at([1.0, 50.0]), Some(Cell::new(0, 0)));
        assert_eq!(geometry.cell_at([400.9, 249.9]), Some(Cell::new(7, 3)));
        assert_eq!(geometry.cell_at([0.5, 60.0]), None);
        assert_eq!(geometry.cell_at([401.0, 60.0]), None);
    }

    #[test]
    fn corners_fall_on_device_pixels_at_any_scale() {
        for scale in [1.0, 1.25, 1.5, 2.0] {
            let geometry = Geometry::new(
                Turn::none(Size::new(30, 16).unwrap()),
                [777.0, 555.0],
                scale,
                None,
            );
            for pixel in geometry
                .corner(Cell::new(7, 5))
                .map(|length| length * scale)
            {
                assert!((pixel - pixel.round()).abs() < 1e-9, "{pixel} at {scale}");
            }
        }
    }

    #[test]
    fn a_huge_board_scrolls_and_hides_what_is_out_of_sight() {
        let geometry = Geometry::new(
            Turn::none(Size::new(1000, 1000).unwrap()),
            [280.0, 100.0],
            1.0,
            None,
        )
        .scrolled([42.0, 1e9]);
        assert_eq!(geometry.visible(), [1..12, 996..1000]);
        assert_eq!(geometry.cell_at([0.0, 99.0]), Some(Cell::new(1, 999)));
        assert_eq!(geometry.cell_at([-1.0, 99.0]), None);
    }
}

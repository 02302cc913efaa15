//! When a wide board is shown upright.

use mines_engine::Size;

use super::geometry::{SMALLEST_FIT, fitting_side};
use crate::model::Turn;

/// Cells of this side, in pixels, are large enough as they are.
const ROOMY: f64 = 32.0;
/// How much larger the cells must get for a turn to be worth it.
const LEAST_GAIN: f64 = 1.15;

/// Turned, if that gives a cramped board clearly larger cells in `viewport`.
pub fn best_turn(size: Size, viewport: [f64; 2]) -> Turn {
    let turned = Turn {
        size,
        is_turned: true,
    };
    let [before, after] = [size, turned.shown_size()].map(|it| fitting_side(it, viewport));
    let gains = before < ROOMY && after >= (before * LEAST_GAIN).max(SMALLEST_FIT);
    Turn {
        size,
        is_turned: gains && size.width() > size.height(),
    }
}

#[cfg(test)]
mod tests {
    use mines_engine::Level;
    use mines_engine::recording::STEPS_PER_CELL;

    use super::*;
    use crate::board::geometry::Geometry;

    const PHONE: [f64; 2] = [350.0, 430.0];

    #[test]
    fn only_a_cramped_wide_board_in_a_tall_window_turns() {
        let turns = |width, height, viewport| {
            best_turn(Size::new(width, height).unwrap(), viewport).is_turned
        };
        assert!(turns(30, 16, PHONE));
        assert!(!turns(30, 16, [430.0, 350.0]));
        assert!(!turns(16, 30, [430.0, 350.0]));
        assert!(!turns(16, 16, PHONE));
        assert!(!turns(6, 4, PHONE));
    }

    #[test]
    fn clicks_and_the_recorded_pointer_are_in_the_games_own_cells() {
        let size = Level::Expert.spec().size();
        let geometry = Geometry::new(best_turn(size, PHONE), PHONE, 1.0, None);
        assert_eq!(geometry.side(), 14.0);
        for cell in size.cells() {
            let place = geometry.corner(cell).map(|length| length + 7.0);
            assert_eq!(geometry.cell_at(place), Some(cell));
            let point = geometry.point_at(place);
            assert_eq!(
                [point.x, point.y].map(|steps| (steps / STEPS_PER_CELL) as u16),
                [cell.x, cell.y]
            );
            assert_eq!(geometry.cell_at(geometry.place_of(point)), Some(cell));
        }
    }
}

//! The two-sided table for one value of the cube.

use super::boards::Boards;
use crate::cube::Owner;

/// What a pair of boards is worth to me, the player on roll at the start: with each
/// [`Owner`] of the cube, and then as a chance of winning without it.
pub type Cell = [f32; 4];
pub const CUBELESS: usize = 3;
const CENTRED: usize = Owner::Nobody as usize;
const MINE: usize = Owner::Me as usize;
const THEIRS: usize = Owner::Opponent as usize;

/// Where the values after a double that is taken are found.
#[derive(Clone, Copy)]
pub enum AfterTake<'a> {
    /// Nobody can double.
    Nothing,
    /// They are twice this table's.
    Itself,
    Table(&'a TwoSidedTable),
}

/// The values before the side on roll decides whether to double. There is a row for each
/// of my boards, and a column for each of the opponent's.
pub struct TwoSidedTable {
    me_on_roll: Vec<Cell>,
    them_on_roll: Vec<Cell>,
    /// The starting position, once I have chosen not to double.
    pub held: Cell,
}

impl TwoSidedTable {
    /// The table for a cube at which a game brings me `won` or `lost`.
    ///
    /// The rows of one pip count are filled together, so that every loop runs along
    /// consecutive numbers and is vectorised.
    pub fn fill([mine, theirs]: &[Boards; 2], won: f32, lost: f32, above: AfterTake) -> Self {
        let columns = theirs.count();
        // The first board of each side is empty, and there the game keeps these results.
        let (loss, win) = ([lost, lost, lost, 0.0], [won, won, won, 1.0]);
        let mut table = Self {
            me_on_roll: vec![loss; mine.count() * columns],
            them_on_roll: vec![win; mine.count() * columns],
            held: loss,
        };
        for level in &mine.levels[1..] {
            let mut by_column = vec![loss; columns * level.len()];
            for (place, row) in level.clone().enumerate() {
                let cells = &mut table.me_on_roll[row * columns..][..columns];
                let higher = |a, b| if a > b { a } else { b };
                mine.expect(
                    row,
                    table.them_on_roll.as_flattened(),
                    higher,
                    cells.as_flattened_mut(),
                );
                table.held = cells[columns - 1];
                for (column, cell) in cells.iter_mut().enumerate().skip(1) {
                    let taken = match above {
                        AfterTake::Nothing => f32::MIN,
                        AfterTake::Itself => 2.0 * cell[THEIRS],
                        AfterTake::Table(above) => above.me_on_roll[row * columns + column][THEIRS],
                    };
                    for lane in [CENTRED, MINE] {
                        cell[lane] = cell[lane].max(taken.min(won));
                    }
                    by_column[column * level.len() + place] = *cell;
                }
            }
            let mut cells = vec![win; level.len()];
            for column in 1..columns {
                let lower = |a, b| if a < b { a } else { b };
                theirs.expect(
                    column,
                    by_column.as_flattened(),
                    lower,
                    cells.as_flattened_mut(),
                );
                for (row, cell) in level.clone().zip(&mut cells) {
                    let taken = match above {
                        AfterTake::Nothing => f32::MAX,
                        AfterTake::Itself => 2.0 * cell[MINE],
                        AfterTake::Table(above) => above.them_on_roll[row * columns + column][MINE],
                    };
                    for lane in [CENTRED, THEIRS] {
                        cell[lane] = cell[lane].min(taken.max(lost));
                    }
                    table.them_on_roll[row * columns + column] = *cell;
                }
            }
        }
        table
    }
}

//! The board as the first layer sees it: each checker selects one row of weights.
//!
//! The row depends on the checker's side, its place and its height in the stack,
//! so a step swaps one row for another, and a play costs a handful of additions.

use crate::{BAR, CHECKERS, OFF, Play, Position};

/// Checkers higher than this in a stack share a row.
const HEIGHTS: u16 = 5;
const ROWS_A_SIDE: u16 = CHECKERS as u16 + BAR as u16 * HEIGHTS;
/// How many rows there are to choose from.
pub const ROWS: usize = 2 * ROWS_A_SIDE as usize;

const ON_ROLL: u16 = 0;
const WAITING: u16 = ROWS_A_SIDE;

#[inline]
fn row(side: u16, place: u8, height: u8) -> u16 {
    let (place, height) = (u16::from(place), u16::from(height));
    if place == u16::from(OFF) {
        side + height - 1
    } else {
        side + u16::from(CHECKERS) + (place - 1) * HEIGHTS + height.min(HEIGHTS) - 1
    }
}

/// The rows of all 30 checkers.
pub fn rows(position: &Position) -> [u16; 2 * CHECKERS as usize] {
    // A full stack is written for every place, and the next overwrites what was too much.
    // That is faster than a loop whose length the processor cannot foresee.
    const FULL: usize = CHECKERS as usize + 1;
    let mut rows = [0; 3 * FULL];
    let mut count = 0;
    for (side, checkers) in [(ON_ROLL, position.mine()), (WAITING, position.theirs())] {
        for (place, &stack) in (0..).zip(checkers) {
            for (height, slot) in (1..).zip(&mut rows[count..count + FULL]) {
                *slot = row(side, place, height);
            }
            count += usize::from(stack);
        }
    }
    *rows.first_chunk().expect("there is room to spare")
}

/// The rows that turn a position, flipped, into the result of a play.
pub struct Change {
    rows: [u16; Self::SIGNS.len()],
    len: usize,
}

impl Change {
    /// Rows are taken away and added by turns.
    pub const SIGNS: [f32; 16] = [
        -1.0, 1.0, -1.0, 1.0, -1.0, 1.0, -1.0, 1.0, -1.0, 1.0, -1.0, 1.0, -1.0, 1.0, -1.0, 1.0,
    ];

    /// The change that `play` makes to `before`.
    #[inline]
    pub fn new(before: &Position, play: &Play) -> Self {
        let mut change = Self {
            rows: [0; Self::SIGNS.len()],
            len: 0,
        };
        let mut board = *before;
        for &step in play.steps() {
            let (from, to) = (step.from, step.to());
            let height = |place: u8| board.mine()[usize::from(place)];
            change.swap(
                row(WAITING, from, height(from)),
                row(WAITING, to, height(to) + 1),
            );
            if board.hits(step) {
                let on_bar = board.theirs()[usize::from(BAR)];
                change.swap(row(ON_ROLL, BAR - to, 1), row(ON_ROLL, BAR, on_bar + 1));
            }
            board.make(step);
        }
        change
    }

    #[inline]
    fn swap(&mut self, old: u16, new: u16) {
        (self.rows[self.len], self.rows[self.len + 1]) = (old, new);
        self.len += 2;
    }

    /// The rows, to be weighted by [`SIGNS`](Self::SIGNS).
    #[inline]
    pub fn rows(&self) -> &[u16] {
        &self.rows[..self.len]
    }
}

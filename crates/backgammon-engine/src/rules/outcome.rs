//! How a game ended, and why it scored what it did.

use super::{Board, Side};
use crate::Win;

/// What ended a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The winner bore off its last checker.
    BorneOff,
    /// The loser passed a double.
    Passed,
    /// The loser's resignation was accepted.
    Resigned,
    /// The loser gave up.
    Forfeited,
}

/// The result of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// Who won.
    pub winner: Side,
    /// What ended the game.
    pub ending: Ending,
    /// The kind of win that is paid for.
    pub win: Win,
    /// The gammon or backgammon that the Jacoby rule cut down to a single game.
    pub cut_by_jacoby: Option<Win>,
    /// The value of the cube.
    pub cube: u32,
    /// The cube times the kind of win. A match file may say otherwise, as when it
    /// counts only the points that were needed, and then its figure stands here.
    pub points: u32,
}

/// The most that `side` can still lose on this board.
pub(super) fn worst_loss(board: &Board, side: Side) -> Win {
    let position = board.position(side);
    match position.sides()[0].loss() {
        // A checker that can be hit may yet end up on the bar.
        Win::Gammon if position.has_contact() => Win::Backgammon,
        loss => loss,
    }
}

impl Win {
    /// The kind of win that pays `multiplier` times the cube.
    pub(crate) fn with_multiplier(multiplier: u32) -> Option<Self> {
        [Self::Single, Self::Gammon, Self::Backgammon]
            .into_iter()
            .find(|win| win.multiplier() == multiplier)
    }
}

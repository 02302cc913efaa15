//! What has happened in a game.

use super::{Action, Board, Cube, PerSide, Side};
use crate::{Dice, Step, Win};

/// Something that happened. Steps that were taken back leave no trace.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// Each side threw a die. Unless they tie, the entry's side won, and plays them.
    OpeningRoll {
        /// Each side's die.
        dice: PerSide<u8>,
        /// Whether a tie doubled the cube.
        doubled: bool,
    },
    /// A turn began.
    Rolled(Dice),
    /// A turn ended.
    Played {
        /// The roll.
        dice: Dice,
        /// The steps; none if nothing could move.
        steps: Vec<Step>,
    },
    /// The cube was offered, at twice the value that the entry shows.
    Doubled,
    /// The cube was accepted.
    Took,
    /// The cube was refused.
    Passed,
    /// A resignation was offered.
    Resigned(Win),
    /// The resignation was accepted.
    AcceptedResignation,
    /// The resignation was declined.
    DeclinedResignation,
    /// The game was given up.
    Forfeited,
}

/// An event, with the state of the game just before it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// Who acted. A tied opening roll is put down to White.
    pub side: Side,
    /// The checkers before; for a play, at the start of the turn.
    pub board: Board,
    /// The cube before.
    pub cube: Cube,
    /// What happened.
    pub event: Event,
}

impl Event {
    /// The action that makes this happen.
    pub fn action(&self) -> Action {
        match self {
            Self::OpeningRoll { dice, .. } => Action::OpeningRoll(*dice),
            Self::Rolled(dice) => Action::Roll(*dice),
            Self::Played { steps, .. } => Action::Play(steps.clone()),
            Self::Doubled => Action::Double,
            Self::Took => Action::Take,
            Self::Passed => Action::Pass,
            Self::Resigned(win) => Action::Resign(*win),
            Self::AcceptedResignation => Action::AcceptResignation,
            Self::DeclinedResignation => Action::DeclineResignation,
            Self::Forfeited => Action::Forfeit,
        }
    }

    /// The dice that were thrown, if this is a throw. In an opening roll White's
    /// die comes first.
    pub fn thrown(&self) -> Option<Dice> {
        match self {
            Self::OpeningRoll { dice, .. } => Dice::new(dice.white, dice.black),
            Self::Rolled(dice) => Some(*dice),
            _ => None,
        }
    }
}

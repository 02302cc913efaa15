//! What a player can ask for, when, and why it may be refused.

use serde::{Deserialize, Serialize};

use super::{IllegalMove, PerSide, Resignation, Side};
use crate::{Dice, Step, Win};

/// Something that a player does.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    /// One die for each side, to decide who starts. Either side may throw them.
    OpeningRoll(PerSide<u8>),
    /// Starts a turn with these dice.
    Roll(Dice),
    /// Makes these steps, all or none, and leaves the turn open.
    Move(Vec<Step>),
    /// Takes back the last step.
    BackUp,
    /// Takes back every step of this turn.
    RestartTurn,
    /// Ends a turn in which nothing more can be played.
    EndTurn,
    /// Plays the whole turn, in place of any steps made so far, and ends it.
    Play(Vec<Step>),
    /// Offers the cube, before rolling.
    Double,
    /// Accepts the cube.
    Take,
    /// Refuses the cube, and loses what it showed.
    Pass,
    /// Offers to lose this much. Either side may, before or after a roll.
    Resign(Win),
    /// Ends the game for what was offered.
    AcceptResignation,
    /// Plays on.
    DeclineResignation,
    /// Gives the game up at once, for the most that can still be lost.
    Forfeit,
    /// Sets up the next game of the match. Either side may.
    NextGame,
}

/// What a game is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// The opening roll.
    Opening,
    /// This side's roll, or its double.
    Roll(Side),
    /// This side's move.
    Move(Side),
    /// This side has been doubled, and must take or pass.
    Doubled(Side),
    /// The answer to a resignation.
    Resigning(Resignation),
    /// Nothing: the game has an outcome.
    Over,
}

impl Phase {
    /// The side that everyone is waiting for, if it is one side in particular.
    pub fn actor(self) -> Option<Side> {
        match self {
            Self::Opening | Self::Over => None,
            Self::Roll(side) | Self::Move(side) | Self::Doubled(side) => Some(side),
            Self::Resigning(offer) => Some(offer.by.other()),
        }
    }
}

/// Why an action was refused. A refused action changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RuleError {
    /// The checkers cannot move like that.
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
    /// It is for the other side to act.
    #[error("it is the other player’s turn")]
    NotYourTurn,
    /// The dice have to be rolled first.
    #[error("the dice have not been rolled")]
    NotRolled,
    /// Rolling or doubling after the roll.
    #[error("the dice have already been rolled")]
    AlreadyRolled,
    /// A die of the opening roll is not from 1 to 6.
    #[error("each die must be from 1 to 6")]
    BadDie,
    /// No step has been made in this turn.
    #[error("there is no move to take back")]
    NothingToBackUp,
    /// The double has to be taken or passed first.
    #[error("the double must be taken or passed first")]
    DoublePending,
    /// The resignation has to be accepted or declined first.
    #[error("the resignation must be answered first")]
    ResignationPending,
    /// An answer, when there is no such offer.
    #[error("there is no such offer to answer")]
    NothingOffered,
    /// The opponent owns the cube.
    #[error("the other player owns the cube")]
    NotYourCube,
    /// Nobody may double in the Crawford game.
    #[error("nobody may double in the Crawford game")]
    CrawfordGame,
    /// A match to one point is played without the cube.
    #[error("a match to one point has no cube")]
    OnePointMatch,
    /// The cube shows its highest value.
    #[error("the cube cannot go beyond 512")]
    CubeAtLimit,
    /// The game has an outcome.
    #[error("the game is over")]
    GameOver,
    /// The next game was asked for too early.
    #[error("the game is not over")]
    GameNotOver,
    /// The match has a winner.
    #[error("the match is over")]
    MatchOver,
}

//! What a session reports.

use backgammon_engine::rules::{Match, RuleError, Side};

/// Something that the player should know.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// The two sides have met, and the match begins. The host is White.
    /// A session that is resumed begins with this too, and then is interrupted.
    Started {
        /// The match, with both names.
        play: Box<Match>,
        /// The side of this machine's player.
        side: Side,
    },
    /// Either side has acted: one event for each action.
    Changed(Box<Match>),
    /// The rules refuse what this machine's player asked for.
    Refused(RuleError),
    /// Either side has said something.
    Chat {
        /// Who.
        side: Side,
        /// One line of plain text.
        text: String,
    },
    /// The connection has dropped. The guest keeps trying to get it back.
    Interrupted,
    /// The connection is back.
    Resumed,
    /// The host has turned a caller away, and goes on waiting.
    TurnedAway(End),
    /// The session is over, and reports nothing more. The last match stands.
    Ended(End),
}

/// Why a session, or an attempt to join one, came to an end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum End {
    /// The other player left.
    #[error("the other player left")]
    Left,
    /// Nothing answers at the address.
    #[error("nobody is hosting at that address")]
    Unreachable,
    /// The code is not the host's.
    #[error("the join code is wrong")]
    WrongCode,
    /// The host has stopped after too many wrong codes.
    #[error("too many wrong codes were tried")]
    TooManyGuesses,
    /// The host already has a guest.
    #[error("the host is already playing")]
    Busy,
    /// The other program speaks this other version of the protocol.
    #[error("the other side speaks version {0} of the protocol")]
    Version(u32),
    /// The other program broke the protocol.
    #[error("the other side sent {0}")]
    Fault(Fault),
    /// The other program says that this one broke the protocol.
    #[error("the other side says that it was sent {0}")]
    Accused(Fault),
}

/// A breach of the protocol.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, thiserror::Error, serde::Serialize, serde::Deserialize,
)]
#[serde(rename_all = "snake_case")]
pub enum Fault {
    /// Not a message, or not one that fits the moment.
    #[error("something that makes no sense")]
    Garbage,
    /// A message over the size limit.
    #[error("an oversized message")]
    Oversized,
    /// An action that the rules forbid.
    #[error("an illegal move")]
    IllegalMove,
    /// Dice that were not made by both sides as agreed.
    #[error("dice of its own choosing")]
    FalseDice,
}

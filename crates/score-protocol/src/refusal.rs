//! Every reason for which a server says no.

use serde::{Deserialize, Serialize};

use crate::MAX_BODY_BYTES;
use crate::text::{MAX_COMMENT_CHARS, MAX_NICKNAME_CHARS};

/// Why a request was refused. In JSON it is the variant's name in snake case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
pub enum Refusal {
    #[error("the request is malformed")]
    BadRequest,
    #[error("the request needs “Authorization: Bearer” and a token of 32 to 128 characters")]
    BadToken,
    #[error("there is nothing at this address")]
    NotFound,
    #[error("this address does not take this method")]
    BadMethod,
    #[error("the request took too long")]
    Timeout,
    #[error("the request is larger than {MAX_BODY_BYTES} bytes")]
    TooLarge,
    #[error("there were too many requests from this address; try again later")]
    RateLimited,
    #[error("the database is not available; try again later")]
    Unavailable,

    #[error("a nickname has 1 to {MAX_NICKNAME_CHARS} characters, none of them invisible")]
    BadNickname,
    #[error("a comment has up to {MAX_COMMENT_CHARS} characters, and no control characters")]
    BadComment,
    #[error("the nickname belongs to another player")]
    NicknameTaken,

    #[error("the recording cannot be read")]
    BadRecording,
    #[error("the game is from a newer version than the server's")]
    NewerVersion,
    #[error("only Easy, Normal and Expert games count")]
    NotStandard,
    #[error("the board was chosen, imported or played before")]
    KnownBoard,
    #[error("the game was played with a hint, the odds or Undo")]
    Helped,
    #[error("the game was paused")]
    Paused,
    #[error("the moves do not win the game")]
    NotWon,
    #[error("the mines are not those that the seed deals")]
    WrongBoard,
    #[error("the board's 3BV is below the level's floor")]
    TooSimple,
    #[error("the game is faster than a person can play")]
    TooFast,
    #[error("that Board of the Day is still to come")]
    FutureDay,

    #[error("this player's game has been accepted before")]
    AlreadyAccepted,
    #[error("this board has scored before")]
    AlreadyScored,

    /// A code that a later version added.
    #[serde(other)]
    #[error("the server refused the request")]
    Unknown,
}

impl Refusal {
    /// The HTTP status that goes with it.
    pub fn status(self) -> u16 {
        match self {
            Self::BadRequest => 400,
            Self::BadToken => 401,
            Self::NicknameTaken => 403,
            Self::NotFound => 404,
            Self::BadMethod => 405,
            Self::Timeout => 408,
            Self::AlreadyAccepted | Self::AlreadyScored => 409,
            Self::TooLarge => 413,
            Self::RateLimited => 429,
            Self::Unavailable => 503,
            _ => 422,
        }
    }
}

//! Why an identifier or a file cannot be read.

use std::fmt;

use super::NotationError;
use crate::PositionError;
use crate::rules::{RuleError, SetupError};

/// The largest match file or saved game that is read: thousands of games.
pub const MAX_FILE_BYTES: usize = 16 << 20;

/// How many characters of a file are quoted in an error.
const QUOTE_LENGTH: usize = 60;

/// A part of an identifier.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IdField {
    /// The checkers.
    Board,
    /// The cube's value or owner.
    Cube,
    /// Whose turn it is.
    Turn,
    /// The dice.
    Dice,
    /// The score, the length of the match, or its rules.
    Score,
}

/// Why an identifier cannot be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum IdError {
    /// The text has the shape of no identifier.
    #[error("expected a Position ID (14 characters), PositionID:MatchID (14 and 12) or an XGID")]
    Unrecognised,
    /// One part holds something that it cannot.
    #[error("the identifier has an invalid {}", .0.name())]
    Field(IdField),
    /// A beaver or a raccoon is pending.
    #[error("beavers and raccoons are not supported")]
    Beaver,
    /// The checkers cannot stand like that.
    #[error(transparent)]
    Position(#[from] PositionError),
    /// The cube, the score and the dice do not go together.
    #[error(transparent)]
    Setup(#[from] SetupError),
}

impl IdField {
    fn name(self) -> &'static str {
        match self {
            Self::Board => "board",
            Self::Cube => "cube",
            Self::Turn => "turn",
            Self::Dice => "roll",
            Self::Score => "score",
        }
    }
}

/// Why a file cannot be read, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct FileError {
    /// The line, counted from 1, unless the whole file is at fault.
    pub line: Option<usize>,
    /// What is wrong.
    pub problem: Problem,
}

/// What is wrong with a file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Problem {
    /// Larger than [`MAX_FILE_BYTES`], or a saved game than [its own limit](super::saved::MAX_BYTES).
    #[error("the file is larger than 16 MiB")]
    TooLarge,
    /// Some other kind of file.
    #[error("this is neither a backgammon match file (.mat, .sgf, .xg or .xgp) nor a saved game")]
    Foreign,
    /// GNU Backgammon's own format, given to the reader of `.mat` files.
    #[error("this is an SGF file, not a Jellyfish .mat")]
    Sgf,
    /// A saved game in this later version of the format.
    #[error("the game was saved by a newer version of Parlour (format {0})")]
    NewerVersion(u32),
    /// The file stops before a game, or before its own end.
    #[error("the file ends too early")]
    Truncated,
    /// Another game than standard backgammon, by its name.
    #[error("“{0}” is not supported, only standard backgammon")]
    Variation(String),
    /// A beaver or a raccoon.
    #[error("beavers and raccoons are not supported")]
    Beaver,
    /// Text that makes no sense where it stands.
    #[error("cannot understand “{0}”")]
    Unreadable(String),
    /// A game without the line that names the players.
    #[error("expected the players’ names and scores")]
    NoScoreLine,
    /// A play that the rules forbid.
    #[error("“{play}” is not a legal play: {error}")]
    Play {
        /// The dice and the move, as written.
        play: String,
        /// Why not.
        error: NotationError,
    },
    /// Any other action that the rules forbid.
    #[error(transparent)]
    Rule(#[from] RuleError),
    /// The first roll of a game is doubles.
    #[error("a game cannot open with doubles")]
    OpeningDoubles,
    /// A double to another value than this one.
    #[error("this double would turn the cube to {0}")]
    CubeValue(u32),
    /// A result that does not follow from the game.
    #[error("the result does not agree with the game")]
    Result,
    /// A score line that does not follow from the games before.
    #[error("the earlier games make the score {0}–{1}")]
    Score(u32, u32),
    /// The position at which a game starts is impossible.
    #[error(transparent)]
    Start(#[from] IdError),
}

impl Problem {
    pub(super) fn at(self, line: usize) -> FileError {
        FileError {
            line: Some(line),
            problem: self,
        }
    }

    pub(super) fn unreadable(text: &str) -> Self {
        Self::Unreadable(quote(text))
    }
}

impl From<SetupError> for Problem {
    fn from(error: SetupError) -> Self {
        Self::Start(error.into())
    }
}

impl From<Problem> for FileError {
    fn from(problem: Problem) -> Self {
        Self {
            line: None,
            problem,
        }
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "line {line}: {}", self.problem),
            None => self.problem.fmt(f),
        }
    }
}

/// The start of `text`, fit to be shown in a message.
pub(super) fn quote(text: &str) -> String {
    let printable = |c: char| if c.is_control() { ' ' } else { c };
    let mut rest = text.trim().chars().map(printable);
    let start: String = rest.by_ref().take(QUOTE_LENGTH).collect();
    start + rest.next().map_or("", |_| "…")
}

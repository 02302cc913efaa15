//! Why a file cannot be read or written.

use std::fmt;

use thiserror::Error;

use super::{Format, MAX_EVENTS, MAX_FILE_BYTES};

/// Why a file cannot be read.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum ReadError {
    #[error("the file is empty")]
    Empty,
    #[error("the file is larger than the limit of {} MiB", MAX_FILE_BYTES >> 20)]
    TooLarge,
    #[error("this is not a minesweeper board or replay (AVF, EVF, MVF, RMV, MBF or text)")]
    Foreign,
    #[error("not a valid {format} file: {damage}")]
    Damaged { format: Format, damage: Damage },
}

/// What is wrong with a file whose format is known or claimed by its name.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
pub enum Damage {
    #[error("its name says so, but its content is something else")]
    Misnamed,
    #[error("it is cut short in its {0}")]
    Cut(Part),
    #[error("it is of a version that is not supported")]
    Version,
    #[error("it was played by other rules (mode {0})")]
    Rules(u16),
    #[error("a board of {width}×{height} cells is outside the limits")]
    Size { width: usize, height: usize },
    #[error("it has no safe cell")]
    NoSafeCell,
    #[error("a mine lies outside the board")]
    MineOutside,
    #[error("its mines are not as many as it says")]
    MineCount,
    #[error("its cells are 0 pixels wide")]
    CellSize,
    #[error("it has an unknown event (code {0})")]
    Event(u8),
    #[error("it has more than {MAX_EVENTS} events")]
    TooManyEvents,
    #[error("it lasts too long")]
    TooLong,
    #[error("line {line} has {found} cells, but the first row has {expected}")]
    Ragged {
        line: usize,
        found: usize,
        expected: usize,
    },
    #[error("line {line} has {found:?}, but only '*' and '.' are cells")]
    Character { line: usize, found: char },
}

/// A part of a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Header,
    Mines,
    Events,
    Checksum,
}

impl fmt::Display for Part {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Header => "header",
            Self::Mines => "mines",
            Self::Events => "events",
            Self::Checksum => "checksum",
        })
    }
}

/// Why a format cannot hold a game.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
pub enum WriteError {
    #[error("{0} files can be read, but not written")]
    ReadOnly(Format),
    #[error("{0} cannot hold a board with more than 255 rows or columns")]
    TooLarge(Format),
    #[error("the game has not begun, so it has no mines yet")]
    NoMines,
    #[error("EVF holds a game, and no cell of this board has been opened")]
    NotPlayed,
    #[error("EVF cannot hold a game in which a move was undone")]
    Undone,
    #[error("EVF cannot hold a game whose mines were dealt again")]
    Redealt,
}

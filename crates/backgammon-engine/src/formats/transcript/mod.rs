//! Records of what people played, in any format that is known.
//!
//! A record is not refereed. A misplay is taken as it stands, and of a game that cannot
//! be followed only the result is kept. Each format is turned into one [`script`], and
//! that is played through the rules.

mod cells;
mod date;
mod games;
pub(super) mod script;

use super::{FileError, MAX_FILE_BYTES, Problem, mat, sgf, text, xg};
use crate::rules::{Match, Variant};
pub use date::day_played;
use script::Script;

/// The most that a compressed file may unpack to: some hundreds of games.
pub const MAX_UNPACKED_BYTES: usize = 64 << 20;

/// A match as a file tells it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Transcript {
    /// The match. Its last game may be unfinished.
    pub play: Match,
    /// Where the file departs from the rules or from its format, game by game.
    pub remarks: Vec<Remark>,
}

/// Something wrong in a file that was read all the same.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Remark {
    /// The place of the game in the file, from 1.
    pub game: usize,
    /// What was done about it.
    pub remedy: Remedy,
    /// What is wrong, and where.
    pub error: FileError,
}

/// What is done about a fault in a record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Remedy {
    /// The play stands, and [`Game::misplay`](crate::rules::Game::misplay) marks it.
    Misplay,
    /// The game goes on, with a stray cell skipped or with the file's own figure.
    PassedOver,
    /// The game's moves are left out. Its result is kept, if the file gives one.
    LeftOut,
}

/// Why no game of a file can be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReadError {
    /// What it says cannot be followed.
    #[error(transparent)]
    File(#[from] FileError),
    /// An eXtreme Gammon file that cannot be unpacked.
    #[error("the eXtreme Gammon file is damaged or cut short")]
    Damaged,
    /// It unpacks to more than [`MAX_UNPACKED_BYTES`].
    #[error("the file unpacks to more than 64 MiB")]
    UnpacksTooLarge,
}

impl From<Problem> for ReadError {
    fn from(problem: Problem) -> Self {
        Self::File(problem.into())
    }
}

impl Transcript {
    /// A match about which there is nothing to remark.
    pub fn of(play: Match) -> Self {
        let remarks = Vec::new();
        Self { play, remarks }
    }

    /// The games that could not be followed, each with the reason.
    pub fn left_out(&self) -> impl Iterator<Item = &Remark> {
        (self.remarks.iter()).filter(|remark| remark.remedy == Remedy::LeftOut)
    }
}

/// Reads a Jellyfish `.mat`, a GNU Backgammon `.sgf`, or an eXtreme Gammon `.xg` or `.xgp`.
/// The content says which it is.
pub fn read(bytes: &[u8]) -> Result<Transcript, ReadError> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(Problem::TooLarge.into());
    }
    let script = if xg::is_xg(bytes) {
        xg::script(bytes)?
    } else {
        match text::decode(bytes) {
            text if sgf::is_sgf(&text) => sgf::script(&text)?,
            text => mat::script(&text)?,
        }
    };
    Ok(follow(&script)?)
}

/// Plays a script through. Files of Nackgammon often do not say so, which shows when they
/// read better from its position.
pub(super) fn follow(script: &Script) -> Result<Transcript, FileError> {
    let faults = |result: &Result<Transcript, FileError>| match result {
        Ok(transcript) => (transcript.left_out().count(), transcript.remarks.len()),
        Err(_) => (usize::MAX, 0),
    };
    let as_told = games::follow(script, script.variant);
    if script.variant.nackgammon || faults(&as_told) == (0, 0) {
        return as_told;
    }
    let variant = Variant {
        nackgammon: true,
        ..script.variant
    };
    std::cmp::min_by_key(as_told, games::follow(script, variant), faults)
}

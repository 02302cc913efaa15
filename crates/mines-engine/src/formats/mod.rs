//! The boards and replays of other minesweepers; `docs/formats/mines.md` describes them.
//!
//! [`read`] takes any of them. Its time and memory grow with the bytes that are really there,
//! never with a length that they claim.

mod avf;
mod bytes;
mod capture;
mod clicks;
mod error;
mod evf;
mod mbf;
mod mvf;
mod name;
mod position;
mod rmv;
mod rules;
mod text;

use std::fmt;

pub use error::{Damage, Part, ReadError, WriteError};
pub use evf::Credits;
pub use name::Player;
pub use position::{PositionError, read_position, write_position};
pub use text::text_rows;

use crate::recording::Kind;
use crate::{Layout, Recording};

/// The largest file that is read.
pub const MAX_FILE_BYTES: usize = 32 << 20;
/// The most mouse events in a replay: 100 minutes of a mouse that reports every millisecond.
pub const MAX_EVENTS: usize = 6_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Rmv,
    Mvf,
    Evf,
    Avf,
    Mbf,
    Text,
}

/// What a file holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Document {
    /// The format of the content, which need not be the one that the file's name claims.
    pub format: Format,
    pub content: Content,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Content {
    Board(Layout),
    Replay(Replay),
}

/// A game from another program. Tokens and device ids are never taken from the file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replay {
    pub recording: Recording,
    pub player: Player,
}

impl Format {
    /// Every format, those that are most surely recognised first.
    pub const ALL: [Self; 6] = [
        Self::Rmv,
        Self::Mvf,
        Self::Evf,
        Self::Avf,
        Self::Mbf,
        Self::Text,
    ];

    /// The extensions of this format's files, the usual one first.
    pub const fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Rmv => &["rmv"],
            Self::Mvf => &["mvf"],
            Self::Evf => &["evf"],
            Self::Avf => &["avf"],
            Self::Mbf => &["mbf", "abf"],
            Self::Text => &["txt"],
        }
    }

    /// The usual extension, which is also the format's name in JSON.
    pub const fn id(self) -> &'static str {
        self.extensions()[0]
    }

    /// The format that a file name's extension claims, in any case.
    pub fn from_name(name: &str) -> Option<Self> {
        let (_, extension) = name.rsplit_once('.')?;
        let matches = |known: &&str| known.eq_ignore_ascii_case(extension);
        Self::ALL
            .into_iter()
            .find(|format| format.extensions().iter().any(matches))
    }

    fn from_signature(bytes: &[u8]) -> Option<Self> {
        [(Self::Rmv, rmv::SIGNATURE), (Self::Mvf, mvf::SIGNATURE)]
            .into_iter()
            .find_map(|(format, signature)| bytes.starts_with(signature).then_some(format))
    }

    /// Reads `bytes` as this format and no other.
    pub fn read(self, bytes: &[u8]) -> Result<Content, Damage> {
        let capture = match self {
            Self::Mbf => return mbf::read(bytes).map(Content::Board),
            Self::Text => return text::read(bytes).map(Content::Board),
            Self::Rmv => rmv::read(bytes),
            Self::Mvf => mvf::read(bytes),
            Self::Evf => evf::read(bytes),
            Self::Avf => avf::read(bytes),
        };
        clicks::interpret(capture?).map(Content::Replay)
    }
}

impl fmt::Display for Format {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text => formatter.write_str("text board"),
            _ => formatter.write_str(&self.id().to_ascii_uppercase()),
        }
    }
}

/// Reads a board or a replay.
///
/// The extension of `name` says which format to expect. A whole file of another format is read
/// all the same, and [`Document::format`] says what it really is.
pub fn read(name: &str, bytes: &[u8]) -> Result<Document, ReadError> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(ReadError::TooLarge);
    }
    if text::is_blank(bytes) {
        return Err(ReadError::Empty);
    }
    let read_as = |format: Format| match format.read(bytes) {
        Ok(content) => Ok(Document { format, content }),
        Err(damage) => Err(ReadError::Damaged { format, damage }),
    };
    let expected = Format::from_signature(bytes).or(Format::from_name(name));
    let first_try = expected.map_or(Err(ReadError::Foreign), read_as);
    first_try.or_else(|error| {
        // MBF has so little structure that the first bytes of an EVF file can pass for one.
        let is_cut_evf = matches!(
            error,
            ReadError::Damaged {
                format: Format::Evf,
                damage: Damage::Cut(_)
            }
        );
        let is_possible =
            |&other: &Format| Some(other) != expected && !(is_cut_evf && other == Format::Mbf);
        let others = Format::ALL.into_iter().filter(is_possible);
        others.map(read_as).find_map(Result::ok).ok_or(error)
    })
}

/// Writes the mines alone, as MBF or text.
pub fn write_board(format: Format, layout: &Layout) -> Result<Vec<u8>, WriteError> {
    match format {
        Format::Mbf => mbf::write(layout),
        Format::Text => Ok(text::write(layout)),
        Format::Evf => Err(WriteError::NotPlayed),
        Format::Rmv | Format::Mvf | Format::Avf => Err(WriteError::ReadOnly(format)),
    }
}

/// Writes a game as EVF, or the mines that it ended with as MBF or text.
pub fn write_game(
    format: Format,
    recording: &Recording,
    credits: &Credits,
) -> Result<Vec<u8>, WriteError> {
    match format {
        Format::Evf => evf::write(recording, credits),
        _ => write_board(format, last_layout(recording).ok_or(WriteError::NoMines)?),
    }
}

fn last_layout(recording: &Recording) -> Option<&Layout> {
    let mut events = recording.events.iter().rev();
    events.find_map(|event| match &event.kind {
        Kind::Lay(layout) => Some(layout),
        _ => None,
    })
}

/// The width and height, for a format that gives each a byte.
fn byte_sides(layout: &Layout, format: Format) -> Result<[u8; 2], WriteError> {
    let size = layout.size();
    match (size.width().try_into(), size.height().try_into()) {
        (Ok(width), Ok(height)) => Ok([width, height]),
        _ => Err(WriteError::TooLarge(format)),
    }
}

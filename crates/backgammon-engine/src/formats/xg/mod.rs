//! eXtreme Gammon's matches (`.xg`) and positions (`.xgp`). White is its player 1.
//!
//! After a header and a picture comes an archive, of which one member holds the games as
//! records of a fixed size. The analysis, rollouts and comments are not read.

mod archive;
mod records;

use super::transcript::ReadError;
use super::transcript::script::Script;

const SIGNATURE: &[u8] = b"RGMH";
const GAMES_MEMBER: &[u8] = b"temp.xg";

pub(super) fn is_xg(bytes: &[u8]) -> bool {
    bytes.starts_with(SIGNATURE)
}

pub(super) fn script(bytes: &[u8]) -> Result<Script, ReadError> {
    records::script(&archive::member(bytes, GAMES_MEMBER)?)
}

/// Counted from 1 January 1970.
pub(super) fn day_played(bytes: &[u8]) -> Option<i64> {
    records::day_played(&archive::member(bytes, GAMES_MEMBER).ok()?)
}

/// A record as Delphi lays it out. Its size covers every offset that is asked for.
#[derive(Clone, Copy)]
struct Fields<'a>(&'a [u8]);

impl<'a> Fields<'a> {
    fn array<const N: usize>(self, at: usize) -> [u8; N] {
        std::array::from_fn(|index| self.0[at + index])
    }

    fn flag(self, at: usize) -> bool {
        self.0[at] != 0
    }

    fn integer(self, at: usize) -> i32 {
        i32::from_le_bytes(self.array(at))
    }

    /// An integer that cannot be negative.
    fn count<T: TryFrom<i32>>(self, at: usize) -> Result<T, ReadError> {
        self.integer(at).try_into().or(Err(ReadError::Damaged))
    }

    /// A length in one byte, and then room for `most` bytes.
    fn short_string(self, at: usize, most: u8) -> &'a [u8] {
        &self.0[at + 1..][..usize::from(self.0[at].min(most))]
    }
}

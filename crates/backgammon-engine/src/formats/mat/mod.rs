//! Jellyfish `.mat` match files. White is the left player.

mod replay;
mod row;
mod sheet;
mod write;

pub use write::write;

use super::{FileError, text};
use crate::rules::Match;

/// Tags for the whole match.
const CRAWFORD_TAG: &str = "Crawford";
const JACOBY_TAG: &str = "Jacoby";
const VARIATION_TAG: &str = "Variation";
/// Parlour's own, for what the format cannot say. GNU Backgammon complains of comments
/// inside a game, so a tag for one game goes first too, with the game's number after
/// its key.
const TIES_TAG: &str = "AutomaticDoubles";
const POSITION_TAG: &str = "Position";
const UNUSED_TAG: &str = "UnusedDice";
/// Starts eXtreme Gammon's comment for a game that begins at a set-up board.
const SET_POS: &str = "Set Pos=";

/// Reads a match in any known dialect and encoding, checking every action. The last
/// game may be unfinished.
pub fn read(bytes: &[u8]) -> Result<Match, FileError> {
    let text = text::decode_file(bytes)?;
    replay::replay(&sheet::parse(&text)?)
}

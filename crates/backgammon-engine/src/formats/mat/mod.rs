//! Jellyfish `.mat` match files. White is the left player.

mod row;
mod script;
mod sheet;
mod write;

pub(super) use script::script;
pub use write::write;

use super::{FileError, Problem, sgf, text, transcript};
use crate::rules::Match;

/// Tags for the whole match.
const CRAWFORD_TAG: &str = "Crawford";
const CUBE_TAG: &str = "Cube";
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
/// Follows the dice of an illegal play, before the board that it left in Snowie's form.
const ILLEGAL_PLAY: &str = "Illegal play";

/// Reads a match in any known dialect and encoding, and refuses it for any fault at all.
/// The last game may be unfinished. [`transcript::read`] is for what people played.
pub fn read(bytes: &[u8]) -> Result<Match, FileError> {
    let text = text::decode_file(bytes)?;
    if sgf::is_sgf(&text) {
        return Err(Problem::Sgf.into());
    }
    let transcript = transcript::follow(&script(&text)?)?;
    let errors = transcript.remarks.into_iter().map(|remark| remark.error);
    errors
        .min_by_key(|it| it.line)
        .map_or(Ok(transcript.play), Err)
}

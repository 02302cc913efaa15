//! GNU Backgammon's `.sgf` files, which [`transcript::read`](super::transcript::read) reads.
//! White is `W`.

mod read;
mod tree;
mod write;

pub(super) use read::script;
pub use write::write;

use crate::rules::Side;
use crate::{BAR, OFF};

/// The number of backgammon among the games that SGF can hold.
const BACKGAMMON: &str = "6";
/// Parlour's own property, for a win that is capped at no multiple of the cube.
const POINTS_PAID: &str = "PAID";

pub(super) fn is_sgf(text: &str) -> bool {
    let rest = text.trim_start().strip_prefix('(');
    rest.is_some_and(|rest| rest.trim_start().starts_with(';'))
}

/// The letter for a place of `side`. Points run from White's ace point.
fn letter(side: Side, place: u8) -> char {
    match (place, side) {
        (OFF, _) => 'z',
        (BAR, _) => 'y',
        (_, Side::White) => char::from(b'a' + place - 1),
        (_, Side::Black) => char::from(b'y' - place),
    }
}

fn place(side: Side, name: char) -> Option<u8> {
    (OFF..=BAR).find(|&place| letter(side, place) == name)
}

//! Identifiers of a moment in a game, as other programs copy and paste them.

use super::{IdError, match_id, position_id, xgid};
use crate::rules::{Board, Match, Rules, Setup, SetupError, Side, Stage};

const XGID_LABEL: &str = "XGID=";

/// `PositionID:MatchID`. Dice count as unused, so take the set-up from
/// [`Game::snapshot`](crate::rules::Game::snapshot).
pub fn gnubg_id(setup: &Setup) -> String {
    let on_roll = setup.stage.on_roll().unwrap_or(Side::White);
    let position = position_id::write(&setup.board.position(on_roll));
    format!("{position}:{}", match_id::write(setup))
}

/// The XGID, with its label. It cannot hold a pending resignation.
pub fn xgid(setup: &Setup) -> String {
    format!("{XGID_LABEL}{}", xgid::write(setup))
}

/// Reads an XGID, `PositionID:MatchID`, or a Position ID alone, which is taken as
/// White to roll in a single game. The identifier may stand in the text that
/// GNU Backgammon, eXtreme Gammon or [`diagram`](super::diagram) copies.
///
/// The set-up can be played on from, unless its board shows a finished game.
pub fn parse(text: &str) -> Result<Setup, IdError> {
    let mut setup = parse_unchecked(text.trim().trim_matches(['"', '\'', '\u{feff}']))?;
    // Some programs call it the Crawford game when both sides need one point.
    let last_point = setup.rules.length.checked_sub(1);
    setup.crawford_game &= Side::BOTH.map(|side| Some(setup.score[side])) != [last_point; 2];
    match Match::from_setup(setup.clone()) {
        Ok(_) | Err(SetupError::GameOver) => Ok(setup),
        Err(error) => Err(error.into()),
    }
}

fn parse_unchecked(text: &str) -> Result<Setup, IdError> {
    if let Some(id) = after_label(text, XGID_LABEL) {
        return xgid::parse(id);
    }
    if let Some(position) = after_label(text, "Position ID") {
        return parse_gnubg(position, after_label(text, "Match ID"));
    }
    let id = after_label(text, "GNUbg ID").or(after_label(text, "GNUBGID="));
    let id = id.unwrap_or(text);
    match id.split_once([':', ' ']) {
        Some((_, rest)) if rest.contains(':') && !rest.trim().starts_with(':') => xgid::parse(id),
        Some((position, rest)) => parse_gnubg(position, Some(rest.trim_start_matches([':', ' ']))),
        None => parse_gnubg(id, None),
    }
}

fn parse_gnubg(position: &str, match_id: Option<&str>) -> Result<Setup, IdError> {
    let position = position_id::parse(position)?;
    match match_id {
        Some(id) => match_id::parse(id, position),
        None => Ok(Setup {
            board: Board::seen_by(Side::White, position),
            stage: Stage::Roll(Side::White),
            ..Setup::new(Rules::MONEY)
        }),
    }
}

/// The word that follows `label`, in any case, and an optional colon.
fn after_label<'a>(text: &'a str, label: &str) -> Option<&'a str> {
    let start = text
        .to_ascii_lowercase()
        .find(&label.to_ascii_lowercase())?;
    let rest = text[start + label.len()..].trim_start_matches([':', ' ', '\t']);
    rest.split_whitespace().next()
}

//! Identifiers of a moment in a game, as other programs copy and paste them.

use super::{IdError, match_id, position_id, xgid};
use crate::rules::{Board, Match, Rules, Setup, SetupError, Side, Stage};

const XGID_LABEL: &str = "XGID=";
/// What stands round an identifier in a sentence, besides spaces.
const PUNCTUATION: &str = ",;.\"'`“”()[]<>\u{feff}";
/// A label is looked for this often in a text.
const MOST_LABELS: usize = 16;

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
    let mut setup = parse_unchecked(text.trim_matches(is_gap))?;
    // Some programs call it the Crawford game when both sides need one point.
    let last_point = setup.rules.length.checked_sub(1);
    setup.crawford_game &= Side::BOTH.map(|side| Some(setup.score[side])) != [last_point; 2];
    match Match::from_setup(setup.clone()) {
        Ok(_) | Err(SetupError::GameOver) => Ok(setup),
        Err(error) => Err(error.into()),
    }
}

/// Whether `text` holds an OpenGammon ID, which [`parse`] does not read: two lists of
/// checkers, and then a cube such as `N0N`.
pub fn is_opengammon(text: &str) -> bool {
    let is_list = |field: &str| {
        field
            .bytes()
            .all(|c| matches!(c, b'0'..=b'9' | b'a'..=b'p'))
    };
    let is_cube = |field: &str| {
        matches!(
            field.as_bytes(),
            [b'W' | b'B' | b'N' | b'D', b'0'..=b'9', b'A'..=b'Z']
        )
    };
    text.split(|c| is_gap(c) || c == '=').any(|word| {
        let fields: Vec<&str> = word.split(':').take(4).collect();
        (fields.windows(3)).any(|it| is_list(it[0]) && is_list(it[1]) && is_cube(it[2]))
    })
}

fn is_gap(c: char) -> bool {
    c.is_whitespace() || PUNCTUATION.contains(c)
}

fn parse_unchecked(text: &str) -> Result<Setup, IdError> {
    if let Some(id) = after_label(text, &["XGID"]).find(|word| word.contains(':')) {
        return xgid::parse(id);
    }
    let position = after_label(text, &["Position ID", "PositionID"]).next();
    if let Some((position, id)) = position.zip(after_label(text, &["Match ID", "MatchID"]).next()) {
        return parse_gnubg(position, Some(id));
    }
    let id = position.or_else(|| after_label(text, &["GNUbg ID", "GNUbgID"]).next());
    let id = id.unwrap_or(text);
    let parts = id
        .split(|c| is_gap(c) || c == ':')
        .filter(|part| !part.is_empty());
    match parts.take(3).collect::<Vec<_>>()[..] {
        _ if is_opengammon(id) => Err(IdError::Unrecognised),
        [position] => parse_gnubg(position, None),
        [first, second] if first.len() < second.len() => parse_gnubg(second, Some(first)),
        [position, id] => parse_gnubg(position, Some(id)),
        _ => xgid::parse(id),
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

/// Each word that follows one of `labels`, in any case, after a space, a colon or an equals sign.
fn after_label<'a>(text: &'a str, labels: &[&str]) -> impl Iterator<Item = &'a str> + use<'a> {
    let is_joint = |c| is_gap(c) || c == ':' || c == '=';
    let lower = text.to_ascii_lowercase();
    let mut rests = Vec::new();
    for label in labels {
        for (at, label) in lower
            .match_indices(&label.to_ascii_lowercase())
            .take(MOST_LABELS)
        {
            let (before, rest) = (&text[..at], &text[at + label.len()..]);
            if !before.ends_with(char::is_alphanumeric) && rest.starts_with(is_joint) {
                rests.push(rest.trim_start_matches(is_joint));
            }
        }
    }
    rests
        .into_iter()
        .filter_map(|rest| rest.split(is_gap).next())
}

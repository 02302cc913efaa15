//! Writes a match in the layout that GNU Backgammon itself uses.

use super::{
    CRAWFORD_TAG, CUBE_TAG, ILLEGAL_PLAY, JACOBY_TAG, POSITION_TAG, SET_POS, TIES_TAG, UNUSED_TAG,
    VARIATION_TAG,
};
use crate::formats::{ids, xgid};
use crate::rules::{Board, Entry, Event, Game, Match, PerSide, Phase, Rules, Setup, Side, Stage};
use crate::{BAR, Dice, Position, Step};

/// The width of the left cell, without the space that always follows it.
const CELL_WIDTH: usize = 27;
/// The width of the row number, with its bracket and space.
const NUMBER_WIDTH: usize = 5;
const TAKES: &str = " Takes";
const DROPS: &str = " Drops";

/// The text of the file. `tags`, such as `("EventDate", "2026.01.31")`, go first.
///
/// The format has no words for automatic doubles or for a game set up mid-turn. They
/// stand in comments, which only [`read`](super::read) understands.
pub fn write(play: &Match, tags: &[(&str, &str)]) -> String {
    let rules = play.games()[0].rules();
    let variant = play.game().variant();
    let names = PerSide::from_fn(|side| name(&play.names[side], side));
    let mut lines: Vec<String> = tags.iter().map(|(key, value)| tag(key, value)).collect();
    lines.extend([
        tag("Player 1", &names.white),
        tag("Player 2", &names.black),
        tag(
            VARIATION_TAG,
            if variant.nackgammon {
                "NackGammon"
            } else {
                "Backgammon"
            },
        ),
        if rules.is_match() {
            switch(CRAWFORD_TAG, rules.crawford)
        } else {
            switch(JACOBY_TAG, rules.jacoby)
        },
    ]);
    lines.extend(variant.cubeless.then(|| switch(CUBE_TAG, false)));
    lines.extend(setup_tags(&play.games()[0]));
    for (game, number) in play.games().iter().zip(1..) {
        lines.extend(game_tags(game, number, rules));
    }
    lines.push(format!("\n {} point match", rules.length));
    for (game, number) in play.games().iter().zip(1..) {
        let score = |side| format!("{} : {}", names[side], game.setup().score[side]);
        lines.push(format!("\n Game {number}"));
        lines.push(format!(
            " {:<29}  {}",
            score(Side::White),
            score(Side::Black)
        ));
        if !game.began_at_start() {
            lines.push(set_pos(game.setup()));
        }
        lines.extend(rows(game));
    }
    lines.join("\n") + "\n"
}

/// `text` on one line, without the characters in `reserved`.
fn plain(text: &str, reserved: &[char]) -> String {
    let is_break = |c: char| c.is_whitespace() || c.is_control() || reserved.contains(&c);
    let words: Vec<&str> = text.split(is_break).filter(|w| !w.is_empty()).collect();
    words.join(" ")
}

/// A name that cannot be taken for a score or a comment.
fn name(name: &str, side: Side) -> String {
    match plain(name, &[':']).trim_start_matches([';', '#', ' ']) {
        "" => format!("{side:?}"),
        name => name.to_owned(),
    }
}

fn tag(key: &str, value: &str) -> String {
    format!("; [{} \"{}\"]", plain(key, &['"']), plain(value, &['"']))
}

fn switch(key: &str, on: bool) -> String {
    tag(key, if on { "On" } else { "Off" })
}

fn setup_tags(game: &Game) -> Vec<String> {
    let (mut tags, setup) = (Vec::new(), game.setup());
    if !game.began_at_start() {
        let start = Setup {
            resignation: None,
            ..setup.clone()
        };
        tags.push(tag(POSITION_TAG, &ids::gnubg_id(&start)));
    }
    if let Stage::Move { side, dice, unused } = &setup.stage
        && setup.stage != Stage::rolled(*side, *dice)
    {
        let digits: String = unused.iter().map(u8::to_string).collect();
        tags.push(tag(UNUSED_TAG, &digits));
    }
    tags
}

fn game_tags(game: &Game, number: usize, first_rules: Rules) -> Vec<String> {
    let (mut tags, setup) = (Vec::new(), game.setup());
    if !setup.rules.is_match() && setup.rules.jacoby != first_rules.jacoby {
        tags.push(switch(&format!("{JACOBY_TAG}{number}"), setup.rules.jacoby));
    }
    let doubles = |entry: &&Entry| matches!(entry.event, Event::OpeningRoll { doubled: true, .. });
    match game.history().iter().filter(doubles).count() {
        0 => {}
        ties => tags.push(tag(&format!("{TIES_TAG}{number}"), &ties.to_string())),
    }
    tags
}

/// eXtreme Gammon's line for a set-up board and cube, which GNU Backgammon follows too.
fn set_pos(setup: &Setup) -> String {
    let doublings = setup.cube.value.ilog2();
    let cube = match setup.cube.owner {
        Some(Side::White) if doublings > 0 => format!("-{doublings}"),
        Some(Side::Black) => doublings.to_string(),
        _ => "0".to_owned(),
    };
    format!("; {SET_POS}{}/{cube}", xgid::write_board(&setup.board))
}

fn rows(game: &Game) -> Vec<String> {
    let mut rows: Vec<PerSide<String>> = Vec::new();
    for (side, text) in cells(game) {
        match rows.last_mut() {
            Some(row) if side == Side::Black && row.black.is_empty() => row.black = text,
            _ => rows.push(PerSide::seen_by(side, text, String::new())),
        }
    }
    let mut last_line = None;
    if let Some(outcome) = game.outcome() {
        let plural = if outcome.points == 1 { "" } else { "s" };
        let wins = format!(" Wins {} point{plural}", outcome.points);
        match rows.last_mut() {
            Some(row) if row.white == DROPS => row.black = wins,
            _ => last_line = Some(PerSide::seen_by(outcome.winner, wins, String::new())),
        }
    }
    let numbered = rows
        .iter()
        .zip(1..)
        .map(|(row, n)| line(&format!("{n:3})"), row));
    numbered
        .chain(last_line.map(|row| line("", &row)))
        .collect()
}

/// The left cell is padded even when it is alone: GNU Backgammon skips a short line.
fn line(number: &str, row: &PerSide<String>) -> String {
    format!(
        "{number:NUMBER_WIDTH$}{:CELL_WIDTH$} {}",
        row.white, row.black
    )
}

/// The actions of a game that the format can hold, in order.
fn cells(game: &Game) -> Vec<(Side, String)> {
    let mut cells = Vec::new();
    // A roll that has not been played, or a double that has not been answered.
    let mut open = match game.setup().stage {
        Stage::Move { side, dice, .. } => Some((side, format!("{dice}:"))),
        _ => None,
    };
    for (index, entry) in game.history().iter().enumerate() {
        let side = entry.side;
        match &entry.event {
            Event::Played { dice, steps } => {
                open = None;
                let text = match game.misplay(index) {
                    Some(after) => {
                        format!("{dice}: {ILLEGAL_PLAY} ({})", snowie(game, entry, &after))
                    }
                    None => play(entry.board.position(side), *dice, steps),
                };
                cells.push((side, text));
            }
            Event::Doubled => open = Some((side, format!(" Doubles => {}", 2 * entry.cube.value))),
            Event::Took => cells.extend(open.take().into_iter().chain([(side, TAKES.into())])),
            Event::Passed => cells.extend(open.take().into_iter().chain([(side, DROPS.into())])),
            Event::OpeningRoll { dice, .. } if dice.white == dice.black => {}
            event => {
                open = event
                    .thrown()
                    .map(|dice| (side, format!("{dice}:")))
                    .or(open)
            }
        }
    }
    // What was left open decided nothing in a finished game.
    cells.extend(open.filter(|_| game.phase() != Phase::Over));
    cells
}

/// A play with one step for each die, in numbers only, which every program reads.
fn play(mut position: Position, dice: Dice, steps: &[Step]) -> String {
    let mut text = format!("{dice}:");
    for &step in steps {
        let star = if position.hits(step) { "*" } else { "" };
        text += &format!(" {}/{}{star}", step.from, step.to());
        position.make(step);
    }
    text
}

/// Snowie's text for the board after the play of `entry`, seen by the side next on roll.
fn snowie(game: &Game, entry: &Entry, board: &Board) -> String {
    let (setup, side) = (game.setup(), entry.side.other());
    let (mine, theirs) = (board.checkers(side), board.checkers(side.other()));
    let on =
        |checkers: &[u8], place: u8| i32::from(checkers[usize::from(place)]) * i32::from(place > 0);
    let places: String = (0..=BAR)
        .map(|place| format!("{};", on(mine, place) - on(theirs, BAR - place)))
        .collect();
    format!(
        "{};{};1;0;{};White;Black;{};{};{};{};{};{places}0;0;",
        setup.rules.length,
        u8::from(setup.rules.jacoby),
        u8::from(side == Side::White),
        u8::from(setup.crawford_game),
        setup.score.white,
        setup.score.black,
        entry.cube.value,
        (entry.cube.owner).map_or(0, |owner| if owner == side { 1 } else { -1 }),
    )
}

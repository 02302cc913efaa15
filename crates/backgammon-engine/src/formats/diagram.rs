//! The board as plain text, for a message or a terminal.

use super::ids;
use crate::rules::{Board, PerSide, Setup, Side, Stage};
use crate::{BAR, OFF};

/// How many checkers of a point are drawn; a taller stack ends in its count.
const ROWS: u8 = 5;
const EDGE: &str = "+------------------+---+------------------+";

/// Draws the board from White's side, with `X` for White and `O` for Black, and
/// ends with an identifier, so that the text can be pasted back.
pub fn write(setup: &Setup, names: &PerSide<String>) -> String {
    let top: Vec<u8> = (13..=24).collect();
    let bottom: Vec<u8> = (1..=12).rev().collect();
    let row = |points: &[u8], bar: Side, height| row(&setup.board, points, bar, height);

    let mut lines = vec![
        player(setup, Side::Black, names),
        numbers(&top),
        EDGE.into(),
    ];
    lines.extend((1..=ROWS).map(|height| row(&top, Side::White, height)));
    lines.push(format!("|{0:18}|{0:3}|{0:18}|", ""));
    lines.extend(
        (1..=ROWS)
            .rev()
            .map(|height| row(&bottom, Side::Black, height)),
    );
    lines.extend([
        EDGE.into(),
        numbers(&bottom),
        player(setup, Side::White, names),
    ]);
    lines.extend([String::new(), stakes(setup), turn(setup)]);
    lines.push(format!("GNUbg ID: {}\n", ids::gnubg_id(setup)));
    lines.join("\n")
}

fn mark(side: Side) -> &'static str {
    PerSide::new("X", "O")[side]
}

fn numbers(points: &[u8]) -> String {
    let cells: Vec<String> = points.iter().map(|point| format!("{point:>2} ")).collect();
    let line = format!(" {}     {}", cells[..6].concat(), cells[6..].concat());
    line.trim_end().to_owned()
}

/// One row across White's `points`, with the checkers of `bar` in the middle.
fn row(board: &Board, points: &[u8], bar: Side, height: u8) -> String {
    let stack = |side, place: u8| match board.checkers(side)[usize::from(place)] {
        count if count < height => None,
        count if count > ROWS && height == ROWS => Some(format!("{count:>2} ")),
        _ => Some(format!(" {} ", mark(side))),
    };
    let cell = |stack: Option<String>| stack.unwrap_or_else(|| "   ".to_owned());
    let cells: Vec<String> = points
        .iter()
        .map(|&point| cell(stack(Side::White, point).or(stack(Side::Black, BAR - point))))
        .collect();
    let (left, right) = (cells[..6].concat(), cells[6..].concat());
    format!("|{left}|{}|{right}|", cell(stack(bar, BAR)))
}

fn player(setup: &Setup, side: Side, names: &PerSide<String>) -> String {
    let who = format!("{} {}", mark(side), names[side]);
    format!(
        "{}: score {}, pips {}, off {}",
        who.trim_end(),
        setup.score[side],
        setup.board.pips(side),
        setup.board.checkers(side)[usize::from(OFF)],
    )
}

fn stakes(setup: &Setup) -> String {
    let length = match setup.rules.length {
        0 if setup.rules.jacoby => "Single game, Jacoby rule".to_owned(),
        0 => "Single game".to_owned(),
        length if setup.crawford_game => format!("Match to {length}, Crawford game"),
        length => format!("Match to {length}"),
    };
    match setup.cube.owner {
        Some(side) => format!("{length}. Cube {}, {}'s.", setup.cube.value, mark(side)),
        None => format!("{length}. Cube {}.", setup.cube.value),
    }
}

fn turn(setup: &Setup) -> String {
    match setup.stage {
        _ if setup.board.is_over() => "The game is over.".to_owned(),
        Stage::Opening => "Before the opening roll.".to_owned(),
        Stage::Roll(side) => format!("{} to roll.", mark(side)),
        Stage::Move { side, dice, .. } => format!("{} to play {dice}.", mark(side)),
        Stage::Doubling(side) => format!("{} doubles.", mark(side)),
    }
}

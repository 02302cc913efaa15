//! One row of moves, split into its cells by dice and keywords. Programs put the
//! right column anywhere, so the position only hints at whose a lone cell is.

use super::ILLEGAL_PLAY;
use crate::Dice;
use crate::formats::Problem;
use crate::formats::notation::parse_dice;
use crate::formats::transcript::script::{Cell, CellAction, Moved, signed_position};
use crate::rules::Side;

/// Every known dialect starts the left cell before this column, and the right one after.
const MIDDLE: usize = 20;
const TAB_WIDTH: usize = 8;

#[derive(Clone, Copy)]
enum FirstWord {
    Dice(Dice),
    Double,
    Take,
    Drop,
    Win,
    Loss,
    Beaver,
}

/// The cells of `text`, which is line number `line`. Backgammon Galaxy may put a second row on it.
pub(super) fn parse(line: usize, text: &str) -> Vec<Cell> {
    let numbers =
        word_starts(text).filter(|&at| without_row_number(&text[at..]).len() < text.len() - at);
    let mut ends: Vec<usize> = numbers.skip(1).chain([text.len()]).collect();
    ends.insert(0, 0);
    let mut cells = Vec::new();
    for row in ends.windows(2).map(|ends| &text[ends[0]..ends[1]]) {
        match parse_row(line, row) {
            Ok(more) => cells.extend(more),
            Err(problem) => {
                let is_row = without_row_number(row).len() < row.len()
                    || word_starts(row)
                        .any(|at| matches!(first_word(&row[at..]), Some(FirstWord::Dice(_))));
                cells.push(stray(
                    line,
                    match is_row {
                        true => CellAction::Fault(problem),
                        false => CellAction::Aside(problem),
                    },
                ));
                break;
            }
        }
    }
    cells
}

/// A cell that is nobody's.
pub(super) fn stray(line: usize, action: CellAction) -> Cell {
    Cell {
        line: Some(line),
        action,
        side: Side::White,
        is_guess: true,
    }
}

fn parse_row(line: usize, text: &str) -> Result<Vec<Cell>, Problem> {
    let body = without_row_number(text).trim();
    let starts: Vec<(usize, FirstWord)> = word_starts(body)
        .filter_map(|at| Some((at, first_word(&body[at..])?)))
        .take(3)
        .collect();
    let spans = match starts[..] {
        [] if body.is_empty() => vec![],
        [(0, only)] => vec![(body, only, column_of(text, body))],
        [(0, left), (at, right)] => vec![
            (body[..at].trim_end(), left, Side::White),
            (&body[at..], right, Side::Black),
        ],
        _ => return Err(Problem::unreadable(body)),
    };
    let is_guess = spans.len() == 1;
    let cell = |(text, first_word, side)| {
        Ok(Cell {
            line: Some(line),
            action: parse_action(text, first_word)?,
            side,
            is_guess,
        })
    };
    spans.into_iter().map(cell).collect()
}

fn without_row_number(text: &str) -> &str {
    let rest = text
        .trim_start()
        .trim_start_matches(|c: char| c.is_ascii_digit());
    rest.strip_prefix(')').unwrap_or(text)
}

/// Where words start, but for those in brackets, which may be the players' names.
fn word_starts(text: &str) -> impl Iterator<Item = usize> {
    let (mut is_after_space, mut is_bracketed) = (true, false);
    text.char_indices().filter_map(move |(at, c)| {
        let starts = is_after_space && !is_bracketed && !c.is_whitespace();
        is_after_space = c.is_whitespace();
        is_bracketed = c == '(' || is_bracketed && c != ')';
        starts.then_some(at)
    })
}

/// The column of `body`, with which `row` ends.
fn column_of(row: &str, body: &str) -> Side {
    let indent = &row[..row.trim_end().len() - body.len()];
    let advance = |width: usize, c| match c {
        '\t' => (width + 1).next_multiple_of(TAB_WIDTH),
        _ => width + 1,
    };
    if indent.chars().fold(0, advance) < MIDDLE {
        Side::White
    } else {
        Side::Black
    }
}

/// What kind of cell `text` starts with, if it starts one.
fn first_word(text: &str) -> Option<FirstWord> {
    if text.get(2..3) == Some(":") {
        return parse_dice(&text[..2]).map(FirstWord::Dice);
    }
    let word = text.split(|c: char| !c.is_ascii_alphabetic()).next()?;
    Some(match word.to_ascii_lowercase().as_str() {
        "doubles" | "redoubles" => FirstWord::Double,
        "takes" | "accepts" => FirstWord::Take,
        "drops" | "passes" | "rejects" => FirstWord::Drop,
        "wins" => FirstWord::Win,
        "losses" | "loses" | "resigns" => FirstWord::Loss,
        "beavers" | "raccoons" => FirstWord::Beaver,
        _ => return None,
    })
}

fn parse_action(text: &str, first_word: FirstWord) -> Result<CellAction, Problem> {
    let rest = text
        .trim_start_matches(|c: char| c.is_ascii_alphabetic())
        .trim();
    let number = |digits: Option<&str>| {
        let number = digits.and_then(|digits| digits.trim().parse().ok());
        number.ok_or_else(|| Problem::unreadable(text))
    };
    Ok(match first_word {
        FirstWord::Dice(dice) => {
            let moved = parse_moved(text["00:".len()..].trim());
            CellAction::Roll(dice, moved.ok_or_else(|| Problem::unreadable(text))?)
        }
        FirstWord::Double if rest.is_empty() => CellAction::Double(None),
        FirstWord::Double => CellAction::Double(Some(number(rest.strip_prefix("=>"))?)),
        FirstWord::Take | FirstWord::Drop if !rest.is_empty() => {
            return Err(Problem::unreadable(text));
        }
        FirstWord::Take => CellAction::Take,
        FirstWord::Drop => CellAction::Drop,
        FirstWord::Win => CellAction::Win(number(rest.split_whitespace().next())?),
        FirstWord::Loss => CellAction::Loss,
        FirstWord::Beaver => return Err(Problem::Beaver),
    })
}

/// Reads all that follows the colon of a roll.
fn parse_moved(text: &str) -> Option<Moved> {
    let words: Vec<&str> = text.split_whitespace().collect();
    let phrase = words.join(" ").to_lowercase();
    if let Some(rest) = phrase.strip_prefix(&ILLEGAL_PLAY.to_lowercase()) {
        return parse_snowie_board(rest);
    }
    Some(match phrase.as_str() {
        "" | "cannot move" | "can't move" | "can’t move" | "no move" => {
            Moved::Written(String::new())
        }
        _ if text.chars().all(|c| c == '?') => Moved::Unknown,
        _ => Moved::Written(text.to_owned()),
    })
}

/// `(…;BOARD;DIE;DIE;)`, read from the end, since names come first.
fn parse_snowie_board(text: &str) -> Option<Moved> {
    let fields = text.strip_suffix(')')?.trim_end_matches([';', ' ']);
    let counts = fields.rsplit(';').skip(2).take(26);
    let mut counts: Vec<i8> = counts
        .map(|it| it.trim().parse().ok())
        .collect::<Option<_>>()?;
    counts.reverse();
    Some(Moved::ToView(
        signed_position(counts.try_into().ok()?)?.into(),
    ))
}

//! One row of moves, split into its cells by dice and keywords. Programs put the
//! right column anywhere, so the position only hints at whose a lone cell is.

use crate::Dice;
use crate::formats::Problem;
use crate::formats::notation::parse_dice;
use crate::rules::Side;

/// Every known dialect starts the left cell before this column, and the right one after.
const MIDDLE: usize = 20;
const TAB_WIDTH: usize = 8;

/// What a cell says.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Deed<'a> {
    /// A roll, and all that follows its colon.
    Roll(Dice, &'a str),
    /// A double, with the cube's new value if that is given.
    Double(Option<u32>),
    Take,
    Drop,
    Win(u32),
    /// The loser's cell beside a win, which adds nothing to it.
    Loss,
}

#[derive(Debug)]
pub(super) struct Cell<'a> {
    pub line: usize,
    pub text: &'a str,
    pub deed: Deed<'a>,
    /// The column in which the cell seems to stand.
    pub column: Side,
    /// Whether the row has no other cell, so that `column` rests on spacing alone.
    pub is_alone: bool,
}

#[derive(Clone, Copy)]
enum Opener {
    Dice(Dice),
    Double,
    Take,
    Drop,
    Win,
    Loss,
    Beaver,
}

/// The cells of the row `text`, which is line number `line`.
pub(super) fn parse(line: usize, text: &str) -> Result<Vec<Cell<'_>>, Problem> {
    let body = without_row_number(text).trim();
    let starts: Vec<(usize, Opener)> = word_starts(body)
        .filter_map(|at| Some((at, opener(&body[at..])?)))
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
    let is_alone = spans.len() == 1;
    let cell = |(text, opener, column)| {
        Ok(Cell {
            line,
            text,
            deed: deed(text, opener)?,
            column,
            is_alone,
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

fn word_starts(text: &str) -> impl Iterator<Item = usize> {
    let before = std::iter::once(' ').chain(text.chars());
    (before.zip(text.char_indices()))
        .filter(|(before, (_, c))| before.is_whitespace() && !c.is_whitespace())
        .map(|(_, (at, _))| at)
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
fn opener(text: &str) -> Option<Opener> {
    if text.get(2..3) == Some(":") {
        return parse_dice(&text[..2]).map(Opener::Dice);
    }
    let word = text.split(|c: char| !c.is_ascii_alphabetic()).next()?;
    Some(match word.to_ascii_lowercase().as_str() {
        "doubles" | "redoubles" => Opener::Double,
        "takes" | "accepts" => Opener::Take,
        "drops" | "passes" | "rejects" => Opener::Drop,
        "wins" => Opener::Win,
        "losses" | "loses" | "resigns" => Opener::Loss,
        "beavers" | "raccoons" => Opener::Beaver,
        _ => return None,
    })
}

fn deed(text: &str, opener: Opener) -> Result<Deed<'_>, Problem> {
    let rest = text
        .trim_start_matches(|c: char| c.is_ascii_alphabetic())
        .trim();
    let number = |digits: Option<&str>| {
        let number = digits.and_then(|digits| digits.trim().parse().ok());
        number.ok_or_else(|| Problem::unreadable(text))
    };
    Ok(match opener {
        Opener::Dice(dice) => Deed::Roll(dice, text["00:".len()..].trim()),
        Opener::Double if rest.is_empty() => Deed::Double(None),
        Opener::Double => Deed::Double(Some(number(rest.strip_prefix("=>"))?)),
        Opener::Take | Opener::Drop if !rest.is_empty() => return Err(Problem::unreadable(text)),
        Opener::Take => Deed::Take,
        Opener::Drop => Deed::Drop,
        Opener::Win => Deed::Win(number(rest.split_whitespace().next())?),
        Opener::Loss => Deed::Loss,
        Opener::Beaver => return Err(Problem::Beaver),
    })
}

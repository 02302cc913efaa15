//! Cells in words, for screen readers.

use mines_engine::{Cell, Face, Size};
use shell::i18n::{gettext, gettext_f, pgettext};
use shell::locale;

use crate::art::{Highlight, Odds, Tile};

/// Such as "Row 2, column 5: flagged".
pub fn cell(cell: Cell, tile: Tile) -> String {
    let (row, column) = ((cell.y + 1).to_string(), (cell.x + 1).to_string());
    gettext_f(
        "Row {row}, column {column}: {content}",
        &[
            ("row", &row),
            ("column", &column),
            ("content", &content(tile)),
        ],
    )
}

/// The cells around `centre`, clockwise from the one above.
pub fn neighbours(size: Size, centre: Cell, tile_at: impl Fn(Cell) -> Tile) -> String {
    let sentence = |dx: i64, dy: i64, words: fn(&[(&str, &str)]) -> String| {
        let cell = size.cell_at(i64::from(centre.x) + dx, i64::from(centre.y) + dy)?;
        Some(words(&[("content", &content(tile_at(cell)))]))
    };
    let sentences = [
        // Translators: These eight are spoken for the cells around the cursor.
        sentence(0, -1, |content| gettext_f("Above: {content}.", content)),
        sentence(1, -1, |content| {
            gettext_f("Above right: {content}.", content)
        }),
        sentence(1, 0, |content| gettext_f("Right: {content}.", content)),
        sentence(1, 1, |content| {
            gettext_f("Below right: {content}.", content)
        }),
        sentence(0, 1, |content| gettext_f("Below: {content}.", content)),
        sentence(-1, 1, |content| {
            gettext_f("Below left: {content}.", content)
        }),
        sentence(-1, 0, |content| gettext_f("Left: {content}.", content)),
        sentence(-1, -1, |content| {
            gettext_f("Above left: {content}.", content)
        }),
    ];
    shell::i18n::sentences(sentences.into_iter().flatten())
}

fn content(tile: Tile) -> String {
    let face = match tile.face {
        Face::Covered => pgettext("cell", "covered"),
        Face::Flag => pgettext("cell", "flagged"),
        Face::Question => pgettext("cell", "question mark"),
        Face::Open(0) => pgettext("cell", "empty"),
        Face::Open(number) => number.to_string(),
        Face::Mine => pgettext("cell", "mine"),
        Face::Exploded => pgettext("cell", "exploded mine"),
        Face::WrongFlag => pgettext("cell", "wrong flag"),
    };
    match note(tile) {
        // Translators: A cell's content and a remark on it, such as "covered, certainly safe".
        Some(note) => gettext_f(
            "{content}, {remark}",
            &[("content", &face), ("remark", &note)],
        ),
        None => face,
    }
}

fn note(tile: Tile) -> Option<String> {
    Some(match (tile.highlight, tile.odds) {
        (Some(Highlight::Start), _) => gettext("start here"),
        (Some(Highlight::Safe), _) | (_, Some(Odds::Safe)) => gettext("certainly safe"),
        (Some(Highlight::Mine), _) | (_, Some(Odds::Mine)) => gettext("certainly a mine"),
        (Some(Highlight::Clue | Highlight::Area), _) => gettext("part of the hint"),
        (Some(Highlight::SupposedSafe), _) => gettext("supposed to be safe"),
        (Some(Highlight::SupposedMine), _) => gettext("supposed to be a mine"),
        (None, Some(Odds::Percent { value, exact })) => {
            let chance = locale::percent(f64::from(value) / 100.0, 0);
            if exact {
                gettext_f("{percent} chance of a mine", &[("percent", &chance)])
            } else {
                gettext_f("about {percent} chance of a mine", &[("percent", &chance)])
            }
        }
        (None, None) => return None,
    })
}

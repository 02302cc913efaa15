//! Cells in words, for screen readers.

use mines_engine::{Cell, Face, Size};
use shell::i18n::{gettext, gettext_f, ngettext, ngettext_f, pgettext};
use shell::locale;

use crate::art::Tile;
use crate::model::hints::{Highlight, Odds};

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
    let letter = tile.letter.map(|letter| {
        // Translators: Spoken for a cell that a hint calls by a letter.
        gettext_f("{letter} in the hint", &[("letter", &letter.name())])
    });
    letter
        .into_iter()
        .chain(note(tile))
        .fold(face, |content, remark| {
            gettext_f(
                // Translators: A cell's content and a remark on it, such as "covered, certainly safe".
                "{content}, {remark}",
                &[("content", &content), ("remark", &remark)],
            )
        })
}

fn note(tile: Tile) -> Option<String> {
    Some(match (tile.highlight, tile.odds) {
        (Some(Highlight::Start), _) => gettext("start here"),
        (Some(Highlight::Safe | Highlight::KnownSafe), _) | (_, Some(Odds::Safe)) => {
            gettext("certainly safe")
        }
        (Some(Highlight::Mine | Highlight::KnownMine), _) | (_, Some(Odds::Mine)) => {
            gettext("certainly a mine")
        }
        (Some(Highlight::Clue | Highlight::Area), _) => gettext("part of the hint"),
        (Some(Highlight::SupposedSafe), _) => gettext("supposed to be safe"),
        (Some(Highlight::SupposedMine), _) => gettext("supposed to be a mine"),
        (Some(Highlight::Reduced(missing)), _) => ngettext(
            "needs {count} more mine",
            "needs {count} more mines",
            missing,
        ),
        (Some(Highlight::Share(mines, cells)), _) => ngettext_f(
            "one of {cells} cells supposed to hold {count} mine",
            "one of {cells} cells supposed to hold {count} mines",
            mines,
            &[("cells", &locale::integer(cells))],
        ),
        (Some(Highlight::Chance(value)), _) => chance(value, true),
        (None, Some(Odds::Percent { value, exact })) => chance(value, exact),
        (None, None) => return None,
    })
}

fn chance(value: u8, exact: bool) -> String {
    let chance = locale::percent(f64::from(value) / 100.0, 0);
    if exact {
        gettext_f("{percent} chance of a mine", &[("percent", &chance)])
    } else {
        gettext_f("about {percent} chance of a mine", &[("percent", &chance)])
    }
}

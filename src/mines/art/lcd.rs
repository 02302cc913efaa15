//! Tiles of the Pocket LCD theme: a monochrome dot matrix, nine dots to a cell.

use mines_engine::Face;

use super::pen::Pen;
use super::{Contact, Look, Tile};

const DOTS: usize = 9;

/// Seven rows of seven dots, the leftmost in the highest bit.
type Pattern = [u8; 7];

const NUMERALS: [Pattern; 9] = [
    [0; 7],
    [0x08, 0x18, 0x08, 0x08, 0x08, 0x08, 0x1c],
    [0x1c, 0x22, 0x02, 0x04, 0x08, 0x10, 0x3e],
    [0x1c, 0x22, 0x02, 0x0c, 0x02, 0x22, 0x1c],
    [0x04, 0x0c, 0x14, 0x24, 0x3e, 0x04, 0x04],
    [0x3e, 0x20, 0x3c, 0x02, 0x02, 0x22, 0x1c],
    [0x0c, 0x10, 0x20, 0x3c, 0x22, 0x22, 0x1c],
    [0x3e, 0x02, 0x04, 0x08, 0x10, 0x10, 0x10],
    [0x1c, 0x22, 0x22, 0x1c, 0x22, 0x22, 0x1c],
];
const COVERED: Pattern = [0x7f; 7];
const PRESSED: Pattern = [0x00, 0x3e, 0x22, 0x22, 0x22, 0x3e, 0x00];
const FLAG: Pattern = [0x30, 0x3c, 0x3f, 0x3c, 0x30, 0x20, 0x78];
const QUESTION: Pattern = [0x1c, 0x22, 0x02, 0x04, 0x08, 0x00, 0x08];
const MINE: Pattern = [0x08, 0x1c, 0x2e, 0x7f, 0x3e, 0x1c, 0x08];
const EXPLODED: Pattern = [0x49, 0x2a, 0x1c, 0x77, 0x1c, 0x2a, 0x49];
const WRONG_FLAG: Pattern = [0x41, 0x22, 0x14, 0x08, 0x14, 0x22, 0x41];

pub fn paint(pen: &Pen, look: &Look, tile: Tile) {
    let (pattern, lit) = match (tile.face, tile.contact) {
        (_, Contact::Pressed) => (PRESSED, look.covered),
        (Face::Covered, _) => (COVERED, look.covered),
        (Face::Open(number), _) => (
            NUMERALS[usize::from(number)],
            look.numbers[usize::from(number.max(1)) - 1],
        ),
        (Face::Flag, _) => (FLAG, look.flag),
        (Face::Question, _) => (QUESTION, look.open.ink()),
        (Face::Mine, _) => (MINE, look.open.ink()),
        (Face::Exploded, _) => (EXPLODED, look.explosion),
        (Face::WrongFlag, _) => (WRONG_FLAG, look.wrong_flag),
    };
    let is_lit = |column: usize, row: usize| {
        (1..=7).contains(&column)
            && (1..=7).contains(&row)
            && pattern[row - 1] >> (7 - column) & 1 == 1
    };
    // Marks stand on a shaded cell, which tells them from open ones.
    let is_marked = matches!(tile.face, Face::Flag | Face::Question | Face::WrongFlag);
    let unlit = look
        .open
        .mix(look.covered, if is_marked { 0.5 } else { 0.12 });
    let edge = |dot: usize| (dot as f64 * pen.side / DOTS as f64).round();
    let gap = if pen.side >= 3.0 * DOTS as f64 {
        pen.snap(1.5)
    } else {
        0.0
    };
    pen.inset(0.0, 0.0).fill(look.open);
    for (color, wanted) in [(unlit, false), (lit, true)] {
        for (column, row) in
            (1..DOTS - 1).flat_map(|row| (1..DOTS - 1).map(move |column| (column, row)))
        {
            if is_lit(column, row) == wanted {
                let (x, y) = (edge(column), edge(row));
                pen.cr
                    .rectangle(x, y, edge(column + 1) - x - gap, edge(row + 1) - y - gap);
            }
        }
        pen.fill(color);
    }
}

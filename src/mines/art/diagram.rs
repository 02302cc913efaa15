//! Small boards, written as text and drawn by the game's own painter.

use mines_engine::{Face, Level};
use shell::help::handbook::Page;

use super::{Highlight, Look, Tile};

const FIGURE_SIDE: i32 = 40;

/// The rows of a board: a digit is an open cell, `.` a covered one, `F` a flag,
/// `?` a question mark, `*` a mine, `X` an explosion and `W` a wrong flag.
/// `s` and `m` are covered cells pointed out as safe and as a mine.
#[derive(Clone, Copy, Debug)]
pub struct Diagram(pub &'static [&'static str]);

impl Diagram {
    /// The width and height with cells of `side`.
    pub fn size(self, side: i32) -> (i32, i32) {
        (self.0[0].len() as i32 * side, self.0.len() as i32 * side)
    }

    pub fn paint(self, cr: &cairo::Context, look: &Look, side: i32) {
        let origin = cr.matrix();
        for (x, y, symbol) in self.cells() {
            cr.translate((x * side).into(), (y * side).into());
            super::paint_tile(cr, look, tile(symbol), side.into());
            cr.set_matrix(origin);
        }
    }

    /// Adds the diagram to `page`, in the player's theme.
    pub fn add_to(self, page: Page, description: String) -> Page {
        page.figure(description, self.size(FIGURE_SIDE), move |cr| {
            self.paint(cr, &Look::current(Level::Easy.spec()), FIGURE_SIDE);
        })
    }

    /// Each column and row, with its symbol.
    fn cells(self) -> impl Iterator<Item = (i32, i32, char)> {
        let rows = (0..).zip(self.0);
        rows.flat_map(|(y, row)| {
            (0..)
                .zip(row.chars())
                .map(move |(x, symbol)| (x, y, symbol))
        })
    }

    /// Panics unless the numbers can be true, and force every cell that is pointed out.
    #[cfg(test)]
    pub fn assert_sound(self) {
        let covered: Vec<_> = self.cells().filter(|c| !c.2.is_ascii_digit()).collect();
        let mut layouts = 0;
        for bits in 0_u32..1 << covered.len() {
            let layout = || {
                (0..)
                    .zip(&covered)
                    .map(|(i, cell)| (*cell, bits >> i & 1 == 1))
            };
            let fits_numbers = self.cells().all(|(x, y, symbol)| {
                let near =
                    layout().filter(|(c, mine)| *mine && (c.0 - x).abs().max((c.1 - y).abs()) == 1);
                symbol
                    .to_digit(10)
                    .is_none_or(|n| near.count() == n as usize)
            });
            let fits_shown = layout().all(|(cell, mine)| match cell.2 {
                'F' | '*' | 'X' => mine,
                'W' => !mine,
                _ => true,
            });
            if fits_numbers && fits_shown {
                layouts += 1;
                let wrong = layout().find(|(cell, mine)| cell.2 == if *mine { 's' } else { 'm' });
                assert_eq!(wrong, None, "{self:?}");
            }
        }
        assert!(layouts > 0, "{self:?} is impossible");
    }
}

fn tile(symbol: char) -> Tile {
    let face = match symbol {
        'F' => Face::Flag,
        '?' => Face::Question,
        '*' => Face::Mine,
        'X' => Face::Exploded,
        'W' => Face::WrongFlag,
        _ => symbol
            .to_digit(10)
            .map_or(Face::Covered, |n| Face::Open(n as u8)),
    };
    let highlight = match symbol {
        's' => Some(Highlight::Safe),
        'm' => Some(Highlight::Mine),
        _ => None,
    };
    Tile {
        highlight,
        ..face.into()
    }
}

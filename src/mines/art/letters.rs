//! The letters by which a hint points at cells: the same badge on the board and in the text.

use mines_engine::Face;
use shell::paint::Color;

use super::notes::{self, ring};
use super::pen::Pen;
use super::{Highlight, Letter, Look, Tile, glyphs, tiles};

/// None is the green of a safe cell or the red of a mine, and all take white letters.
const COLORS: [u32; 5] = [0xc64600, 0x813d9c, 0x0b7285, 0xbf2b86, 0x1a5fb4];

/// Below this side, in pixels, a number and its letter do not both fit, and the letter stays.
pub const ROOMY: f64 = 17.0;

fn hex(letter: Letter) -> u32 {
    COLORS[letter.0 % COLORS.len()]
}

/// `letter` as Pango markup.
pub fn letter_markup(letter: Letter) -> String {
    let (color, name) = (hex(letter), letter.name());
    format!(
        "<span background='#{color:06x}' foreground='#ffffff' weight='bold'>\u{a0}{name}\u{a0}</span>"
    )
}

/// A number that is pointed at. It makes room for its letter, and for what it was if it is reduced.
pub fn paint_number(pen: &Pen, look: &Look, tile: Tile) {
    let Face::Open(number) = tile.face else {
        return;
    };
    let reduced = match tile.highlight {
        Some(Highlight::Reduced(missing)) => Some(missing),
        _ => None,
    };
    let color = tile
        .letter
        .map_or(notes::attention(look), |it| Color::hex(hex(it)));
    let (plate, radius) = tiles::plate(pen);
    pen.rounded(plate, radius).fill(look.open.mix(
        color,
        if look.open.ink() == Color::WHITE {
            0.3
        } else {
            0.16
        },
    ));
    let numeral = |number: u8, [x, y]: [f64; 2], scale, color: Option<Color>| {
        shell::paint::isolated(pen.cr, || {
            pen.cr.translate(x * pen.side, y * pen.side);
            let (pen, index) = (pen.scaled(scale), usize::from(number).checked_sub(1));
            let Some(index) = index else {
                return;
            };
            glyphs::numeral(&pen, number, color.unwrap_or(look.numbers[index]));
            if let Some(color) = color {
                pen.path("M 24 66 L 76 34").stroke(color, 8.0);
            }
        });
    };
    match (reduced, tile.letter) {
        (Some(missing), Some(_)) => numeral(missing, [0.13, 0.1], 0.95, None),
        (Some(missing), None) => numeral(missing, [0.11, 0.0], 1.0, None),
        (None, _) => numeral(number, [0.11, 0.09], 0.95, None),
    }
    if reduced.is_some() {
        numeral(
            number,
            [-0.22, 0.21],
            0.54,
            Some(look.open.ink().mix(look.open, 0.3)),
        );
    }
    if tile.letter.is_none() {
        ring(pen, color);
    }
}

/// A flag that makes room for a letter.
pub fn paint_flag(pen: &Pen, look: &Look) {
    let (plate, radius) = tiles::plate(pen);
    pen.rounded(plate, radius).fill(look.covered);
    shell::paint::isolated(pen.cr, || {
        pen.cr.translate(0.16 * pen.side, 0.12 * pen.side);
        glyphs::flag(&pen.scaled(0.85), look.flag, look.covered.ink());
    });
}

/// A ring in the letter's colour, with the letter in its corner.
pub fn paint_letter(pen: &Pen, look: &Look, face: Face, letter: Letter) {
    let color = Color::hex(hex(letter));
    let is_dark = look.open.ink() == Color::WHITE;
    ring(pen, if is_dark { color.lighter(0.35) } else { color });
    let side = match face {
        Face::Open(_) if pen.side < ROOMY => pen.side,
        _ => (pen.side * 0.47).round().max(9.0).min(pen.side),
    };
    pen.rounded([0.0, 0.0, side, side], side * 0.3).fill(color);
    notes::text_in(pen, side, &letter.name(), "Bold", side * 0.86, Color::WHITE);
}

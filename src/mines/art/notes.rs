//! What hints and the odds draw over a tile.

use gtk::pango;
use mines_engine::Face;

use super::pen::Pen;
use super::{Highlight, Look, Odds, Tile, glyphs, letters, tiles};
use shell::paint::Color;

const SAFE: Color = Color::hex(0x1b8553);
const DANGER: Color = Color::hex(0xc01c28);
const ATTENTION: Color = Color::hex(0xf5c211);

/// Below this side, in pixels, there is no room for digits, and a bar shows the odds.
const LEGIBLE: f64 = 15.0;

pub fn paint(pen: &Pen, look: &Look, tile: Tile) {
    match (tile.odds, tile.face) {
        (Some(odds), Face::Covered | Face::Question) => paint_odds(pen, look, odds),
        (Some(odds), Face::Mine | Face::Exploded) => paint_mine_odds(pen, look, tile.face, odds),
        (Some(Odds::Safe), Face::Flag) => glyphs::cross(pen, look.wrong_flag),
        _ => {}
    }
    if tile.letter.is_some() || matches!(tile.highlight, Some(Highlight::Reduced(_))) {
        letters::paint_number(pen, look, tile);
    }
    if tile.letter.is_some() && tile.face == Face::Flag && tile.highlight.is_none() {
        letters::paint_flag(pen, look);
    }
    if let Some(highlight) = tile.highlight {
        paint_highlight(pen, look, tile, highlight);
    }
    if let Some(letter) = tile.letter {
        letters::paint_letter(pen, look, tile.face, letter);
    }
}

pub fn attention(look: &Look) -> Color {
    if look.open.ink() == Color::WHITE {
        ATTENTION
    } else {
        Color::hex(0xd96c00)
    }
}

fn paint_highlight(pen: &Pen, look: &Look, tile: Tile, highlight: Highlight) {
    // What is drawn in place of a flag or a question mark needs a blank cell.
    let blank = || badge(pen, look.covered, |_, _| ());
    // A letter takes the top left corner.
    let aside = |draw: &dyn Fn()| {
        shell::paint::isolated(pen.cr, || {
            let shift = if tile.letter.is_some() {
                (pen.side * 0.12).round()
            } else {
                0.0
            };
            pen.cr.translate(shift / 2.0, shift);
            draw();
        });
    };
    let ink = look.covered.ink();
    match highlight {
        Highlight::Clue => ring(pen, attention(look)),
        Highlight::Reduced(_) => {}
        Highlight::Area => dotted_ring(pen, look),
        Highlight::SupposedSafe => {
            blank();
            dotted_ring(pen, look);
            aside(&|| glyphs::tick(&pen.scaled(0.7), ink));
        }
        Highlight::SupposedMine => {
            blank();
            dotted_ring(pen, look);
            aside(&|| glyphs::mine(&pen.scaled(0.7), ink, look.covered));
        }
        Highlight::Share(mines, cells) => {
            blank();
            dotted_ring(pen, look);
            centred_text(pen, &format!("{mines}/{cells}"), ink);
        }
        Highlight::Chance(value) => {
            blank();
            shell::paint::isolated(pen.cr, || {
                pen.cr.translate(0.0, (pen.side * 0.17).round());
                centred_text(pen, &percent(value, true), ink);
            });
        }
        Highlight::KnownSafe => {
            blank();
            glyphs::tick(&pen.scaled(0.7), ink.mix(look.covered, 0.3));
        }
        Highlight::KnownMine => {
            blank();
            glyphs::mine(&pen.scaled(0.6), ink.mix(look.covered, 0.3), look.covered);
        }
        Highlight::Safe => badge(pen, SAFE, |pen, ink| aside(&|| glyphs::tick(pen, ink))),
        Highlight::Mine => {
            blank();
            aside(&|| glyphs::mine(&pen.scaled(0.9), ink, look.covered));
            ring(
                pen,
                if ink == Color::WHITE {
                    DANGER.lighter(0.45)
                } else {
                    DANGER
                },
            );
        }
        Highlight::Start => badge(pen, SAFE, glyphs::target),
    }
}

pub fn ring(pen: &Pen, color: Color) {
    let ([near, _, far, _], radius) = tiles::plate(pen);
    let width = pen.snap(8.0);
    let half = width / 2.0;
    pen.rounded(
        [near + half, near + half, far - half, far - half],
        (radius - half).max(0.0),
    )
    .outline(color, width);
}

fn dotted_ring(pen: &Pen, look: &Look) {
    if look.high_contrast {
        // The dots would merge with the outline of a covered cell.
        ring(pen, look.covered);
    }
    pen.cr.set_dash(&[pen.side * 0.08, pen.side * 0.14], 0.0);
    ring(pen, look.covered.ink());
    pen.cr.set_dash(&[], 0.0);
}

fn badge(pen: &Pen, ground: Color, symbol: impl Fn(&Pen, Color)) {
    let (plate, radius) = tiles::plate(pen);
    pen.rounded(plate, radius).fill(ground);
    symbol(pen, ground.ink());
}

fn paint_odds(pen: &Pen, look: &Look, odds: Odds) {
    let soft = |color| look.open.mix(color, 0.55);
    match odds {
        Odds::Safe => badge(pen, soft(SAFE), |pen, ink| {
            glyphs::tick(&pen.scaled(0.8), ink)
        }),
        Odds::Mine => badge(pen, soft(DANGER), |pen, ink| {
            glyphs::mine(&pen.scaled(0.7), ink, soft(DANGER))
        }),
        Odds::Percent { value, exact } => {
            let chance = f64::from(value) / 100.0;
            badge(pen, look.covered.mix(soft(DANGER), chance), |pen, ink| {
                if pen.side < LEGIBLE {
                    pen.path(&format!("M 50 85 L 50 {}", 85.0 - 70.0 * chance))
                        .stroke(ink, 20.0);
                } else {
                    centred_text(pen, &percent(value, exact), ink);
                }
            });
        }
    }
}

/// The odds that a mine had, which a loss has uncovered. The mine moves up to make room.
fn paint_mine_odds(pen: &Pen, look: &Look, face: Face, odds: Odds) {
    let (value, exact) = match odds {
        Odds::Percent { value, exact } if pen.side >= LEGIBLE => (value, exact),
        Odds::Mine if face == Face::Exploded && pen.side >= LEGIBLE => (100, true),
        // The mine that was hit must stay the one to see.
        _ if face == Face::Exploded => return,
        _ => return paint_odds(pen, look, odds),
    };
    let ground = match face {
        Face::Exploded => look.explosion,
        _ => look.open.mix(look.covered, 0.35),
    };
    badge(pen, ground, |pen, ink| {
        pen.cr.translate(0.0, -0.22 * pen.side);
        glyphs::mine(&pen.scaled(0.55), ink, ground);
        pen.cr.translate(0.0, 0.41 * pen.side);
        centred_text(pen, &percent(value, exact), ink);
        pen.cr.translate(0.0, -0.19 * pen.side);
    });
}

fn percent(value: u8, exact: bool) -> String {
    format!("{}{value}", if exact { "" } else { "~" })
}

fn centred_text(pen: &Pen, text: &str, color: Color) {
    text_in(pen, pen.side, text, "", (pen.side * 0.4).max(9.0), color);
}

/// Writes `text`, `height` high, in the middle of a square of `side` in the top left corner.
pub fn text_in(pen: &Pen, side: f64, text: &str, style: &str, height: f64, color: Color) {
    let layout = pangocairo::functions::create_layout(pen.cr);
    let mut font = pango::FontDescription::from_string(&format!("Cantarell, Sans {style}"));
    font.set_absolute_size(height * f64::from(pango::SCALE));
    layout.set_font_description(Some(&font));
    layout.set_text(text);
    let (ink, _) = layout.pixel_extents();
    let start =
        |offset: i32, length: i32| ((side - f64::from(length)) / 2.0).floor() - f64::from(offset);
    pen.cr
        .move_to(start(ink.x(), ink.width()), start(ink.y(), ink.height()));
    pen.use_color(color);
    pangocairo::functions::show_layout(pen.cr, &layout);
    pen.cr.new_path();
}

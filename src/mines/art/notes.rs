//! What hints and the odds draw over a tile.

use gtk::pango;
use mines_engine::Face;

use super::pen::{Color, Pen};
use super::{Highlight, Look, Odds, Tile, glyphs, tiles};

const SAFE: Color = Color::hex(0x1b8553);
const DANGER: Color = Color::hex(0xc01c28);
const ATTENTION: Color = Color::hex(0xf5c211);

/// Below this side, in pixels, there is no room for digits, and a bar shows the odds.
const LEGIBLE: f64 = 15.0;

pub fn paint(pen: &Pen, look: &Look, tile: Tile) {
    match (tile.odds, tile.face) {
        (Some(odds), Face::Covered | Face::Question) => paint_odds(pen, look, odds),
        (Some(Odds::Safe), Face::Flag) => glyphs::cross(pen, look.wrong_flag),
        _ => {}
    }
    let Some(highlight) = tile.highlight else {
        return;
    };
    let attention = if look.open.ink() == Color::WHITE {
        ATTENTION
    } else {
        Color::hex(0xd96c00)
    };
    let ink = look.covered.ink();
    match highlight {
        Highlight::Clue => ring(pen, attention),
        Highlight::Area => dotted_ring(pen, ink),
        Highlight::SupposedSafe => {
            dotted_ring(pen, ink);
            glyphs::tick(&pen.scaled(0.7), ink);
        }
        Highlight::SupposedMine => {
            dotted_ring(pen, ink);
            glyphs::mine(&pen.scaled(0.65), ink, look.covered);
        }
        Highlight::Safe => badge(pen, SAFE, glyphs::tick),
        Highlight::Mine => badge(pen, DANGER, |pen, ink| {
            glyphs::mine(&pen.scaled(0.85), ink, DANGER)
        }),
        Highlight::Start => badge(pen, SAFE, glyphs::target),
    }
}

fn ring(pen: &Pen, color: Color) {
    let ([near, _, far, _], radius) = tiles::plate(pen);
    let width = pen.snap(8.0);
    let half = width / 2.0;
    pen.rounded(
        [near + half, near + half, far - half, far - half],
        (radius - half).max(0.0),
    )
    .outline(color, width);
}

fn dotted_ring(pen: &Pen, color: Color) {
    pen.cr.set_dash(&[pen.side * 0.08, pen.side * 0.14], 0.0);
    ring(pen, color);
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
                    centred_text(
                        pen,
                        &format!("{}{value}", if exact { "" } else { "~" }),
                        ink,
                    );
                }
            });
        }
    }
}

fn centred_text(pen: &Pen, text: &str, color: Color) {
    let layout = pangocairo::functions::create_layout(pen.cr);
    let mut font = pango::FontDescription::from_string("Cantarell, Sans");
    font.set_absolute_size((pen.side * 0.4).max(9.0) * f64::from(pango::SCALE));
    layout.set_font_description(Some(&font));
    layout.set_text(text);
    let (ink, _) = layout.pixel_extents();
    let start = |offset: i32, length: i32| {
        ((pen.side - f64::from(length)) / 2.0).floor() - f64::from(offset)
    };
    pen.cr
        .move_to(start(ink.x(), ink.width()), start(ink.y(), ink.height()));
    pen.use_color(color);
    pangocairo::functions::show_layout(pen.cr, &layout);
    pen.cr.new_path();
}

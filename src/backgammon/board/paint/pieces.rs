//! Checkers, dice and the cube, lit from the top left.

use backgammon_engine::rules::Side;
use cairo::Context;
use shell::paint::Color;

use super::super::geometry::{CHECKER, DIE, Geometry, Point, Rect};
use super::super::theme::Palette;
use super::{circle, fill, isolated, rounded, set_gradient, stroke, text};
use crate::model::scene::{CubeFace, DieFace};

/// How far a piece's shadow reaches beyond it.
pub const SHADOW: f64 = 0.2;
const NEUTRAL_CUBE: Color = Color::hex(0xd9b45f);

/// A soft shadow under a rounded shape.
pub fn shadow(cr: &Context, shape: Rect, radius: f64) {
    let fallen = Rect {
        x: shape.x + 0.02,
        y: shape.y + 0.045,
        ..shape
    };
    for spread in [0.075, 0.055, 0.035, 0.015, 0.0] {
        rounded(cr, fallen.grown(spread), radius + spread);
        fill(cr, Color::BLACK, 0.085);
    }
}

/// Fills the path from `lit` at the top left of `rect` to `shaded` at its bottom right.
fn shade(cr: &Context, rect: Rect, lit: Color, shaded: Color) {
    let from = Point::new(rect.x + 0.25 * rect.width, rect.y);
    let to = Point::new(rect.x + 0.75 * rect.width, rect.y + rect.height);
    set_gradient(cr, from, to, &[(0.0, lit, 1.0), (1.0, shaded, 1.0)]);
    cr.fill_preserve().ok();
}

pub fn checker(cr: &Context, palette: &Palette, side: Side, centre: Point) {
    let radius = CHECKER / 2.0 - 0.008;
    let (colour, rect) = (palette.piece(side), Rect::around(centre, CHECKER, CHECKER));
    if palette.is_flat() {
        circle(cr, centre, radius - 0.015);
        stroke(cr, Color::WHITE, 1.0, 0.09);
        fill(cr, colour, 1.0);
        stroke(cr, Color::BLACK, 1.0, 0.04);
        circle(cr, centre, radius * 0.68);
        stroke(cr, palette.on_piece(side), 1.0, 0.02);
        return;
    }
    shadow(cr, rect, CHECKER / 2.0);
    let gloss = if side == Side::White { 0.8 } else { 0.3 };
    // A turned piece: bevelled edge, flat rim, then a shallow dish that catches the light below.
    for (part, lit, shaded) in [
        (1.0, colour.lighter(gloss), colour.darker(0.36)),
        (0.91, colour.lighter(gloss * 0.4), colour.darker(0.1)),
        (0.7, colour.darker(0.3), colour.lighter(gloss * 0.9)),
        (0.63, colour.darker(0.11), colour.lighter(gloss * 0.36)),
    ] {
        circle(cr, centre, radius * part);
        shade(cr, rect, lit, shaded);
    }
    // A dark checker gets a light edge, to stand out on the bar.
    let edge = if side == Side::White {
        colour.darker(0.6)
    } else {
        colour.lighter(0.45)
    };
    circle(cr, centre, radius);
    stroke(cr, edge, 0.7, 0.016);
}

/// A borne-off checker, seen on its edge.
pub fn slab(cr: &Context, palette: &Palette, side: Side, centre: Point) {
    let (colour, rect) = (palette.piece(side), Geometry::slab(centre));
    rounded(cr, rect.grown(-0.01), 0.07);
    if palette.is_flat() {
        fill(cr, colour, 1.0);
        stroke(cr, Color::BLACK, 1.0, 0.02);
        return;
    }
    let round = [
        (0.0, colour.darker(0.3), 1.0),
        (0.35, colour.lighter(0.22), 1.0),
        (1.0, colour.darker(0.35), 1.0),
    ];
    set_gradient(
        cr,
        Point::new(rect.x, 0.0),
        Point::new(rect.x + rect.width, 0.0),
        &round,
    );
    cr.fill_preserve().ok();
    stroke(cr, colour.lighter(0.35), 0.7, 0.014);
}

/// The size of a tall stack, written on its top checker.
pub fn count(cr: &Context, palette: &Palette, side: Side, centre: Point, count: u8) {
    text(
        cr,
        &count.to_string(),
        Rect::around(centre, 0.56, CHECKER),
        0.44,
        palette.on_piece(side),
    );
}

/// The body of a die or the cube.
fn block(cr: &Context, palette: &Palette, rect: Rect, colour: Color) {
    let radius = rect.width * 0.19;
    if palette.is_flat() {
        rounded(cr, rect, radius);
        stroke(cr, Color::WHITE, 1.0, 0.12);
        fill(cr, colour, 1.0);
        stroke(cr, Color::BLACK, 1.0, 0.04);
        return;
    }
    shadow(cr, rect, radius);
    rounded(cr, rect, radius);
    shade(cr, rect, colour.lighter(0.4), colour.darker(0.38));
    stroke(cr, colour.darker(0.6), 0.7, 0.014);
    rounded(cr, rect.grown(-0.05), radius);
    shade(cr, rect, colour.lighter(0.14), colour.darker(0.06));
}

fn pips(value: u8) -> &'static [(i8, i8)] {
    match value {
        1 => &[(0, 0)],
        2 => &[(1, -1), (-1, 1)],
        3 => &[(1, -1), (0, 0), (-1, 1)],
        4 => &[(-1, -1), (1, -1), (-1, 1), (1, 1)],
        5 => &[(-1, -1), (1, -1), (0, 0), (-1, 1), (1, 1)],
        _ => &[(-1, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (1, 1)],
    }
}

/// A die. A used one is smaller as well as fainter, so that it is not told by shade alone.
pub fn die(cr: &Context, palette: &Palette, die: DieFace, centre: Point) {
    let size = if die.used { DIE * 0.66 } else { DIE };
    let (rect, ink) = (Rect::around(centre, size, size), palette.on_piece(die.side));
    isolated(cr, || {
        let faint = die.used && !palette.is_flat();
        if faint {
            cr.push_group();
        }
        block(cr, palette, rect, palette.piece(die.side));
        if die.value == 0 {
            text(cr, "?", rect, size * 0.6, ink);
        } else {
            for &(x, y) in pips(die.value) {
                let at = |middle: f64, step: i8| middle + f64::from(step) * size * 0.245;
                circle(
                    cr,
                    Point::new(at(centre.x, x), at(centre.y, y)),
                    size * 0.088,
                );
                fill(cr, ink, 1.0);
            }
        }
        if faint {
            cr.pop_group_to_source().ok();
            cr.paint_with_alpha(0.55).ok();
        }
    });
}

/// The cube, in its owner's colour. An untouched one shows 64, like a real one.
pub fn cube(cr: &Context, palette: &Palette, cube: CubeFace, rect: Rect) {
    let holder = cube.offered_to.or(cube.owner);
    let neutral = if palette.is_flat() {
        Color::WHITE
    } else {
        NEUTRAL_CUBE
    };
    block(
        cr,
        palette,
        rect,
        holder.map_or(neutral, |side| palette.piece(side)),
    );
    let ink = palette.on_piece(holder.unwrap_or(Side::White));
    let face = if cube.value == 1 && holder.is_none() {
        64
    } else {
        cube.value
    };
    text(
        cr,
        &face.to_string(),
        rect.grown(-0.1),
        rect.width * 0.52,
        ink,
    );
}

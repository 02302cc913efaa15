//! What is laid over the pieces: the selection, targets, the cursor, arrows and captions.

use cairo::Context;

use super::super::geometry::{CHECKER, Geometry, Point, Rect};
use super::super::scene::{Arrow, Caption, Scene};
use super::super::theme::{Colour, Palette};
use super::{circle, fill, isolated, rounded, stroke, text};

/// Strokes the path in the accent colour, with a halo that shows on any ground.
fn outline(cr: &Context, palette: &Palette, width: f64) {
    let bright = palette.accent.channels()[1] > 0.7;
    let halo = if bright { Colour::BLACK } else { Colour::WHITE };
    stroke(
        cr,
        halo,
        if palette.is_flat() { 1.0 } else { 0.75 },
        width + 0.06,
    );
    stroke(cr, palette.accent, 1.0, width);
}

pub fn selection(cr: &Context, palette: &Palette, centre: Point) {
    circle(cr, centre, CHECKER / 2.0 + 0.02);
    outline(cr, palette, 0.1);
}

/// Where the selected checker could land.
pub fn target(cr: &Context, palette: &Palette, centre: Point) {
    circle(cr, centre, CHECKER / 2.0 - 0.07);
    fill(
        cr,
        Colour::WHITE,
        if palette.is_flat() { 1.0 } else { 0.55 },
    );
    outline(cr, palette, 0.07);
    circle(cr, centre, 0.12);
    fill(cr, palette.accent, 1.0);
}

pub fn cursor(cr: &Context, palette: &Palette, area: Rect) {
    rounded(cr, area.grown(0.04), 0.16);
    outline(cr, palette, 0.06);
}

/// The arrows of a suggested play, and the captions in the field that has no dice.
pub fn advice(cr: &Context, geometry: &Geometry, palette: &Palette, scene: &Scene) {
    let mut counts = scene.checkers;
    for &Arrow { side, from, to } in &scene.arrows {
        let counts = &mut counts[side];
        counts[usize::from(from)] = counts[usize::from(from)].saturating_sub(1);
        let slot = |place: u8| geometry.slot(side, place, counts[usize::from(place)]);
        arrow(cr, palette, slot(from), slot(to));
        counts[usize::from(to)] += 1;
    }
    let thrower = scene.dice.first().map_or(scene.near, |die| die.side);
    let middle = geometry.field_of(thrower.other()).centre();
    let top = middle.y - CAPTION_PITCH * (scene.captions.len() as f64 - 1.0) / 2.0;
    for (row, line) in scene.captions.iter().enumerate() {
        let centre = Point::new(middle.x, top + CAPTION_PITCH * row as f64);
        caption(cr, palette, line, Rect::around(centre, 5.4, 0.54));
    }
}

fn arrow(cr: &Context, palette: &Palette, from: Point, to: Point) {
    const SHAFT: f64 = 0.075;
    const HEAD: f64 = 0.25;
    let length = from.distance(to);
    let neck = (length - 0.48).max(0.0);
    isolated(cr, || {
        cr.translate(from.x, from.y);
        cr.rotate((to.y - from.y).atan2(to.x - from.x));
        cr.set_line_join(cairo::LineJoin::Round);
        cr.new_path();
        let half = [(0.0, SHAFT), (neck, SHAFT), (neck, HEAD), (length, 0.0)];
        let mirrored = half.iter().rev().map(|&(x, y)| (x, -y));
        half.into_iter()
            .chain(mirrored)
            .for_each(|(x, y)| cr.line_to(x, y));
        cr.close_path();
        outline(cr, palette, 0.02);
        fill(cr, palette.accent, 1.0);
    });
}

/// The height of one caption with its spacing.
const CAPTION_PITCH: f64 = 0.62;

fn caption(cr: &Context, palette: &Palette, caption: &Caption, room: Rect) {
    let (paper, ink) = if caption.current {
        (Colour::WHITE, Colour::BLACK)
    } else {
        (Colour::BLACK, Colour::WHITE)
    };
    rounded(cr, room, room.height / 2.0);
    fill(
        cr,
        paper,
        if palette.is_flat() || caption.current {
            1.0
        } else {
            0.72
        },
    );
    if caption.current {
        stroke(cr, palette.accent, 1.0, 0.05);
    }
    text(cr, &caption.text, room.grown(-0.2), 0.33, ink);
}

/// A light line of `width` round a checker at the origin, for a dark ground.
pub fn rim(cr: &Context, width: f64) {
    circle(cr, Point::default(), CHECKER / 2.0);
    stroke(cr, Colour::WHITE, 0.45, width);
}

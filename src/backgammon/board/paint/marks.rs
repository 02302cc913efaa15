//! What is laid over the pieces: the selection, targets, the cursor, arrows and other marks.

use backgammon_engine::rules::Side;
use cairo::Context;
use shell::paint::Color;

use super::super::geometry::{CHECKER, DIE, Geometry, Point, Rect};
use super::super::theme::Palette;
use super::{circle, fill, isolated, rounded, stroke};
use crate::model::scene::{Arrow, Scene};

/// Strokes the path in the accent colour, with a halo that shows on any ground.
fn outline(cr: &Context, palette: &Palette, width: f64) {
    let bright = palette.accent.channels()[1] > 0.7;
    let halo = if bright { Color::BLACK } else { Color::WHITE };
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
    fill(cr, Color::WHITE, if palette.is_flat() { 1.0 } else { 0.55 });
    outline(cr, palette, 0.07);
    circle(cr, centre, 0.12);
    fill(cr, palette.accent, 1.0);
}

pub fn cursor(cr: &Context, palette: &Palette, area: Rect) {
    rounded(cr, area.grown(0.04), 0.16);
    outline(cr, palette, 0.06);
}

/// A checker that can move.
pub fn playable(cr: &Context, palette: &Palette, centre: Point) {
    circle(cr, centre, CHECKER / 2.0 - 0.02);
    // With no colour to tell it from the checker's own edge, the ring has to be bold.
    outline(cr, palette, if palette.is_flat() { 0.14 } else { 0.065 });
}

/// A line under the die that is at `centre`.
pub fn leading_die(cr: &Context, palette: &Palette, centre: Point) {
    let line = Point::new(centre.x, centre.y + DIE / 2.0 + 0.09);
    rounded(cr, Rect::around(line, 0.6 * DIE, 0.07), 0.035);
    outline(cr, palette, 0.02);
    fill(cr, palette.accent, 1.0);
}

/// Where a checker of `side` stood before the last move.
pub fn vacated(cr: &Context, palette: &Palette, side: Side, centre: Point) {
    circle(cr, centre, 0.17);
    fill(cr, palette.piece(side), 0.9);
    stroke(cr, palette.on_piece(side), 0.9, 0.05);
}

/// On a checker of `side` that came with the last move. It leaves room for a count.
pub fn arrived(cr: &Context, palette: &Palette, side: Side, centre: Point) {
    circle(cr, centre, 0.33);
    stroke(cr, palette.on_piece(side), 0.9, 0.06);
}

/// The way that `side` travels: a line past the tips of the points, with arrowheads along it.
pub fn direction(cr: &Context, geometry: &Geometry, palette: &Palette, side: Side) {
    const HEAD: f64 = 0.16;
    let at = |point| geometry.beyond_tip(side, point, 0.16);
    let (ink, opacity) = match palette.is_flat() {
        true => (Color::BLACK, 1.0),
        false => (palette.field.ink(), 0.55),
    };
    cr.set_line_cap(cairo::LineCap::Round);
    cr.set_line_join(cairo::LineJoin::Round);
    cr.new_path();
    let outwards = at(12).x - at(11).x;
    let bend = |point| at(point).x + 0.45 * outwards;
    cr.move_to(at(24).x, at(24).y);
    cr.line_to(at(13).x, at(13).y);
    cr.curve_to(bend(13), at(13).y, bend(12), at(12).y, at(12).x, at(12).y);
    cr.line_to(at(1).x, at(1).y);
    for point in [23, 20, 17, 14, 12, 7, 4, 1] {
        let (tip, back) = (at(point), if point > 12 { -HEAD } else { HEAD } * outwards);
        cr.move_to(tip.x + 1.4 * back, tip.y - HEAD);
        cr.line_to(tip.x, tip.y);
        cr.line_to(tip.x + 1.4 * back, tip.y + HEAD);
    }
    stroke(cr, ink, opacity, 0.06);
    cr.new_path();
}

/// The arrows of a suggested play, over those of a rejected one.
pub fn advice(cr: &Context, geometry: &Geometry, palette: &Palette, scene: &Scene) {
    for (from, to) in flights(geometry, scene, &scene.rejected) {
        dashed_arrow(cr, from, to);
    }
    for (from, to) in flights(geometry, scene, &scene.arrows) {
        arrow(cr, palette, from, to);
    }
}

/// Where each of the `arrows` of one play starts and ends.
fn flights(geometry: &Geometry, scene: &Scene, arrows: &[Arrow]) -> Vec<(Point, Point)> {
    let mut counts = scene.checkers;
    let flight = |&Arrow { side, from, to }| {
        let counts = &mut counts[side];
        counts[usize::from(from)] = counts[usize::from(from)].saturating_sub(1);
        let slot = |place: u8| geometry.slot(side, place, counts[usize::from(place)]);
        let ends = (slot(from), slot(to));
        counts[usize::from(to)] += 1;
        ends
    };
    arrows.iter().map(flight).collect()
}

fn dashed_arrow(cr: &Context, from: Point, to: Point) {
    let length = from.distance(to);
    let trace = || {
        stroke(cr, Color::WHITE, 1.0, 0.17);
        stroke(cr, Color::BLACK, 1.0, 0.09);
        cr.new_path();
    };
    isolated(cr, || {
        cr.translate(from.x, from.y);
        cr.rotate((to.y - from.y).atan2(to.x - from.x));
        cr.set_line_cap(cairo::LineCap::Round);
        cr.set_line_join(cairo::LineJoin::Round);
        cr.new_path();
        cr.move_to(length - 0.34, -0.22);
        cr.line_to(length, 0.0);
        cr.line_to(length - 0.34, 0.22);
        trace();
        cr.set_dash(&[0.2, 0.28], 0.0);
        cr.move_to(length - 0.3, 0.0);
        cr.line_to(0.0, 0.0);
        trace();
    });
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

/// A light line of `width` round a checker at the origin, for a dark ground.
pub fn rim(cr: &Context, width: f64) {
    circle(cr, Point::default(), CHECKER / 2.0);
    stroke(cr, Color::WHITE, 0.45, width);
}

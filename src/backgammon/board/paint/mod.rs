//! The board's vector art, drawn with cairo in point widths, for the screen and for paper.

pub mod marks;
pub mod pieces;
pub mod table;

use backgammon_engine::rules::Side;
use backgammon_engine::{BAR, OFF};
use cairo::Context;
use gtk::pango;
use gtk::prelude::*;
use shell::paint::{self, Color, fill, isolated, set_color, stroke};

use super::geometry::{Geometry, Point, Rect};
use super::theme::Palette;
use crate::model::look::Numbering;
use crate::model::scene::Scene;

thread_local! {
    /// The desktop's bold font, with its size in pixels. It is scaled to fit, since every further
    /// font or size that is loaded slows the start.
    static LETTERING: (pango::Layout, f64) = {
        let layout = gtk::Label::new(None).create_pango_layout(None);
        let mut font = layout.context().font_description().unwrap_or_default();
        font.set_weight(pango::Weight::Bold);
        layout.set_font_description(Some(&font));
        layout.context().set_base_dir(pango::Direction::Ltr);
        (layout, pango::units_to_double(font.size()).max(1.0))
    };
}

/// Draws a whole scene at rest.
pub fn scene(
    cr: &Context,
    geometry: &Geometry,
    palette: &Palette,
    numbering: Numbering,
    scene: &Scene,
) {
    table::draw(cr, geometry, palette);
    table::numbers(cr, geometry, palette, numbering, scene.numbered_for);
    for (side, place) in Side::BOTH
        .into_iter()
        .flat_map(|side| (OFF..=BAR).map(move |place| (side, place)))
    {
        let count = scene.count(side, place);
        for below in 0..count.min(Geometry::capacity(place)) {
            let centre = geometry.slot(side, place, below);
            match place {
                OFF => pieces::slab(cr, palette, side, centre),
                _ => pieces::checker(cr, palette, side, centre),
            }
        }
        if count > Geometry::capacity(place) {
            pieces::count(cr, palette, side, geometry.slot(side, place, count), count);
        }
    }
    for (index, die) in scene.dice.iter().enumerate() {
        if let Some(rect) = geometry.die(scene, index) {
            pieces::die(cr, palette, *die, rect.centre());
        }
    }
    if let Some(cube) = scene.cube {
        pieces::cube(cr, palette, cube, geometry.cube(cube));
    }
    marks::advice(cr, geometry, palette, scene);
}

/// Makes the source a gradient through `stops`: offset, colour and opacity.
fn set_gradient(cr: &Context, from: Point, to: Point, stops: &[(f64, Color, f64)]) {
    let gradient = cairo::LinearGradient::new(from.x, from.y, to.x, to.y);
    for &(offset, colour, alpha) in stops {
        let [red, green, blue] = colour.channels();
        gradient.add_color_stop_rgba(offset, red, green, blue, alpha);
    }
    cr.set_source(&gradient).ok();
}

fn circle(cr: &Context, centre: Point, radius: f64) {
    cr.new_path();
    paint::circle(cr, centre.x, centre.y, radius);
}

fn rounded(cr: &Context, rect: Rect, radius: f64) {
    cr.new_path();
    paint::rounded(
        cr,
        [rect.x, rect.y, rect.x + rect.width, rect.y + rect.height],
        radius,
    );
}

/// Writes bold text of height `size` in the middle of `room`, smaller if it would not fit.
fn text(cr: &Context, words: &str, room: Rect, size: f64, colour: Color) {
    let (layout, font_size) = LETTERING.with(Clone::clone);
    layout.set_text(words);
    let (width, height) = layout.size();
    let (width, height) = (
        pango::units_to_double(width),
        pango::units_to_double(height),
    );
    let scale = (size / font_size).min(room.width / width.max(1.0));
    isolated(cr, || {
        cr.translate(room.centre().x, room.centre().y);
        cr.scale(scale, scale);
        cr.new_path();
        cr.move_to(-width / 2.0, -height / 2.0);
        set_color(cr, colour, 1.0);
        pangocairo::functions::show_layout(cr, &layout);
    });
}

//! The graph of the player's rating, match by match.

use adw::prelude::*;
use shell::paint::{self, Color};
use shell::{locale, toolkit};

use crate::model::library::Point;

const MARGIN: f64 = 16.0;
const SCALE_WIDTH: f64 = 44.0;
const DATES_HEIGHT: f64 = 34.0;
/// The scale ends at a multiple of this, so that its middle is a round number too.
const SCALE_STEP: f32 = 10.0;
/// More dots would only blur.
const MOST_DOTS: usize = 300;
const BLUE: Color = Color::hex(0x3584e4);

pub fn draw(area: &gtk::DrawingArea, cr: &cairo::Context, points: &[Point]) {
    let (Some(first), Some(last)) = (points.first(), points.last()) else {
        return;
    };
    let width = f64::from(area.width()) - SCALE_WIDTH - MARGIN;
    let height = f64::from(area.height()) - MARGIN - DATES_HEIGHT;
    let has_dots = points.len() <= MOST_DOTS;
    let highest = |it: &Point| {
        if has_dots {
            it.rating.max(it.trend)
        } else {
            it.trend
        }
    };
    let top = SCALE_STEP * (points.iter().map(highest).fold(1.0, f32::max) / SCALE_STEP).ceil();
    let x = |at: usize| SCALE_WIDTH + width * at as f64 / (points.len().max(2) - 1) as f64;
    let y = |rating: f32| MARGIN + height * f64::from(1.0 - rating / top);

    let ink = toolkit::foreground_color(area).into();
    // `share` of the text lies before `x`.
    let write = |text: &str, x: f64, y: f64, share: f64| {
        let layout = area.create_pango_layout(Some(text));
        let (width, height) = layout.pixel_size();
        paint::set_color(cr, ink, 0.65);
        cr.move_to(x - share * f64::from(width), y - f64::from(height) / 2.0);
        pangocairo::functions::show_layout(cr, &layout);
        cr.new_path();
    };
    for level in [0.0, top / 2.0, top] {
        write(
            &locale::integer(level as i64),
            SCALE_WIDTH - 9.0,
            y(level),
            1.0,
        );
        cr.move_to(SCALE_WIDTH, y(level).floor() + 0.5);
        cr.rel_line_to(width, 0.0);
        paint::stroke(cr, ink, 0.18, 1.0);
        cr.new_path();
    }
    let below = y(0.0) + DATES_HEIGHT / 2.0;
    write(&locale::date(first.played_at), SCALE_WIDTH, below, 0.0);
    write(
        &locale::date(last.played_at),
        SCALE_WIDTH + width,
        below,
        1.0,
    );

    for (at, point) in points.iter().enumerate().filter(|_| has_dots) {
        paint::circle(cr, x(at), y(point.rating), 3.0);
        paint::fill(cr, ink, 0.35);
        cr.new_path();
    }
    let stride = points.len().div_ceil(2 * MOST_DOTS);
    for (at, point) in points.iter().enumerate().rev().step_by(stride) {
        cr.line_to(x(at), y(point.trend));
    }
    cr.set_line_join(cairo::LineJoin::Round);
    paint::stroke(cr, BLUE, 1.0, 2.5);
}

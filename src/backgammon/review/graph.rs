//! The chance to win, move by move, with the errors marked.

use adw::prelude::*;
use backgammon_engine::analysis::Severity;
use shell::paint::{self, Color};
use shell::{locale, toolkit};

use super::moments::ReviewedMatch;

/// Room around the plot; the left has the scale.
const MARGIN: f64 = 16.0;
const SCALE_WIDTH: f64 = 52.0;

const BLUE: Color = Color::hex(0x3584e4);
const AMBER: Color = Color::hex(0xe5a50a);
const RED: Color = Color::hex(0xe01b24);

/// Where moments and chances lie in a widget of some size.
struct Plot {
    width: f64,
    height: f64,
    moments: usize,
}

impl Plot {
    fn of(area: &gtk::DrawingArea, reviewed: &ReviewedMatch) -> Self {
        Self {
            width: f64::from(area.width()) - SCALE_WIDTH - MARGIN,
            height: f64::from(area.height()) - 2.0 * MARGIN,
            moments: reviewed.moments.len(),
        }
    }

    fn step(&self) -> f64 {
        self.width / (self.moments.max(2) - 1) as f64
    }

    fn x(&self, index: usize) -> f64 {
        SCALE_WIDTH + index as f64 * self.step()
    }

    fn y(&self, chance: f32) -> f64 {
        MARGIN + f64::from(1.0 - chance) * self.height
    }

    fn index_at(&self, x: f64) -> usize {
        (((x - SCALE_WIDTH) / self.step()).round() as usize).min(self.moments.saturating_sub(1))
    }
}

/// The moment that is drawn at `x`.
pub fn moment_at(area: &gtk::DrawingArea, reviewed: &ReviewedMatch, x: f64) -> usize {
    Plot::of(area, reviewed).index_at(x)
}

pub fn draw(area: &gtk::DrawingArea, cr: &cairo::Context, reviewed: &ReviewedMatch) {
    let plot = Plot::of(area, reviewed);
    draw_grid(area, cr, &plot, reviewed);
    cr.new_path();
    let trace = || {
        for (index, moment) in reviewed.moments.iter().enumerate() {
            cr.line_to(plot.x(index), plot.y(moment.chance));
        }
    };
    cr.move_to(plot.x(0), plot.y(0.5));
    trace();
    cr.line_to(plot.x(plot.moments.saturating_sub(1)), plot.y(0.5));
    paint::fill(cr, BLUE, 0.18);
    cr.new_path();
    trace();
    cr.set_line_join(cairo::LineJoin::Round);
    paint::stroke(cr, BLUE, 1.0, 2.0);

    for (index, moment) in reviewed.moments.iter().enumerate() {
        // The size tells them apart as well as the colour.
        let (colour, radius) = match moment.severity() {
            Some(Severity::Blunder) => (RED, 4.5),
            Some(Severity::Mistake) => (AMBER, 3.0),
            _ => continue,
        };
        cr.new_path();
        paint::circle(cr, plot.x(index), plot.y(moment.chance), radius);
        paint::fill(cr, colour, 1.0);
    }
}

/// The scale, and a line between each game and the next.
fn draw_grid(area: &gtk::DrawingArea, cr: &cairo::Context, plot: &Plot, reviewed: &ReviewedMatch) {
    let ink = toolkit::foreground_color(area).into();
    let crisp = |coordinate: f64| coordinate.floor() + 0.5;
    paint::set_color(cr, ink, 0.65);
    let levels = [0.0, 0.5, 1.0];
    for chance in levels {
        let label = area.create_pango_layout(Some(&locale::percent(chance.into(), 0)));
        let (width, height) = label.pixel_size();
        cr.move_to(
            SCALE_WIDTH - f64::from(width) - 6.0,
            plot.y(chance) - f64::from(height) / 2.0,
        );
        pangocairo::functions::show_layout(cr, &label);
    }
    cr.new_path();
    for chance in levels {
        cr.move_to(SCALE_WIDTH, crisp(plot.y(chance)));
        cr.rel_line_to(plot.width, 0.0);
    }
    for (index, pair) in reviewed.moments.windows(2).enumerate() {
        if pair[0].game != pair[1].game {
            cr.move_to(crisp(plot.x(index) + plot.step() / 2.0), MARGIN);
            cr.rel_line_to(0.0, plot.height);
        }
    }
    paint::stroke(cr, ink, 0.18, 1.0);
}

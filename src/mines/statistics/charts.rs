//! The charts of one measure of wins: how they change, and how they are spread.

use std::f64::consts::TAU;

use adw::prelude::*;
use gtk::{gdk, pango};
use shell::i18n::pgettext_f;
use shell::{locale, toolkit};

use super::axis::Axis;
use super::digest::Series;
use super::measure::Measure;

/// Values beyond this multiple of the median are drawn at the edge, so that a game that was left
/// running does not flatten the rest.
const OUTLIER_FACTOR: u64 = 4;
const FINEST_STEP: u64 = 100;
const MOST_GRID_LINES: u64 = 5;
const LEAST_BAR_WIDTH: f64 = 22.0;
const GAP: f64 = 6.0;
const DOT_RADIUS: f64 = 2.5;

type Drawn = Result<(), cairo::Error>;
pub type Chart = fn(&mut Plot, &Series) -> Drawn;

/// The part of a widget that data is drawn in, between its labels.
pub struct Plot<'a> {
    widget: &'a gtk::DrawingArea,
    cr: &'a cairo::Context,
    left: f64,
    right: f64,
    top: f64,
    bottom: f64,
}

/// Draws a chart of `series`, which must have a win.
pub fn draw(chart: Chart, widget: &gtk::DrawingArea, cr: &cairo::Context, series: &Series) {
    let line_height = f64::from(widget.create_pango_layout(Some("0")).pixel_size().1);
    let mut plot = Plot {
        widget,
        cr,
        left: 0.0,
        right: f64::from(widget.width()) - GAP,
        top: line_height / 2.0,
        bottom: f64::from(widget.height()) - line_height - GAP,
    };
    // A context that fails stays failed, and GTK reports it after the drawing.
    chart(&mut plot, series).ok();
}

/// A dot for each win, in the order of play, and a line for their trend.
pub fn progress(plot: &mut Plot, series: &Series) -> Drawn {
    let wins = &series.progress;
    let axis = value_axis(series, MOST_GRID_LINES);
    plot.grid(axis, |value| value_label(value, axis, series))?;
    let (Some(first), Some(last)) = (wins.first(), wins.last()) else {
        return Ok(());
    };
    let [first, last] = [first, last].map(|win| locale::date(win.finished_at));
    plot.caption(&first, plot.left, 0.0);
    if last != first {
        plot.caption(&last, plot.right, 1.0);
    }
    let x = |index: usize| plot.x((index as f64 + 0.5) / wins.len() as f64);
    plot.paint_with(toolkit::accent_color(), 0.85);
    for (index, win) in wins.iter().enumerate() {
        plot.cr.arc(
            x(index),
            plot.y(axis.share(win.value)),
            DOT_RADIUS,
            0.0,
            TAU,
        );
        plot.cr.fill()?;
    }
    plot.paint_with(toolkit::foreground_color(plot.widget), 1.0);
    plot.cr.set_line_width(2.0);
    plot.cr.set_line_join(cairo::LineJoin::Round);
    for (index, win) in wins.iter().enumerate() {
        plot.cr.line_to(x(index), plot.y(axis.share(win.trend)));
    }
    plot.cr.stroke()
}

/// A bar for the number of wins in each range of values.
pub fn spread(plot: &mut Plot, series: &Series) -> Drawn {
    let room = (plot.right / LEAST_BAR_WIDTH) as u64;
    let worthwhile = 2 * (series.values.len() as u64).isqrt() + 4;
    let axis = value_axis(series, room.min(worthwhile).max(2));
    let counts = axis.count(&series.values);
    let highest = counts.iter().copied().max().unwrap_or_default();
    let heights = Axis::covering(0, highest, MOST_GRID_LINES, 1);
    plot.grid(heights, locale::integer)?;

    let labels: Vec<_> = axis
        .ticks()
        .map(|value| (axis.share(value), value_label(value, axis, series)))
        .collect();
    let label_width = plot.widest(labels.iter().map(|(_, label)| label));
    plot.right -= label_width / 2.0 - GAP;
    let bar_width = (plot.right - plot.left) / counts.len() as f64;
    let stride = ((label_width + 2.0 * GAP) / bar_width).ceil().max(1.0) as usize;
    // Counted from the end, whose label may say that greater values are included.
    for (share, label) in labels.iter().rev().step_by(stride) {
        plot.caption(label, plot.x(*share), 0.5);
    }
    plot.paint_with(toolkit::accent_color(), 1.0);
    for (value, &count) in axis.ticks().zip(&counts) {
        let (x, y) = (
            plot.x(axis.share(value)).round(),
            plot.y(heights.share(count)).round(),
        );
        plot.cr
            .rectangle(x + 1.0, y, bar_width.round() - 2.0, plot.bottom.round() - y);
    }
    plot.cr.fill()
}

fn value_axis(series: &Series, most_steps: u64) -> Axis {
    let [lowest, highest] = [series.values.first(), series.values.last()]
        .map(|value| value.copied().unwrap_or_default());
    let limit = series
        .median()
        .unwrap_or_default()
        .saturating_mul(OUTLIER_FACTOR);
    Axis::covering(lowest, highest.min(limit), most_steps, FINEST_STEP)
}

/// The last label of an axis gets a plus when greater values are drawn there too.
fn value_label(value: u64, axis: Axis, series: &Series) -> String {
    let places = u8::from(axis.step < 1000);
    let is_open_end = axis.ticks().last() == Some(value) && series.values.last() > Some(&value);
    let plus = if is_open_end { "+" } else { "" };
    let number = locale::decimal(value as f64 / 1000.0, places) + plus;
    match series.measure {
        Measure::Speed => number,
        Measure::Efficiency => series.measure.in_words(value) + plus,
        Measure::Time | Measure::FlaglessTime => {
            pgettext_f("duration", "{seconds} s", &[("seconds", &number)])
        }
    }
}

impl Plot<'_> {
    fn x(&self, share: f64) -> f64 {
        self.left + share * (self.right - self.left)
    }

    fn y(&self, share: f64) -> f64 {
        self.bottom - share * (self.bottom - self.top)
    }

    fn paint_with(&self, color: gdk::RGBA, opacity: f32) {
        self.cr
            .set_source_color(&color.with_alpha(color.alpha() * opacity));
    }

    fn layout(&self, text: &str) -> pango::Layout {
        self.widget.create_pango_layout(Some(text))
    }

    fn widest<'t>(&self, texts: impl Iterator<Item = &'t String>) -> f64 {
        texts
            .map(|text| self.layout(text).pixel_size().0)
            .max()
            .unwrap_or_default()
            .into()
    }

    /// Writes `text` so that the point at the shares `anchor` of its size lies at (`x`, `y`).
    fn write(&self, text: &str, (x, y): (f64, f64), anchor: (f64, f64)) {
        let layout = self.layout(text);
        let (width, height) = layout.pixel_size();
        self.paint_with(toolkit::foreground_color(self.widget), 0.8);
        self.cr.move_to(
            (x - anchor.0 * f64::from(width)).round(),
            (y - anchor.1 * f64::from(height)).round(),
        );
        pangocairo::functions::show_layout(self.cr, &layout);
        self.cr.new_path();
    }

    fn caption(&self, text: &str, x: f64, anchor: f64) {
        self.write(text, (x, self.bottom + GAP), (anchor, 0.0));
    }

    /// Draws a labelled line for each tick of the upright axis, and makes room for the labels.
    fn grid(&mut self, axis: Axis, label: impl Fn(u64) -> String) -> Drawn {
        let labels: Vec<String> = axis.ticks().map(label).collect();
        self.left = self.widest(labels.iter()) + 2.0 * GAP;
        for (tick, label) in axis.ticks().zip(&labels) {
            let y = self.y(axis.share(tick)).round();
            self.write(label, (self.left - GAP, y), (1.0, 0.5));
            self.paint_with(toolkit::foreground_color(self.widget), 0.15);
            self.cr.rectangle(self.left, y, self.right - self.left, 1.0);
            self.cr.fill()?;
        }
        Ok(())
    }
}

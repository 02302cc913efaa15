//! The chance to win, move by move, with the errors marked.

use std::f64::consts::TAU;
use std::rc::Rc;

use adw::prelude::*;
use backgammon_engine::analysis::Severity;
use shell::{a11y, locale, toolkit};

use super::moments::Story;

const HEIGHT: i32 = 200;
/// Room around the plot; the left has the scale.
const MARGIN: f64 = 16.0;
const SCALE_WIDTH: f64 = 52.0;

type Rgb = (f64, f64, f64);
const BLUE: Rgb = (0.21, 0.52, 0.89);
const AMBER: Rgb = (0.90, 0.65, 0.04);
const RED: Rgb = (0.88, 0.11, 0.14);

/// Where moments and chances lie in a widget of some size.
struct Plot {
    width: f64,
    height: f64,
    moments: usize,
}

impl Plot {
    fn of(area: &gtk::DrawingArea, story: &Story) -> Self {
        Self {
            width: f64::from(area.width()) - SCALE_WIDTH - MARGIN,
            height: f64::from(area.height()) - 2.0 * MARGIN,
            moments: story.moments.len(),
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

/// The graph, named `title`. A click calls `jump` with the moment under it.
pub fn new(story: &Rc<Story>, title: &str, jump: Rc<dyn Fn(usize)>) -> gtk::DrawingArea {
    let area = gtk::DrawingArea::builder()
        .accessible_role(gtk::AccessibleRole::Img)
        .height_request(HEIGHT)
        .css_classes(["card"])
        .build();
    area.set_direction(gtk::TextDirection::Ltr);
    a11y::set_name(&area, title);
    area.set_draw_func(glib::clone!(
        #[strong]
        story,
        move |area, cr, _, _| {
            // Cairo remembers a failure, and there is nothing else to do about one.
            let _ = draw(area, cr, &story);
        }
    ));
    toolkit::watch_appearance(&area, gtk::DrawingArea::queue_draw);
    let click = gtk::GestureClick::new();
    click.connect_released(glib::clone!(
        #[weak]
        area,
        #[strong]
        story,
        move |_, _, x, _| {
            jump(Plot::of(&area, &story).index_at(x));
        }
    ));
    area.add_controller(click);
    area
}

fn paint_with(cr: &cairo::Context, (red, green, blue): Rgb, alpha: f64) {
    cr.set_source_rgba(red, green, blue, alpha);
}

fn draw(area: &gtk::DrawingArea, cr: &cairo::Context, story: &Story) -> Result<(), cairo::Error> {
    let plot = Plot::of(area, story);
    draw_grid(area, cr, &plot, story)?;
    let trace = || {
        for (index, moment) in story.moments.iter().enumerate() {
            cr.line_to(plot.x(index), plot.y(moment.chance));
        }
    };
    cr.move_to(plot.x(0), plot.y(0.5));
    trace();
    cr.line_to(plot.x(plot.moments.saturating_sub(1)), plot.y(0.5));
    paint_with(cr, BLUE, 0.18);
    cr.fill()?;
    trace();
    paint_with(cr, BLUE, 1.0);
    cr.set_line_width(2.0);
    cr.set_line_join(cairo::LineJoin::Round);
    cr.stroke()?;

    for (index, moment) in story.moments.iter().enumerate() {
        // The size tells them apart as well as the colour.
        let (colour, radius) = match moment.severity() {
            Some(Severity::Blunder) => (RED, 4.5),
            Some(Severity::Mistake) => (AMBER, 3.0),
            _ => continue,
        };
        cr.arc(plot.x(index), plot.y(moment.chance), radius, 0.0, TAU);
        paint_with(cr, colour, 1.0);
        cr.fill()?;
    }
    Ok(())
}

/// The scale, and a line between each game and the next.
fn draw_grid(
    area: &gtk::DrawingArea,
    cr: &cairo::Context,
    plot: &Plot,
    story: &Story,
) -> Result<(), cairo::Error> {
    let ink = if adw::StyleManager::default().is_dark() {
        (1.0, 1.0, 1.0)
    } else {
        (0.0, 0.0, 0.0)
    };
    let crisp = |coordinate: f64| coordinate.floor() + 0.5;
    paint_with(cr, ink, 0.65);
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
    for (index, pair) in story.moments.windows(2).enumerate() {
        if pair[0].game != pair[1].game {
            cr.move_to(crisp(plot.x(index) + plot.step() / 2.0), MARGIN);
            cr.rel_line_to(0.0, plot.height);
        }
    }
    paint_with(cr, ink, 0.18);
    cr.set_line_width(1.0);
    cr.stroke()
}

//! The marks above the timeline, at guesses and mistakes, and their legend.

use std::cell::RefCell;
use std::f64::consts::TAU;
use std::rc::Rc;

use adw::prelude::*;
use adw::subclass::prelude::*;
use gtk::graphene;
use mines_engine::playback::Doubt;
use mines_engine::solver::Verdict;
use shell::i18n::{gettext, gettext_f};
use shell::locale::integer;
use shell::toolkit;

use super::viewer::Viewer;

/// From the least to the most serious, which is drawn last and so stays on top.
const VERDICTS: [Verdict; 3] = [
    Verdict::ForcedGuess,
    Verdict::NeedlessGuess,
    Verdict::Mistake,
];
const SIDE: i32 = 14;
const RADIUS: f64 = 4.5;

pub struct Marks {
    pub strip: gtk::DrawingArea,
    pub legend: gtk::Box,
    doubts: Rc<RefCell<Vec<Doubt>>>,
}

impl Default for Marks {
    fn default() -> Self {
        let strip = gtk::DrawingArea::builder()
            .content_height(SIDE)
            .accessible_role(gtk::AccessibleRole::Presentation)
            .build();
        let legend = gtk::Box::builder()
            .spacing(12)
            .halign(gtk::Align::Center)
            .css_classes(["horizontal", "caption", "legend"])
            .build();
        Self {
            strip,
            legend,
            doubts: Rc::default(),
        }
    }
}

impl Marks {
    /// Shows the doubts of the game in `viewer`, once.
    pub fn set(&self, viewer: &Viewer, doubts: Vec<Doubt>) {
        for verdict in VERDICTS {
            let count = doubts
                .iter()
                .filter(|doubt| doubt.judgement.verdict == verdict)
                .count();
            self.legend.append(&legend_entry(verdict, count));
        }
        self.doubts.replace(doubts);
        self.strip.set_draw_func(glib::clone!(
            #[weak]
            viewer,
            move |strip, cr, _, _| {
                let placed = placed(&viewer);
                for verdict in VERDICTS {
                    let of_this_kind = placed
                        .iter()
                        .filter(|(_, doubt)| doubt.judgement.verdict == verdict);
                    of_this_kind.for_each(|&(x, _)| draw(strip, cr, verdict, x));
                }
            }
        ));
        let click = gtk::GestureClick::new();
        click.connect_released(glib::clone!(
            #[weak]
            viewer,
            move |_, _, clicked_x, _| {
                let distances = placed(&viewer)
                    .into_iter()
                    .map(|(x, doubt)| ((x - clicked_x).abs(), doubt));
                let near = distances.filter(|&(distance, _)| distance <= SIDE.into());
                if let Some((_, doubt)) = near.min_by(|a, b| a.0.total_cmp(&b.0)) {
                    viewer.show_doubt(doubt);
                }
            }
        ));
        self.strip.add_controller(click);
    }

    /// The first mark at or after a place in the recording.
    pub fn from(&self, event: usize) -> Option<Doubt> {
        let doubts = self.doubts.borrow();
        doubts
            .get(doubts.partition_point(|doubt| doubt.at.event < event))
            .copied()
    }

    pub fn at(&self, event: usize) -> Option<Doubt> {
        self.from(event).filter(|doubt| doubt.at.event == event)
    }

    pub fn before(&self, event: usize) -> Option<Doubt> {
        self.doubts
            .borrow()
            .iter()
            .rfind(|doubt| doubt.at.event < event)
            .copied()
    }
}

pub fn name(verdict: Verdict) -> String {
    match verdict {
        // Translators: A guess that was made when no cell was certainly safe.
        Verdict::ForcedGuess => gettext("Forced guess"),
        // Translators: A guess that was made although another cell was certainly safe.
        Verdict::NeedlessGuess => gettext("Needless guess"),
        // Translators: Opening a cell that was certainly a mine.
        Verdict::Mistake => gettext("Mistake"),
        Verdict::Safe => unreachable!("a safe move gets no mark"),
    }
}

/// Each doubt with its place in the strip, above its time on the scrubber.
fn placed(viewer: &Viewer) -> Vec<(f64, Doubt)> {
    let (marks, scrubber) = (&viewer.imp().marks, &viewer.imp().controls.scrubber);
    let trough = scrubber.range_rect();
    let start = scrubber.compute_point(&marks.strip, &graphene::Point::new(trough.x() as f32, 0.0));
    let start = start.map_or(0.0, |point| f64::from(point.x()));
    let scale = f64::from(trough.width()) / scrubber.adjustment().upper();
    let place = |&doubt: &Doubt| (start + f64::from(doubt.at.ms) * scale, doubt);
    marks.doubts.borrow().iter().map(place).collect()
}

fn legend_entry(verdict: Verdict, count: usize) -> gtk::Box {
    let symbol = gtk::DrawingArea::builder()
        .content_width(SIDE)
        .content_height(SIDE)
        .valign(gtk::Align::Center)
        .build();
    symbol.set_draw_func(move |symbol, cr, _, _| draw(symbol, cr, verdict, f64::from(SIDE) / 2.0));
    // Translators: A caption and its value, such as "Efficiency: 85%".
    let text = gettext_f(
        "{name}: {value}",
        &[("name", &name(verdict)), ("value", &integer(count))],
    );
    let entry = gtk::Box::new(gtk::Orientation::Horizontal, 3);
    entry.append(&symbol);
    entry.append(
        &gtk::Label::builder()
            .label(text)
            .wrap(true)
            .wrap_mode(gtk::pango::WrapMode::WordChar)
            .build(),
    );
    entry
}

/// A ring, a triangle or a cross, so that the colour is not all that tells them apart.
fn draw(widget: &gtk::DrawingArea, cr: &cairo::Context, verdict: Verdict, x: f64) {
    let y = f64::from(SIDE) / 2.0;
    let dark = adw::StyleManager::default().is_dark();
    cr.set_line_width(2.0);
    cr.set_line_cap(cairo::LineCap::Round);
    let drawn = match verdict {
        Verdict::Mistake => {
            let (red, green, blue) = if dark {
                (1.0, 0.48, 0.39)
            } else {
                (0.75, 0.11, 0.16)
            };
            cr.set_source_rgb(red, green, blue);
            for slant in [-RADIUS, RADIUS] {
                cr.move_to(x - RADIUS, y - slant);
                cr.line_to(x + RADIUS, y + slant);
            }
            cr.stroke()
        }
        Verdict::NeedlessGuess => {
            let (red, green, blue) = if dark {
                (0.97, 0.83, 0.3)
            } else {
                (0.75, 0.47, 0.0)
            };
            cr.set_source_rgb(red, green, blue);
            cr.move_to(x - RADIUS - 1.0, y - RADIUS);
            cr.line_to(x + RADIUS + 1.0, y - RADIUS);
            cr.line_to(x, y + RADIUS + 1.0);
            cr.fill()
        }
        Verdict::ForcedGuess | Verdict::Safe => {
            cr.set_source_color(&toolkit::foreground_color(widget));
            cr.arc(x, y, RADIUS - 0.5, 0.0, TAU);
            cr.stroke()
        }
    };
    // A context that fails stays failed, and GTK reports it after the drawing.
    drawn.ok();
}

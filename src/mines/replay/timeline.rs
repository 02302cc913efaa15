//! The scrubber, the marks above it at guesses and mistakes, and their legend.

use std::cell::{Cell, RefCell};
use std::sync::LazyLock;
use std::time::Duration;

use adw::prelude::*;
use adw::subclass::prelude::*;
use glib::subclass::Signal;
use gtk::accessible::Property;
use gtk::graphene;
use mines_engine::review::{Choice, Verdict};
use shell::paint::{self, Color};
use shell::{locale, toolkit};

use crate::words;

/// From the least to the most serious, which is drawn last and so stays on top.
const VERDICTS: [Verdict; 4] = [
    Verdict::ForcedGuess,
    Verdict::PoorGuess,
    Verdict::NeedlessGuess,
    Verdict::Mistake,
];
const SIDE: i32 = 14;
const RADIUS: f64 = 4.5;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(file = "timeline.ui")]
    pub struct Timeline {
        pub(super) doubts: RefCell<Vec<Choice>>,
        pub(super) shown_ms: Cell<u32>,
        #[template_child]
        pub(super) marks: TemplateChild<gtk::DrawingArea>,
        #[template_child]
        pub(super) scrubber: TemplateChild<gtk::Scale>,
        #[template_child]
        pub(super) legend: TemplateChild<gtk::Box>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Timeline {
        const NAME: &str = "MinesTimeline";
        type Type = super::Timeline;
        type ParentType = gtk::Box;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
            class.bind_template_instance_callbacks();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for Timeline {
        fn signals() -> &'static [Signal] {
            static SIGNALS: LazyLock<[Signal; 2]> = LazyLock::new(|| {
                [
                    Signal::builder("sought")
                        .param_types([u32::static_type()])
                        .build(),
                    Signal::builder("doubt-chosen")
                        .param_types([u64::static_type()])
                        .build(),
                ]
            });
            &*SIGNALS
        }
    }

    impl WidgetImpl for Timeline {}
    impl BoxImpl for Timeline {}
}

glib::wrapper! {
    /// Emits `sought` with a time, and `doubt-chosen` with a place in the recording.
    pub struct Timeline(ObjectSubclass<imp::Timeline>)
        @extends gtk::Box, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

#[gtk::template_callbacks]
impl Timeline {
    pub fn set_length(&self, ms: u32) {
        let scrubber = &*self.imp().scrubber;
        scrubber.set_range(0.0, ms.max(1).into());
        scrubber.set_increments(1000.0, 10_000.0);
        toolkit::keep_left_to_right(scrubber);
    }

    pub fn set_time(&self, ms: u32, is_playing: bool) {
        self.imp().shown_ms.set(ms);
        self.imp().scrubber.set_value(ms.into());
        if !is_playing {
            let time = locale::seconds(Duration::from_millis(ms.into()));
            self.imp()
                .scrubber
                .update_property(&[Property::ValueText(&time)]);
        }
    }

    /// Shows the doubts of the game, once.
    pub fn set_doubts(&self, doubts: Vec<Choice>) {
        let (imp, timeline) = (self.imp(), self.downgrade());
        for verdict in VERDICTS {
            let count = doubts
                .iter()
                .filter(|it| it.judgement.verdict == verdict)
                .count();
            if count > 0 {
                imp.legend.append(&legend_entry(verdict, count));
            }
        }
        imp.doubts.replace(doubts);
        imp.marks.set_draw_func(move |marks, cr, _, _| {
            let placed = timeline.upgrade().map(|it| it.placed()).unwrap_or_default();
            for verdict in VERDICTS {
                let of_this_kind = placed
                    .iter()
                    .filter(|(_, it)| it.judgement.verdict == verdict);
                of_this_kind.for_each(|&(x, _)| draw(marks, cr, verdict, x));
            }
        });
    }

    /// The first mark at or after a place in the recording.
    pub fn doubt_from(&self, event: usize) -> Option<Choice> {
        let doubts = self.imp().doubts.borrow();
        doubts
            .get(doubts.partition_point(|doubt| doubt.at.event < event))
            .copied()
    }

    pub fn doubt_before(&self, event: usize) -> Option<Choice> {
        self.imp()
            .doubts
            .borrow()
            .iter()
            .rfind(|doubt| doubt.at.event < event)
            .copied()
    }

    /// Screen readers set the value without the signal that the pointer and the keys give.
    #[template_callback]
    fn scrubbed(&self) {
        let ms = self.imp().scrubber.value().round() as u32;
        if ms != self.imp().shown_ms.get() {
            self.emit_by_name::<()>("sought", &[&ms]);
        }
    }

    #[template_callback]
    fn choose_mark(&self, _presses: i32, clicked_x: f64) {
        let distances = self
            .placed()
            .into_iter()
            .map(|(x, doubt)| ((x - clicked_x).abs(), doubt));
        let near = distances.filter(|&(distance, _)| distance <= SIDE.into());
        if let Some((_, doubt)) = near.min_by(|a, b| a.0.total_cmp(&b.0)) {
            self.emit_by_name::<()>("doubt-chosen", &[&(doubt.at.event as u64)]);
        }
    }

    /// Each doubt with its place in the strip, above its time on the scrubber.
    fn placed(&self) -> Vec<(f64, Choice)> {
        let (imp, trough) = (self.imp(), self.imp().scrubber.range_rect());
        let start = imp
            .scrubber
            .compute_point(&*imp.marks, &graphene::Point::new(trough.x() as f32, 0.0));
        let start = start.map_or(0.0, |point| f64::from(point.x()));
        let scale = f64::from(trough.width()) / imp.scrubber.adjustment().upper();
        let place = |&doubt: &Choice| (start + f64::from(doubt.at.ms) * scale, doubt);
        imp.doubts.borrow().iter().map(place).collect()
    }
}

fn legend_entry(verdict: Verdict, count: usize) -> gtk::Box {
    let symbol = gtk::DrawingArea::builder()
        .content_width(SIDE)
        .content_height(SIDE)
        .valign(gtk::Align::Center)
        .build();
    symbol.set_draw_func(move |symbol, cr, _, _| draw(symbol, cr, verdict, f64::from(SIDE) / 2.0));
    let text = words::captioned(&words::verdict(verdict), &locale::integer(count));
    let label = gtk::Label::builder().label(text).wrap(true);
    let entry = gtk::Box::new(gtk::Orientation::Horizontal, 3);
    entry.append(&symbol);
    entry.append(&label.wrap_mode(gtk::pango::WrapMode::WordChar).build());
    entry
}

/// A ring, a diamond, a triangle or a cross, so that the colour is not all that tells them apart.
fn draw(widget: &gtk::DrawingArea, cr: &cairo::Context, verdict: Verdict, x: f64) {
    let y = f64::from(SIDE) / 2.0;
    let is_dark = adw::StyleManager::default().is_dark();
    let color = |light, dark| Color::hex(if is_dark { dark } else { light });
    cr.new_path();
    cr.set_line_cap(cairo::LineCap::Round);
    match verdict {
        Verdict::Mistake => {
            for slant in [-RADIUS, RADIUS] {
                cr.move_to(x - RADIUS, y - slant);
                cr.line_to(x + RADIUS, y + slant);
            }
            paint::stroke(cr, color(0xbf1c29, 0xff7a63), 1.0, 2.0);
        }
        Verdict::NeedlessGuess => {
            cr.move_to(x - RADIUS - 1.0, y - RADIUS);
            cr.line_to(x + RADIUS + 1.0, y - RADIUS);
            cr.line_to(x, y + RADIUS + 1.0);
            paint::fill(cr, color(0xbf7800, 0xf7d44d), 1.0);
        }
        Verdict::PoorGuess => {
            let reach = RADIUS + 1.0;
            for (dx, dy) in [(0.0, -reach), (reach, 0.0), (0.0, reach), (-reach, 0.0)] {
                cr.line_to(x + dx, y + dy);
            }
            paint::fill(cr, color(0x813d9c, 0xdc8add), 1.0);
        }
        Verdict::ForcedGuess | Verdict::Safe => {
            paint::circle(cr, x, y, RADIUS - 0.5);
            paint::stroke(cr, toolkit::foreground_color(widget).into(), 0.8, 2.0);
        }
    }
}

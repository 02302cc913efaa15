//! The calendar of Boards of the Day: how each went, playing one, and copying its result.

mod day_grid;
mod month;
mod report;

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::HashMap;

use adw::prelude::*;
use adw::subclass::prelude::*;
use mines_engine::Status;
use records::mines::DailyResult;
use shell::i18n::{gettext, pgettext, sentences};
use shell::task::Job;
use shell::{Dialog, DialogImpl, a11y, locale, signals, toast, toolkit};

use crate::model::{Records, Session, today};
use day_grid::DayGrid;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate, glib::Properties)]
    #[template(file = "dialog.ui")]
    #[properties(wrapper_type = super::Calendar)]
    pub struct Calendar {
        #[property(get, construct_only)]
        session: OnceCell<Session>,
        #[property(get, construct_only)]
        records: OnceCell<Records>,
        pub(super) chosen: Cell<u32>,
        /// Those of the month on show.
        pub(super) results: RefCell<HashMap<u32, DailyResult>>,
        pub(super) loading: Job,
        #[template_child]
        pub(super) month_name: TemplateChild<gtk::Label>,
        #[template_child]
        pub(super) days: TemplateChild<DayGrid>,
        #[template_child]
        pub(super) chosen_name: TemplateChild<gtk::Label>,
        #[template_child]
        pub(super) story: TemplateChild<gtk::Label>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Calendar {
        const NAME: &str = "MinesCalendar";
        type Type = super::Calendar;
        type ParentType = Dialog;

        fn class_init(class: &mut Self::Class) {
            DayGrid::ensure_type();
            class.bind_template();
            class.install_action("calendar.previous", None, |it, _, _| {
                it.go_to(month::around(it.imp().chosen.get()).start.saturating_sub(1))
            });
            class.install_action("calendar.next", None, |it, _, _| {
                it.go_to(month::around(it.imp().chosen.get()).end.min(today()))
            });
            class.install_action("calendar.play", None, |it, _, _| it.play());
            class.install_action_async("calendar.copy", None, |it, _, _| it.copy());
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    #[glib::derived_properties]
    impl ObjectImpl for Calendar {}
    impl WidgetImpl for Calendar {}
    impl BinImpl for Calendar {}
    impl DialogImpl for Calendar {}
}

glib::wrapper! {
    pub struct Calendar(ObjectSubclass<imp::Calendar>)
        @extends Dialog, adw::Bin, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

/// Opens the calendar at the day whose board is in play, or else at today.
pub fn present(parent: &impl IsA<gtk::Widget>, session: &Session, records: &Records) {
    let calendar = glib::Object::builder::<Calendar>()
        .property("session", session)
        .property("records", records)
        .build();
    signals::watch(records, "changed", &calendar, Calendar::load);
    calendar.go_to(session.day().unwrap_or(u32::MAX).min(today()));
    calendar.upcast::<Dialog>().present(parent);
}

impl Calendar {
    fn go_to(&self, day: u32) {
        self.imp().chosen.set(day);
        self.load();
    }

    fn load(&self) {
        let (calendar, days) = (self.clone(), month::around(self.imp().chosen.get()));
        self.imp().loading.start(async move {
            let results = calendar.records().daily_results(days).await;
            calendar.imp().results.replace(results);
            calendar.show_month();
            calendar.show_day();
        });
    }

    fn show_month(&self) {
        let (imp, first_weekday) = (self.imp(), locale::first_weekday());
        let days = month::around(imp.chosen.get());
        // Translators: A month and its year, as g_date_time_format() takes them.
        let format = pgettext("calendar", "%OB %Y");
        imp.month_name
            .set_label(&month::written(days.start, &format));
        self.action_set_enabled("calendar.next", days.end <= today());
        while let Some(child) = imp.days.first_child() {
            imp.days.remove(&child);
        }
        let place = |day| {
            let index = month::column(days.start, first_weekday) + day - days.start;
            ((index % 7) as i32, (index / 7) as i32 + 1)
        };
        for day in days.clone().take(7) {
            let name = gtk::Label::builder()
                .label(month::written(day, "%a"))
                .ellipsize(gtk::pango::EllipsizeMode::End)
                .css_classes(["caption", "dim-label"]);
            imp.days.attach(&name.build(), place(day).0, 0, 1, 1);
        }
        let mut group = None;
        for day in days.clone() {
            let (button, (column, row)) = (self.day_button(day), place(day));
            button.set_group(group.replace(button.clone()).as_ref());
            button.set_active(day == imp.chosen.get());
            let calendar = self.downgrade();
            button.connect_toggled(move |button| {
                if let Some(calendar) = calendar.upgrade().filter(|_| button.is_active()) {
                    calendar.imp().chosen.set(day);
                    calendar.show_day();
                    toolkit::announce(button, &calendar.imp().story.label());
                }
            });
            imp.days.attach(&button, column, row, 1, 1);
        }
    }

    fn day_button(&self, day: u32) -> gtk::ToggleButton {
        let results = self.imp().results.borrow();
        let result = results.get(&day);
        let sign = gtk::Image::builder()
            .pixel_size(12)
            .accessible_role(gtk::AccessibleRole::Presentation)
            .build();
        sign.set_icon_name(result.map(|it| match it.won || it.won_late {
            true => "object-select-symbolic",
            false if self.is_undecided(day) => "media-playback-pause-symbolic",
            false => "window-close-symbolic",
        }));
        let face = gtk::Box::new(gtk::Orientation::Vertical, 0);
        // The sign's room stays free, and this brings the number nearer to the middle.
        face.set_margin_top(6);
        face.append(&gtk::Label::new(Some(&locale::integer(
            month::date(day).day_of_month(),
        ))));
        face.append(&sign);
        let button = gtk::ToggleButton::builder()
            .child(&face)
            .sensitive(day <= today())
            .css_classes(["flat", "numeric"])
            .build();
        toolkit::set_css_class(&button, "won", result.is_some_and(|it| it.won));
        a11y::set_name(&button, &long_date(day));
        let standing = match self.is_undecided(day) {
            true => report::undecided(),
            false => report::standing(result),
        };
        a11y::set_description(&button, &standing);
        button
    }

    /// Whether the day has no result yet, and its game waits behind the calendar.
    fn is_undecided(&self, day: u32) -> bool {
        let (session, results) = (self.session(), self.imp().results.borrow());
        results.get(&day).is_some_and(|it| !report::has_outcome(it))
            && session.status() == Status::Playing
            && session.day() == Some(day)
    }

    fn show_day(&self) {
        let (imp, day) = (self.imp(), self.imp().chosen.get());
        let results = imp.results.borrow();
        let result = results.get(&day);
        let mut lines = report::lines(result);
        if result.is_none() {
            let stakes = match day == today() {
                true => gettext("Your first attempt is ranked."),
                false => gettext("Past days are not ranked."),
            };
            lines = vec![sentences(lines.into_iter().chain([stakes]))];
        } else if self.is_undecided(day) {
            lines = vec![report::undecided()];
        }
        // Two lines at least, so that the days keep their room.
        lines.resize(2, String::new());
        imp.chosen_name.set_label(&long_date(day));
        imp.story.set_label(&lines.join("\n"));
        self.action_set_enabled("calendar.copy", result.is_some_and(report::has_outcome));
    }

    fn play(&self) {
        self.session().start_day(self.imp().chosen.get());
        self.upcast_ref::<Dialog>().close();
    }

    async fn copy(self) {
        let day = self.imp().chosen.get();
        let Some(result) = self.imp().results.borrow().get(&day).cloned() else {
            return;
        };
        let streak = if result.won {
            self.records().streak_on(day).await
        } else {
            0
        };
        self.clipboard()
            .set_text(&report::to_share(day, &result, streak));
        toast::show(&self, &gettext("Result copied"));
    }
}

fn long_date(day: u32) -> String {
    // Translators: A date such as "Friday, 25 December 2026", as g_date_time_format() takes it.
    month::written(day, &pgettext("calendar", "%A, %-d %B %Y"))
}

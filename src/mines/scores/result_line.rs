//! The line that says where a win stands, here and in the world.

use std::cell::{Cell, RefCell};

use adw::prelude::*;
use adw::subclass::prelude::*;
use glib::markup_escape_text;
use shell::i18n::{gettext, gettext_f};
use shell::{locale, toolkit};

use super::local;
use crate::world::{Courier, Report};

mod imp {
    use super::*;

    #[derive(Default)]
    pub struct ResultLine {
        pub label: gtk::Label,
        /// The link to the high scores, in markup.
        pub place: RefCell<Option<String>>,
        pub report: Cell<Option<Report>>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for ResultLine {
        const NAME: &str = "MinesResultLine";
        type Type = super::ResultLine;
        type ParentType = adw::Bin;
    }

    impl ObjectImpl for ResultLine {
        fn constructed(&self) {
            self.parent_constructed();
            self.label.set_wrap(true);
            self.label.set_justify(gtk::Justification::Center);
            self.label.set_margin_start(12);
            self.label.set_margin_end(12);
            self.label.add_css_class("caption");
            self.label.connect_activate_link(|label, action| {
                label.activate_action(action, None).is_ok().into()
            });

            let line = self.obj();
            line.set_child(Some(&self.label));
            line.clear();
            Courier::get().watch(&*line, |line, report| {
                let earlier = line.imp().report.get();
                let is_open = matches!(earlier, Some(Report::Sending | Report::Waiting(_)));
                if is_open && earlier != Some(report) {
                    line.imp().report.set(Some(report));
                    line.update();
                }
            });
        }
    }

    impl WidgetImpl for ResultLine {}
    impl BinImpl for ResultLine {}
}

glib::wrapper! {
    /// Invisible while it has nothing to say.
    pub struct ResultLine(ObjectSubclass<imp::ResultLine>)
        @extends adw::Bin, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl Default for ResultLine {
    fn default() -> Self {
        glib::Object::new()
    }
}

impl ResultLine {
    /// Shows a win's rank, and follows its way to the server.
    pub fn tell(&self, rank: Option<u32>, report: Option<Report>) {
        let listed = rank.filter(|&rank| rank <= local::LENGTH);
        self.imp().place.replace(listed.map(link));
        self.imp().report.set(report);
        self.update();
    }

    pub fn clear(&self) {
        self.tell(None, None);
    }

    fn update(&self) {
        let imp = self.imp();
        let world = imp
            .report
            .get()
            .map(|it| markup_escape_text(&it.sentence()).into());
        let parts: Vec<String> = [imp.place.borrow().clone(), world]
            .into_iter()
            .flatten()
            .collect();
        imp.label.set_markup(&parts.join("\u{2003}"));
        self.set_visible(!parts.is_empty());
        if !parts.is_empty() && imp.report.get() != Some(Report::Sending) {
            toolkit::announce(self, &imp.label.text());
        }
    }
}

fn link(rank: u32) -> String {
    let text = match rank {
        1 => gettext("New record!"),
        _ => gettext_f(
            "Rank {rank} in your high scores",
            &[("rank", &locale::integer(rank))],
        ),
    };
    format!(
        "<a href='win.high-scores'><b>{}</b></a>",
        markup_escape_text(&text)
    )
}

//! What a finished game leads to: another, its review, and its figures.

use std::cell::{Cell, RefCell};

use adw::prelude::*;
use adw::subclass::prelude::*;
use mines_engine::playback::Figures;
use shell::task::{self, Job};
use shell::{Frame, toolkit};

use crate::model::Session;
use crate::widgets::{Figure, FiguresRow};
use crate::words;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate, glib::Properties)]
    #[template(file = "result_bar.ui")]
    #[properties(wrapper_type = super::ResultBar)]
    pub struct ResultBar {
        /// Whether the buttons stand one above the other.
        #[property(get, set)]
        upright: Cell<bool>,
        /// Whether the figures are those of the game that has ended.
        #[property(get, set)]
        counted: Cell<bool>,
        /// The figures in one line, or nothing while they are being counted.
        #[property(get, set)]
        line: RefCell<String>,
        pub(super) counting: Job,
        #[template_child]
        pub(super) folded: TemplateChild<FiguresRow>,
        #[template_child]
        pub(super) popover: TemplateChild<gtk::Popover>,
        #[template_child]
        pub(super) calendar: TemplateChild<gtk::Button>,
        #[template_child]
        pub(super) always: TemplateChild<gtk::CheckButton>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for ResultBar {
        const NAME: &str = "MinesResultBar";
        type Type = super::ResultBar;
        type ParentType = gtk::Box;

        fn class_init(class: &mut Self::Class) {
            FiguresRow::ensure_type();
            class.bind_template();
            shell::template::Functions::bind_template_callbacks(class);
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    #[glib::derived_properties]
    impl ObjectImpl for ResultBar {}
    impl WidgetImpl for ResultBar {}
    impl BoxImpl for ResultBar {}
}

glib::wrapper! {
    pub struct ResultBar(ObjectSubclass<imp::ResultBar>)
        @extends gtk::Box, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl ResultBar {
    pub fn new(session: &Session, frame: &Frame) -> Self {
        let bar: Self = glib::Object::new();
        let imp = bar.imp();
        session
            .settings()
            .bind("result-figures", &*imp.always, "active")
            .build();
        frame.return_focus_after(&*imp.popover);
        bar
    }

    /// Catches up with the game that has just ended.
    pub fn count_figures(&self, session: &Session) {
        let (bar, recording) = (self.clone(), session.recording().clone());
        self.imp().calendar.set_visible(session.day().is_some());
        self.set_counted(false);
        self.set_line("");
        self.imp().counting.start(async move {
            let figures = task::run(move || Figures::of(&recording)).await;
            bar.imp().folded.set_figures(&figures);
            // The time, which comes first, is in the status line.
            let others = toolkit::descendants::<Figure>(&*bar.imp().folded).skip(1);
            let unbroken =
                |it: Figure| words::captioned(&it.caption(), &it.value()).replace(' ', "\u{a0}");
            bar.set_line(others.map(unbroken).collect::<Vec<_>>().join(" · "));
            bar.set_counted(true);
        });
    }
}

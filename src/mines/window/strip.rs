//! The strip beside the board: mines left, the smiley and the clock.

use std::cell::{Cell, RefCell};
use std::time::Duration;

use adw::prelude::*;
use adw::subclass::prelude::*;
use mines_engine::Status;
use shell::help::whats_this::explain;
use shell::i18n::gettext;
use shell::locale;
use shell::task::Job;

use crate::art::icons;
use crate::art::smiley::{self, Mood};
use crate::model::Session;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate, glib::Properties)]
    #[template(file = "strip.ui")]
    #[properties(wrapper_type = super::Strip)]
    pub struct Strip {
        #[property(get, set = Self::set_session, nullable)]
        session: RefCell<Option<Session>>,
        /// Whether the strip runs from top to bottom.
        #[property(get, set)]
        upright: Cell<bool>,
        #[property(get, set)]
        flagging: Cell<bool>,
        /// Has the smiley hold its breath, while a cell is held down.
        #[property(get, set)]
        tense: Cell<bool>,
        mood: Cell<Option<Mood>>,
        tick: Job,
        #[template_child]
        pub(super) flag_toggle: TemplateChild<gtk::ToggleButton>,
        #[template_child]
        pub(super) counter: TemplateChild<gtk::Box>,
        #[template_child]
        pub(super) counter_label: TemplateChild<gtk::Label>,
        #[template_child]
        pub(super) smiley: TemplateChild<gtk::Button>,
        #[template_child]
        pub(super) face: TemplateChild<gtk::DrawingArea>,
        #[template_child]
        pub(super) clock: TemplateChild<gtk::Box>,
        #[template_child]
        pub(super) clock_label: TemplateChild<gtk::Label>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Strip {
        const NAME: &str = "MinesStrip";
        type Type = super::Strip;
        type ParentType = adw::Bin;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
            class.bind_template_callbacks();
            shell::template::Functions::bind_template_callbacks(class);
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    #[glib::derived_properties]
    impl ObjectImpl for Strip {
        fn constructed(&self) {
            self.parent_constructed();
            self.flag_toggle.set_child(Some(&icons::flag()));
            self.counter.prepend(&icons::mine());
            explain(
                &*self.flag_toggle,
                &gettext(
                    "While this is on, a tap or click places a flag, and a long press or right click reveals.",
                ),
            );
            explain(
                &*self.counter,
                &gettext(
                    "Mines left: the number of mines less your flags, whether those are right or wrong.",
                ),
            );
            explain(
                &*self.smiley,
                &gettext("The smiley shows how the game is going. Click it to start a new one."),
            );
            explain(
                &*self.clock,
                &gettext(
                    "The clock runs from the first cell that you reveal, and stops while the game is paused.",
                ),
            );
        }
    }

    impl WidgetImpl for Strip {}
    impl BinImpl for Strip {}

    #[gtk::template_callbacks]
    impl Strip {
        fn set_session(&self, session: Option<Session>) {
            session
                .as_ref()
                .inspect(|session| session.watch(&*self.obj(), |strip, _| strip.imp().update()));
            self.session.replace(session);
            self.update();
        }

        /// Comes back on the next full second if the clock is running.
        #[template_callback]
        fn update(&self) {
            let Some(session) = self.obj().session() else {
                return;
            };
            let mood = match session.status() {
                Status::Won => Mood::Proud,
                Status::Lost => Mood::Sad,
                _ if session.paused() => Mood::Asleep,
                _ if self.tense.get() => Mood::Tense,
                _ => Mood::Calm,
            };
            if self.mood.replace(Some(mood)) != Some(mood) {
                self.face.set_draw_func(move |_, cr, width, height| {
                    smiley::paint(cr, mood, width.min(height).into())
                });
            }
            self.counter_label
                .set_label(&locale::integer(session.game().mines_left()));
            let elapsed = session.elapsed();
            self.clock_label.set_label(&locale::clock(elapsed));
            self.tick.cancel();
            if session.is_clock_running() {
                let (strip, wait) = (self.downgrade(), 1000 - elapsed.subsec_millis());
                self.tick.start(async move {
                    glib::timeout_future(Duration::from_millis(wait.into())).await;
                    strip.upgrade().inspect(|strip| strip.update());
                });
            }
        }
    }
}

glib::wrapper! {
    pub struct Strip(ObjectSubclass<imp::Strip>)
        @extends adw::Bin, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

//! The speed of the game in hand, and the time that it would end in.

use std::cell::RefCell;
use std::time::Duration;

use adw::prelude::*;
use adw::subclass::prelude::*;
use mines_engine::Status;
use mines_engine::playback::Figures;
use shell::i18n::gettext_f;
use shell::locale;
use shell::task::{self, Job};

use crate::model::Session;
use crate::widgets::speed;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate, glib::Properties)]
    #[template(file = "pace.ui")]
    #[properties(wrapper_type = super::Pace)]
    pub struct Pace {
        #[property(get, set = Self::set_session, nullable)]
        session: RefCell<Option<Session>>,
        pub(super) counting: Job,
        #[template_child]
        pub(super) label: TemplateChild<gtk::Label>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Pace {
        const NAME: &str = "MinesPace";
        type Type = super::Pace;
        type ParentType = adw::Bin;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    #[glib::derived_properties]
    impl ObjectImpl for Pace {}
    impl WidgetImpl for Pace {}
    impl BinImpl for Pace {}

    impl Pace {
        fn set_session(&self, session: Option<Session>) {
            self.session.replace(session.clone());
            if let Some(session) = session {
                session.watch(&*self.obj(), |pace, _| pace.follow());
                shell::settings::watch(
                    session.settings(),
                    Some("live-pace"),
                    &*self.obj(),
                    |pace, _| pace.follow(),
                );
            }
        }
    }
}

glib::wrapper! {
    pub struct Pace(ObjectSubclass<imp::Pace>)
        @extends adw::Bin, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl Pace {
    /// Counts once a second, not at each move, which would flicker.
    fn follow(&self) {
        let (imp, Some(session)) = (self.imp(), self.session()) else {
            return;
        };
        let is_wanted = session.settings().boolean("live-pace");
        if !is_wanted || session.status() != Status::Playing || session.paused() {
            imp.counting.cancel();
            self.set_visible(false);
        } else if !imp.counting.is_running() {
            let pace = self.downgrade();
            imp.counting.start(async move {
                loop {
                    glib::timeout_future(Duration::from_secs(1)).await;
                    let recording = session.recording().clone();
                    let time_ms = session.elapsed().as_millis().try_into().unwrap_or(u32::MAX);
                    let figures = task::run(move || Figures::of(&recording)).await;
                    let Some(pace) = pace.upgrade() else { return };
                    pace.show_figures(&Figures { time_ms, ..figures });
                }
            });
        }
    }

    fn show_figures(&self, figures: &Figures) {
        let estimate = estimate(figures);
        self.set_visible(estimate.is_some());
        self.imp().label.set_label(&gettext_f(
            // Translators: The speed so far, and the time that the whole game would take at that speed.
            "{speed} 3BV/s · Estimated time {time}",
            &[
                ("speed", &speed(figures)),
                ("time", &locale::clock(estimate.unwrap_or_default())),
            ],
        ));
    }
}

fn estimate(figures: &Figures) -> Option<Duration> {
    let scaled = u64::from(figures.time_ms) * u64::from(figures.bbbv);
    scaled
        .checked_div(figures.solved_bbbv.into())
        .map(Duration::from_millis)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quarter_of_the_board_takes_a_quarter_of_the_time() {
        let after = |solved_bbbv| {
            estimate(&Figures {
                time_ms: 5000,
                bbbv: 40,
                solved_bbbv,
                ..Figures::default()
            })
        };
        assert_eq!([after(10), after(0)], [Some(Duration::from_secs(20)), None]);
    }
}

//! Where a win stands, here and in the world.

use std::cell::{Cell, OnceCell};

use adw::prelude::*;
use adw::subclass::prelude::*;
use glib::markup_escape_text;
use shell::i18n::{gettext, gettext_f};
use shell::task::Job;
use shell::{locale, signals, toolkit};

use crate::model::world::Report;
use crate::model::{NOTABLE_RANKS, Standing, Way, WorldScores};

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate, glib::Properties)]
    #[template(file = "standing_line.ui")]
    #[properties(wrapper_type = super::StandingLine)]
    pub struct StandingLine {
        #[property(get, construct_only)]
        world: OnceCell<WorldScores>,
        pub(super) standing: Cell<Option<Standing>>,
        pub(super) comparing: Job,
        #[template_child]
        pub(super) label: TemplateChild<gtk::Label>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for StandingLine {
        const NAME: &str = "MinesStandingLine";
        type Type = super::StandingLine;
        type ParentType = adw::Bin;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
            class.bind_template_instance_callbacks();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    #[glib::derived_properties]
    impl ObjectImpl for StandingLine {}
    impl WidgetImpl for StandingLine {}
    impl BinImpl for StandingLine {}
}

glib::wrapper! {
    pub struct StandingLine(ObjectSubclass<imp::StandingLine>)
        @extends adw::Bin, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

#[gtk::template_callbacks]
impl StandingLine {
    pub fn new(world: &WorldScores) -> Self {
        let line: Self = glib::Object::builder().property("world", world).build();
        signals::watch(world, "reported", &line, Self::update);
        signals::watch(&world.records(), "notify::rank", &line, Self::compare);
        line.compare();
        line
    }

    fn compare(&self) {
        let (line, records, setup) = (
            self.clone(),
            self.world().records(),
            self.world().session().setup(),
        );
        self.imp().comparing.cancel();
        self.imp().standing.take();
        self.update();
        if records.rank() > 0 {
            self.imp().comparing.start(async move {
                let best = records
                    .high_scores(setup.spec, Way::of(&setup), NOTABLE_RANKS + 1)
                    .await;
                let times: Vec<_> = best.iter().map(|it| it.summary.figures.time_ms).collect();
                line.imp()
                    .standing
                    .set(Standing::of(records.rank(), &times));
                line.update();
            });
        }
    }

    /// Catches up with the game that has just ended.
    pub fn update(&self) {
        let (label, report) = (&self.imp().label, self.world().game_report());
        let here = self.imp().standing.get().map(link);
        let in_world = report.map(|report| markup_escape_text(&report.sentence()).into());
        let markup = here
            .into_iter()
            .chain(in_world)
            .collect::<Vec<_>>()
            .join("\n");
        if label.label() != markup {
            label.set_markup(&markup);
            label.set_visible(!markup.is_empty());
            if !markup.is_empty() && report != Some(Report::Sending) {
                toolkit::announce(self, &label.text());
            }
        }
    }

    #[template_callback]
    fn open_link(&self, action: &str) -> bool {
        self.activate_action(action, None).is_ok()
    }
}

fn link(standing: Standing) -> String {
    let text = match standing {
        Standing::First => gettext("Your first high score at this level"),
        Standing::Record(margin) => gettext_f(
            "New record! {margin} faster than before",
            &[("margin", &locale::seconds(margin))],
        ),
        Standing::Rank(rank) => gettext_f(
            "Rank {rank} in your high scores",
            &[("rank", &locale::integer(rank))],
        ),
    };
    format!(
        "<a href='win.high-scores'>{}</a>",
        markup_escape_text(&text)
    )
}

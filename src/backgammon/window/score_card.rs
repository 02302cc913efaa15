//! One side's name, pip count and score.

use adw::prelude::*;
use adw::subclass::prelude::*;
use backgammon_engine::rules::{Match, Side};
use shell::{a11y, locale, toolkit};

use crate::board::CheckerIcon;
use crate::model::words;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(file = "score_card.ui")]
    pub struct ScoreCard {
        #[template_child]
        pub(super) icon: TemplateChild<CheckerIcon>,
        #[template_child]
        pub(super) name: TemplateChild<gtk::Label>,
        #[template_child]
        pub(super) pips: TemplateChild<gtk::Label>,
        #[template_child]
        pub(super) score: TemplateChild<gtk::Label>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for ScoreCard {
        const NAME: &str = "BackgammonScoreCard";
        type Type = super::ScoreCard;
        type ParentType = gtk::Box;

        fn class_init(class: &mut Self::Class) {
            CheckerIcon::ensure_type();
            class.bind_template();
            class.set_accessible_role(gtk::AccessibleRole::Group);
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for ScoreCard {}
    impl WidgetImpl for ScoreCard {}
    impl BoxImpl for ScoreCard {}
}

glib::wrapper! {
    pub struct ScoreCard(ObjectSubclass<imp::ScoreCard>)
        @extends gtk::Box, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl ScoreCard {
    pub fn set_side(&self, side: Side) {
        a11y::set_name(self, &words::colour(side));
        self.imp().icon.set_side(side);
    }

    pub fn update(&self, play: &Match, side: Side, shows_pips: bool) {
        let imp = self.imp();
        imp.pips.set_visible(shows_pips);
        imp.name.set_label(&words::name(play, side));
        imp.pips
            .set_label(&words::pips(play.game().board().pips(side)));
        imp.score.set_label(&locale::integer(play.score()[side]));
        toolkit::set_css_class(self, "awaited", play.phase().actor() == Some(side));
    }
}

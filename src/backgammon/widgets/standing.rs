//! What a position is played for: the length, the score and the pip counts.

use adw::prelude::*;
use adw::subclass::prelude::*;
use backgammon_engine::rules::{PerSide, Setup, Side};
use shell::i18n::gettext;
use shell::locale;

use crate::board::CheckerIcon;
use crate::model::{study_words, words};

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(file = "standing.ui")]
    pub struct Standing {
        #[template_child]
        pub(super) contest: TemplateChild<gtk::Label>,
        #[template_child]
        pub(super) near_icon: TemplateChild<CheckerIcon>,
        #[template_child]
        pub(super) near_name: TemplateChild<gtk::Label>,
        #[template_child]
        pub(super) near_pips: TemplateChild<gtk::Label>,
        #[template_child]
        pub(super) near_score: TemplateChild<gtk::Label>,
        #[template_child]
        pub(super) far_icon: TemplateChild<CheckerIcon>,
        #[template_child]
        pub(super) far_name: TemplateChild<gtk::Label>,
        #[template_child]
        pub(super) far_pips: TemplateChild<gtk::Label>,
        #[template_child]
        pub(super) far_score: TemplateChild<gtk::Label>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Standing {
        const NAME: &str = "BackgammonStanding";
        type Type = super::Standing;
        type ParentType = adw::Bin;

        fn class_init(class: &mut Self::Class) {
            CheckerIcon::ensure_type();
            class.bind_template();
            class.set_accessible_role(gtk::AccessibleRole::Group);
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for Standing {}
    impl WidgetImpl for Standing {}
    impl BinImpl for Standing {}
}

glib::wrapper! {
    pub struct Standing(ObjectSubclass<imp::Standing>)
        @extends adw::Bin, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl Standing {
    pub fn show(&self, setup: &Setup, names: &PerSide<String>, near: Side) {
        let (imp, rules) = (self.imp(), setup.rules);
        let contest = [
            Some(study_words::length(rules.length)),
            setup.crawford_game.then(|| gettext("Crawford game")),
            (rules.jacoby && !rules.is_match()).then(|| gettext("Jacoby Rule")),
        ];
        let contest: Vec<_> = contest.into_iter().flatten().collect();
        imp.contest.set_label(&contest.join(" · "));
        shell::a11y::set_name(self, &gettext("Score"));
        for (side, icon, name, pips, score) in [
            (
                near,
                &imp.near_icon,
                &imp.near_name,
                &imp.near_pips,
                &imp.near_score,
            ),
            (
                near.other(),
                &imp.far_icon,
                &imp.far_name,
                &imp.far_pips,
                &imp.far_score,
            ),
        ] {
            icon.set_side(side);
            name.set_label(&names[side]);
            pips.set_label(&words::pips(setup.board.pips(side)));
            score.set_label(&locale::integer(setup.score[side]));
        }
    }
}

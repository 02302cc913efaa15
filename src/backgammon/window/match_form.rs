//! The question of how a new match is played, and against whom.

use adw::prelude::*;
use adw::subclass::prelude::*;
use shell::i18n::gettext;
use shell::preferences::{NumberRow, SwitchRow};
use shell::settings::store;
use shell::toolkit::Alert;

use crate::model::{Opponent, Settings};

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(file = "match_form.ui")]
    pub struct MatchForm {
        #[template_child]
        pub(super) points: TemplateChild<NumberRow>,
        #[template_child]
        pub(super) cube: TemplateChild<SwitchRow>,
        #[template_child]
        pub(super) nackgammon: TemplateChild<SwitchRow>,
        #[template_child]
        pub(super) opponent: TemplateChild<adw::ComboRow>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for MatchForm {
        const NAME: &str = "BackgammonMatchForm";
        type Type = super::MatchForm;
        type ParentType = adw::Bin;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for MatchForm {}
    impl WidgetImpl for MatchForm {}
    impl BinImpl for MatchForm {}
}

glib::wrapper! {
    pub struct MatchForm(ObjectSubclass<imp::MatchForm>)
        @extends adw::Bin, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

/// Stores the answers, and says whether the player wants to start.
pub async fn ask(parent: &impl IsA<gtk::Widget>, settings: &Settings) -> bool {
    let form: MatchForm = glib::Object::new();
    let (points, opponent) = (form.imp().points.field(), &form.imp().opponent);
    points.set_value(settings.int("match-length").into());
    points
        .delegate()
        .and_downcast::<gtk::Text>()
        .inspect(|it| it.set_activates_default(true));
    opponent.set_selected((settings.opponent() == Opponent::Person).into());
    form.imp().cube.set_active(settings.boolean("cube"));
    form.imp()
        .nackgammon
        .set_active(settings.boolean("nackgammon"));
    let body = gettext("With 0 points, single games go on for as long as you like.");
    let alert = Alert::new(&gettext("New Match"), &body)
        .extra_child(&form)
        .cancel();
    let starts = alert
        .suggested("start", &gettext("_Start"))
        .choose(parent)
        .await
        == "start";
    if starts {
        points.update();
        store(settings, "match-length", points.value_as_int());
        store(settings, "cube", form.imp().cube.active());
        store(settings, "nackgammon", form.imp().nackgammon.active());
        store(
            settings,
            "opponent",
            ["computer", "person"][usize::from(opponent.selected() == 1)],
        );
    }
    starts
}

//! A player in the list, or the choice of playing as nobody.

use adw::prelude::*;
use adw::subclass::prelude::*;
use records::backgammon::Player;
use shell::a11y;
use shell::i18n::gettext;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(file = "row.ui")]
    pub struct PlayerRow {
        #[template_child]
        pub(super) mark: TemplateChild<gtk::CheckButton>,
        #[template_child]
        pub(super) rename: TemplateChild<gtk::Button>,
        #[template_child]
        pub(super) delete: TemplateChild<gtk::Button>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for PlayerRow {
        const NAME: &str = "BackgammonPlayerRow";
        type Type = super::PlayerRow;
        type ParentType = adw::ActionRow;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for PlayerRow {}
    impl WidgetImpl for PlayerRow {}
    impl ListBoxRowImpl for PlayerRow {}
    impl PreferencesRowImpl for PlayerRow {}
    impl ActionRowImpl for PlayerRow {}
}

glib::wrapper! {
    /// Its buttons activate `players.rename` and `players.delete` with the player's id.
    pub struct PlayerRow(ObjectSubclass<imp::PlayerRow>)
        @extends adw::ActionRow, adw::PreferencesRow, gtk::ListBoxRow, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Actionable;
}

impl PlayerRow {
    pub fn new(player: Option<&Player>, is_seated: bool) -> Self {
        let row: Self = glib::Object::new();
        let imp = row.imp();
        row.set_title(&player.map_or_else(|| gettext("No Score Keeping"), |it| it.name.clone()));
        imp.mark.set_active(is_seated);
        a11y::set_name(&*imp.mark, &row.title());
        if is_seated {
            a11y::set_description(&row, &gettext("Playing now"));
        }
        for (button, action) in [
            (&imp.rename, "players.rename"),
            (&imp.delete, "players.delete"),
        ] {
            button.set_visible(player.is_some());
            button.set_action_target(Some(player.map_or(0, |player| player.id.0)));
            button.set_action_name(Some(action));
        }
        row
    }
}

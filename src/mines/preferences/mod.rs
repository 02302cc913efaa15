//! The preferences. Most rows are bound to their settings by the template alone.

mod colors_group;
mod custom_page;

use std::cell::OnceCell;

use adw::prelude::*;
use adw::subclass::prelude::*;
use score_client::protocol::text::{MAX_COMMENT_CHARS, MAX_NICKNAME_CHARS};
use shell::i18n::{gettext, gettext_f, ngettext};
use shell::preferences::{EntryRow, Preferences, PreferencesImpl};
use shell::{Dialog, DialogImpl, toast, toolkit};

use crate::model::world::{SERVER_KEY, Trouble};
use crate::model::{Settings, WorldScores};
use colors_group::ColorsGroup;
use custom_page::CustomPage;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate, glib::Properties)]
    #[template(file = "dialog.ui")]
    #[properties(wrapper_type = super::MinesPreferences)]
    pub struct MinesPreferences {
        #[property(get, construct_only)]
        world: OnceCell<WorldScores>,
        #[template_child]
        pub(super) no_reveal: TemplateChild<adw::ActionRow>,
        #[template_child]
        pub(super) nickname: TemplateChild<EntryRow>,
        #[template_child]
        pub(super) comment: TemplateChild<EntryRow>,
        #[template_child]
        pub(super) address: TemplateChild<EntryRow>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for MinesPreferences {
        const NAME: &str = "MinesPreferences";
        type Type = super::MinesPreferences;
        type ParentType = Preferences;

        fn class_init(class: &mut Self::Class) {
            ColorsGroup::ensure_type();
            CustomPage::ensure_type();
            class.bind_template();
            class.bind_template_instance_callbacks();
            class.install_action_async("world.delete", None, |dialog, _, _| dialog.delete_scores());
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    #[glib::derived_properties]
    impl ObjectImpl for MinesPreferences {
        fn constructed(&self) {
            self.parent_constructed();
            self.nickname.set_limit(MAX_NICKNAME_CHARS as i32);
            self.comment.set_limit(MAX_COMMENT_CHARS as i32);
            let (dialog, settings) = (self.obj(), Settings::default());
            colors_group::keys()
                .for_each(|key| dialog.upcast_ref::<Preferences>().track(&settings, key));
            shell::settings::watch(&settings, None, &*dialog, |dialog, _| {
                dialog.show_warnings()
            });
        }
    }

    impl WidgetImpl for MinesPreferences {}
    impl BinImpl for MinesPreferences {}
    impl DialogImpl for MinesPreferences {}
    impl PreferencesImpl for MinesPreferences {}
}

glib::wrapper! {
    pub struct MinesPreferences(ObjectSubclass<imp::MinesPreferences>)
        @extends Preferences, Dialog, adw::Bin, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

/// Opens the preferences at the page `game`, `appearance`, `scores` or `custom`.
pub fn present(parent: &impl IsA<gtk::Widget>, world: &WorldScores, page: &str) {
    let dialog: MinesPreferences = glib::Object::builder().property("world", world).build();
    dialog.upcast::<Preferences>().present_page(parent, page);
}

#[gtk::template_callbacks]
impl MinesPreferences {
    fn show_warnings(&self) {
        let (imp, settings) = (self.imp(), Settings::default());
        let buttons = ["left-button", "middle-button", "right-button"];
        let none_reveals = buttons.iter().all(|key| settings.string(key) != "reveal");
        if none_reveals && !imp.no_reveal.get_visible() {
            toolkit::announce(self, &imp.no_reveal.title());
        }
        imp.no_reveal.set_visible(none_reveals);

        let has_server = self.world().server().is_ok();
        self.action_set_enabled("world.delete", has_server);
        let is_wrong = !has_server && !settings.string(SERVER_KEY).is_empty();
        toolkit::set_css_class(&*imp.address, "error", is_wrong);
    }

    /// Only now are the address and the nickname final.
    #[template_callback]
    fn send_waiting_wins(&self) {
        self.world().send_waiting_wins();
        self.world().emit_by_name::<()>("configured", &[]);
    }

    async fn delete_scores(self) {
        let Ok(server) = self.world().server() else {
            return;
        };
        let body = gettext_f(
            "Your scores on {server} will be deleted for good, and others can then take your nickname.",
            &[("server", &server.to_string())],
        );
        let heading = gettext("Delete Your World Scores?");
        if toolkit::confirm(&self, &heading, Some(&body), &gettext("_Delete")).await {
            let done = |count| ngettext("{count} score deleted", "{count} scores deleted", count);
            toast::show(
                &self,
                &self
                    .world()
                    .delete_scores()
                    .await
                    .map_or_else(Trouble::sentence, done),
            );
        }
    }
}

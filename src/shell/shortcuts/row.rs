//! A command with its keys. While it is being edited, activating the row replaces
//! them, and its buttons add one or reset them.

use std::cell::{Cell, OnceCell};

use adw::prelude::*;
use adw::subclass::prelude::*;

use super::{Command, Keymap, Shortcut, capture};
use crate::a11y;
use crate::i18n::{gettext, gettext_f};
use crate::toolkit::{self, Alert};

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate, glib::Properties)]
    #[template(file = "row.ui")]
    #[properties(wrapper_type = super::ShortcutRow)]
    pub struct ShortcutRow {
        #[property(get, construct_only)]
        keymap: OnceCell<Keymap>,
        #[property(get, construct_only)]
        command: OnceCell<String>,
        #[property(get, set)]
        editing: Cell<bool>,
        #[template_child]
        pub(super) keycaps: TemplateChild<gtk::Box>,
        #[template_child]
        pub(super) reset: TemplateChild<gtk::Button>,
        #[template_child]
        pub(super) add: TemplateChild<gtk::Button>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for ShortcutRow {
        const NAME: &str = "ParlourShortcutRow";
        type Type = super::ShortcutRow;
        type ParentType = adw::ActionRow;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
            class.bind_template_instance_callbacks();
            class.install_action_async("row.add", None, |row, _, _| row.clone().ask(row.keys()));
            class.install_action_async("row.reset", None, async |row, _, _| {
                row.assign(row.keymap().default_keys(&row.command())).await;
            });
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    #[glib::derived_properties]
    impl ObjectImpl for ShortcutRow {}
    impl WidgetImpl for ShortcutRow {}
    impl ListBoxRowImpl for ShortcutRow {}
    impl PreferencesRowImpl for ShortcutRow {}
    impl ActionRowImpl for ShortcutRow {}
}

glib::wrapper! {
    pub struct ShortcutRow(ObjectSubclass<imp::ShortcutRow>)
        @extends adw::ActionRow, adw::PreferencesRow, gtk::ListBoxRow, gtk::Widget,
        @implements gtk::Accessible, gtk::Actionable, gtk::Buildable, gtk::ConstraintTarget;
}

#[gtk::template_callbacks]
impl ShortcutRow {
    pub fn new(keymap: &Keymap, command: &Command) -> Self {
        let title = command.title();
        let row: Self = glib::Object::builder()
            .property("keymap", keymap)
            .property("command", command.action)
            .property("title", &title)
            .build();
        let (imp, title) = (row.imp(), [("command", title.as_str())]);
        a11y::set_tooltip(
            &*imp.reset,
            &gettext_f("Reset the keys for “{command}”", &title),
        );
        a11y::set_tooltip(&*imp.add, &gettext_f("Add a key for “{command}”", &title));
        keymap.watch(&row, |row, _| row.update());
        row
    }

    fn keys(&self) -> Vec<Shortcut> {
        self.keymap().keys(&self.command())
    }

    fn keys_in_words(&self) -> String {
        let keys = Some(self.keymap().describe(&self.command())).filter(|keys| !keys.is_empty());
        keys.unwrap_or_else(|| gettext("No Shortcut"))
    }

    #[template_callback]
    fn update(&self) {
        let (imp, keys, words) = (self.imp(), self.keys(), self.keys_in_words());
        self.set_visible(self.editing() || !keys.is_empty());
        self.set_subtitle(if self.editing() { &words } else { "" });
        a11y::set_description(self, &words);
        imp.reset
            .set_visible(self.editing() && keys != self.keymap().default_keys(&self.command()));
        while let Some(cap) = imp.keycaps.first_child() {
            imp.keycaps.remove(&cap);
        }
        for key in keys {
            let cap = gtk::Label::builder()
                .label(key.label())
                .css_classes(["keycap-label"]);
            imp.keycaps
                .append(&cap.ellipsize(gtk::pango::EllipsizeMode::Middle).build());
        }
    }

    #[template_callback]
    async fn replace_keys(&self) {
        self.clone().ask(Vec::new()).await;
    }

    /// Asks for a key, which the command then has besides `kept`.
    async fn ask(self, mut kept: Vec<Shortcut>) {
        match capture::ask_for_key(&self, &self.title()).await {
            Some(Some(key)) if kept.contains(&key) => {}
            Some(Some(key)) => kept.push(key),
            Some(None) => kept.clear(),
            None => return,
        }
        self.assign(kept).await;
    }

    /// Gives the command `keys`, once the player has settled every conflict.
    async fn assign(&self, keys: Vec<Shortcut>) {
        let (keymap, command) = (self.keymap(), self.command());
        for &key in &keys {
            if let Some(rival) = keymap.rival(&command, key)
                && conflict(key, rival).choose(self).await == Alert::CANCEL
            {
                return;
            }
        }
        self.grab_focus();
        keymap.rebind(&command, keys);
        toolkit::announce(self, &self.keys_in_words());
    }
}

fn conflict(key: Shortcut, rival: &Command) -> Alert {
    let body = gettext_f(
        "{key} is already used for “{command}”, which would lose it.",
        &[("key", &key.label()), ("command", &rival.title())],
    );
    Alert::new(&gettext("Reassign the key?"), &body)
        .cancel()
        .suggested("reassign", &gettext("_Reassign"))
}

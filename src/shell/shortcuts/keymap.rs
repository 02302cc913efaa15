//! A game's commands with the keys that they have now, kept in GSettings.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;
use std::sync::OnceLock;

use glib::subclass::Signal;
use gtk::prelude::*;
use gtk::subclass::prelude::*;

use super::bindings::{Bindings, Layer};
use super::reader::Press;
use super::{Command, Group, Shortcut};
use crate::settings;

const SETTINGS_KEY: &str = "shortcuts";

type Stored = BTreeMap<String, Vec<String>>;

mod imp {
    use super::*;

    #[derive(Default)]
    pub struct Keymap {
        pub groups: OnceCell<Vec<Group>>,
        pub bindings: RefCell<Bindings>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Keymap {
        const NAME: &str = "ParlourKeymap";
        type Type = super::Keymap;
    }

    impl ObjectImpl for Keymap {
        fn signals() -> &'static [Signal] {
            static SIGNALS: OnceLock<[Signal; 1]> = OnceLock::new();
            SIGNALS.get_or_init(|| [Signal::builder("changed").build()])
        }
    }
}

glib::wrapper! {
    /// The commands of a game and their keys. [`crate::Frame::keymap`] has it.
    pub struct Keymap(ObjectSubclass<imp::Keymap>);
}

impl Keymap {
    pub(crate) fn new(groups: Vec<Group>) -> Self {
        let keymap: Self = glib::Object::new();
        keymap.imp().groups.get_or_init(|| groups);
        let defaults = keymap.commands();
        let defaults = defaults.map(|command| (command.action.to_owned(), command.shortcuts()));
        keymap.imp().bindings.borrow_mut().defaults = defaults.collect();
        settings::watch(&settings::shell(), Some(SETTINGS_KEY), &keymap, Self::load);
        keymap
    }

    /// The keys that `action` has now.
    pub fn keys(&self, action: &str) -> Vec<Shortcut> {
        self.imp().bindings.borrow().keys(action)
    }

    /// The keys that the game's table gives `action`.
    pub fn default_keys(&self, action: &str) -> Vec<Shortcut> {
        let bindings = self.imp().bindings.borrow();
        bindings.defaults.get(action).cloned().unwrap_or_default()
    }

    /// The keys of `action` as the player reads them, such as "Ctrl+P, P".
    pub fn describe(&self, action: &str) -> String {
        let labels: Vec<_> = self.keys(action).into_iter().map(Shortcut::label).collect();
        labels.join(", ")
    }

    /// The title and the keys of each play key that has any, for a handbook.
    pub fn play_keys(&self) -> Vec<(String, String)> {
        let commands = self.commands().filter(|command| command.is_play_key);
        let terms = commands.map(|command| (command.title(), self.describe(command.action)));
        terms.filter(|(_, keys)| !keys.is_empty()).collect()
    }

    /// Gives these actions exactly these keys, as a key file does, in place of
    /// any earlier overrides. They win over the player's own changes, until the
    /// player changes the same command again, and are not stored.
    pub fn set_overrides<'a>(&self, overrides: impl IntoIterator<Item = (&'a str, Vec<Shortcut>)>) {
        let overrides = overrides.into_iter();
        let overrides = overrides.map(|(action, keys)| (action.to_owned(), keys));
        let overrides = overrides.collect();
        self.imp().bindings.borrow_mut().overrides = overrides;
        self.emit_changed();
    }

    /// Calls `changed` now and whenever keys change, for as long as `owner` lives.
    pub fn watch<O: IsA<glib::Object>>(&self, owner: &O, changed: impl Fn(&O, &Self) + 'static) {
        changed(owner, self);
        let keymap = self.downgrade();
        crate::signals::watch(self, "changed", owner, move |owner| {
            keymap.upgrade().inspect(|keymap| changed(owner, keymap));
        });
    }

    pub(crate) fn groups(&self) -> &[Group] {
        self.imp().groups.get().expect("set by the constructor")
    }

    pub(crate) fn command(&self, action: &str) -> Option<&Command> {
        self.commands().find(|command| command.action == action)
    }

    /// The commands that `press` is a key of, in the table's order.
    pub(super) fn commands_for(&self, press: Press) -> Vec<&Command> {
        let bound_to = |key| {
            let commands = self.commands();
            commands.filter(move |command| self.keys(command.action).contains(&key))
        };
        let native: Vec<_> = bound_to(press.native).collect();
        if native.is_empty() {
            bound_to(press.latin).collect()
        } else {
            native
        }
    }

    /// A command that would lose `key` if `action` got it.
    pub(super) fn rival(&self, action: &str, key: Shortcut) -> Option<&Command> {
        self.command(self.imp().bindings.borrow().rivals(action, key).first()?)
    }

    pub(super) fn rebind(&self, action: &str, keys: Vec<Shortcut>) {
        self.imp().bindings.borrow_mut().rebind(action, keys);
        self.store();
    }

    pub(super) fn reset_all(&self) {
        self.imp().bindings.borrow_mut().overrides.clear();
        self.imp().bindings.borrow_mut().changes.clear();
        self.store();
    }

    fn commands(&self) -> impl Iterator<Item = &Command> {
        self.groups().iter().flat_map(|group| &group.commands)
    }

    /// A command with a key that cannot be read keeps its defaults.
    fn load(&self, settings: &gio::Settings) {
        let read = |(action, keys): (String, Vec<String>)| {
            self.command(&action)?;
            let keys = keys.iter().map(|key| Shortcut::parse(key));
            Some((action, keys.collect::<Option<_>>()?))
        };
        let stored: Stored = settings.get(SETTINGS_KEY);
        let changes: Layer = stored.into_iter().filter_map(read).collect();
        self.imp().bindings.borrow_mut().changes = changes;
        self.emit_changed();
    }

    fn store(&self) {
        let changes = self.imp().bindings.borrow().changes.clone();
        let stored: Stored = changes
            .into_iter()
            .map(|(action, keys)| (action, keys.iter().map(Shortcut::to_string).collect()))
            .collect();
        settings::store(&settings::shell(), SETTINGS_KEY, stored.to_variant());
        self.emit_changed();
    }

    fn emit_changed(&self) {
        self.emit_by_name::<()>("changed", &[]);
    }
}

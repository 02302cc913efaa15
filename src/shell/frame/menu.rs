//! A game's menus, which show the keys that the commands have now.

use crate::i18n::plain_label;
use crate::shortcuts::Keymap;

/// A menu of commands, which have their labels and keys from the game's table.
#[derive(Debug, Clone)]
pub struct Menu {
    title: String,
    sections: Vec<Vec<Entry>>,
}

#[derive(Debug, Clone)]
enum Entry {
    /// An action, and its label if that is not the command's own.
    Command(&'static str, Option<String>),
    Submenu(Menu),
    Model(gio::MenuModel),
}

impl Menu {
    /// An empty menu. The translated `title` may have a mnemonic.
    pub fn new(title: String) -> Self {
        let sections = Vec::new();
        Self { title, sections }
    }

    /// Starts a new section, after a separator, with these commands.
    #[must_use]
    pub fn section(mut self, actions: &[&'static str]) -> Self {
        self.sections.push(Vec::new());
        self.items(actions)
    }

    /// Adds commands to the last section.
    #[must_use]
    pub fn items(self, actions: &[&'static str]) -> Self {
        let entries = actions.iter().map(|action| Entry::Command(action, None));
        entries.fold(self, Self::with)
    }

    /// Adds a command to the last section, under another label than its own.
    #[must_use]
    pub fn labelled(self, action: &'static str, label: String) -> Self {
        self.with(Entry::Command(action, Some(label)))
    }

    /// Adds a submenu to the last section.
    #[must_use]
    pub fn submenu(self, menu: Menu) -> Self {
        self.with(Entry::Submenu(menu))
    }

    /// Adds a section of items that are not commands, and may change at any time.
    #[must_use]
    pub fn model(self, model: &impl glib::object::IsA<gio::MenuModel>) -> Self {
        self.with(Entry::Model(model.as_ref().clone()))
    }

    /// What a screen reader calls the menu.
    pub(super) fn name(&self) -> String {
        plain_label(&self.title)
    }

    fn with(mut self, entry: Entry) -> Self {
        match self.sections.last_mut() {
            Some(section) => section.push(entry),
            None => self.sections.push(vec![entry]),
        }
        self
    }

    /// Adds this menu to `parent` as a submenu.
    pub(super) fn append_to(&self, parent: &gio::Menu, keymap: &Keymap) {
        parent.append_submenu(Some(&self.title), &self.build(keymap));
    }

    pub(super) fn build(&self, keymap: &Keymap) -> gio::Menu {
        let menu = gio::Menu::new();
        for entries in &self.sections {
            let section = gio::Menu::new();
            for entry in entries {
                match entry {
                    Entry::Command(action, label) => {
                        section.append_item(&item(action, label.as_ref(), keymap))
                    }
                    Entry::Submenu(submenu) => submenu.append_to(&section, keymap),
                    Entry::Model(model) => section.append_section(None, model),
                }
            }
            menu.append_section(None, &section);
        }
        menu
    }
}

fn item(action: &str, label: Option<&String>, keymap: &Keymap) -> gio::MenuItem {
    let command = keymap.command(action);
    let command = command.unwrap_or_else(|| panic!("{action} should be in the command table"));
    let item = gio::MenuItem::new(Some(label.unwrap_or(&command.label)), Some(action));
    let keys = keymap.keys(action);
    if let Some(key) = keys.iter().find(|key| !key.is_lone_modifier()) {
        item.set_attribute_value("accel", Some(&key.to_string().into()));
    }
    item
}

//! The table of what a player can do with a key.

use std::collections::HashSet;

use super::Shortcut;
use crate::i18n::plain_label;

/// Something that can have keys, and a place in a menu.
#[derive(Debug, Clone)]
pub struct Command {
    pub(crate) action: &'static str,
    pub(crate) label: String,
    default_keys: &'static [&'static str],
    pub(crate) is_play_key: bool,
}

impl Command {
    /// A command that activates `action`, such as `win.pause` or `win.level::easy`.
    ///
    /// `label` is translated, and may have a mnemonic and an ellipsis. `keys`
    /// are written like `<Control>n` or `p`; the first shows in menus. They work
    /// anywhere in the main window, unless the focused widget uses them. Of
    /// commands that share a key, the first enabled one gets it.
    pub fn new(action: &'static str, label: String, keys: &'static [&'static str]) -> Self {
        Self {
            action,
            label,
            default_keys: keys,
            is_play_key: false,
        }
    }

    /// A play key, which works while the board has the focus and goes to the
    /// handler of [`crate::Frame::connect_play`] under `name`.
    ///
    /// Here and in [`Self::new`], `Shift_L` and `Control_L` stand for either
    /// such key, pressed alone.
    pub fn play(name: &'static str, label: String, keys: &'static [&'static str]) -> Self {
        Self {
            is_play_key: true,
            ..Self::new(name, label, keys)
        }
    }

    /// The default keys, each once: `KP_Enter` is the same shortcut as `Return`.
    pub(super) fn shortcuts(&self) -> Vec<Shortcut> {
        let parse = |key: &&str| Shortcut::parse(key).expect("a default key is an accelerator");
        let mut keys: Vec<_> = self.default_keys.iter().map(parse).collect();
        let mut seen = HashSet::new();
        keys.retain(|key| seen.insert(key.to_string()));
        keys
    }

    /// The label without its mnemonic and ellipsis.
    pub(crate) fn title(&self) -> String {
        plain_label(&self.label)
    }
}

/// Commands under one heading in the lists of shortcuts.
#[derive(Debug, Clone)]
pub struct Group {
    pub(crate) title: String,
    pub(crate) commands: Vec<Command>,
}

impl Group {
    /// A group with a translated `title`.
    pub fn new(title: String, commands: Vec<Command>) -> Self {
        Self { title, commands }
    }
}

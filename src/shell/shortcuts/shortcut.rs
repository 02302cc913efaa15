//! A key with its modifiers, in the one form that presses and bindings are compared in.

use std::fmt;

use glib::translate::FromGlib;
use gtk::gdk::{self, Key, ModifierType};

use crate::i18n::pgettext;

const MODIFIER_NAMES: [(&str, ModifierType); 4] = [
    ("<Control>", ModifierType::CONTROL_MASK),
    ("<Shift>", ModifierType::SHIFT_MASK),
    ("<Alt>", ModifierType::ALT_MASK),
    ("<Super>", ModifierType::SUPER_MASK),
];

/// The modifiers that make a difference to a shortcut.
pub(super) const MODIFIERS: ModifierType = ModifierType::CONTROL_MASK
    .union(ModifierType::SHIFT_MASK)
    .union(ModifierType::ALT_MASK)
    .union(ModifierType::SUPER_MASK);

/// A key and its modifiers. It displays in the form that [`Self::parse`] reads.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Shortcut {
    key: Key,
    modifiers: ModifierType,
}

impl Shortcut {
    /// Folds together what a player thinks of as one key: the keypad and the
    /// main keys, left and right modifiers, and letters under Caps Lock.
    pub(super) fn new(key: Key, modifiers: ModifierType) -> Self {
        let key = main_key(key).to_lower();
        let mut modifiers = modifiers & MODIFIERS;
        // Whether "?" or "1" takes Shift depends on the layout.
        if character(key).is_some_and(|symbol| !symbol.is_alphabetic()) {
            modifiers.remove(ModifierType::SHIFT_MASK);
        }
        Self { key, modifiers }
    }

    /// Reads a GTK accelerator such as `<Control><Shift>p`.
    pub fn parse(mut text: &str) -> Option<Self> {
        let mut modifiers = ModifierType::empty();
        while let Some((rest, modifier)) = MODIFIER_NAMES
            .iter()
            .find_map(|(name, modifier)| Some((text.strip_prefix(name)?, *modifier)))
        {
            modifiers |= modifier;
            text = rest;
        }
        Some(Self::new(Key::from_name(text)?, modifiers))
    }

    /// The key that types `character`, in either case, without modifiers.
    pub fn for_character(character: char) -> Self {
        Self::new(key_for(character), ModifierType::empty())
    }

    /// The keys as the player reads them, such as "Ctrl+N".
    pub fn label(self) -> String {
        match self.key {
            Key::Shift_L => pgettext("key", "Shift"),
            Key::Control_L => pgettext("key", "Ctrl"),
            Key::Return => {
                let name = gtk::accelerator_get_label(self.key, ModifierType::empty());
                let label = gtk::accelerator_get_label(self.key, self.modifiers);
                label.replace(name.as_str(), &pgettext("key", "Enter"))
            }
            _ => gtk::accelerator_get_label(self.key, self.modifiers).into(),
        }
    }

    /// Whether this is Shift or Ctrl, pressed alone.
    pub fn is_lone_modifier(self) -> bool {
        matches!(self.key, Key::Shift_L | Key::Control_L)
    }

    /// Whether the key may be part of writing or editing text.
    pub(super) fn is_for_typing(self) -> bool {
        let is_function_key = (Key::F1..=Key::F35).contains(&self.key);
        (self.modifiers - ModifierType::SHIFT_MASK).is_empty() && !is_function_key
    }

    /// Whether GTK needs the key for getting around the window.
    pub(super) fn is_reserved(self) -> bool {
        matches!(self.key, Key::Tab | Key::Escape | Key::F10)
    }
}

impl fmt::Display for Shortcut {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        for (name, modifier) in MODIFIER_NAMES {
            if self.modifiers.contains(modifier) {
                formatter.write_str(name)?;
            }
        }
        formatter.write_str(&self.key.name().unwrap_or_default())
    }
}

/// The visible character that `key` types.
pub(super) fn character(key: Key) -> Option<char> {
    key.to_unicode()
        .filter(|character| !character.is_control() && !character.is_whitespace())
}

pub(super) fn key_for(character: char) -> Key {
    // SAFETY: a look-up in a constant table, which gives a valid key value for any input.
    unsafe { Key::from_glib(gdk::ffi::gdk_unicode_to_keyval(character.into())) }
}

fn main_key(key: Key) -> Key {
    match key {
        Key::Shift_R => Key::Shift_L,
        Key::Control_R => Key::Control_L,
        Key::KP_Enter | Key::ISO_Enter => Key::Return,
        Key::ISO_Left_Tab | Key::KP_Tab => Key::Tab,
        Key::KP_Space => Key::space,
        Key::KP_Left => Key::Left,
        Key::KP_Right => Key::Right,
        Key::KP_Up => Key::Up,
        Key::KP_Down => Key::Down,
        Key::KP_Home => Key::Home,
        Key::KP_End => Key::End,
        Key::KP_Page_Up => Key::Page_Up,
        Key::KP_Page_Down => Key::Page_Down,
        Key::KP_Insert => Key::Insert,
        Key::KP_Delete => Key::Delete,
        _ => character(key).map_or(key, key_for),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_written_reads_back() {
        for text in ["<Control><Shift>p", "<Shift>F1", "space", "Shift_L"] {
            assert_eq!(Shortcut::parse(text).unwrap().to_string(), text);
        }
    }

    #[test]
    fn nonsense_is_no_shortcut() {
        for text in ["", "<Control>", "<Bogus>n", "no such key"] {
            assert_eq!(Shortcut::parse(text), None, "{text}");
        }
    }

    #[test]
    fn variants_of_a_key_are_one_shortcut() {
        for (pressed, bound) in [
            ("<Control><Shift>question", "<Control>question"),
            ("<Control>KP_Add", "<Control>plus"),
            ("KP_Enter", "Return"),
            ("Control_R", "Control_L"),
            ("C", "c"),
        ] {
            assert_eq!(Shortcut::parse(pressed).unwrap().to_string(), bound);
        }
        assert_ne!(Shortcut::parse("<Shift>c"), Shortcut::parse("c"));
        assert_ne!(Shortcut::parse("<Shift>space"), Shortcut::parse("space"));
        assert_eq!(Some(Shortcut::for_character('D')), Shortcut::parse("d"));
    }
}

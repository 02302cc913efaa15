//! From a window's raw events to shortcuts, on any keyboard layout.

use std::cell::Cell;
use std::rc::Rc;

use gtk::gdk::{self, EventType, Key, ModifierType};
use gtk::prelude::*;

use super::lone_modifier::{Input, LoneModifier, Modifier};
use super::shortcut::{MODIFIERS, Shortcut, character, key_for};

/// The mouse buttons in an event's state.
pub const BUTTONS: ModifierType = ModifierType::BUTTON1_MASK
    .union(ModifierType::BUTTON2_MASK)
    .union(ModifierType::BUTTON3_MASK);

/// The rows of a US keyboard: the first key's code, and what the row types
/// without and with Shift. The codes are the same under X11 and Wayland.
const US_ROWS: [(u32, &str, &str); 4] = [
    (10, "1234567890-=", "!@#$%^&*()_+"),
    (24, "qwertyuiop[]", "QWERTYUIOP{}"),
    (38, "asdfghjkl;'`", "ASDFGHJKL:\"~"),
    (51, "\\zxcvbnm,./", "|ZXCVBNM<>?"),
];
/// The end of Unicode's Latin blocks.
const LAST_LATIN: char = 'ʯ';

/// One press of a key.
#[derive(Debug, Clone, Copy)]
pub struct Press {
    /// As the layout in use has it.
    pub native: Shortcut,
    /// As a Latin layout has it, which is how default keys are written.
    pub latin: Shortcut,
}

impl Press {
    /// The press in `event`, unless it is something else or a modifier going down.
    pub fn of(event: &gdk::Event) -> Option<Self> {
        let key_event = event.downcast_ref::<gdk::KeyEvent>()?;
        let key = key_event.keyval();
        if event.event_type() != EventType::KeyPress || is_modifier(key_event) {
            return None;
        }
        let modifiers = event.modifier_state();
        Some(Self {
            native: Shortcut::new(key, modifiers),
            latin: Shortcut::new(latin_key(key_event).unwrap_or(key), modifiers),
        })
    }

    fn lone(modifier: Modifier) -> Self {
        let key = match modifier {
            Modifier::Shift => Key::Shift_L,
            Modifier::Control => Key::Control_L,
        };
        let native = Shortcut::new(key, ModifierType::empty());
        Self {
            native,
            latin: native,
        }
    }
}

/// Calls `pressed` with every press in `window`, lone modifiers included, before
/// any widget sees it. The key goes no further if `pressed` returns true.
pub fn connect_presses(
    window: &gtk::Window,
    pressed: impl Fn(&gtk::Window, Press) -> bool + 'static,
) -> gtk::EventControllerLegacy {
    let state = Rc::new(Cell::new(LoneModifier::default()));
    let on_focus_change = state.clone();
    window.connect_is_active_notify(move |_| on_focus_change.set(LoneModifier::default()));

    let controller = gtk::EventControllerLegacy::new();
    controller.set_propagation_phase(gtk::PropagationPhase::Capture);
    controller.connect_event(move |controller, event| {
        let mut lone = state.get();
        let tapped = lone_input(event).and_then(|input| lone.feed(input));
        state.set(lone);
        let press = tapped.map(Press::lone).or_else(|| Press::of(event));
        let window = controller.widget().and_downcast();
        let used = press.zip(window).is_some_and(|(p, w)| pressed(&w, p));
        (used && tapped.is_none()).into()
    });
    window.add_controller(controller.clone());
    controller
}

fn lone_input(event: &gdk::Event) -> Option<Input> {
    let modifier = || match event.downcast_ref::<gdk::KeyEvent>()?.keyval() {
        Key::Shift_L | Key::Shift_R => Some(Modifier::Shift),
        Key::Control_L | Key::Control_R => Some(Modifier::Control),
        _ => None,
    };
    match event.event_type() {
        EventType::KeyPress => {
            // The state is that from before the event.
            let held = event.modifier_state() & (MODIFIERS | BUTTONS);
            match modifier() {
                Some(modifier) if held.is_empty() => Some(Input::Pressed(modifier)),
                // The left and the right key together are still that modifier alone.
                Some(Modifier::Shift) if held == ModifierType::SHIFT_MASK => None,
                Some(Modifier::Control) if held == ModifierType::CONTROL_MASK => None,
                _ => Some(Input::Interrupted),
            }
        }
        EventType::KeyRelease => modifier().map(Input::Released),
        EventType::ButtonPress
        | EventType::Scroll
        | EventType::TouchBegin
        | EventType::TouchpadPinch => Some(Input::Interrupted),
        _ => None,
    }
}

/// GDK's own answer is always "no" on some backends.
fn is_modifier(event: &gdk::KeyEvent) -> bool {
    let key = event.keyval();
    event.is_modifier()
        || (Key::Shift_L..=Key::Hyper_R).contains(&key)
        || (Key::ISO_Lock..=Key::ISO_Level5_Lock).contains(&key)
        || key == Key::Num_Lock
}

/// What the key types in the player's Latin layout, or else in the US one.
/// `None` if the layout in use is Latin on this key.
fn latin_key(event: &gdk::KeyEvent) -> Option<Key> {
    let is_foreign = |key| character(key).is_some_and(|typed| typed > LAST_LATIN);
    let meanings = event.display()?.map_keycode(event.keycode())?;
    let unshifted_is_foreign = meanings.iter().any(|(place, key)| {
        place.group() as u32 == event.layout() && place.level() == 0 && is_foreign(*key)
    });
    if !unshifted_is_foreign {
        return None;
    }
    let shifted = event.modifier_state().contains(ModifierType::SHIFT_MASK);
    meanings
        .iter()
        .filter(|(place, _)| place.group() as u32 != event.layout())
        .filter(|(place, _)| place.level() == i32::from(shifted))
        .map(|(_, key)| *key)
        .find(|key| character(*key).is_some_and(|typed| typed.is_ascii()))
        .or_else(|| us_key(event.keycode(), shifted))
}

fn us_key(keycode: u32, shifted: bool) -> Option<Key> {
    US_ROWS.iter().find_map(|&(first, plain, with_shift)| {
        let row = if shifted { with_shift } else { plain };
        let column = keycode.checked_sub(first)?;
        row.chars().nth(column as usize).map(key_for)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn key_codes_have_their_us_meanings() {
        assert_eq!(us_key(54, false), Some(Key::c));
        assert_eq!(us_key(33, false), Some(Key::p));
        assert_eq!(us_key(40, false), Some(Key::d));
        assert_eq!(us_key(61, true), Some(Key::question));
        assert_eq!(us_key(36, false), None);
    }
}

//! Running the command or playing the move that a key stands for.
//!
//! GTK's own accelerators would take single letters away from an entry, and
//! know nothing of lone modifiers.

use gtk::prelude::*;

use super::Keymap;
use super::reader::{Press, connect_presses};

/// A play key that was pressed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct PlayKey {
    /// Its name in [`super::Command::play`].
    pub name: &'static str,
    /// Whether the key was Shift or Ctrl, pressed alone.
    pub is_lone_modifier: bool,
}

/// Makes the keys of commands work in `window`, after the focused widget has
/// had its chance.
pub fn dispatch_commands(window: &gtk::Window, keymap: &Keymap) {
    let for_modifiers = keymap.clone();
    connect_presses(window, move |window, press| {
        press.native.is_lone_modifier() && run_command(window, &for_modifiers, press)
    });

    let keymap = keymap.clone();
    let controller = gtk::EventControllerLegacy::new();
    controller.connect_event(move |controller, event| {
        let window = controller.widget().and_downcast();
        let press = Press::of(event).zip(window);
        let used = press.is_some_and(|(press, window)| run_command(&window, &keymap, press));
        used.into()
    });
    window.add_controller(controller);
}

/// Hands play keys to `play` while the focus is on or inside `board`.
pub fn connect_play(
    window: &gtk::Window,
    keymap: &Keymap,
    board: &gtk::Widget,
    play: impl Fn(PlayKey) -> bool + 'static,
) {
    let (keymap, board) = (keymap.clone(), board.downgrade());
    connect_presses(window, move |window, press| {
        let on_board = GtkWindowExt::focus(window)
            .zip(board.upgrade())
            .is_some_and(|(focus, board)| focus == board || focus.is_ancestor(&board));
        if !on_board || is_taken(window, press) {
            return false;
        }
        let is_lone_modifier = press.native.is_lone_modifier();
        let commands = keymap.commands_for(press).into_iter();
        commands.filter(|c| c.is_play_key).any(|command| {
            play(PlayKey {
                name: command.action,
                is_lone_modifier,
            })
        })
    });
}

fn run_command(window: &gtk::Window, keymap: &Keymap, press: Press) -> bool {
    let commands = keymap.commands_for(press).into_iter();
    let mut commands = commands.filter(|command| !command.is_play_key);
    // Quitting works under a dialog that does not have the focus yet.
    let is_free =
        |action| !is_taken(window, press) || action == "win.quit" && !press.latin.is_for_typing();
    commands.any(|command| is_free(command.action) && activate(window, command.action))
}

/// Activates a detailed action, and says whether it exists and is enabled.
fn activate(window: &gtk::Window, action: &str) -> bool {
    gio::Action::parse_detailed_name(action).is_ok_and(|(name, target)| {
        let flags = gtk::ShortcutActionFlags::empty();
        gtk::NamedAction::new(&name).activate(flags, window, target.as_ref())
    })
}

/// Whether the press belongs to an entry, a menu or a dialog inside the window.
fn is_taken(window: &gtk::Window, press: Press) -> bool {
    let in_text_or_popover = GtkWindowExt::focus(window).is_some_and(|focus| {
        let popover = focus.ancestor(gtk::Popover::static_type());
        focus.is::<gtk::Editable>()
            || focus.is::<gtk::TextView>()
            || popover.is_some_and(|popover| popover.is_visible())
    });
    crate::toolkit::has_dialog(window) || (in_text_or_popover && press.latin.is_for_typing())
}

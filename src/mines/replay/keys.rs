//! The viewer's keys.

use adw::prelude::*;
use adw::subclass::prelude::*;
use gtk::gdk::Key;

use super::viewer::Viewer;

const KEYS: [(&str, &str); 10] = [
    ("space|p|Pause", "replay.play"),
    ("Left|comma", "replay.previous"),
    ("Right|period", "replay.next"),
    ("Home", "replay.start"),
    ("End", "replay.end"),
    ("Page_Up", "replay.previous-mark"),
    ("Page_Down", "replay.next-mark"),
    ("o", "replay.odds"),
    ("<Control>Return", "replay.take-over"),
    ("<Control>s", "file.save-replay"),
];

impl Viewer {
    pub(super) fn add_keys(&self) {
        let shortcuts = gtk::ShortcutController::new();
        for (keys, action) in KEYS {
            for key in keys.split('|') {
                let trigger = gtk::ShortcutTrigger::parse_string(key);
                shortcuts.add_shortcut(gtk::Shortcut::new(
                    trigger,
                    Some(gtk::NamedAction::new(action)),
                ));
            }
        }
        shell::shortcuts::add_fixed(self, &shortcuts);
        self.let_arrows_explore_the_board();
    }

    /// With the focus on the board, a screen reader's user can walk over it as in a game.
    fn let_arrows_explore_the_board(&self) {
        let (board, keys) = (&self.imp().board, gtk::EventControllerKey::new());
        keys.connect_key_pressed(glib::clone!(
            #[weak]
            board,
            #[upgrade_or]
            glib::Propagation::Proceed,
            move |_, key, _, _| {
                match key {
                    Key::Left => board.move_cursor(-1, 0),
                    Key::Right => board.move_cursor(1, 0),
                    Key::Up => board.move_cursor(0, -1),
                    Key::Down => board.move_cursor(0, 1),
                    _ => return glib::Propagation::Proceed,
                }
                glib::Propagation::Stop
            }
        ));
        board.add_controller(keys);
    }
}

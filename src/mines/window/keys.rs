//! What the play keys, and the Pocket game's buttons, do.

use gio::prelude::*;
use mines_engine::Level;
use mines_engine::control::Command;
use shell::i18n::{gettext_f, ngettext};
use shell::shortcuts::PlayKey;
use shell::{locale, toolkit};

use super::Window;
use crate::settings;

impl Window {
    /// Plays a key, unless the preferences turn it off, and says whether it did.
    pub(super) fn play_key(&self, key: PlayKey) -> bool {
        let settings = settings::get();
        let enabled = settings.boolean("keyboard")
            && (!key.is_lone_modifier || settings.boolean("lone-modifiers"));
        if enabled {
            self.play(key.name);
        }
        enabled
    }

    /// `name` is a play key's, from the table of commands.
    pub(super) fn play(&self, name: &str) {
        const FAR: i32 = i32::MAX;
        let (board, session) = (self.board(), self.session());
        let is_pocket = session.setup().spec == Level::Pocket.spec();
        let (columns, rows) = match name {
            _ if session.is_paused() => return,
            "reveal" => return self.play_at_cursor(Command::Reveal),
            "autoreveal" => return self.play_at_cursor(Command::Autoreveal),
            "mark" if is_pocket && session.status().is_over() => {
                return self.deal(Level::Pocket.spec());
            }
            "mark" if is_pocket => return self.play_at_cursor(Command::ToggleFlag),
            "mark" => return self.play_at_cursor(Command::ToggleMark),
            "say-neighbours" => return toolkit::announce(self, &board.neighbours_in_words()),
            "say-status" => return toolkit::announce(self, &self.counters_in_words()),
            "left" => (-1, 0),
            "right" => (1, 0),
            "up" => (0, -1),
            "down" => (0, 1),
            "row-start" => (-FAR, 0),
            "row-end" => (FAR, 0),
            "page-up" => (0, -board.page_rows()),
            "page-down" => (0, board.page_rows()),
            "first-cell" => (-FAR, -FAR),
            "last-cell" => (FAR, FAR),
            _ => return,
        };
        board.move_cursor(columns, rows);
    }

    fn play_at_cursor(&self, command: Command) {
        self.board().show_cursor();
        self.session().command(command, self.board().cursor_cell());
    }

    fn counters_in_words(&self) -> String {
        let session = self.session();
        let mines = ngettext(
            "{count} mine left.",
            "{count} mines left.",
            session.game().mines_left(),
        );
        let time = locale::clock(session.elapsed());
        // Translators: Spoken. {mines} is a sentence such as "12 mines left."
        gettext_f(
            "{mines} Time: {time}.",
            &[("mines", &mines), ("time", &time)],
        )
    }
}

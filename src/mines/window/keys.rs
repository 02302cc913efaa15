//! What the play keys, and the Pocket game's buttons, do.

use gio::prelude::*;
use mines_engine::Status;
use mines_engine::control::Command;
use shell::i18n::{gettext_f, ngettext};
use shell::shortcuts::PlayKey;
use shell::{locale, toolkit};

use super::Window;
use crate::board;
use crate::model::Input;

impl Window {
    /// Plays a key, unless the preferences turn it off, and says whether it did.
    pub(super) fn play_key(&self, key: PlayKey) -> bool {
        let (board, settings) = (self.board(), self.model().session.settings());
        if !settings.boolean("keyboard") || key.is_lone_modifier && !self.lone_modifiers_play() {
            return false;
        }
        let is_at_pointer = settings.boolean("keys-at-pointer")
            && !board.is_cursor_shown()
            && !board.cursor_pinned();
        match (
            board::command_of(key.name).filter(|_| is_at_pointer),
            board.pointed_cell(),
        ) {
            (Some(command), Some(cell)) => {
                self.model().session.input(Input::Command(command, cell))
            }
            // The pointer has slipped off the board, and the hidden cursor is not what was meant.
            (Some(_), None) if board.is_played_by_pointer() => {}
            _ if board::command_of(key.name).is_some() && self.would_play_blind() => {
                board.place_cursor(board.cursor_cell())
            }
            _ => self.play(key.name),
        }
        true
    }

    /// In a game by mouse or touch, the first key only shows the cursor.
    fn would_play_blind(&self) -> bool {
        let (board, session) = (self.board(), &self.model().session);
        session.status() == Status::Playing
            && !session.paused()
            && board.is_played_by_pointer()
            && !board.cursor_pinned()
    }

    /// Shift and Ctrl are easily touched by accident, and Ctrl silences a screen reader.
    /// They never play blind, unless to begin a game by keyboard.
    fn lone_modifiers_play(&self) -> bool {
        let (board, session) = (self.board(), &self.model().session);
        let settings = session.settings();
        let begins = session.status() == Status::Ready
            && !board.is_played_by_pointer()
            && !(settings.boolean("keys-at-pointer") && board.pointed_cell().is_some());
        settings.allows_lone_modifiers() && (board.is_cursor_shown() || begins)
    }

    /// `name` is a play key's, from the table of commands.
    pub(super) fn play(&self, name: &str) {
        let (board, session) = (self.board(), &self.model().session);
        let is_pocket = session.pocket();
        match name {
            _ if session.paused() => {}
            "reveal" => self.play_at_cursor(Command::Reveal),
            "autoreveal" => self.play_at_cursor(Command::Autoreveal),
            "mark" if is_pocket && session.over() => _ = session.choose("level", "pocket"),
            "mark" if is_pocket => self.play_at_cursor(Command::ToggleFlag),
            "mark" => self.play_at_cursor(Command::ToggleMark),
            "say-status" => toolkit::announce(self, &self.counters_in_words()),
            _ => _ = board.explore(name),
        }
    }

    fn play_at_cursor(&self, command: Command) {
        self.board().show_cursor();
        self.model()
            .session
            .input(Input::Command(command, self.board().cursor_cell()));
    }

    fn counters_in_words(&self) -> String {
        let session = &self.model().session;
        let mines = ngettext(
            "{count} mine left.",
            "{count} mines left.",
            session.game().mines_left(),
        );
        let time = locale::clock(session.elapsed());
        gettext_f(
            // Translators: Spoken. {mines} is a sentence such as "12 mines left."
            "{mines} Time: {time}.",
            &[("mines", &mines), ("time", &time)],
        )
    }
}

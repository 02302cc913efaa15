//! The play keys that mean the same on every board. Their names are in the table of commands.

use mines_engine::control::Command;
use shell::toolkit;

use super::Board;

/// What a play key does to a cell, if anything.
pub fn command_of(key: &str) -> Option<Command> {
    match key {
        "reveal" => Some(Command::Reveal),
        "autoreveal" => Some(Command::Autoreveal),
        "mark" => Some(Command::ToggleMark),
        _ => None,
    }
}

impl Board {
    /// Moves the cursor or reads out its neighbours, and says whether `key` is one for that.
    pub fn explore(&self, key: &str) -> bool {
        const FAR: i32 = i32::MAX;
        let (columns, rows) = match key {
            "left" => (-1, 0),
            "right" => (1, 0),
            "up" => (0, -1),
            "down" => (0, 1),
            "row-start" => (-FAR, 0),
            "row-end" => (FAR, 0),
            "page-up" => (0, -self.page_rows()),
            "page-down" => (0, self.page_rows()),
            "first-cell" => (-FAR, -FAR),
            "last-cell" => (FAR, FAR),
            "say-neighbours" => {
                toolkit::announce(self, &self.neighbours_in_words());
                return true;
            }
            _ => return false,
        };
        self.move_cursor(columns, rows);
        true
    }
}

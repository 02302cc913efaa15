//! What a lesson or a practice position shows, on and around its board.

use mines_engine::learn::Task;
use shell::i18n::gettext_f;

use crate::model::hints::{Odds, Step};

/// Where the button that leads on goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Onward {
    Next,
    NextLesson,
    /// Back to the list of lessons.
    Done,
}

#[derive(Clone, Debug, Default)]
pub struct Sheet {
    /// The words, and the marks on the board.
    pub(super) step: Step,
    /// The move that is asked for, while the player may not know its button or key.
    pub(super) teaches: Option<Task>,
    /// In reading order; empty when the odds are hidden.
    pub odds: Vec<Option<Odds>>,
    pub onward: Option<Onward>,
}

/// The names of the player's keys.
#[derive(Clone, Debug, Default)]
pub struct Keys {
    pub reveal: String,
    pub mark: String,
    pub chord: String,
    /// A player who has rebound the mouse knows its buttons, and the advice would name others.
    pub has_own_buttons: bool,
}

impl Keys {
    /// How to make the move for `task`.
    pub(super) fn advice(&self, task: Task) -> String {
        let key = match task {
            Task::Flag => &self.mark,
            Task::Reveal | Task::Guess => &self.reveal,
            Task::Chord => &self.chord,
        };
        let key = [("key", key.as_str())];
        match task {
            // Translators: it follows a lesson's request, such as to flag a cell.
            _ if self.has_own_buttons => gettext_f("The key for this is {key}.", &key),
            Task::Flag => gettext_f(
                "To flag, right-click, touch and hold, or press {key}.",
                &key,
            ),
            Task::Reveal | Task::Guess => gettext_f("To reveal, click, tap, or press {key}.", &key),
            Task::Chord => gettext_f(
                "To chord, click or tap the number, or press {key} on it.",
                &key,
            ),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn advice_names_the_key_and_only_the_usual_buttons() {
        let mut keys = Keys {
            mark: "F".into(),
            chord: "C".into(),
            ..Keys::default()
        };
        assert!(keys.advice(Task::Flag).contains("right-click"));
        keys.has_own_buttons = true;
        assert_eq!(keys.advice(Task::Flag), "The key for this is F.");
        assert_eq!(keys.advice(Task::Chord), "The key for this is C.");
    }
}

//! Turns what a button or key is set to do into a move.

use crate::{Action, Cell, Face, Game, Mark};

/// What a button, key or tap is set to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Reveal,
    Autoreveal,
    /// Flag, then question mark when those are enabled, then blank.
    ToggleMark,
    ToggleFlag,
    ToggleQuestion,
}

/// The preferences that change what a command means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    pub question_marks: bool,
    pub reveal_chords_on_numbers: bool,
}

impl Command {
    pub fn is_marking(self) -> bool {
        !matches!(self, Command::Reveal | Command::Autoreveal)
    }

    /// The move that this command makes on `cell`.
    pub fn action(self, game: &Game, cell: Cell, options: Options) -> Action {
        let mark = game.mark(cell).unwrap_or(Mark::Blank);
        let on_number = matches!(game.face(cell), Face::Open(1..));
        let next = match (self, mark) {
            (Command::Reveal, _) if !(on_number && options.reveal_chords_on_numbers) => {
                return Action::Reveal(cell);
            }
            (Command::Reveal | Command::Autoreveal, _) => return Action::Chord(cell),
            (Command::ToggleMark, Mark::Blank) => Mark::Flag,
            (Command::ToggleMark, Mark::Flag) if options.question_marks => Mark::Question,
            (Command::ToggleMark, _) | (Command::ToggleFlag, Mark::Flag) => Mark::Blank,
            (Command::ToggleFlag, _) => Mark::Flag,
            (Command::ToggleQuestion, Mark::Question) => Mark::Blank,
            (Command::ToggleQuestion, _) if options.question_marks => Mark::Question,
            (Command::ToggleQuestion, unchanged) => unchanged,
        };
        Action::Mark(cell, next)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Layout;

    const CELL: Cell = Cell::new(0, 0);

    fn cycle(command: Command, question_marks: bool) -> [Face; 3] {
        let options = Options {
            question_marks,
            reveal_chords_on_numbers: true,
        };
        let mut game = Game::with_layout(Layout::drawn(&[".*."]));
        [(); 3].map(|()| {
            game.play(command.action(&game, CELL, options));
            game.face(CELL)
        })
    }

    #[test]
    fn marks_cycle_as_named() {
        use Face::{Covered, Flag, Question};
        assert_eq!(cycle(Command::ToggleMark, true), [Flag, Question, Covered]);
        assert_eq!(cycle(Command::ToggleMark, false), [Flag, Covered, Flag]);
        assert_eq!(cycle(Command::ToggleFlag, true), [Flag, Covered, Flag]);
        assert_eq!(
            cycle(Command::ToggleQuestion, true),
            [Question, Covered, Question]
        );
        assert_eq!(cycle(Command::ToggleQuestion, false), [Covered; 3]);
    }

    #[test]
    fn revealing_a_number_chords_only_when_asked() {
        let mut game = Game::with_layout(Layout::drawn(&[".*."]));
        game.play(Action::Reveal(CELL));
        for (reveal_chords_on_numbers, expected) in
            [(true, Action::Chord(CELL)), (false, Action::Reveal(CELL))]
        {
            let options = Options {
                question_marks: true,
                reveal_chords_on_numbers,
            };
            assert_eq!(Command::Reveal.action(&game, CELL, options), expected);
        }
    }
}

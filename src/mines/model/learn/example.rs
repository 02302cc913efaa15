//! A lesson's worked example, which takes only the moves that it shows.

use mines_engine::learn::Task;
use mines_engine::{Action, Cell, Game, Layout, Mark, Size, solver};
use shell::i18n::{gettext, sentences};

use super::lessons::{At, Moves, Point};
use super::{Lesson, Onward, Sheet};
use crate::model::SharedGame;
use crate::model::hints::{self, Highlight, Step};

pub struct Example {
    lesson: &'static Lesson,
    pub game: SharedGame,
    /// Past the last step, the example is over.
    step: usize,
    has_strayed: bool,
}

impl Example {
    pub fn new(lesson: &'static Lesson) -> Self {
        let rows = lesson.board;
        let size = Size::new(rows[0].len(), rows.len()).expect("an example should have a board");
        let symbol = |cell: Cell| rows[usize::from(cell.y)].as_bytes()[usize::from(cell.x)];
        let mines = size.cells().filter(|&cell| b"*F".contains(&symbol(cell)));
        let mut game = Game::with_layout(Layout::new(size, mines).expect("a safe cell"));
        for cell in size.cells() {
            match symbol(cell) {
                b'F' => _ = game.play(Action::Mark(cell, Mark::Flag)),
                b'0'..=b'8' => _ = game.play(Action::Reveal(cell)),
                _ => {}
            }
        }
        Self {
            lesson,
            game: SharedGame::new(game.into()),
            step: 0,
            has_strayed: false,
        }
    }

    fn point(&self) -> Option<&'static Point> {
        self.lesson.steps.get(self.step)
    }

    /// The moves that this step still waits for.
    pub fn wanted(&self) -> Vec<Action> {
        let game = self.game.borrow();
        let mut moves = match self.point().map_or(&Moves::None, |point| &point.moves) {
            Moves::None => Vec::new(),
            Moves::Flag(all) => cells(all).map(|it| Action::Mark(it, Mark::Flag)).collect(),
            Moves::Reveal(all) => cells(all).map(Action::Reveal).collect(),
            &Moves::Chord((x, y)) => vec![Action::Chord(Cell::new(x, y))],
            &Moves::Guess((x, y)) => vec![Action::Reveal(Cell::new(x, y))],
        };
        moves.retain(|&action| match action {
            Action::Mark(cell, mark) => game.mark(cell) != Some(mark),
            _ => !game.targets(action).is_empty(),
        });
        moves
    }

    /// Says whether there is anything new to show.
    pub fn play(&mut self, action: Action) -> bool {
        let (wanted, targets) = (self.wanted(), self.game.borrow().targets(action));
        // A chord may do the work of several reveals.
        let reveals_wanted = targets
            .iter()
            .all(|&it| wanted.contains(&Action::Reveal(it)));
        if wanted.is_empty() {
            return false;
        }
        self.has_strayed = !wanted.contains(&action) && (targets.is_empty() || !reveals_wanted);
        if !self.has_strayed {
            self.game.borrow_mut().play(action);
            self.step += usize::from(self.wanted().is_empty());
        }
        true
    }

    /// Goes to the next step, and says whether there was one.
    pub fn go_on(&mut self) -> bool {
        let has_next = self.step + 1 < self.lesson.steps.len();
        self.step += usize::from(has_next);
        has_next
    }

    pub fn sheet(&self) -> Sheet {
        let Some(point) = self.point() else {
            let text = gettext("Well done. Now find the same on fresh boards.");
            return Sheet {
                step: Step::new(text),
                onward: Some(Onward::Next),
                ..Sheet::default()
            };
        };
        let (task, highlight) = match point.moves {
            Moves::None => (None, Highlight::Clue),
            Moves::Flag(_) => (Some(Task::Flag), Highlight::Mine),
            Moves::Reveal(_) => (Some(Task::Reveal), Highlight::Safe),
            Moves::Chord(_) => (Some(Task::Chord), Highlight::Clue),
            Moves::Guess(_) => (Some(Task::Guess), Highlight::Area),
        };
        let slip = self.has_strayed.then(|| gettext("Not that move."));
        let mut step = Step::new(sentences(slip.into_iter().chain([gettext(point.text)])));
        for (all, highlight) in [
            (point.ringed, Highlight::Clue),
            (point.dotted, Highlight::Area),
            (point.supposed_mines, Highlight::SupposedMine),
            (point.supposed_safe, Highlight::SupposedSafe),
        ] {
            step = step.marking(&cells(all).collect::<Vec<_>>(), highlight);
        }
        let wanted: Vec<Cell> = self.wanted().into_iter().map(Action::cell).collect();
        step.marks.extend(
            (point.reduced.iter())
                .map(|&((x, y), left)| (Cell::new(x, y), Highlight::Reduced(left))),
        );
        step = step.marking(&wanted, highlight);
        if let Some(&first) = wanted.first() {
            step = step.answering(first);
        }
        let position = point.shows_odds.then(|| self.game.borrow().position());
        let odds = position.and_then(|it| solver::Odds::of(&it).ok());
        Sheet {
            step,
            odds: odds.as_ref().map(hints::shown_odds).unwrap_or_default(),
            // The first three lessons bring in one kind of move each.
            teaches: task.filter(|_| self.has_strayed || self.lesson.is_basic()),
            onward: task.is_none().then_some(Onward::Next),
        }
    }
}

impl Lesson {
    pub(super) fn is_basic(&self) -> bool {
        self.topic <= mines_engine::learn::Topic::Chords
    }
}

fn cells(all: &[At]) -> impl Iterator<Item = Cell> {
    all.iter().map(|&(x, y)| Cell::new(x, y))
}

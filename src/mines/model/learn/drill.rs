//! One try at an exercise. A wrong move is explained and never played, so the try goes on.

use std::sync::atomic::AtomicBool;

use mines_engine::learn::{Exercise, Ruling, Task};
use mines_engine::{Action, Cell, Face, Game, Mark, review};
use shell::i18n::{gettext, gettext_f, sentences};

use super::Sheet;
use super::proof;
use crate::model::SharedGame;
use crate::model::hints::{self, Highlight, Step, chance};

pub struct Drill {
    pub exercise: Exercise,
    pub game: SharedGame,
    /// Whether a hint is being read, in place of the task.
    pub is_hinting: bool,
    /// Whether there was neither a wrong move nor a hint.
    pub is_unaided: bool,
    /// The latest move that was refused, or the one that solved the exercise.
    last: Option<(Action, Ruling)>,
}

impl Drill {
    pub fn new(exercise: Exercise) -> Self {
        Self {
            game: SharedGame::new(exercise.game().clone().into()),
            exercise,
            is_hinting: false,
            is_unaided: true,
            last: None,
        }
    }

    pub fn is_solved(&self) -> bool {
        matches!(self.last, Some((_, Ruling::Solved)))
    }

    /// Says whether there is anything new to show.
    pub fn play(&mut self, action: Action) -> bool {
        let ruling = self.exercise.rule(&self.game.borrow(), action);
        if self.is_solved() || ruling == Ruling::Idle {
            return false;
        }
        // A good guess is good whatever lies under it.
        let is_played = ruling == Ruling::Noted
            || ruling == Ruling::Solved && self.exercise.task() != Task::Guess;
        if is_played {
            self.game.borrow_mut().play(action);
        }
        self.is_unaided &= !matches!(ruling, Ruling::Wrong { .. });
        self.last = (ruling != Ruling::Noted).then_some((action, ruling));
        // The flags that a hint proves can be placed as it goes.
        self.is_hinting &= self.last.is_none();
        true
    }

    /// The work of finding a hint, for another thread.
    pub fn find_hint(&self) -> impl FnOnce(&AtomicBool) -> Option<Vec<Step>> + Send + use<> {
        let (exercise, game) = (self.exercise.clone(), self.game.borrow().clone());
        move |cancel| match exercise.task() {
            // The player may have taken off the flags that a chord needs.
            Task::Flag | Task::Chord => chord_hint(&game)
                .filter(|_| exercise.task() == Task::Chord)
                .or_else(|| proof::of_easiest(&game, &certain(&exercise, &game, 1.0), cancel)),
            Task::Guess => guess_hint(&exercise),
            Task::Reveal if exercise.zone().is_empty() => {
                proof::of_any_safe_cell(&game.position(), &review::flags(&game), cancel)
            }
            Task::Reveal => {
                let (mut safe, zone) = (certain(&exercise, &game, 0.0), exercise.zone());
                safe.retain(|cell| zone.contains(cell));
                proof::of_easiest(&game, &safe, cancel)
            }
        }
    }

    /// `preface` stands before the task, until there is something else to say.
    pub fn sheet(&self, preface: String) -> Sheet {
        let zone = self.exercise.zone();
        let task = self.task(!zone.is_empty());
        let game = self.game.borrow();
        let zone: Vec<Cell> = zone
            .into_iter()
            .filter(|&cell| game.mark(cell) != Some(Mark::Flag))
            .collect();
        let asking = |first| Step::new(sentences([first, task])).marking(&zone, Highlight::Area);
        let step = match self.last {
            Some((action, Ruling::Solved)) => self.praise(action.cell()),
            Some((action, Ruling::Wrong { cell, risk })) => Step {
                centre: Some(cell),
                ..asking(objection(action, risk)).marking(&[cell], Highlight::Clue)
            },
            Some(_) => asking(gettext("That is safe, but it is not the task.")),
            None => Step {
                centre: self.exercise.place().filter(|_| !zone.is_empty()),
                ..asking(preface)
            },
        };
        let shows_odds =
            self.exercise.task() == Task::Guess && (self.is_solved() || self.is_hinting);
        Sheet {
            step,
            odds: match shows_odds {
                true => hints::shown_odds(self.exercise.odds()),
                false => Vec::new(),
            },
            ..Sheet::default()
        }
    }

    fn task(&self, has_zone: bool) -> String {
        match self.exercise.task() {
            Task::Flag => gettext("Flag a cell that is certainly a mine."),
            Task::Reveal if has_zone => gettext("Reveal a dotted cell that is certainly safe."),
            Task::Reveal => gettext("Reveal a cell that is certainly safe."),
            Task::Chord => gettext("Play a chord on a number that has all its flags."),
            Task::Guess => gettext("No cell is certainly safe: choose the best guess."),
        }
    }

    fn praise(&self, cell: Cell) -> Step {
        Step::new(match self.exercise.task() {
            Task::Flag => gettext("Right: that had to be a mine."),
            Task::Reveal => gettext("Right: that had to be safe."),
            Task::Chord => gettext("Right: that number had all its flags."),
            Task::Guess => gettext_f(
                "Right: that is a good guess. Chance of a mine: {percent}.",
                &[(
                    "percent",
                    &chance(self.exercise.odds().risk(cell).unwrap_or_default()),
                )],
            ),
        })
        .marking(&[cell], Highlight::Clue)
    }
}

fn objection(action: Action, risk: f64) -> String {
    match (action, risk) {
        (Action::Mark(..), 0.0) => gettext("The ringed cell cannot be a mine."),
        (Action::Mark(..), _) => gettext("The ringed cell need not be a mine."),
        (_, 1.0) => gettext("The ringed cell is certainly a mine."),
        _ => gettext_f(
            "The ringed cell’s chance of a mine is {percent}, and you can do better.",
            &[("percent", &chance(risk))],
        ),
    }
}

/// The unflagged cells whose chance of a mine is `risk`.
fn certain(exercise: &Exercise, game: &Game, risk: f64) -> Vec<Cell> {
    let cells = game.size().cells();
    cells
        .filter(|&cell| exercise.odds().risk(cell) == Some(risk))
        .filter(|&cell| game.face(cell) != Face::Flag)
        .collect()
}

fn chord_hint(game: &Game) -> Option<Vec<Step>> {
    let cells = game.size().cells();
    let reach = |&cell: &Cell| game.targets(Action::Chord(cell)).len();
    let number = cells.max_by_key(reach).filter(|it| reach(it) > 0)?;
    let text = gettext("The ringed number has all its flags. Play a chord on it.");
    Some(vec![
        Step::new(text)
            .marking(&[number], Highlight::Clue)
            .answering(number),
    ])
}

fn guess_hint(exercise: &Exercise) -> Option<Vec<Step>> {
    let cell = exercise.best_guess()?;
    Some(vec![proof::best_guess(cell, exercise.odds().risk(cell)?)])
}

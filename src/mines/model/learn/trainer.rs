//! Leads through a lesson, or through the positions that are due for practice.

use std::cell::{OnceCell, RefCell};
use std::sync::LazyLock;
use std::time::Instant;

use glib::prelude::*;
use glib::subclass::Signal;
use glib::subclass::prelude::*;
use mines_engine::Cell;
use mines_engine::control::{Command, Options};
use mines_engine::learn;
use records::practice::{Card, Outcome, Standing};
use shell::i18n::{gettext, gettext_f, ngettext, sentences};
use shell::locale;
use shell::task::{self, Job};

use super::drill::Drill;
use super::example::Example;
use super::{Course, Keys, LESSONS, Lesson, Onward, Practice, Sheet};
use crate::model::SharedGame;
use crate::model::hints::Walkthrough;

/// The fresh positions that follow a worked example.
const POSITIONS: u32 = 3;

enum Stage {
    Example(&'static Lesson, Example),
    Drill(Purpose, Box<Drill>),
}

enum Purpose {
    /// The position with this number, from 1.
    Lesson(&'static Lesson, u32),
    Practice {
        card: Card,
        /// How many are due, with this one.
        due: u32,
        since: Instant,
        result: Option<(Outcome, Standing)>,
    },
}

mod imp {
    use super::*;

    #[derive(Default)]
    pub struct Trainer {
        pub(super) parts: OnceCell<(Course, Practice, Keys)>,
        pub(super) walkthrough: Walkthrough,
        pub(super) stage: RefCell<Option<Stage>>,
        pub(super) preparing: Job,
        pub(super) thinking: Job,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Trainer {
        const NAME: &str = "MinesTrainer";
        type Type = super::Trainer;
    }

    impl ObjectImpl for Trainer {
        fn signals() -> &'static [Signal] {
            static SIGNALS: LazyLock<[Signal; 3]> = LazyLock::new(|| {
                ["started", "changed", "ended"].map(|name| Signal::builder(name).build())
            });
            &*SIGNALS
        }
    }
}

glib::wrapper! {
    /// Emits `started` for each new board, `changed` when there is more to show on the
    /// present one, and `ended` when there is no further one.
    pub struct Trainer(ObjectSubclass<imp::Trainer>);
}

impl Trainer {
    pub fn new(course: Course, practice: Practice, keys: Keys) -> Self {
        let trainer: Self = glib::Object::new();
        trainer.imp().parts.get_or_init(|| (course, practice, keys));
        trainer
    }

    fn parts(&self) -> &(Course, Practice, Keys) {
        self.imp().parts.get().expect("set by the constructor")
    }

    pub fn course(&self) -> &Course {
        &self.parts().0
    }

    pub fn practice(&self) -> &Practice {
        &self.parts().1
    }

    /// What there is to read: the task, an answer to a move, or the steps of a hint.
    pub fn walkthrough(&self) -> &Walkthrough {
        &self.imp().walkthrough
    }

    pub fn start_lesson(&self, lesson: &'static Lesson) {
        self.imp().preparing.cancel();
        self.begin(Some(Stage::Example(lesson, Example::new(lesson))));
    }

    pub fn start_practice(&self) {
        let trainer = self.clone();
        self.imp().preparing.start(async move {
            let next = trainer.practice().next().await;
            let due = trainer.practice().tally().await.due;
            trainer.begin(next.map(|(card, exercise)| {
                let purpose = Purpose::Practice {
                    card,
                    due,
                    since: Instant::now(),
                    result: None,
                };
                Stage::Drill(purpose, Drill::new(exercise).into())
            }));
        });
    }

    /// Leaves off, without a signal.
    pub fn stop(&self) {
        self.imp().preparing.cancel();
        self.imp().thinking.cancel();
        // Leaving a position must not wipe out a wrong move or a hint.
        if let Some(Stage::Drill(Purpose::Practice { card, result, .. }, drill)) =
            self.imp().stage.take()
            && result.is_none()
            && !drill.is_unaided
        {
            self.practice().record(&card, None);
        }
        self.walkthrough().set_steps(Vec::new());
    }

    pub fn game(&self) -> Option<SharedGame> {
        Some(match self.imp().stage.borrow().as_ref()? {
            Stage::Example(_, example) => example.game.clone(),
            Stage::Drill(_, drill) => drill.game.clone(),
        })
    }

    /// Where on the board the answer is to be looked for, if not everywhere.
    pub fn place(&self) -> Option<Cell> {
        match self.imp().stage.borrow().as_ref()? {
            Stage::Drill(_, it) if !it.exercise.zone().is_empty() => it.exercise.place(),
            _ => None,
        }
    }

    pub fn is_example(&self) -> bool {
        matches!(*self.imp().stage.borrow(), Some(Stage::Example(..)))
    }

    pub fn is_practice(&self) -> bool {
        let stage = self.imp().stage.borrow();
        matches!(*stage, Some(Stage::Drill(Purpose::Practice { .. }, _)))
    }

    /// What is being learnt, and how far that has come.
    pub fn heading(&self) -> Option<(String, String)> {
        Some(match self.imp().stage.borrow().as_ref()? {
            Stage::Example(lesson, _) => (gettext(lesson.title), gettext("Example")),
            &Stage::Drill(Purpose::Lesson(lesson, number), _) => {
                let [number, total] = [number, POSITIONS].map(locale::integer);
                let place = gettext_f(
                    "Position {number} of {total}",
                    &[("number", &number), ("total", &total)],
                );
                (gettext(lesson.title), place)
            }
            &Stage::Drill(Purpose::Practice { due, .. }, _) => (
                gettext("Practice"),
                ngettext("{count} position to go", "{count} positions to go", due),
            ),
        })
    }

    pub fn sheet(&self) -> Sheet {
        match self.imp().stage.borrow().as_ref() {
            None => Sheet::default(),
            Some(Stage::Example(_, example)) => example.sheet(),
            Some(Stage::Drill(purpose, drill)) => purpose.sheet(drill),
        }
    }

    pub fn play(&self, command: Command, cell: Cell) {
        let Some(game) = self.game() else { return };
        // The lessons say to click a number, whatever the preference.
        let options = Options {
            reveal_chords_on_numbers: true,
            ..self.course().0.options()
        };
        let action = command.action(&game.borrow(), cell, options);
        self.change(|stage| match stage {
            Stage::Example(_, example) => example.play(action),
            Stage::Drill(purpose, drill) => {
                let has_changed = drill.play(action);
                if has_changed && drill.is_solved() {
                    self.note_solved(purpose, drill);
                }
                has_changed
            }
        });
    }

    /// Does what [`Sheet::onward`] says, if anything.
    pub fn go_on(&self) {
        if self.sheet().onward.is_none() || self.imp().preparing.is_running() {
            return;
        }
        let place = match self.imp().stage.borrow().as_ref() {
            Some(&Stage::Example(lesson, _)) => Some((lesson, 0)),
            Some(&Stage::Drill(Purpose::Lesson(lesson, number), _)) => Some((lesson, number)),
            _ => None,
        };
        match place {
            None => self.start_practice(),
            Some((lesson, POSITIONS)) => match after(lesson) {
                Some(next) => self.start_lesson(next),
                None => self.begin(None),
            },
            Some((lesson, number)) => {
                let steps_on = |stage: &mut Stage| match stage {
                    Stage::Example(_, example) => example.go_on(),
                    Stage::Drill(..) => false,
                };
                if !self.change(steps_on) {
                    self.deal(lesson, number + 1);
                }
            }
        }
    }

    /// Goes past the worked example, or drops the position from practice for good.
    pub fn skip(&self) {
        match self.imp().stage.borrow().as_ref() {
            _ if self.imp().preparing.is_running() => {}
            Some(Stage::Example(lesson, _)) => self.deal(lesson, 1),
            Some(Stage::Drill(Purpose::Practice { card, .. }, _)) => {
                self.practice().remove(card);
                self.start_practice();
            }
            _ => {}
        }
    }

    /// Shows the first step of a hint, or the next.
    pub fn hint(&self) {
        let find = match self.imp().stage.borrow().as_ref() {
            // After its last step a hint begins afresh, with the flags that are there by now.
            Some(Stage::Drill(_, drill))
                if drill.is_hinting && self.walkthrough().lead().is_some() =>
            {
                None
            }
            Some(Stage::Drill(_, drill)) if !drill.is_solved() => Some(drill.find_hint()),
            _ => return,
        };
        let Some(find) = find else {
            self.walkthrough().forward();
            return;
        };
        let trainer = self.clone();
        self.imp().thinking.start(async move {
            if let Some(steps) = task::run_cancellable(find).await {
                if let Some(Stage::Drill(_, drill)) = trainer.imp().stage.borrow_mut().as_mut() {
                    (drill.is_unaided, drill.is_hinting) = (false, true);
                }
                trainer.emit_by_name::<()>("changed", &[]);
                trainer.walkthrough().set_steps(steps);
            }
        });
    }

    fn deal(&self, lesson: &'static Lesson, number: u32) {
        let (trainer, topic, seed) = (self.clone(), lesson.topic, rand::random());
        self.imp().preparing.start(async move {
            let made = task::run_cancellable(move |cancel| learn::generate(topic, seed, cancel));
            let drill = made.await.map(Drill::new);
            trainer.begin(drill.map(|it| Stage::Drill(Purpose::Lesson(lesson, number), it.into())));
        });
    }

    fn note_solved(&self, purpose: &mut Purpose, drill: &Drill) {
        match purpose {
            Purpose::Lesson(lesson, POSITIONS) => self.course().finish(lesson),
            Purpose::Lesson(..) => {}
            Purpose::Practice {
                card,
                since,
                result,
                ..
            } => {
                let time = drill.is_unaided.then(|| since.elapsed());
                *result = Some(self.practice().record(card, time));
            }
        }
    }

    fn begin(&self, stage: Option<Stage>) {
        self.imp().thinking.cancel();
        let signal = if stage.is_some() { "started" } else { "ended" };
        self.imp().stage.replace(stage);
        self.emit_by_name::<()>(signal, &[]);
        self.show_words();
    }

    /// `change` says whether it changed anything, and so does this.
    fn change(&self, change: impl FnOnce(&mut Stage) -> bool) -> bool {
        let has_changed = self.imp().stage.borrow_mut().as_mut().is_some_and(change);
        if has_changed {
            self.imp().thinking.cancel();
            self.emit_by_name::<()>("changed", &[]);
            self.show_words();
        }
        has_changed
    }

    fn show_words(&self) {
        let has_words = match self.imp().stage.borrow().as_ref() {
            Some(Stage::Drill(_, drill)) => !drill.is_hinting,
            stage => stage.is_some(),
        };
        if has_words {
            let Sheet {
                mut step, teaches, ..
            } = self.sheet();
            let advice = teaches.map(|task| self.parts().2.advice(task));
            step.text = sentences([step.text].into_iter().chain(advice));
            self.walkthrough().set_steps(vec![step]);
        }
    }
}

impl Purpose {
    fn sheet(&self, drill: &Drill) -> Sheet {
        let mut sheet = drill.sheet(match self {
            Self::Lesson(lesson, _) => gettext(lesson.rule),
            Self::Practice { .. } => gettext("This is from a game of yours, turned or mirrored."),
        });
        if !drill.is_solved() {
            let is_basic = matches!(self, Self::Lesson(lesson, _) if lesson.is_basic());
            sheet.teaches = is_basic.then_some(drill.exercise.task());
            return sheet;
        }
        let (news, onward) = match *self {
            Self::Lesson(lesson, POSITIONS) if after(lesson).is_some() => {
                (Some(gettext("This lesson is done.")), Onward::NextLesson)
            }
            Self::Lesson(_, POSITIONS) => {
                let news = gettext(
                    "That was the last lesson. From here on, Practice brings back the places where your own games went wrong.",
                );
                (Some(news), Onward::Done)
            }
            Self::Lesson(..) => (None, Onward::Next),
            Self::Practice { due, result, .. } => (
                result.map(outlook),
                if due > 1 { Onward::Next } else { Onward::Done },
            ),
        };
        sheet.step.text = sentences([sheet.step.text].into_iter().chain(news));
        sheet.onward = Some(onward);
        sheet
    }
}

fn after(lesson: &Lesson) -> Option<&'static Lesson> {
    LESSONS.iter().find(|later| later.topic > lesson.topic)
}

/// When a position comes back.
fn outlook((outcome, standing): (Outcome, Standing)) -> String {
    match (outcome, standing.due) {
        (_, None) => gettext("You know this position now, so it will not come back."),
        (Outcome::Missed, _) => {
            gettext("It comes back in a few minutes, for you to solve unaided.")
        }
        (_, Some(due)) => gettext_f("It comes back on {date}.", &[("date", &locale::date(due))]),
    }
}

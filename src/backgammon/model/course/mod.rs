//! A short course, played on the table itself while the player's match is set aside.

mod lessons;

use std::cell::{Cell, OnceCell};

use backgammon_engine::rules::{Action, Event, Game, Rules, Side, Turn};
use backgammon_engine::{BAR, Position, Step};
use glib::prelude::*;
use glib::subclass::prelude::*;
use shell::i18n::{gettext, gettext_f, pgettext};
use shell::locale;
use shell::task::Job;

use super::card::Card;
use super::clicks::Intent;
use super::scene::{Arrow, Scene, Spot};
use super::status::Choice;
use super::{MatchState, Opponent, Seat, Session, Update, hint};
#[cfg(test)]
pub(super) use lessons::position;
use lessons::{Lesson, Task};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Progress {
    Going,
    Done,
    Astray,
}

mod imp {
    use super::*;

    #[derive(Default, glib::Properties)]
    #[properties(wrapper_type = super::Course)]
    pub struct Course {
        #[property(get, construct_only)]
        seat: OnceCell<Seat>,
        pub(super) lessons: OnceCell<Vec<Lesson>>,
        /// The lesson on the table, while the session is lent.
        pub(super) index: Cell<usize>,
        pub(super) answer: Job,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Course {
        const NAME: &str = "BackgammonCourse";
        type Type = super::Course;
    }

    #[glib::derived_properties]
    impl ObjectImpl for Course {}
}

glib::wrapper! {
    /// It changes only with an update of the session.
    pub struct Course(ObjectSubclass<imp::Course>);
}

impl Course {
    pub fn new(seat: &Seat) -> Self {
        let course: Self = glib::Object::builder().property("seat", seat).build();
        seat.session().watch(&course, Self::follow);
        course
    }

    /// Begins, or comes back to the lesson that was left.
    pub fn start(&self) {
        self.open(self.imp().index.get());
    }

    pub fn previous(&self) {
        self.open(self.imp().index.get().saturating_sub(1));
    }

    /// Goes on to the next lesson, or from the last to a game against Beginner.
    pub fn next(&self) {
        if !self.is_last() {
            return self.open(self.imp().index.get() + 1);
        }
        self.imp().index.take();
        let session = self.session();
        shell::settings::store(session.settings(), "level", "beginner");
        let game = MatchState::new(Rules::match_to(1), Opponent::Computer);
        session.replace(game.seeded_like(&session.kept()));
    }

    pub fn leave(&self) {
        self.session().give_back();
    }

    /// Which lesson of how many this is.
    pub fn heading(&self) -> Option<String> {
        self.lesson()?;
        Some(gettext_f(
            "Lesson {number} of {total}",
            &[
                ("number", &locale::integer(self.imp().index.get() + 1)),
                ("total", &locale::integer(self.lessons().len())),
            ],
        ))
    }

    /// The way on, once the lesson is done.
    pub fn onward(&self) -> Option<Choice> {
        let label = || match self.is_last() {
            true => gettext("Play a Game"),
            false => gettext("Next Lesson"),
        };
        (self.progress()? == Progress::Done).then(|| Choice::new(label(), "game.next-lesson"))
    }

    pub fn card(&self) -> Option<Card> {
        let lesson = self.lesson()?;
        let previous = Choice::new(pgettext("lesson", "Previous"), "game.previous-lesson");
        let skip = Choice::new(pgettext("lesson", "Skip"), "game.next-lesson");
        Some(Card {
            title: lesson.title.clone(),
            text: lesson.text.clone(),
            buttons: vec![
                previous.enabled_if(self.imp().index.get() > 0),
                skip.enabled_if(!self.is_last()),
            ],
            close: Some(Choice::new(
                gettext("Leave the Course"),
                "game.leave-course",
            )),
            ..Card::default()
        })
    }

    /// The next click to make.
    pub(super) fn instruction(&self) -> Option<String> {
        let (lesson, game) = (self.lesson()?, self.session().state().game().clone());
        Some(match (&lesson.task, game.turn()) {
            (Task::Read, _) => gettext("That is all that you need. Click Play a Game."),
            _ if self.progress()? == Progress::Done => gettext("Well done. Click Next Lesson."),
            (Task::Double, _) => gettext("Click Double."),
            (Task::Take, _) => gettext("You are doubled to 2. Click Take."),
            (_, None) => gettext("Each side rolls one die, and the higher starts. Click Roll."),
            (_, Some(turn)) if *turn.position() == goal(lesson) => {
                gettext("Click Confirm to end your turn.")
            }
            (_, Some(turn)) => match hint::remaining(lesson.steps(), turn) {
                Some(steps) => self.how_to_make(turn, &steps),
                None => gettext("That is allowed, but it is not this lesson. Click Back Up."),
            },
        })
    }

    pub(super) fn draw_on(&self, scene: &mut Scene) {
        let session = self.session();
        if let (Some(lesson), Some(turn)) = (self.lesson(), session.state().game().turn())
            && *turn.position() != goal(lesson)
        {
            let steps = hint::remaining(lesson.steps(), turn).unwrap_or_default();
            scene.arrows = Arrow::of_steps(Side::White, &steps);
        }
    }

    /// Tries each click out, so that what is said is what happens.
    fn how_to_make(&self, turn: &Turn, steps: &[Step]) -> String {
        let (seat, step) = (self.seat(), steps[0]);
        let makes = |place, count| {
            let hand = seat.hand(turn, Side::White, &[]);
            matches!(hand.click(Spot::at(Side::White, place)), Intent::Move(made)
                if made.len() == count && made.iter().all(|it| steps.contains(it)))
        };
        let numbering = self.session().settings().look().numbering;
        let facts = [
            ("from", &*numbering.label(step.from).to_string()),
            ("to", &numbering.label(step.to()).to_string()),
            ("die", &step.die.to_string()),
        ];
        match step.from {
            _ if makes(step.to(), 2) => gettext_f("Click point {to} to make it.", &facts),
            from if !makes(from, 1) => {
                gettext_f("Click the dice, to play the {die} first.", &facts)
            }
            BAR => gettext_f("Click your checker on the bar to play the {die}.", &facts),
            _ => gettext_f(
                "Click your checker on point {from} to play the {die}.",
                &facts,
            ),
        }
    }

    fn session(&self) -> Session {
        self.seat().session()
    }

    fn lessons(&self) -> &[Lesson] {
        self.imp().lessons.get_or_init(lessons::all)
    }

    fn lesson(&self) -> Option<&Lesson> {
        let index = self.imp().index.get();
        self.session().is_lent().then(|| &self.lessons()[index])
    }

    fn is_last(&self) -> bool {
        self.imp().index.get() + 1 == self.lessons().len()
    }

    fn progress(&self) -> Option<Progress> {
        Some(progress(self.lesson()?, self.session().state().game()))
    }

    fn open(&self, index: usize) {
        self.imp().index.set(index);
        let lesson = &self.lessons()[index];
        let state = MatchState::adopt(lesson.start(), Opponent::Computer, Side::White);
        self.session().lend(state, lesson.dice());
    }

    /// Plays the far side, and starts a lesson again that has gone another way.
    fn follow(&self, _: Update) {
        let (course, progress) = (self.clone(), self.progress());
        self.seat().set_locked(progress == Some(Progress::Done));
        let awaited = self.session().state().phase().actor();
        match progress {
            Some(Progress::Astray) => self.imp().answer.start(async move {
                course.start();
                let again = gettext("Try this lesson again.");
                let text = shell::i18n::sentences([again].into_iter().chain(course.instruction()));
                course.seat().say(text);
            }),
            Some(Progress::Going) if awaited == Some(Side::Black) => {
                self.imp().answer.start(async move {
                    glib::timeout_future(course.session().pace() * 2).await;
                    course.session().play(Side::Black, Action::Take).ok();
                })
            }
            _ => _ = self.imp().answer.cancel(),
        }
    }
}

/// The position that the lesson's steps lead to.
fn goal(lesson: &Lesson) -> Position {
    let mut steps = lesson.steps().iter();
    steps
        .try_fold(lesson.position, |position, &step| position.step(step))
        .expect("a lesson keeps to the rules")
}

fn progress(lesson: &Lesson, game: &Game) -> Progress {
    let is_at_goal = || game.board().position(Side::White) == goal(lesson);
    match (&lesson.task, game.history().last().map(|it| &it.event)) {
        (Task::Read, _) | (Task::Double | Task::Take, Some(Event::Took)) => Progress::Done,
        (_, Some(Event::Played { .. })) if is_at_goal() => Progress::Done,
        (_, None | Some(Event::OpeningRoll { .. } | Event::Doubled)) => Progress::Going,
        _ => Progress::Astray,
    }
}

#[cfg(test)]
mod tests {
    use backgammon_engine::analysis::{CubeAnalysis, Depth, Severity, Verdict};

    use super::*;

    #[test]
    fn the_engine_finds_no_fault_with_any_lesson() {
        for lesson in lessons::all() {
            let mut play = lesson.start();
            if let Some(dice) = lesson.dice() {
                if matches!(lesson.task, Task::Open(_)) {
                    let throw = Action::throw(dice, play.phase());
                    play.apply(Side::White, throw).unwrap();
                }
                let steps = Action::Move(lesson.steps().to_vec());
                play.apply(Side::White, steps).unwrap();
                let loss = Verdict::of_turn(play.game(), Depth::OnePly).unwrap().loss();
                assert_eq!(Severity::of(loss), None, "{}", lesson.title);
            } else if lesson.task != Task::Read {
                let cube = CubeAnalysis::of_game(play.game(), Depth::TwoPly).unwrap();
                assert!(cube.should_double() && cube.should_take(), "{cube:?}");
            }
        }
    }
}

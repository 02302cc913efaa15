//! The course, Practice and the analysis board, without a display.

use mines_engine::control::Command;
use mines_engine::learn::{Exercise, Ruling, Symmetry, Task, Topic};
use mines_engine::recording::Kind;
use mines_engine::{Action, Cell, Face, Layout, Mark, Position, Recording, Setup, Size, Status};
use shell::locale;

use super::example::Example;
use super::*;
use crate::model::hints::{Highlight, Odds, Step, Walkthrough};
use crate::model::tests::{begin, open, stored, with_model};
use crate::model::{Input, Model, Session, Settings};
use crate::testing::{self, run, until};

fn trainer(model: &Model) -> Trainer {
    let course = Course(model.session.settings().clone());
    Trainer::new(course, Practice(model.records.clone()), Keys::default())
}

fn text(walkthrough: &Walkthrough) -> String {
    walkthrough.step().unwrap_or_default().text
}

/// Waits for the board that `act` leads to, or for the end.
async fn next_board(trainer: &Trainer, act: fn(&Trainer)) {
    let before = (
        trainer.game().map(|it| it.as_ptr()),
        text(trainer.walkthrough()),
    );
    act(trainer);
    until(|| {
        (
            trainer.game().map(|it| it.as_ptr()),
            text(trainer.walkthrough()),
        ) != before
    })
    .await;
}

/// The move that a step points at, going by its words and marks alone.
fn shown_move(step: &Step) -> Option<(Command, Cell)> {
    let marked = |kind| {
        step.marks
            .iter()
            .rev()
            .find(|it| it.1 == kind)
            .map(|it| it.0)
    };
    let says = |word| step.text.to_lowercase().contains(word);
    match (marked(Highlight::Safe), marked(Highlight::Mine)) {
        (Some(cell), _) => Some((Command::Reveal, cell)),
        (_, Some(cell)) => Some((Command::ToggleFlag, cell)),
        _ if says("chord") => Some((Command::Autoreveal, marked(Highlight::Clue)?)),
        _ if says("guess") => Some((Command::Reveal, marked(Highlight::Clue)?)),
        _ => Some((Command::Reveal, marked(Highlight::Area)?)),
    }
}

/// Reads the hint to its end, if there is one, and makes the move on show.
async fn follow(trainer: &Trainer) {
    if !trainer.is_example() {
        let task = text(trainer.walkthrough());
        trainer.hint();
        until(|| text(trainer.walkthrough()) != task).await;
        while trainer.walkthrough().forward() {}
    }
    let step = trainer.walkthrough().step().unwrap();
    let (command, cell) = shown_move(&step).expect(&step.text);
    trainer.play(command, cell);
}

#[test]
fn following_what_the_lessons_show_finishes_the_course_and_leaves_the_game_alone() {
    with_model(async |model, _| {
        begin(&model.session).await;
        let (trainer, recording) = (trainer(&model), model.session.recording().clone());
        trainer.start_lesson(trainer.course().next().unwrap());
        let mut turns = 0..300;
        while trainer.game().is_some() {
            assert!(
                turns.next().is_some(),
                "stuck at {:?}",
                trainer.walkthrough().step()
            );
            match trainer.sheet().onward {
                Some(_) => next_board(&trainer, Trainer::go_on).await,
                None => follow(&trainer).await,
            }
        }
        assert!(trainer.course().next().is_none());
        assert_eq!(*model.session.recording(), recording);
        assert!(model.session.is_ranked());
        assert_eq!(stored(&model.records).await, []);
    });
}

#[test]
fn a_click_on_a_number_chords_in_a_lesson_whatever_the_preference() {
    with_model(async |model, _| {
        shell::settings::store(model.session.settings(), "click-chords", false);
        let trainer = trainer(&model);
        let lesson = LESSONS.iter().find(|it| it.topic == Topic::Chords).unwrap();
        trainer.start_lesson(lesson);
        let mut turns = 0..20;
        let number = loop {
            assert!(turns.next().is_some(), "the lesson asks for no chord");
            if trainer.sheet().onward.is_some() {
                next_board(&trainer, Trainer::go_on).await;
                continue;
            }
            match shown_move(&trainer.walkthrough().step().unwrap()).unwrap() {
                (Command::Autoreveal, number) => break number,
                (command, cell) => trainer.play(command, cell),
            }
        };
        let opened = || trainer.game().unwrap().borrow().opened();
        let before = opened();
        trainer.play(Command::Reveal, number);
        assert!(opened() > before);
    });
}

#[test]
fn every_example_shows_its_own_numbers_and_asks_only_for_proved_moves() {
    assert!(LESSONS.iter().map(|it| it.topic).eq(Topic::ALL));
    for lesson in &LESSONS {
        let mut example = Example::new(lesson);
        let game = example.game.borrow().clone();
        let symbol = |cell| match game.face(cell) {
            Face::Open(number) => char::from(b'0' + number),
            Face::Flag => 'F',
            _ => '.',
        };
        let shown: String = game.size().cells().map(symbol).collect();
        assert_eq!(shown, lesson.board.concat().replace('*', "."));
        loop {
            let Some(&action) = example.wanted().first() else {
                match example.go_on() {
                    true => continue,
                    false => break,
                }
            };
            let exercise = Exercise::of(&example.game.borrow(), None).unwrap();
            let ruling = exercise.rule(exercise.game(), action);
            assert!(
                matches!(ruling, Ruling::Noted | Ruling::Solved),
                "{}",
                lesson.title
            );
            assert_eq!(
                exercise.task() == Task::Guess,
                lesson.topic == Topic::Guessing
            );
            example.play(action);
        }
        assert_ne!(example.game.borrow().status(), Status::Lost);
    }
}

#[test]
fn an_example_takes_no_other_move() {
    let mut example = Example::new(&LESSONS[1]);
    let before = example.game.borrow().clone();
    example.play(Action::Reveal(Cell::new(2, 1)));
    example.play(Action::Mark(Cell::new(0, 0), Mark::Flag));
    assert_eq!(*example.game.borrow(), before);
    assert_eq!(example.sheet().teaches, Some(Task::Flag));
}

/// A game on a 1-2-1 below a wall, in which cells are revealed at these times.
fn on_the_wall(session: &Session, moves: &[(u32, (u16, u16))]) -> Position {
    let mines = [(0, 0), (1, 1), (3, 1)].map(|(x, y)| Cell::new(x, y));
    let layout = Layout::new(Size::new(5, 4).unwrap(), mines).unwrap();
    let mut recording = Recording::with_layout(Setup::seeded(layout.spec(), 1), layout);
    recording.push(0, Kind::Play(Action::Reveal(Cell::new(0, 3))));
    let position = recording.game().unwrap().position();
    for &(ms, (x, y)) in moves {
        recording.push(ms, Kind::Play(Action::Reveal(Cell::new(x, y))));
    }
    session.start(recording);
    session.set_paused(false);
    position
}

fn lose_at(session: &Session, x: u16, y: u16) {
    session.input(Input::Command(Command::Reveal, Cell::new(x, y)));
    assert_eq!(session.status(), Status::Lost);
}

/// The symmetry that makes the trainer's board of `position`.
fn symmetry_to(trainer: &Trainer, position: &Position) -> Symmetry {
    let (shown, size) = (trainer.game().unwrap().borrow().position(), position.size());
    let fits = |way: &Symmetry| {
        size.cells()
            .all(|it| shown.number(way.apply(size, it)) == position.number(it))
    };
    Symmetry::all(size)
        .into_iter()
        .rfind(fits)
        .expect("the same position")
}

#[test]
fn a_lost_position_returns_turned_until_it_is_solved() {
    with_model(async |model, folder| {
        let position = on_the_wall(&model.session, &[]);
        lose_at(&model.session, 1, 1);
        model.records.close();

        let model = open(folder);
        let trainer = trainer(&model);
        trainer.practice().search().await.unwrap();
        next_board(&trainer, Trainer::start_practice).await;
        let way = symmetry_to(&trainer, &position);
        assert_ne!(way, Symmetry::default());
        let at = |x, y| way.apply(position.size(), Cell::new(x, y));
        trainer.play(Command::Reveal, at(1, 1));
        assert!(text(trainer.walkthrough()).contains("certainly a mine"));
        trainer.play(Command::Reveal, at(2, 1));
        assert!(text(trainer.walkthrough()).contains("in a few minutes"));
        next_board(&trainer, Trainer::go_on).await;
        assert!(trainer.game().is_none());

        trainer.practice().search().await.unwrap();
        let tally = trainer.practice().tally().await;
        assert!(tally.due == 0 && tally.next_due.is_some_and(|it| it < locale::now() + 3600));
        let make_due = model.records.run(|store| {
            let mut card = store.practice().due(i64::MAX, 1)?.remove(0);
            card.standing.due = Some(0);
            store.practice().record(card.id, card.standing)
        });
        make_due.await.unwrap();
        next_board(&trainer, Trainer::start_practice).await;
        let other = symmetry_to(&trainer, &position);
        trainer.play(
            Command::Reveal,
            other.apply(position.size(), Cell::new(2, 1)),
        );
        let later = trainer.practice().tally().await.next_due;
        assert!(later.is_some_and(|it| it > locale::now() + 12 * 3600));
    });
}

#[test]
fn leaving_a_position_does_not_undo_a_wrong_move() {
    with_model(async |model, _| {
        let position = on_the_wall(&model.session, &[]);
        lose_at(&model.session, 1, 1);
        let trainer = trainer(&model);
        trainer.practice().search().await.unwrap();
        next_board(&trainer, Trainer::start_practice).await;
        trainer.stop();
        assert_eq!(trainer.practice().tally().await.due, 1);

        next_board(&trainer, Trainer::start_practice).await;
        let mine = symmetry_to(&trainer, &position).apply(position.size(), Cell::new(1, 1));
        trainer.play(Command::Reveal, mine);
        trainer.stop();
        assert_eq!(trainer.practice().tally().await.due, 0);
    });
}

#[test]
fn a_stall_returns_too_and_can_be_removed() {
    with_model(async |model, _| {
        let moves = [(9000, (2, 1)), (9200, (0, 1)), (9400, (4, 1))];
        let position = on_the_wall(&model.session, &moves);
        lose_at(&model.session, 3, 1);
        let trainer = trainer(&model);
        trainer.practice().search().await.unwrap();
        assert_eq!(trainer.practice().tally().await.due, 2);
        next_board(&trainer, Trainer::start_practice).await;
        trainer.skip();
        until(|| trainer.game().unwrap().borrow().opened() == 10).await;
        symmetry_to(&trainer, &position);
        follow(&trainer).await;
        assert_eq!(trainer.sheet().onward, Some(Onward::Done));
    });
}

#[test]
fn bad_luck_is_nothing_to_practise() {
    with_model(async |model, _| {
        let layout = Layout::new(Size::new(2, 3).unwrap(), [Cell::new(0, 2)]).unwrap();
        model.session.start(Recording::with_layout(
            Setup::seeded(layout.spec(), 1),
            layout,
        ));
        begin(&model.session).await;
        lose_at(&model.session, 0, 2);
        let practice = Practice(model.records.clone());
        practice.search().await.unwrap();
        assert_eq!(stored(&model.records).await.len(), 1);
        assert_eq!(practice.tally().await.due, 0);
    });
}

#[test]
fn the_course_is_offered_once_and_only_to_a_newcomer() {
    with_model(async |model, _| {
        let course = Course(model.session.settings().clone());
        assert!(course.take_offer(&model.records).await);
        assert!(!course.take_offer(&model.records).await);
    });
    run(async {
        let (folder, settings) = testing::release_1("Mines");
        let model = Model::new(Settings(settings.clone()), folder.path().into());
        assert!(!Course(Settings(settings)).take_offer(&model.records).await);
    });
}

#[test]
fn the_analysis_rounds_a_chance_as_its_board_does() {
    run(async {
        let sketch = Sketch::default();
        sketch.paste("3x3x1\n...\n.1.\n...");
        until(|| text(sketch.walkthrough()).contains("best guess")).await;
        let one_in_eight = Odds::Percent {
            value: 13,
            exact: true,
        };
        assert_eq!(sketch.odds()[0], Some(one_in_eight));
        let said = text(sketch.walkthrough());
        assert!(said.contains("13%"), "{said}");
    });
}

#[test]
fn the_analysis_follows_each_change() {
    run(async {
        let sketch = Sketch::default();
        let says = async |part| until(|| text(sketch.walkthrough()).contains(part)).await;
        sketch.paste("3x3x2\n...\n121\n000");
        says("1 cell is certainly safe. 2 cells are certainly mines.").await;
        assert_eq!(
            sketch.odds()[..3],
            [Odds::Mine, Odds::Safe, Odds::Mine].map(Some)
        );
        sketch.explain(Some(Cell::new(0, 0)));
        until(|| sketch.odds().is_empty()).await;
        while sketch.walkthrough().forward() {}
        let marks = sketch.walkthrough().step().unwrap().marks;
        assert!(marks.contains(&(Cell::new(0, 0), Highlight::Mine)));

        sketch.paint(Cell::new(0, 1), Some(3), false);
        says("fewer covered neighbours").await;
        sketch.paint(Cell::new(0, 1), Some(0), true);
        says("cannot all be true with 2 mines").await;
        sketch.undo();
        assert_eq!(sketch.text(), "3x3x2\n...\n121\n000\n");
        sketch.reshape(Size::new(2, 1).unwrap(), 2);
        assert_eq!(sketch.text(), "2x1x1\n..\n");
        sketch.paste("2...\n....\n....\n....\n....");
        says("no mine count").await;
        says("best guess: its chance of a mine is 6%").await;

        let before = sketch.text();
        for (bad, complaint) in [
            ("Dear Ada,", "holds no position"),
            ("1.\n.", "Row 2"),
            (&".".repeat(101), "at most 100"),
        ] {
            sketch.paste(bad);
            assert!(text(sketch.walkthrough()).contains(complaint));
            assert_eq!(sketch.text(), before);
        }
    });
}

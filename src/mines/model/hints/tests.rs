//! Hints, proofs and reviews through whole games. With `--nocapture`, they are printed to be read.

use std::sync::atomic::AtomicBool;

use mines_engine::recording::Kind;
use mines_engine::review::{self, Review};
use mines_engine::solver::{self, Hint, Reason};
use mines_engine::{
    Action, Cell, Face, Game, Level, Mark, Recording, Rng, Setup, Size, Spec, Status, dealer,
};

use super::{Highlight, Step, findings};
use crate::model::Turn;

static GO_ON: AtomicBool = AtomicBool::new(false);

fn play(recording: &mut Recording, game: &mut Game, wait_ms: u32, action: Action) {
    let layout = dealer::prepare(&recording.setup, game, action, &GO_ON).unwrap();
    let ms = recording.end_ms() + wait_ms;
    for kind in layout
        .map(Kind::Lay)
        .into_iter()
        .chain([Kind::Play(action)])
    {
        kind.apply(game).unwrap();
        recording.push(ms, kind);
    }
}

fn begun(setup: Setup) -> (Recording, Game) {
    let mut recording = Recording::new(setup);
    let mut game = Game::new(setup.spec);
    play(
        &mut recording,
        &mut game,
        0,
        Action::Reveal(Cell::new(3, 3)),
    );
    (recording, game)
}

/// Every letter of a text is on the board, and no mark says more than the numbers prove.
fn check(game: &Game, steps: &[Step]) {
    println!("=== {} steps", steps.len());
    for step in steps {
        let game = step.past.as_deref().unwrap_or(game);
        let text = step.markup(|letter| letter.name());
        println!("{text}\n{}", drawn(game, step));
        assert!(!text.contains('{') && !step.spoken(Turn::none(game.size())).contains('{'));
        let odds = solver::Odds::of(&game.position()).unwrap();
        for &(cell, mark) in &step.marks {
            match mark {
                Highlight::Safe | Highlight::KnownSafe => assert_eq!(odds.risk(cell), Some(0.0)),
                Highlight::Mine | Highlight::KnownMine => assert_eq!(odds.risk(cell), Some(1.0)),
                Highlight::Chance(value) => {
                    assert_eq!(odds.risk(cell).map(super::percent), Some(value))
                }
                Highlight::Reduced(missing) => {
                    let is_shown = |&next: &Cell| match mark_at(step, next) {
                        None => game.face(next) == Face::Flag && odds.risk(next) == Some(1.0),
                        mark => mark == Some(Highlight::KnownMine),
                    };
                    let shown = game.size().neighbours(cell).filter(is_shown).count() as u8;
                    assert!(game.position().number(cell) <= Some(missing + shown));
                }
                _ => {}
            }
        }
    }
}

fn mark_at(step: &Step, cell: Cell) -> Option<Highlight> {
    Some(step.marks.iter().rfind(|it| it.0 == cell)?.1)
}

/// The part of the board that `step` points at.
fn drawn(game: &Game, step: &Step) -> String {
    let marked = step
        .marks
        .iter()
        .filter(|it| !matches!(it.1, Highlight::KnownMine | Highlight::KnownSafe));
    let cells = marked
        .map(|it| it.0)
        .chain(step.letters.iter().map(|it| it.0));
    let span = |of: fn(Cell) -> u16, count: u16| {
        let (least, most) = (cells.clone().map(of).min(), cells.clone().map(of).max());
        least.map_or(0, |it| it.saturating_sub(1))..most.map_or(0, |it| count.min(it + 2))
    };
    let tile = |cell| {
        let face = match game.face(cell) {
            Face::Open(number) => number.to_string(),
            Face::Flag => "F".into(),
            _ => ".".into(),
        };
        let face = match mark_at(step, cell) {
            None => face,
            Some(Highlight::Clue) => format!("({face})"),
            Some(Highlight::Reduced(missing)) => format!("{face}>{missing}"),
            Some(Highlight::Share(mines, cells)) => format!("{mines}/{cells}"),
            Some(Highlight::Chance(value)) => format!("{value}%"),
            Some(Highlight::Area) => ":".into(),
            Some(Highlight::Safe | Highlight::Start) => "S".into(),
            Some(Highlight::Mine) => "M".into(),
            Some(Highlight::KnownSafe) => "s".into(),
            Some(Highlight::KnownMine) => "m".into(),
            Some(Highlight::SupposedSafe) => "s?".into(),
            Some(Highlight::SupposedMine) => "m?".into(),
        };
        let letter = step.letters.iter().find(|it| it.0 == cell);
        format!(
            "{:>5}",
            letter.map_or(String::new(), |it| it.1.name()) + &face
        )
    };
    let columns = span(|it| it.x, game.size().width());
    let row = |y| {
        columns
            .clone()
            .map(|x| tile(Cell::new(x, y)))
            .collect::<String>()
            + "\n"
    };
    span(|it| it.y, game.size().height()).map(row).collect()
}

#[test]
fn hints_are_short_and_true_through_whole_games() {
    let dense = Spec::new(Size::new(7, 7).unwrap(), 16).unwrap();
    for seed in 0..150 {
        let (mut recording, mut game) = begun(match seed {
            ..6 => Setup::new(Level::Expert.spec(), seed),
            6..12 => Setup::new(Level::Expert.spec(), seed).evil(),
            _ => Setup::new(dense, seed),
        });
        let mut focus = Cell::new(3, 3);
        while game.status() == Status::Playing {
            let (position, flags) = (game.position(), review::flags(&game));
            let steps = super::hint(&recording.setup, &game, focus, &GO_ON).unwrap();
            let last = steps.last().unwrap();
            assert!(last.is_answer && steps.len() <= 12, "seed {seed}");
            let mut is_simple = false;
            if let Ok(Hint::Safe { groundwork, last }) = solver::hint(&position, &flags, focus) {
                is_simple = last.reason == Reason::Satisfied
                    && groundwork.iter().all(|it| it.reason == Reason::Filled);
                assert!(!is_simple || steps.len() == 2);
            }
            if !is_simple || seed < 2 {
                check(&game, &steps);
            }
            focus = last.centre.unwrap();
            let layout = game.layout().unwrap().clone();
            for &(cell, mark) in steps.iter().flat_map(|step| &step.marks) {
                match mark {
                    Highlight::Safe => play(&mut recording, &mut game, 1, Action::Reveal(cell)),
                    Highlight::Mine if seed % 2 == 0 => {
                        play(&mut recording, &mut game, 1, Action::Mark(cell, Mark::Flag))
                    }
                    Highlight::Chance(_) => {
                        let lucky = game
                            .size()
                            .cells()
                            .find(|&it| !game.is_open(it) && !layout.is_mine(it));
                        play(&mut recording, &mut game, 1, Action::Reveal(lucky.unwrap()));
                    }
                    _ => {}
                }
            }
        }
    }
}

/// A player who mostly follows the hints, and now and then opens or flags any cell beside a number.
fn careless_game(seed: u64) -> (Recording, Game) {
    let ((mut recording, mut game), mut rng) = (
        begun(Setup::new(Level::Normal.spec(), seed)),
        Rng::with_stream(seed, 1),
    );
    let mut focus = Cell::new(3, 3);
    while game.status() == Status::Playing {
        let size = game.size();
        let chord = size
            .cells()
            .map(Action::Chord)
            .find(|&it| !game.targets(it).is_empty());
        let is_edge = |&cell: &Cell| {
            game.mark(cell) == Some(Mark::Blank) && size.neighbours(cell).any(|it| game.is_open(it))
        };
        let edge: Vec<Cell> = size.cells().filter(is_edge).collect();
        let any = edge
            .get(rng.below(edge.len().max(1)))
            .copied()
            .unwrap_or(focus);
        let action = match (
            solver::hint(&game.position(), &[], focus).unwrap(),
            chord,
            rng.below(40),
        ) {
            (_, Some(chord), _) => chord,
            (_, _, 0) => Action::Mark(any, Mark::Flag),
            (_, _, 1) => Action::Reveal(focus),
            (Hint::Safe { last, .. }, _, 3..) if game.mark(last.safe[0]) == Some(Mark::Blank) => {
                Action::Reveal(last.safe[0])
            }
            _ if edge.is_empty() => break,
            _ => Action::Reveal(any),
        };
        focus = action.cell();
        let wait_ms = if rng.below(15) == 0 {
            2000 + rng.below(6000)
        } else {
            500
        };
        play(&mut recording, &mut game, wait_ms as u32, action);
    }
    (recording, game)
}

#[test]
fn every_finding_of_a_review_and_every_loss_is_explained() {
    let mut causes = std::collections::HashSet::new();
    for seed in 0..120 {
        let (recording, game) = careless_game(seed);
        let review = Review::of(&recording, &GO_ON).unwrap();
        println!("##### {:?}", review.status);
        for finding in findings(&review) {
            println!("## {}: {}", finding.title, finding.text);
            if let Some(moment) = finding.moment {
                let steps = moment.steps(&recording, &review, &GO_ON).unwrap();
                assert!(!steps.is_empty());
                check(&review::game_before(&recording, moment.event), &steps);
            }
        }
        let Some(loss) = review.loss else { continue };
        causes.insert(loss.cause());
        let steps = super::loss(&recording, &GO_ON).unwrap();
        if loss.cause() == review::Cause::Mistake {
            let hit = steps.last().unwrap().centre.unwrap();
            assert_eq!(game.face(hit), Face::Exploded);
            assert_eq!(mark_at(steps.last().unwrap(), hit), Some(Highlight::Mine));
        }
    }
    assert_eq!(causes.len(), 5);
}

#[test]
fn a_screen_reader_is_given_rows_and_columns_as_they_show() {
    let size = Level::Expert.spec().size();
    let step = Step {
        letters: vec![(Cell::new(20, 2), super::Letter(0))],
        ..Step::new("Look at {A}. {A} is complete.".into())
            .marking(&[Cell::new(0, 0)], Highlight::Safe)
    };
    assert_eq!(
        step.spoken(Turn::none(size)),
        "Look at A (row 3, column 21). A is complete. Safe: row 1, column 1."
    );
    let turned = step.spoken(Turn {
        size,
        is_turned: true,
    });
    assert!(turned.starts_with("Look at A (row 21, column 14)."));
}

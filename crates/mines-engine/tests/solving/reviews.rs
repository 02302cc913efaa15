//! Reviews of scripted games, and verdicts against the odds.

use mines_engine::recording::Kind;
use mines_engine::review::{self, Cause, Review, Verdict};
use mines_engine::solver::{Odds, Technique};
use mines_engine::{
    Action, Cell, Game, Layout, Level, Mark, Mode, Recording, Rng, Setup, Size, Status,
};

use crate::{GO_ON, play};

/// From the top left, the second row reads 1-2-1.
const WALL: [&str; 4] = ["...", "...", "*.*", ".*."];

fn open(x: u16, y: u16) -> Action {
    Action::Reveal(Cell::new(x, y))
}

fn flag(x: u16, y: u16) -> Action {
    Action::Mark(Cell::new(x, y), Mark::Flag)
}

fn chord(x: u16, y: u16) -> Action {
    Action::Chord(Cell::new(x, y))
}

fn recorded(rows: &[&str], moves: &[(u32, Action)]) -> Recording {
    let size = Size::new(rows[0].len(), rows.len()).unwrap();
    let is_mine = |cell: &Cell| rows[usize::from(cell.y)].as_bytes()[usize::from(cell.x)] == b'*';
    let layout = Layout::new(size, size.cells().filter(is_mine)).unwrap();
    let mut recording = Recording::with_layout(Setup::imported(layout.spec()), layout);
    (moves.iter()).for_each(|&(ms, action)| recording.push(ms, Kind::Play(action)));
    recording
}

fn reviewed(rows: &[&str], moves: &[(u32, Action)]) -> Review {
    Review::of(&recorded(rows, moves), &GO_ON).unwrap()
}

#[test]
fn a_far_riskier_guess_is_poor_unless_guesses_are_spared() {
    // The corner shows 2, so each cell beside it has 2 in 3, and the other twelve 1 in 12.
    let rows = [".*..", "*...", "....", "...*"];
    let mut recording = recorded(&rows, &[(0, open(0, 0)), (900, open(1, 0))]);
    let review = Review::of(&recording, &GO_ON).unwrap();
    let [first, guess] = [0, 1].map(|index| review.choices[index].judgement);
    assert_eq!(
        (first.verdict, guess.verdict),
        (Verdict::Safe, Verdict::PoorGuess)
    );
    assert!((guess.risk - 2.0 / 3.0).abs() < 1e-9 && (guess.best_risk - 1.0 / 12.0).abs() < 1e-9);
    assert!((review.luck.taken - 1.0 / 3.0).abs() < 1e-9);
    assert!((review.luck.best - 11.0 / 12.0).abs() < 1e-9);
    assert_eq!(review.loss.unwrap().cause(), Cause::PoorGuess);

    recording.setup.mode = Mode::Fair;
    let review = Review::of(&recording, &GO_ON).unwrap();
    assert_eq!(review.choices[1].judgement.verdict, Verdict::ForcedGuess);
    assert_eq!(review.luck.guesses, 0);
}

#[test]
fn a_chord_is_survived_only_if_all_its_cells_are_safe() {
    let rows = [".*..", "....", "....", "...*"];
    let review = reviewed(&rows, &[(0, open(0, 0)), (1, flag(1, 0)), (2, chord(0, 0))]);
    assert_eq!((review.choices.len(), review.doubts().count()), (3, 1));
    assert_eq!(review.luck.guesses, 1);
    assert!((review.luck.taken - 1.0 / 3.0).abs() < 1e-9);
}

#[test]
fn a_wrong_flag_is_traced_to_where_it_was_placed() {
    for fatal in [chord(0, 1), open(0, 2)] {
        let review = reviewed(&WALL, &[(0, open(0, 0)), (400, flag(1, 2)), (900, fatal)]);
        let loss = review.loss.unwrap();
        let wrong = loss.wrong_flag.unwrap();
        assert_eq!((loss.cause(), loss.at.ms), (Cause::WrongFlag, 900));
        assert_eq!(
            (wrong.cell, wrong.number),
            (Cell::new(1, 2), Cell::new(0, 1))
        );
        assert_eq!((wrong.placed.ms, wrong.chance), (400, 0.0));
    }
    let loss = reviewed(&WALL, &[(0, open(0, 0)), (900, open(0, 2))])
        .loss
        .unwrap();
    assert_eq!(
        (loss.cause(), loss.missed),
        (Cause::Mistake, Some(Technique::OneTwo))
    );
}

#[test]
fn a_hesitation_names_what_was_waiting_and_idle_clicks_are_counted() {
    let moves = [
        (0, open(0, 0)),
        (2000, open(0, 0)),
        (5000, flag(0, 2)),
        (5300, flag(2, 2)),
        (5600, chord(0, 1)),
    ];
    let review = reviewed(&WALL, &moves);
    let [hesitation] = &review.hesitations[..] else {
        panic!("{:?}", review.hesitations);
    };
    assert_eq!(hesitation.length_ms, 5000);
    assert_eq!(
        hesitation.waiting,
        Some((Cell::new(0, 2), Technique::OneTwo))
    );
    let timings: Vec<_> = review
        .timings
        .iter()
        .map(|it| (it.technique, it.ms))
        .collect();
    assert_eq!(timings[0], (Technique::OneTwo, 5000));
    assert_eq!(timings[2..], [(Technique::OneNumber, 300)]);
    assert_eq!(review.waste.clicks.len(), 1);
    let unused: Vec<Cell> = review.waste.flags.iter().map(|it| it.1).collect();
    assert_eq!(unused, [Cell::new(2, 2)]);
}

#[test]
fn verdicts_agree_with_the_odds_and_the_taught_guess_is_never_poor() {
    let (mut rng, mut seen) = (Rng::with_stream(1, 0), std::collections::HashSet::new());
    for seed in 0..40 {
        let setup = Setup::new(Level::Normal.spec(), seed);
        let mut game = Game::new(setup.spec);
        play(&setup, &mut game, Cell::new(0, 0));
        crate::play_safely(&mut game);
        while game.status() == Status::Playing {
            let odds = Odds::of(&game.position()).unwrap();
            let least = odds.risks().iter().flatten().copied().fold(1.0, f64::min);
            let covered: Vec<Cell> = game
                .size()
                .cells()
                .filter(|&it| !game.is_open(it))
                .collect();
            let judge = |cell| review::judge(&setup, &game, Action::Reveal(cell), &GO_ON).unwrap();
            let cell = covered[rng.below(covered.len())];
            let it = judge(cell);
            assert_eq!(
                [odds.risk(cell), odds.risk(it.best)],
                [Some(it.risk), Some(it.best_risk)]
            );
            assert!(it.best_risk <= it.risk + 1e-6);
            match it.verdict {
                Verdict::Safe => assert_eq!(it.risk, 0.0),
                Verdict::Mistake => assert_eq!(it.risk, 1.0),
                Verdict::NeedlessGuess => assert_eq!(it.best_risk, 0.0),
                Verdict::PoorGuess => assert!(least > 0.0 && it.risk > it.best_risk + 0.1),
                Verdict::ForcedGuess => assert!(least > 0.0 && it.risk < least + 0.2001),
            }
            assert!(judge(it.best).verdict <= Verdict::ForcedGuess);
            seen.insert(it.verdict);
            play(&setup, &mut game, cell);
        }
    }
    assert_eq!(seen.len(), 5);
}

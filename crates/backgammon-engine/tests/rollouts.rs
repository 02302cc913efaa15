//! Rollouts, held against exact bear-offs and against themselves.

use std::ops::ControlFlow;

use backgammon_engine::cube::{Bearoff, Stakes};
use backgammon_engine::rollout::{Estimate, GAMES, Rollout};
use backgammon_engine::rules::{PerSide, Rules, Seed, Setup, Side};
use backgammon_engine::{Dice, Position};

fn position(mine: &[usize], theirs: &[usize]) -> Position {
    let count = |places: &[usize]| {
        std::array::from_fn(|at| places.iter().filter(|&&place| place == at).count() as u8)
    };
    Position::new(count(mine), count(theirs)).unwrap()
}

fn rollout(games: u32, seed: u32) -> Rollout {
    Rollout::new(games, Seed::from_phrase(&seed.to_string())).unwrap()
}

fn go_on(_: u32, _: u32) -> ControlFlow<()> {
    ControlFlow::Continue(())
}

fn at(length: u32, mine: u32, theirs: u32) -> Stakes {
    let setup = Setup {
        score: PerSide::new(mine, theirs),
        ..Setup::new(Rules::match_to(length))
    };
    Stakes::new(&setup, Side::White)
}

/// Of 200 honest intervals, 190 hold the truth, give or take 3.
fn assert_honest(truth: f32, estimate: impl Fn(u32) -> Estimate) {
    let holds = |it: &Estimate| (it.equity - truth).abs() <= it.error;
    let held = (0..200).map(estimate).filter(holds).count();
    assert!((180..=198).contains(&held), "{held} of 200");
}

#[test]
fn intervals_hold_the_exact_value_19_times_in_20() {
    let board = position(&[6, 5, 4, 2], &[6, 4, 4, 3]);
    let stakes = Stakes::cubeless();
    let truth = Bearoff::solve(&board, &stakes).unwrap().equity;
    assert_honest(truth, |seed| {
        rollout(100, seed)
            .keeping_luck()
            .position(&board, &stakes, go_on)
    });
}

#[test]
fn taking_luck_out_narrows_the_interval_and_keeps_it_honest() {
    // Every play is forced, and so perfect, but the luck is judged by the net.
    let board = position(&[12], &[12]);
    let stakes = Stakes::cubeless();
    let truth = plain_race(&board);
    assert_honest(truth, |seed| {
        rollout(100, seed).position(&board, &stakes, go_on)
    });
    let [narrow, wide] = [rollout(100, 0), rollout(100, 0).keeping_luck()]
        .map(|rollout| rollout.position(&board, &stakes, go_on).error);
    assert!(narrow < wide / 3.0, "{narrow} and {wide}");
}

/// The exact equity of a short race without gammons.
fn plain_race(position: &Position) -> f32 {
    fn value(position: &Position, known: &mut std::collections::HashMap<Position, f32>) -> f32 {
        if position.is_over() {
            return -1.0;
        }
        if let Some(&value) = known.get(position) {
            return value;
        }
        let by_roll = Dice::ALL.map(|dice| {
            let plays = position.legal_plays(dice);
            let values = plays.iter().map(|play| -value(&play.result(), known));
            dice.probability() * values.fold(f32::MIN, f32::max)
        });
        *known.entry(*position).or_insert(by_roll.iter().sum())
    }
    value(position, &mut Default::default())
}

#[test]
fn playing_a_cube_out_agrees_with_the_table_for_money_and_at_a_score() {
    let board = position(&[2, 2, 1, 1], &[3, 1, 1]);
    for stakes in [at(0, 0, 0), at(5, 1, 3), at(5, 3, 1)] {
        let exact = rollout(2, 1).cube(&board, &stakes, go_on).unwrap();
        let played = rollout(4000, 1)
            .keeping_luck()
            .cube(&board, &stakes, go_on)
            .unwrap();
        for (exact, played) in [
            (exact.no_double, played.no_double),
            (exact.double_take, played.double_take),
        ] {
            assert_eq!(exact.error, 0.0);
            assert!(
                (exact.equity - played.equity).abs() <= 1.5 * played.error,
                "{exact:?} {played:?}"
            );
        }
    }
    assert_eq!(rollout(2, 1).cube(&board, &at(5, 4, 1), go_on), None);
}

#[test]
fn taking_luck_out_of_games_with_the_cube_changes_no_mean() {
    let (board, stakes) = (position(&[9, 6, 4, 2], &[8, 6, 5, 3]), at(7, 2, 4));
    let narrow = rollout(500, 1).position(&board, &stakes, go_on);
    let wide = rollout(8000, 2)
        .keeping_luck()
        .position(&board, &stakes, go_on);
    assert!(narrow.error < wide.error);
    assert!(
        (narrow.equity - wide.equity).abs() < 1.5 * narrow.error.hypot(wide.error),
        "{narrow:?} {wide:?}"
    );
}

#[test]
fn a_seed_gives_the_same_result_on_any_number_of_cores() {
    let on = |threads: usize, seed: u32| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        let rollout = rollout(60, seed).truncated(6);
        pool.unwrap()
            .install(|| rollout.cube(&Position::START, &at(7, 2, 4), go_on))
    };
    assert_eq!(on(1, 1), on(3, 1));
    assert_ne!(on(1, 1), on(1, 2));
}

#[test]
fn plays_are_valued_for_the_player_who_makes_them() {
    let mut plays = Position::START.legal_plays(Dice::new(3, 1).unwrap());
    plays.retain(|play| play.after().mine()[5] == 2 || play.after().mine()[2] == 1);
    let estimates = rollout(36, 1)
        .truncated(3)
        .plays(&plays, &Stakes::cubeless(), go_on);
    assert_eq!(estimates.len(), 2);
    for (play, estimate) in plays.iter().zip(estimates) {
        assert_eq!(estimate.equity > 0.0, play.after().mine()[5] == 2);
        assert!((estimate.equity - estimate.chances.equity()).abs() < 1e-3);
    }
}

#[test]
fn a_gammon_is_worth_nothing_at_double_match_point() {
    let board = position(&[1], &[13; 15]);
    let worth = |stakes: Stakes| {
        rollout(2, 1)
            .position(&board, &stakes.without_cube(), go_on)
            .equity
    };
    assert!((worth(at(0, 0, 0)) - 2.0).abs() < 1e-5);
    assert!((worth(at(5, 4, 4)) - 1.0).abs() < 1e-5);
}

#[test]
fn a_rollout_that_is_broken_off_gives_what_it_has() {
    let stakes = Stakes::cubeless();
    let mut reported = 0;
    let broken =
        rollout(*GAMES.end(), 1)
            .truncated(1)
            .position(&Position::START, &stakes, |done, _| {
                reported = done;
                ControlFlow::Break(())
            });
    assert_eq!(
        broken,
        rollout(reported, 1)
            .truncated(1)
            .position(&Position::START, &stakes, go_on)
    );
    assert!(Rollout::new(GAMES.end() + 1, Seed::from_phrase("")).is_err());
}

#[test]
fn with_the_cube_the_last_rolls_come_from_the_table() {
    // Every roll brings the last checker home, and so into a bear-off of a few pairs.
    let (board, stakes) = (position(&[7, 1], &[2, 2, 2, 1]), at(0, 0, 0));
    assert!(Bearoff::solve(&board, &stakes).is_none());
    let played = |turns| rollout(50, 1).truncated(turns).cube(&board, &stakes, go_on);
    assert_eq!(played(2), played(20));
    assert_ne!(played(1), played(20));
}

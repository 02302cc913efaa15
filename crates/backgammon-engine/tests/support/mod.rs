//! What the tests of the rules and of the formats share.

use std::path::PathBuf;

use backgammon_engine::formats::notation;
use backgammon_engine::rules::{Action, Match, Phase, Rules, Seed, Side};
use backgammon_engine::{Checkers, Position, Win};
use proptest::test_runner::{Config, RngSeed};

/// Property tests that run the same cases every time.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}

/// A file of the outside test data.
pub fn shared(path: &str) -> PathBuf {
    let root = std::env::var_os("PARLOUR_SHARED").expect("PARLOUR_SHARED should be set");
    PathBuf::from(root).join("backgammon").join(path)
}

/// A position from a list of places for each side, one entry a checker.
pub fn position(mine: &[u8], theirs: &[u8]) -> Position {
    let count = |places: &[u8]| {
        let mut checkers = Checkers::default();
        places.iter().for_each(|&at| checkers[usize::from(at)] += 1);
        checkers
    };
    Position::new(count(mine), count(theirs)).unwrap()
}

/// Rolls `dice` for `side` and plays `text`.
pub fn roll_and_play(play: &mut Match, side: Side, dice: &str, text: &str) {
    let dice = notation::parse_dice(dice).unwrap();
    play.apply(side, Action::throw(dice, play.phase())).unwrap();
    let steps = notation::parse(play.game().turn().unwrap(), text).unwrap();
    play.apply(side, Action::Play(steps)).unwrap();
}

/// A match after `actions` random legal actions of every kind, or at its end.
pub fn random_match(mut play: Match, seed: u64, actions: usize) -> Match {
    let seed = Seed::from_phrase(&seed.to_string());
    for number in 0..actions {
        let dice = seed.throw(number);
        let luck = usize::from(dice.first() - 1) * 6 + usize::from(dice.second() - 1);
        let rare = luck == 0 && number % 8 == 0;
        let game = play.game();
        let side = play.phase().actor().unwrap_or(Side::White);
        let action = match play.phase() {
            Phase::Over if play.winner().is_some() => break,
            Phase::Over => Action::NextGame,
            _ if rare && number % 5 == 0 => Action::Forfeit,
            Phase::Roll(_) | Phase::Move(_) if rare => {
                Action::Resign([Win::Single, Win::Gammon, Win::Backgammon][number % 3])
            }
            Phase::Roll(_) if luck == 1 && game.may_double(side).is_ok() => Action::Double,
            Phase::Opening | Phase::Roll(_) => seed.for_game(play.games().len()).next_roll(game),
            Phase::Doubled(_) if luck < 12 => Action::Pass,
            Phase::Doubled(_) => Action::Take,
            Phase::Resigning(_) if luck < 18 => Action::AcceptResignation,
            Phase::Resigning(_) => Action::DeclineResignation,
            Phase::Move(_) => match &game.turn().unwrap().legal_steps()[..] {
                [] => Action::EndTurn,
                steps => Action::Move(vec![steps[luck % steps.len()]]),
            },
        };
        play.apply(side, action).unwrap();
    }
    play
}

/// Rules of every kind, by number.
pub fn some_rules(number: u64) -> Rules {
    Rules {
        length: [0, 0, 1, 3, 7][(number % 5) as usize],
        crawford: !number.is_multiple_of(7),
        jacoby: number % 5 == 1,
        automatic_doubles: number.is_multiple_of(3),
    }
}

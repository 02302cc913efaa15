//! Seeded dice and their statistics.

use backgammon_engine::Dice;
use backgammon_engine::rules::{Action, DiceStatistics, Match, PerSide, Rules, Seed, Side};

use crate::support::{random_match, roll_and_play};

/// The expected values come from `sha256sum`.
#[test]
fn a_seed_always_gives_the_same_dice() {
    let seed = Seed::from_bytes([0; 32]);
    assert_eq!(
        seed.fingerprint(),
        "60e05bd1b195af2f94112fa7197a5c88289058840ce7c6df9693756bc6250f55"
    );
    let throws = [1, 2, 3].map(|number| <[u8; 2]>::from(seed.throw(number)));
    assert_eq!(throws, [[1, 3], [3, 3], [5, 3]]);
}

#[test]
fn all_36_throws_are_equally_likely() {
    const EACH: usize = 2000;
    /// Chi-squared with 35 degrees of freedom exceeds this one time in a thousand.
    const LIMIT: f64 = 66.6;
    let seed = Seed::from_phrase("fair");
    let mut counts = [[0.0; 6]; 6];
    for dice in (0..36 * EACH).map(|number| seed.throw(number)) {
        counts[usize::from(dice.first()) - 1][usize::from(dice.second()) - 1] += 1.0;
    }
    let deviation = |count: &f64| (count - EACH as f64).powi(2) / EACH as f64;
    assert!(counts.as_flattened().iter().map(deviation).sum::<f64>() < LIMIT);
}

#[test]
fn only_its_own_seed_explains_a_game() {
    let play = random_match(Match::new(Rules::MONEY), 7, 100);
    let (seed, game) = (Seed::from_phrase("7"), &play.games()[0]);
    assert!(seed.for_game(1).explains(game));
    assert!(!seed.for_game(2).explains(game));
}

#[test]
fn statistics_count_each_sides_throws() {
    let mut play = Match::new(Rules::MONEY);
    play.apply(Side::White, Action::OpeningRoll(PerSide::new(2, 2)))
        .unwrap();
    roll_and_play(&mut play, Side::White, "21", "13/11 6/5");
    roll_and_play(&mut play, Side::Black, "44", "24/20*(2) 8/4(2)");
    play.apply(Side::White, Action::Roll(Dice::new(6, 4).unwrap()))
        .unwrap();

    let PerSide { white, black } = DiceStatistics::of(play.games());
    assert_eq!((white.rolls, white.doubles, white.pips), (2, 0, 13));
    assert_eq!(white.faces, [1, 1, 0, 1, 0, 1]);
    assert_eq!((white.entry_attempts, white.entries), (1, 0));
    assert!((white.expected_entries - 32.0 / 36.0).abs() < 1e-9);
    assert!((white.expected_pips - (7.0 + 49.0 / 6.0)).abs() < 1e-9);
    assert_eq!((black.rolls, black.doubles, black.pips), (1, 1, 16));
}

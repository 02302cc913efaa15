//! Nackgammon, play without the cube, lesser forfeits, and going back.

use backgammon_engine::analysis::{self, Depth};
use backgammon_engine::cube::Stakes;
use backgammon_engine::formats::mat;
use backgammon_engine::formats::saved::{self, Saved};
use backgammon_engine::rules::Side::{Black, White};
use backgammon_engine::rules::{Action, Board, Match, PerSide, Rules, Setup, Stage, Turn, Variant};
use backgammon_engine::{Dice, Position, Step, Win};

use crate::support::position;

const BOTH: Variant = Variant {
    cubeless: true,
    nackgammon: true,
};

/// White opens 6-1 with a checker that only Nackgammon has.
fn open(play: &mut Match) {
    let steps = vec![Step { from: 23, die: 1 }, Step { from: 22, die: 6 }];
    for action in [Action::OpeningRoll(PerSide::new(6, 1)), Action::Play(steps)] {
        play.apply(White, action).unwrap();
    }
}

fn reread(play: &Match) -> Match {
    let text = saved::write(&Saved {
        play: play.clone(),
        seed: None,
        extra: (),
    });
    saved::read::<()>(text.as_bytes()).unwrap().play
}

#[test]
fn a_variant_holds_for_every_game_and_in_every_file() {
    let mut play = Match::of_variant(Rules::match_to(5), BOTH);
    for _ in 0..2 {
        assert_eq!(play.game().board().pips(White), 194);
        open(&mut play);
        assert!(play.apply(Black, Action::Double).is_err());
        play.forfeit_for(Black, Win::Single).unwrap();
        play.apply(White, Action::NextGame).unwrap();
    }
    assert_eq!(reread(&play), play);
    let imported = mat::read(mat::write(&play, &[]).as_bytes()).unwrap();
    assert_eq!(imported.game().variant(), BOTH);
    assert_eq!(imported.score(), PerSide::new(2, 0));
}

#[test]
fn without_the_cube_gammons_count_and_plays_are_weighed_cubeless() {
    let rules = Rules {
        jacoby: true,
        ..Rules::MONEY
    };
    let mut play = Match::of_variant(rules, BOTH);
    assert_eq!(play.game().forfeit_outcome(White).points, 3);
    play.apply(White, Action::OpeningRoll(PerSide::new(3, 1)))
        .unwrap();
    let (dice, stakes) = (Dice::new(3, 1).unwrap(), Stakes::cubeless());
    assert_eq!(
        analysis::hint(play.game(), Depth::ZeroPly),
        analysis::rank(&Position::NACKGAMMON, dice, &stakes, Depth::ZeroPly)
    );
}

#[test]
fn a_forfeit_can_be_for_the_likeliest_end() {
    let cases = [
        (Position::START, Win::Single),
        (position(&[6; 15], &[6; 15]), Win::Single),
        (position(&[13; 15], &[1, 1, 2]), Win::Gammon),
        (position(&[22; 15], &[1, 1, 2]), Win::Backgammon),
    ];
    for (position, win) in cases {
        let mut play = Match::from_setup(Setup {
            board: Board::seen_by(White, position),
            stage: Stage::Roll(Black),
            ..Setup::new(Rules::MONEY)
        })
        .unwrap();
        assert_eq!(analysis::likeliest_loss(play.game(), White), win);
        play.forfeit_for(White, win).unwrap();
        assert_eq!(play.score(), PerSide::new(0, win.multiplier()));
        assert_eq!(reread(&play), play);
    }
}

#[test]
fn a_match_goes_back_to_before_a_play() {
    let mut play = Match::of_variant(Rules::MONEY, BOTH);
    let mut rolled = play.clone();
    rolled
        .apply(White, Action::OpeningRoll(PerSide::new(6, 1)))
        .unwrap();
    open(&mut play);
    assert_eq!((play.before(1), play.before(3)), (Some(rolled), None));
}

#[test]
fn a_turn_is_forced_when_all_orders_end_alike() {
    let is_forced = |mine| Turn::new(position(mine, &[1]), Dice::new(2, 1).unwrap()).is_forced();
    assert!(is_forced(&[13]));
    assert!(!is_forced(&[13, 9]));
}

//! The opening roll, the cube, scoring and the order of play.

use backgammon_engine::rules::Side::{Black, White};
use backgammon_engine::rules::{
    Action, Board, Cube, Ending, IllegalMove, Match, PerSide, Phase, RuleError, Rules, Setup,
    SetupError, Side, Stage,
};
use backgammon_engine::{Dice, Step, Win};
use proptest::prelude::*;

use crate::support::{position, random_match, roll_and_play, seeded, some_rules};

const JACOBY: Rules = Rules {
    jacoby: true,
    ..Rules::MONEY
};

fn setup(rules: Rules, white: &[u8], black: &[u8]) -> Setup {
    Setup {
        board: Board::seen_by(White, position(white, black)),
        stage: Stage::Roll(White),
        ..Setup::new(rules)
    }
}

fn open(play: &mut Match, white: u8, black: u8) {
    let dice = PerSide::new(white, black);
    play.apply(White, Action::OpeningRoll(dice)).unwrap();
}

fn lose_one_point(play: &mut Match, loser: Side) {
    play.apply(loser, Action::Resign(Win::Single)).unwrap();
    play.apply(loser.other(), Action::AcceptResignation)
        .unwrap();
    play.apply(loser, Action::NextGame).unwrap();
    roll_and_play(play, White, "31", "8/5 6/5");
}

#[test]
fn the_higher_die_starts_and_a_tie_is_rolled_again() {
    let mut play = Match::new(Rules::MONEY);
    open(&mut play, 4, 4);
    assert_eq!(
        (play.phase(), play.game().cube()),
        (Phase::Opening, Cube::CENTRED)
    );
    open(&mut play, 2, 5);
    assert_eq!(play.phase(), Phase::Move(Black));
    assert_eq!(play.game().turn().unwrap().unused(), [5, 2]);
}

#[test]
fn automatic_doubles_stop_at_512_and_leave_the_cube_in_the_middle() {
    let mut play = Match::new(Rules {
        automatic_doubles: true,
        ..Rules::MONEY
    });
    (0..12).for_each(|_| open(&mut play, 3, 3));
    let cube = play.game().cube();
    assert_eq!((cube.value, cube.owner), (512, None));
    roll_and_play(&mut play, White, "31", "8/5 6/5");
    assert_eq!(
        play.apply(Black, Action::Double),
        Err(RuleError::CubeAtLimit)
    );
}

#[test]
fn the_cube_goes_to_the_taker_and_a_pass_pays_its_old_value() {
    let mut play = Match::new(Rules::MONEY);
    roll_and_play(&mut play, White, "31", "8/5 6/5");
    assert_eq!(
        play.apply(White, Action::Double),
        Err(RuleError::NotYourTurn)
    );
    play.apply(Black, Action::Double).unwrap();
    let roll = Action::Roll(Dice::ALL[0]);
    assert_eq!(play.apply(White, roll), Err(RuleError::DoublePending));
    assert_eq!(play.apply(Black, Action::Take), Err(RuleError::NotYourTurn));
    play.apply(White, Action::Take).unwrap();
    assert_eq!(
        play.apply(Black, Action::Double),
        Err(RuleError::NotYourCube)
    );
    roll_and_play(&mut play, Black, "31", "8/5 6/5");
    play.apply(White, Action::Double).unwrap();
    play.apply(Black, Action::Pass).unwrap();
    assert_eq!(play.score(), PerSide::new(2, 0));
    assert_eq!(play.game().outcome().unwrap().ending, Ending::Passed);
}

#[test]
fn gammons_pay_twice_and_backgammons_three_times_the_cube() {
    let with_rear = |rear| [&[rear][..], &[6; 14]].concat();
    let cases = [
        (vec![6; 14], Win::Single, 4),
        (with_rear(18), Win::Gammon, 8),
        (with_rear(19), Win::Backgammon, 12),
        (with_rear(25), Win::Backgammon, 12),
    ];
    for (black, win, points) in cases {
        let mut setup = setup(JACOBY, &[1], &black);
        setup.cube = Cube {
            value: 4,
            owner: Some(Black),
        };
        let mut play = Match::from_setup(setup).unwrap();
        roll_and_play(&mut play, White, "21", "1/off");
        let outcome = play.game().outcome().unwrap();
        assert_eq!(
            (outcome.winner, outcome.win, outcome.points),
            (White, win, points)
        );
    }
}

#[test]
fn jacoby_cuts_a_gammon_only_outside_matches() {
    for (length, points, cut) in [(0, 1, Some(Win::Gammon)), (5, 2, None)] {
        let mut play =
            Match::from_setup(setup(Rules { length, ..JACOBY }, &[1], &[6; 15])).unwrap();
        roll_and_play(&mut play, White, "21", "1/off");
        let outcome = play.game().outcome().unwrap();
        assert_eq!((outcome.points, outcome.cut_by_jacoby), (points, cut));
    }
}

#[test]
fn nobody_doubles_in_the_crawford_game_and_the_cube_returns() {
    let mut play = Match::new(Rules::match_to(3));
    lose_one_point(&mut play, Black);
    assert_eq!(play.game().may_double(Black), Ok(()));
    lose_one_point(&mut play, Black);
    assert_eq!(play.game().may_double(Black), Err(RuleError::CrawfordGame));
    for _ in 0..2 {
        lose_one_point(&mut play, White);
        assert_eq!(play.game().may_double(Black), Ok(()));
    }
    play.apply(Black, Action::Forfeit).unwrap();
    assert_eq!(play.winner(), Some(White));
    assert_eq!(
        play.apply(White, Action::NextGame),
        Err(RuleError::MatchOver)
    );
}

#[test]
fn a_declined_resignation_leaves_the_turn_as_it_was() {
    let mut play = Match::new(Rules::MONEY);
    open(&mut play, 3, 1);
    play.apply(White, Action::Move(vec![Step { from: 8, die: 3 }]))
        .unwrap();
    let before = play.game().snapshot_mid_turn();
    play.apply(Black, Action::Resign(Win::Single)).unwrap();
    assert_eq!(
        play.apply(White, Action::BackUp),
        Err(RuleError::ResignationPending)
    );
    assert_eq!(
        play.apply(Black, Action::AcceptResignation),
        Err(RuleError::NotYourTurn)
    );
    play.apply(White, Action::DeclineResignation).unwrap();
    assert_eq!(play.game().snapshot_mid_turn(), before);
    assert_eq!(
        play.apply(White, Action::EndTurn),
        Err(IllegalMove::Unfinished.into())
    );
}

#[test]
fn a_forfeit_costs_the_most_that_can_still_be_lost() {
    let cases: [(&[u8], &[u8], u32); 4] = [
        (&[6; 15], &[25], 3),
        (&[20; 15], &[1], 3),
        (&[8; 15], &[1], 2),
        (&[6; 14], &[25], 1),
    ];
    for (white, black, points) in cases {
        let mut play = Match::from_setup(setup(Rules::MONEY, white, black)).unwrap();
        play.apply(White, Action::Forfeit).unwrap();
        assert_eq!(play.score(), PerSide::new(0, points), "{white:?}");
    }
}

#[test]
fn a_game_can_start_in_the_middle_of_a_turn() {
    let mut setup = setup(Rules::MONEY, &[13, 13], &[1]);
    setup.stage = Stage::Move {
        side: White,
        dice: Dice::new(4, 4).unwrap(),
        unused: vec![4],
    };
    let mut play = Match::from_setup(setup).unwrap();
    assert_eq!(play.game().turn().unwrap().targets(13), [9]);
    play.apply(White, Action::Play(vec![Step { from: 13, die: 4 }]))
        .unwrap();
    assert_eq!(play.phase(), Phase::Roll(Black));
}

#[test]
fn impossible_setups_are_refused() {
    let refusal = |change: fn(&mut Setup)| {
        let mut setup = setup(Rules::match_to(5), &[13], &[13]);
        change(&mut setup);
        Match::from_setup(setup).unwrap_err()
    };
    assert_eq!(refusal(|s| s.cube.value = 3), SetupError::CubeValue);
    assert_eq!(refusal(|s| s.cube.value = 1024), SetupError::CubeValue);
    assert_eq!(refusal(|s| s.score.black = 5), SetupError::MatchOver);
    assert_eq!(refusal(|s| s.crawford_game = true), SetupError::NotCrawford);
    let finished = |s: &mut Setup| s.board = Board::seen_by(White, position(&[], &[1]));
    assert_eq!(refusal(finished), SetupError::GameOver);
    let opponents_cube =
        |s: &mut Setup| (s.cube.owner, s.stage) = (Some(Black), Stage::Doubling(White));
    assert_eq!(refusal(opponents_cube), SetupError::Offer);
    let extra_die = |s: &mut Setup| {
        let (side, dice, unused) = (White, Dice::new(3, 1).unwrap(), vec![3, 3]);
        s.stage = Stage::Move { side, dice, unused };
    };
    assert_eq!(refusal(extra_die), SetupError::Dice);
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_refused_action_changes_nothing(seed: u64, actions in 0..600usize) {
        let play = random_match(Match::new(some_rules(seed)), seed, actions);
        let steps = vec![Step { from: 13, die: 2 }, Step { from: 6, die: 5 }];
        let tries = [
            Action::OpeningRoll(PerSide::new(7, 1)), Action::Roll(Dice::ALL[3]),
            Action::Move(steps.clone()), Action::Play(steps), Action::BackUp, Action::RestartTurn,
            Action::EndTurn, Action::Double, Action::Take, Action::Pass, Action::Forfeit,
            Action::Resign(Win::Gammon), Action::AcceptResignation, Action::NextGame,
        ];
        for (side, action) in tries.iter().flat_map(|action| Side::BOTH.map(|side| (side, action))) {
            let mut tried = play.clone();
            let refused = tried.apply(side, action.clone()).is_err();
            prop_assert_eq!(refused, tried == play, "{:?} {:?}", side, action);
        }
    }

    #[test]
    fn a_snapshot_starts_the_same_situation(seed: u64, actions in 0..300usize) {
        let play = random_match(Match::new(some_rules(seed)), seed, actions);
        let setup = play.game().snapshot_mid_turn();
        prop_assume!(play.phase() != Phase::Over && !setup.board.is_over());
        let copy = Match::from_setup(setup.clone()).unwrap();
        prop_assert_eq!(copy.phase(), play.phase());
        prop_assert_eq!(copy.game().snapshot(), setup);
    }
}

//! The computer player, hints and the review, as the window uses them.

use std::ops::ControlFlow;

use backgammon_engine::analysis::{self, CubeAnalysis, Depth, Plies, Severity, Verdict};
use backgammon_engine::cube::Stakes;
use backgammon_engine::formats::{ids, notation};
use backgammon_engine::net::Weights;
use backgammon_engine::player::{Computer, Level, Skill, Style};
use backgammon_engine::review::Review;
use backgammon_engine::rules::{
    Action, Board, Match, PerSide, Phase, Rules, Seed, Setup, Side, Stage,
};
use backgammon_engine::{Dice, Position, Win};

fn dice(a: u8, b: u8) -> Dice {
    Dice::new(a, b).unwrap()
}

/// White is on roll. Each side is given as the places of its checkers.
fn setup(white: &[usize], black: &[usize]) -> Setup {
    let count = |places: &[usize]| {
        std::array::from_fn(|at| places.iter().filter(|&&place| place == at).count() as u8)
    };
    let board = Board::new(PerSide::new(count(white), count(black))).unwrap();
    Setup {
        board,
        stage: Stage::Roll(Side::White),
        ..Setup::new(Rules::MONEY)
    }
}

fn start(setup: Setup) -> Match {
    Match::from_setup(setup).unwrap()
}

fn play_match(players: PerSide<Computer>, rules: Rules, seed: &str, most_games: usize) -> Match {
    let mut play = Match::new(rules);
    loop {
        let (game, side) = (play.game(), play.phase().actor().unwrap_or(Side::White));
        let action = match play.phase() {
            Phase::Over if play.winner().is_some() || play.games().len() == most_games => {
                return play;
            }
            Phase::Over => Action::NextGame,
            _ => players[side]
                .resignation(game)
                .or_else(|| players[side].act(game))
                .unwrap_or_else(|| {
                    Seed::from_phrase(seed)
                        .for_game(play.games().len())
                        .next_roll(game)
                }),
        };
        play.apply(side, action)
            .unwrap_or_else(|error| panic!("seed {seed}: {error}"));
    }
}

fn at(level: Level) -> Computer {
    Computer {
        level,
        ..Computer::default()
    }
}

#[test]
fn the_weights_fit_their_limit_and_damaged_ones_are_refused() {
    let bytes = Weights::embedded().to_bytes();
    assert!(bytes.len() <= 4_000_000);
    assert_eq!(
        Weights::from_bytes(&bytes).as_ref(),
        Ok(Weights::embedded())
    );
    assert!(Weights::from_bytes(&bytes[..bytes.len() - 4]).is_err());
}

#[test]
fn weights_of_the_first_layout_still_load() {
    let numbers = (1..=178_376_u32).flat_map(|number| (number as f32).to_le_bytes());
    let bytes: Vec<u8> = b"PLRNET01".iter().copied().chain(numbers).collect();
    let weights = Weights::from_bytes(&bytes).unwrap();
    // The second layer's biases follow 281 rows of 384 weights and 416 of 96.
    assert_eq!(weights.second.bias().0[0], 147_841.0);
    assert_eq!(weights.scout_output.0.last(), Some(&178_376.0));
    assert!(Weights::from_bytes(&bytes[..1000]).is_err());
}

#[test]
fn it_finds_the_opening_plays_that_nobody_disputes() {
    for (a, b, best) in [
        (3, 1, "8/5 6/5"),
        (4, 2, "8/4 6/4"),
        (6, 1, "13/7 8/7"),
        (6, 5, "24/13"),
    ] {
        let plays = analysis::rank(
            &Position::START,
            dice(a, b),
            &Stakes::cubeless(),
            Depth::TwoPly,
        );
        assert_eq!(
            notation::write(&Position::START, plays[0].play.steps()),
            best
        );
        assert_eq!(plays.len(), Position::START.legal_plays(dice(a, b)).len());
        assert!(plays.is_sorted_by(|a, b| a.equity >= b.equity));
        assert!(plays[..3].iter().all(|entry| entry.depth == Depth::TwoPly));
    }
}

#[test]
fn last_roll_doubles_are_exact() {
    // 19, 26 and 29 rolls of the 36 bear both checkers off.
    for (white, rolls, take) in [
        ([5, 2], 19.0, true),
        ([2, 2], 26.0, true),
        ([4, 1], 29.0, false),
    ] {
        let cube = CubeAnalysis::of_game(start(setup(&white, &[1])).game(), Depth::TwoPly).unwrap();
        assert!(
            (cube.double_take - 2.0 * (rolls / 18.0 - 1.0)).abs() < 1e-4,
            "{cube:?}"
        );
        assert_eq!((cube.should_double(), cube.should_take()), (true, take));
    }
    assert_eq!(
        Computer::STRONGEST.act(start(setup(&[4, 3], &[1])).game()),
        None
    );
}

#[test]
fn a_short_bear_off_that_looks_like_a_take_is_a_pass() {
    let mut play = start(setup(&[6, 5, 4, 4, 3], &[3, 2, 2, 2, 2, 1, 1, 1]));
    let cube = CubeAnalysis::of_game(play.game(), Depth::TwoPly).unwrap();
    assert!((cube.double_take - 1.035).abs() < 1e-3, "{cube:?}");
    play.apply(Side::White, Action::Double).unwrap();
    assert_eq!(Computer::STRONGEST.act(play.game()), Some(Action::Pass));
}

#[test]
fn three_plies_are_the_mean_of_two_after_each_reply() {
    let position = setup(&[20, 13, 6], &[22]).board.position(Side::White);
    let stakes = Stakes::cubeless();
    let plays = analysis::candidates(&position, dice(4, 1), &stakes, Plies::Three);
    assert_eq!(plays.len(), position.legal_plays(dice(4, 1)).len());
    assert!(plays.is_sorted_by(|a, b| a.ranked.equity >= b.ranked.equity));
    assert_eq!(plays[0].plies, Plies::Three);
    let after = plays[0].ranked.play.result();
    let by_reply = Dice::ALL.map(|dice| {
        let reply = analysis::rank(&after, dice, &stakes, Depth::ZeroPly)[0].play;
        let deep = analysis::rank(&after, dice, &stakes, Depth::TwoPly);
        let same = deep.iter().find(|entry| entry.play == reply).unwrap();
        -dice.probability() * same.equity
    });
    let mean: f32 = by_reply.iter().sum();
    assert!(
        (plays[0].ranked.equity - mean).abs() < 1e-4,
        "{mean} {plays:?}"
    );
}

#[test]
fn master_makes_the_play_that_three_plies_put_first() {
    let parts_from_expert = |roll: Dice| {
        let setup = Setup {
            stage: Stage::rolled(Side::White, roll),
            ..setup(&[22, 17, 14, 12, 9, 8, 6], &[22, 18, 15, 10, 6, 5])
        };
        let (position, stakes) = (
            setup.board.position(Side::White),
            Stakes::new(&setup, Side::White),
        );
        let best = analysis::candidates(&position, roll, &stakes, Plies::Three)[0]
            .ranked
            .play;
        let play = start(setup);
        let made = Computer::STRONGEST.act_at(play.game(), Skill::Master.plies());
        assert_eq!(made, Some(Action::Play(best.steps().to_vec())), "{roll}");
        made != Computer::STRONGEST.act(play.game())
    };
    assert!(Dice::ALL.into_iter().any(parts_from_expert));
}

#[test]
fn it_knows_a_full_prime_a_crashed_board_and_a_back_game() {
    for (board, wins, double, take) in [
        ("-a-----BBBBBB---C------gg-", 0.85..0.96, Some(true), false),
        ("-GG-------bbcbba-a-a---a-A", 0.28..0.42, Some(false), true),
        ("--bbcBCCCBAA-------bbbaa--", 0.55..0.70, None, true),
    ] {
        let setup = ids::parse(&format!("XGID={board}:0:0:1:00:0:0:0:0:10")).unwrap();
        let cube = CubeAnalysis::of_game(start(setup).game(), Depth::TwoPly).unwrap();
        assert!(wins.contains(&cube.chances.win()), "{board}: {cube:?}");
        assert!(
            double.is_none_or(|double| double == cube.should_double()),
            "{board}: {cube:?}"
        );
        assert_eq!(cube.should_take(), take, "{board}: {cube:?}");
    }
}

#[test]
fn after_the_crawford_game_the_trailer_doubles_at_once() {
    let at_score = |white, black, crawford_game| {
        let setup = Setup {
            score: PerSide::new(white, black),
            crawford_game,
            stage: Stage::Roll(Side::White),
            ..Setup::new(Rules::match_to(7))
        };
        Computer::STRONGEST.act(start(setup).game())
    };
    for trailer in 0..6 {
        assert_eq!(
            at_score(trailer, 6, false),
            Some(Action::Double),
            "{trailer}"
        );
        assert_eq!(at_score(trailer, 6, true), None);
        assert_eq!(at_score(6, trailer, false), None);
    }
    assert_eq!(at_score(0, 0, false), None);
}

#[test]
fn it_resigns_only_what_is_certainly_lost_and_only_once() {
    let offer = |play: &Match| Computer::STRONGEST.resignation(play.game());
    assert_eq!(
        offer(&start(setup(&[6; 4], &[1]))),
        None,
        "double sixes would win"
    );
    assert_eq!(
        offer(&start(setup(&[6; 15], &[1]))),
        None,
        "the gammon is undecided"
    );
    let mut lost = start(setup(&[6; 5], &[1]));
    assert_eq!(offer(&lost), Some(Action::Resign(Win::Single)));
    lost.apply(Side::White, Action::Resign(Win::Single))
        .unwrap();
    lost.apply(Side::Black, Action::DeclineResignation).unwrap();
    assert_eq!(offer(&lost), None);
}

#[test]
fn it_accepts_a_resignation_unless_playing_on_is_worth_more() {
    let answer = |white: &[usize], win| {
        let mut play = start(setup(white, &[1]));
        play.apply(Side::White, Action::Resign(win)).unwrap();
        Computer::STRONGEST.act(play.game()).unwrap()
    };
    assert_eq!(answer(&[13; 15], Win::Single), Action::DeclineResignation);
    assert_eq!(answer(&[13; 15], Win::Gammon), Action::AcceptResignation);
    assert_eq!(answer(&[6; 9], Win::Single), Action::AcceptResignation);
}

#[test]
fn it_finishes_a_turn_that_was_set_up_half_played() {
    for (roll, unused) in [
        (dice(6, 5), vec![5]),
        (dice(2, 2), vec![2; 3]),
        (dice(2, 1), vec![]),
    ] {
        let stage = Stage::Move {
            side: Side::White,
            dice: roll,
            unused,
        };
        let mut play = start(Setup {
            stage,
            ..Setup::new(Rules::MONEY)
        });
        let action = Computer::STRONGEST.act(play.game()).unwrap();
        play.apply(Side::White, action).unwrap();
        assert!(Review::of(&play, Depth::ZeroPly, |_, _| ControlFlow::Continue(())).is_some());
    }
}

#[test]
fn every_level_bears_off_when_the_game_is_decided() {
    for level in Level::ALL {
        let stage = Stage::rolled(Side::White, dice(2, 1));
        let mut play = start(Setup {
            stage,
            ..setup(&[2, 1], &[6; 12])
        });
        play.apply(Side::White, at(level).act(play.game()).unwrap())
            .unwrap();
        assert_eq!(play.phase(), Phase::Over, "{level:?}");
    }
}

#[test]
fn the_lower_levels_break_contact_when_they_are_far_ahead() {
    // Running clear wins the race; any other play leaves a direct shot.
    let stage = Stage::rolled(Side::White, dice(6, 5));
    for level in [Level::Intermediate, Level::Advanced] {
        let white = [13, 7, 7, 6, 6, 6, 5, 5, 5, 4, 4, 4, 3, 3, 3];
        let black = [17, 17, 11, 11, 11, 6, 6, 5, 5, 4, 4, 3, 3, 2, 2];
        let mut play = start(Setup {
            stage: stage.clone(),
            ..setup(&white, &black)
        });
        play.apply(Side::White, at(level).act(play.game()).unwrap())
            .unwrap();
        assert!(
            !play.game().board().position(Side::White).has_contact(),
            "{level:?}"
        );
    }
}

#[test]
fn the_tutor_speaks_up_before_a_blunder_is_confirmed() {
    let mut play = Match::new(Rules::MONEY);
    play.apply(Side::White, Action::OpeningRoll(PerSide::new(3, 1)))
        .unwrap();
    assert_eq!(Verdict::of_turn(play.game(), Depth::TwoPly), None);
    let steps = notation::parse(play.game().turn().unwrap(), "6/3 6/5").unwrap();
    play.apply(Side::White, Action::Move(steps)).unwrap();
    let verdict = Verdict::of_turn(play.game(), Depth::TwoPly).unwrap();
    assert_eq!(Severity::of(verdict.loss()), Some(Severity::Blunder));
}

#[test]
fn every_style_plays_legally_under_any_rules() {
    let money = Rules {
        jacoby: true,
        automatic_doubles: true,
        ..Rules::MONEY
    };
    let no_crawford = Rules {
        crawford: false,
        ..Rules::match_to(3)
    };
    for rules in [
        money,
        no_crawford,
        Rules::match_to(1),
        Rules::match_to(5),
        Rules::match_to(200),
    ] {
        for style in Style::ALL {
            let players = PerSide::new(Level::Beginner, Level::Advanced);
            let players = PerSide::from_fn(|side| Computer {
                style,
                ..at(players[side])
            });
            let play = play_match(players, rules, &format!("{rules:?} {style:?}"), 6);
            assert!(play.games().iter().all(|game| game.outcome().is_some()));
        }
    }
}

#[test]
fn the_review_finds_fewer_errors_at_each_higher_level() {
    let rates = Level::ALL[..4].iter().map(|&level| {
        let play = play_match(
            PerSide::new(at(level), at(level)),
            Rules::match_to(25),
            "review",
            16,
        );
        let review = Review::of(&play, Depth::ZeroPly, |_, _| ControlFlow::Continue(())).unwrap();
        for (game, part) in play.games().iter().zip(&review.games) {
            assert_eq!(part.notes.len(), game.history().len());
            let mut chances = part
                .notes
                .iter()
                .flat_map(|note| [note.white_wins_game, note.white_wins_match])
                .flatten();
            assert!(chances.all(|chance| (-1e-4..=1.0001).contains(&chance)));
        }
        let Some(rate) = review.summary.white.plays.error_rate() else {
            panic!("White made no play")
        };
        assert!(review.summary.white.luck.abs() / (review.summary.white.rolls as f32) < 0.06);
        rate
    });
    let rates: Vec<f32> = rates.collect();
    assert!(
        rates.is_sorted_by(|weaker, stronger| weaker > stronger),
        "{rates:?}"
    );
}

#[test]
fn a_review_can_be_broken_off() {
    let play = play_match(PerSide::default(), Rules::match_to(1), "short", 1);
    let mut calls = 0;
    let review = Review::of(&play, Depth::TwoPly, |_, _| {
        calls += 1;
        ControlFlow::Break(())
    });
    assert_eq!((review, calls), (None, 1));
}

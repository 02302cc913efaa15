//! What an analysis board and a library ask of the engine.

use std::ops::ControlFlow;
use std::path::PathBuf;

use backgammon_engine::analysis::{CubeAnalysis, Depth, Findings, Plies, Source};
use backgammon_engine::formats::{ids, mat, packed, sgf, transcript};
use backgammon_engine::quiz::{self, Kind};
use backgammon_engine::review::{Decision, Review};
use backgammon_engine::rollout::Rollout;
use backgammon_engine::rules::{Action, Match, Phase, Rules, Seed, Side, Variant};
use backgammon_engine::{Position, analysis};

fn go_on<T>(_: T, _: T) -> ControlFlow<()> {
    ControlFlow::Continue(())
}

/// A match with every kind of error: each side makes its worst play now and then.
fn careless_match(seed: &str, variant: Variant) -> Match {
    let (seed, mut play) = (
        Seed::from_phrase(seed),
        Match::of_variant(Rules::match_to(5), variant),
    );
    for turn in 0.. {
        let (game, side) = (play.game(), play.phase().actor().unwrap_or(Side::White));
        let action = match play.phase() {
            Phase::Over if play.winner().is_some() => break,
            Phase::Over => Action::NextGame,
            Phase::Doubled(_) if turn % 3 == 0 => Action::Pass,
            Phase::Doubled(_) => Action::Take,
            Phase::Roll(_) if turn % 29 < 2 && game.may_double(side).is_ok() => Action::Double,
            Phase::Move(_) => {
                let plays = analysis::hint(game, Depth::ZeroPly);
                let pick = if turn % 5 == 0 { plays.len() - 1 } else { 0 };
                Action::Play(plays[pick].play.steps().to_vec())
            }
            _ => seed.for_game(play.games().len()).next_roll(game),
        };
        play.apply(side, action).unwrap();
    }
    play
}

fn at(id: &str) -> Match {
    Match::from_setup(ids::parse(id).unwrap()).unwrap()
}

#[test]
fn a_match_and_its_review_come_back_from_their_bytes() {
    let play = careless_match("1", Variant::default());
    let review = Review::in_background(&play, Depth::ZeroPly, go_on).unwrap();
    let (record, bytes) = (packed::write_match(&play), packed::write_review(&review));
    assert_eq!(packed::read_match(&record).as_ref(), Some(&play));
    assert_eq!(packed::read_review(&bytes, &play), Some(review));

    assert_eq!(
        packed::read_review(&bytes, &careless_match("2", Variant::default())),
        None
    );
    assert_eq!(packed::read_review(&bytes[..bytes.len() / 2], &play), None);
    assert_eq!(packed::read_match(&[&[2], &record[1..]].concat()), None);
}

#[test]
fn a_fingerprint_outlasts_the_format_and_the_names() {
    let mut play = careless_match("1", Variant::default());
    let fingerprint = packed::fingerprint(&play);
    play.names.white = "Ada".into();
    for file in [mat::write(&play, &[]), sgf::write(&play, None)] {
        let read = transcript::read(file.as_bytes()).unwrap().play;
        assert_eq!(packed::fingerprint(&read), fingerprint);
    }
    assert_ne!(
        packed::fingerprint(&careless_match("2", Variant::default())),
        fingerprint
    );
}

#[test]
#[ignore = "needs PARLOUR_SHARED"]
fn two_programs_files_of_one_real_match_agree() {
    let shared = PathBuf::from(std::env::var_os("PARLOUR_SHARED").expect("PARLOUR_SHARED is set"));
    let [xg, sgf] = ["b.xg", "b.sgf"].map(|name| {
        let bytes = std::fs::read(shared.join("backgammon/imports").join(name)).unwrap();
        let play = transcript::read(&bytes).unwrap().play;
        (
            packed::fingerprint(&play),
            transcript::day_played(&bytes).unwrap(),
        )
    });
    assert_eq!(xg, sgf);
}

#[test]
fn each_error_is_asked_as_it_arose() {
    let mut kinds = Vec::new();
    for (seed, cubeless) in [("1", false), ("2", false), ("3", false), ("4", true)] {
        let play = careless_match(
            seed,
            Variant {
                cubeless,
                ..Variant::default()
            },
        );
        let review = Review::of(&play, Depth::ZeroPly, go_on).unwrap();
        let notes = review.games.iter().flat_map(|game| &game.notes);
        let errors =
            notes.filter_map(|note| note.decision.as_ref().filter(|it| it.severity().is_some()));
        for (slip, error) in quiz::slips(&play, &review).iter().zip(errors) {
            let posed = quiz::pose(&slip.question).unwrap();
            assert_eq!(posed.phase().actor(), Some(Side::White));
            match error {
                Decision::Play(verdict) => {
                    let best = analysis::hint(posed.game(), Depth::ZeroPly)[0];
                    assert_eq!(best.equity, verdict.plays[0].equity, "{slip:?}");
                }
                Decision::Double { analysis, .. } | Decision::Take { analysis, .. } => {
                    assert_eq!(
                        CubeAnalysis::of_game(posed.game(), Depth::ZeroPly),
                        Some(*analysis)
                    );
                }
            }
            kinds.push(slip.kind);
        }
    }
    for kind in [Kind::Opening, Kind::MiddleGame, Kind::Double, Kind::Take] {
        assert!(kinds.contains(&kind), "{kind:?}");
    }
}

#[test]
fn a_position_is_of_the_same_kind_for_both_sides() {
    type Stacks = &'static [(usize, u8)];
    const HOME: Stacks = &[(6, 5), (5, 5), (4, 5)];
    let side = |stacks: Stacks| {
        let mut checkers = [0; 26];
        stacks
            .iter()
            .for_each(|&(place, count)| checkers[place] = count);
        checkers
    };
    let cases: [(Stacks, Stacks, Kind); 5] = [
        (HOME, &[(8, 15)], Kind::Race),
        (HOME, &[(24, 1), (6, 14)], Kind::BearOff),
        (
            &[(8, 5), (6, 10)],
            &[(24, 2), (22, 2), (13, 11)],
            Kind::BackGame,
        ),
        (&[(13, 5), (6, 10)], &[(20, 2), (6, 13)], Kind::HoldingGame),
        (
            &[(24, 2), (6, 5), (5, 4), (4, 4)],
            &[(25, 1), (13, 14)],
            Kind::Attack,
        ),
    ];
    for (mine, theirs, kind) in cases {
        let position = Position::new(side(mine), side(theirs)).unwrap();
        assert_eq!(
            [position, position.flipped()].map(|it| Kind::of_play(&it)),
            [kind; 2]
        );
    }
    assert_eq!(Kind::of_play(&Position::START), Kind::MiddleGame);
    assert!(
        Kind::ALL
            .iter()
            .enumerate()
            .all(|(at, &it)| at == it as usize)
    );
}

#[test]
fn findings_fit_the_moment_and_a_rollout_replaces_the_chosen_ones() {
    let rollout = Rollout::new(4, Seed::from_phrase("1"))
        .unwrap()
        .truncated(2);
    let play = at("XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10");
    let found = Findings::of(play.game(), Plies::One).unwrap();
    let Findings::Plays(plays) = &found else {
        panic!("{found:?}")
    };
    assert_eq!((plays.len(), plays[0].0.after().mine()[5]), (16, 2));
    let Some(Findings::Plays(after)) =
        found.rolled_out(play.game(), &[plays[3].0], &rollout, go_on)
    else {
        panic!("the plays are gone")
    };
    assert!(matches!(
        after[0].1.source,
        Source::Rollout { games: 4, .. }
    ));
    assert_eq!((after[0].0, after[1]), (plays[3].0, plays[0]));

    for (cube, is_cube) in [("0:0", true), ("1:-1", false)] {
        let play = at(&format!(
            "XGID=-b----E-C---eE---c-e----B-:{cube}:1:00:0:0:0:0:10"
        ));
        let found = Findings::of(play.game(), Plies::One).unwrap();
        let rolled = found.rolled_out(play.game(), &[], &rollout, go_on).unwrap();
        assert_ne!(found, rolled);
        assert_eq!(
            [found, rolled].map(|it| matches!(it, Findings::Cube(..))),
            [is_cube; 2]
        );
    }
}

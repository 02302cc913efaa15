//! Saved games.

use backgammon_engine::formats::saved::{self, Saved};
use backgammon_engine::formats::{FileError, Problem, mat};
use backgammon_engine::rules::{
    IllegalMove, Match, PerSide, Phase, RuleError, Seed, Side, Variant,
};
use proptest::prelude::*;

use crate::support::{random_match, seeded, some_rules};

/// Files in this form must stay readable.
const VERSION_1: &str = r#"Parlour Backgammon saved game, version 1
{"names":{"white":"Ann","black":"Zoë"},"seed":null,"start":{"rules":{"length":3,"crawford":true,"jacoby":false,"automatic_doubles":false},"score":{"white":0,"black":0},"crawford_game":false,"board":[[0,0,0,0,0,0,5,0,3,0,0,0,0,5,0,0,0,0,0,0,0,0,0,0,2,0],[0,0,0,0,0,0,5,0,3,0,0,0,0,5,0,0,0,0,0,0,0,0,0,0,2,0]],"cube":{"value":1,"owner":null},"stage":"opening","resignation":null},"extra":null}
{"white":{"opening_roll":{"white":3,"black":1}}}
{"white":{"play":[{"from":8,"die":3},{"from":6,"die":1}]}}
{"black":"double"}
{"white":"take"}
{"black":{"roll":[6,5]}}
{"black":{"move":[{"from":24,"die":6}]}}
"end"
"#;

fn read(text: &str) -> Result<Saved<()>, FileError> {
    saved::read(text.as_bytes())
}

/// A reader of version 1 would pass over the variant, and play the usual game.
#[test]
fn a_variant_is_written_as_version_2() {
    for (cubeless, nackgammon) in [(true, false), (false, true)] {
        let mut game = read(VERSION_1).unwrap();
        game.play = Match::of_variant(
            game.play.rules(),
            Variant {
                cubeless,
                nackgammon,
            },
        );
        let text = saved::write(&game);
        assert!(text.starts_with("Parlour Backgammon saved game, version 2\n"));
        assert_eq!(read(&text).unwrap(), game);
    }
}

#[test]
fn version_1_is_read_and_written() {
    let game = read(&format!("\u{feff}{}", VERSION_1.replace('\n', "\r\n"))).unwrap();
    assert_eq!(game.play.phase(), Phase::Move(Side::Black));
    assert_eq!(game.play.game().turn().unwrap().unused(), [5]);
    assert_eq!(saved::write(&game), VERSION_1);
    assert!(saved::is_saved_game(VERSION_1.as_bytes()));
    assert!(!saved::is_saved_game(
        mat::write(&game.play, &[]).as_bytes()
    ));
}

#[test]
fn damage_is_reported_with_its_line() {
    let cases = [
        ("version 1", "version 3", 1, Problem::NewerVersion(3)),
        ("Parlour", "Other", 1, Problem::Foreign),
        (
            "\"from\":8",
            "\"from\":9",
            4,
            RuleError::from(IllegalMove::NoChecker(9)).into(),
        ),
        (
            "{\"white\":\"take\"}",
            "junk",
            6,
            Problem::Unreadable("junk".into()),
        ),
        ("\"end\"\n", "", 8, Problem::Truncated),
    ];
    for (from, to, line, problem) in cases {
        let line = Some(line);
        assert_eq!(
            read(&VERSION_1.replace(from, to)),
            Err(FileError { line, problem })
        );
    }
}

#[test]
fn an_imported_score_survives_saving() {
    let text = "3 point match\nGame 1\nA : 0  B : 0\n1) 31: 8/5 6/5\nWins 5 points";
    let play = mat::read(text.as_bytes()).unwrap();
    let (seed, extra) = (None, ());
    let copy = read(&saved::write(&Saved { play, seed, extra })).unwrap();
    assert_eq!(copy.play.score(), PerSide::new(5, 0));
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_moment_reads_back_exactly(seed: u64, before in 0..60usize, actions in 0..900usize, name: String) {
        let setup = random_match(Match::new(some_rules(seed)), seed, before).game().snapshot_mid_turn();
        let mut play = random_match(Match::from_setup(setup).unwrap(), !seed, actions);
        play.names.white = name;
        let game = Saved { play, seed: Some(Seed::from_phrase("dice")), extra: seed };
        prop_assert_eq!(saved::read(saved::write(&game).as_bytes()), Ok(game));
    }
}

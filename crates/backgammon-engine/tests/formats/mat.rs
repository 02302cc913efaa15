//! Jellyfish match files.

use std::path::Path;
use std::process::{Command, Stdio};

use backgammon_engine::formats::{FileError, MAX_FILE_BYTES, NotationError, Problem, mat};
use backgammon_engine::rules::{Event, IllegalMove, Match, PerSide, Phase, RuleError, Rules, Side};
use proptest::prelude::*;

use crate::support::{random_match, seeded, shared, some_rules};

const GNUBG: &str = "/usr/games/gnubg";
const SAMPLE: &str = "; [Player 1 \"Zoë\"]
; [Player 2 \"Player B\"]
; [Variation \"Backgammon\"]
; [Crawford \"On\"]

 3 point match

 Game 1
 Zoë : 0                        Player B : 0
  1)                             62: 24/18 13/11
  2) 62: 13/7* 24/22              Doubles => 2
  3)  Drops                       Wins 1 point

 Game 2
 Zoë : 0                        Player B : 1
  1) 65: 24/18 18/13             11: 8/7 8/7 6/5 6/5
  2)  Doubles => 2                Takes
  3) 31: 8/5 6/5
      Wins 4 points
";

fn read(text: &str) -> Result<Match, FileError> {
    mat::read(text.as_bytes())
}

fn write_trimmed(play: &Match) -> String {
    let trim = |line: &str| line.trim_end().to_owned() + "\n";
    mat::write(play, &[]).lines().map(trim).collect()
}

#[test]
fn what_is_read_is_written_again() {
    let play = read(SAMPLE).unwrap();
    assert_eq!(play.score(), PerSide::new(4, 1));
    assert_eq!(write_trimmed(&play), SAMPLE);
}

#[test]
fn dialects_give_the_same_match() {
    let squeeze = |line: &str| line.split_whitespace().collect::<Vec<_>>().join(" ") + "\n";
    let variants = [
        SAMPLE.replace('\n', "\r\n"),
        SAMPLE.replace('\n', "\r"),
        SAMPLE.replace('*', "").replace("62:", "26:"),
        SAMPLE
            .replace("24/18 18/13", "24/13")
            .replace("8/7 8/7", "8/7(2)"),
        SAMPLE
            .replace(" : ", ": ")
            .replace("points\n", "point and the match"),
        SAMPLE
            .replace("Drops", "Drops\n          ")
            .replace("Doubles", "DOUBLES"),
        SAMPLE.replace("8/5 6/5\n", "8/5 6/5   Losses 4 point\n  4)\n"),
        SAMPLE.replace("        ", "\t"),
        SAMPLE.lines().map(squeeze).collect(),
        format!("Club night\n\n{SAMPLE}\n\n\u{1a}"),
    ];
    for text in variants {
        assert_eq!(write_trimmed(&read(&text).unwrap()), SAMPLE, "{text}");
    }
}

#[test]
fn every_encoding_is_read() {
    let marked = format!("\u{feff}{SAMPLE}");
    let utf16 =
        |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect();
    let files: [Vec<u8>; 6] = [
        marked.clone().into(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        utf16(SAMPLE, u16::to_le_bytes),
        utf16(SAMPLE, u16::to_be_bytes),
        SAMPLE.chars().map(|c| c as u8).collect(),
    ];
    for bytes in files {
        assert_eq!(mat::read(&bytes), read(SAMPLE));
    }
}

#[test]
fn a_failure_names_the_line_and_the_reason() {
    let illegal = |play: &str, error: IllegalMove| Problem::Play {
        play: play.into(),
        error: NotationError::Illegal(error),
    };
    let cases = [
        (
            "31: 8/5 6/5",
            "31: 8/5",
            18,
            illegal("31: 8/5", IllegalMove::Unfinished),
        ),
        (
            "31: 8/5",
            "31: 8/2",
            18,
            illegal("31: 8/2 6/5", IllegalMove::WrongDistance(6)),
        ),
        (
            "65: 24/18 18/13",
            "65:",
            16,
            illegal("65:", IllegalMove::Unfinished),
        ),
        ("65: 24/18 18/13", "66: 24/18", 16, Problem::OpeningDoubles),
        (
            "31: 8/5 6/5",
            "71: 8/1 6/5",
            18,
            Problem::Unreadable("71: 8/1 6/5".into()),
        ),
        ("=> 2\n", "=> 4\n", 11, Problem::CubeValue(2)),
        ("Wins 1 point", "Wins 2 points", 12, Problem::Result),
        ("Player B : 1", "Player B : 2", 15, Problem::Score(0, 1)),
        ("Player B : 1", "", 15, Problem::NoScoreLine),
        ("Takes", "Beavers => 4", 17, Problem::Beaver),
        ("3 point", "2 point", 17, RuleError::CrawfordGame.into()),
        (
            "\"Backgammon",
            "\"Hypergammon",
            3,
            Problem::Variation("Hypergammon".into()),
        ),
    ];
    for (from, to, line, problem) in cases {
        let line = Some(line);
        assert_eq!(
            read(&SAMPLE.replace(from, to)),
            Err(FileError { line, problem })
        );
    }
}

#[test]
fn a_set_up_board_is_read_from_set_pos_alone() {
    let text = "0 point match\nGame 1\nA : 0  B : 0\n; Set Pos=-B--------------------c---/-1\n1) 21: 1/0 1/0";
    assert_eq!(read(text).unwrap().score(), PerSide::new(2, 0));
}

#[test]
fn other_files_are_refused() {
    assert_eq!(read("(;FF[4]GM[6])"), Err(Problem::Sgf.into()));
    assert_eq!(read(""), Err(Problem::Foreign.into()));
    assert_eq!(read("5 point match"), Err(Problem::Truncated.into()));
    assert_eq!(
        mat::read(&vec![0; MAX_FILE_BYTES + 1]),
        Err(Problem::TooLarge.into())
    );
}

#[test]
#[ignore = "needs PARLOUR_SHARED"]
fn real_files_give_their_own_scores() {
    let folder = shared("matches");
    let table = std::fs::read_to_string(folder.join("expected.tsv")).unwrap();
    assert!(table.lines().count() > 1);
    for row in table.lines().skip(1) {
        let row: Vec<&str> = row.split('\t').collect();
        let result = mat::read(&std::fs::read(folder.join(row[0])).unwrap());
        if row[0].ends_with(".sgf") {
            assert_eq!(result, Err(Problem::Sgf.into()));
            continue;
        }
        let play = result.unwrap_or_else(|error| panic!("{}: {error}", row[0]));
        let history = play.games().iter().flat_map(|game| game.history());
        let found = [
            play.rules().length.to_string(),
            play.games().len().to_string(),
            format!("{}-{}", play.score().white, play.score().black),
            history
                .filter_map(|entry| entry.event.thrown())
                .count()
                .to_string(),
        ];
        assert_eq!(found, [row[1], row[2], row[3], row[5]], "{}", row[0]);
        assert_eq!(read(&mat::write(&play, &[])).unwrap().score(), play.score());
    }
}

/// A random match that starts `before` actions into another.
fn match_from_the_middle(rules: Rules, seed: u64, before: usize, actions: usize) -> Match {
    let earlier = random_match(Match::new(rules), seed, before);
    let start = Match::from_setup(earlier.game().snapshot_mid_turn()).unwrap();
    random_match(start, !seed, actions)
}

#[test]
fn gnubg_imports_without_a_warning_and_agrees_on_the_score() {
    if !Path::new(GNUBG).exists() {
        return eprintln!("skipped: GNU Backgammon is not installed");
    }
    let folder = tempfile::tempdir().unwrap();
    let mut script = String::from("set display off\nset confirm new off\nset jacoby off\n");
    let mut expected = Vec::new();
    for seed in 0..40 {
        let automatic_doubles = seed % 3 == 1;
        let rules = Rules {
            automatic_doubles,
            ..Rules::match_to(1 + seed % 7)
        };
        let set_up_after = if seed % 4 == 0 { 30 } else { 0 };
        let start = random_match(Match::new(rules), seed.into(), set_up_after)
            .game()
            .snapshot();
        let mut play = random_match(Match::from_setup(start).unwrap(), seed.into(), 20_000);
        play.names = PerSide::new("Left: 1".into(), String::new());
        let file = mat::write(&play, &[]);
        std::fs::write(folder.path().join(format!("{seed}.mat")), &file).unwrap();
        script += &format!("import mat {seed}.mat\nshow score\n");
        let PerSide { white, black } = play.score();
        // GNU Backgammon knows nothing of automatic doubles, and counts without them.
        let score = (!automatic_doubles).then(|| format!("Left 1 {white}, Black {black} "));
        expected.push((score.unwrap_or_default(), file));
    }
    std::fs::write(folder.path().join("script"), script).unwrap();
    let output = Command::new(GNUBG)
        .args(["-t", "-q", "-r", "-c", "script"])
        .current_dir(&folder)
        .envs([("HOME", folder.path()), ("LC_ALL", Path::new("C"))])
        .stdin(Stdio::null())
        .output()
        .unwrap();
    let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    for complaint in ["warning", "invalid", "unrecognised", "illegal", "doesn't"] {
        assert!(!text.to_lowercase().contains(complaint), "{text}");
    }
    let scores: Vec<&str> = text
        .lines()
        .filter(|l| l.starts_with("The score"))
        .collect();
    assert_eq!(scores.len(), expected.len(), "{text}");
    for (line, (score, file)) in scores.iter().zip(expected) {
        assert!(line.contains(&score), "{line} should say {score}:\n{file}");
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn any_match_reads_back(seed: u64, before in 0..40usize, actions in 0..1500usize, name: String) {
        let mut play = match_from_the_middle(some_rules(seed), seed, before.saturating_sub(20), actions);
        play.names = PerSide::new(name.clone(), name);
        let text = mat::write(&play, &[("Event", "A \"quoted\"\nline")]);
        let copy = read(&text).map_err(|error| TestCaseError::fail(format!("{error}\n{text}")))?;
        prop_assert_eq!(copy.score(), play.score(), "{}", text);
        prop_assert_eq!(copy.games().len(), play.games().len());
        for (ours, theirs) in play.games().iter().zip(copy.games()) {
            let plays = |game: &backgammon_engine::rules::Game| -> Vec<(Side, _)> {
                let plays = game.history().iter().filter(|e| matches!(&e.event, Event::Played { steps, .. } if !steps.is_empty()));
                plays.map(|entry| (entry.side, (entry.board, entry.cube))).collect()
            };
            prop_assert_eq!(plays(ours), plays(theirs), "{}", text);
            prop_assert_eq!(ours.phase() == Phase::Over, theirs.phase() == Phase::Over);
        }
    }
}

//! `parlour-cli backgammon`, run as a user would run it.

use std::io::Write;
use std::process::{Command, Output, Stdio};

use serde_json::{Value, json};

const START: &str = "4HPwATDgc/ABMA";

fn run(arguments: &[&str], input: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_parlour-cli"));
    command.arg("backgammon").args(arguments);
    command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child
        .stdin
        .take()
        .unwrap()
        .write_all(input.as_bytes())
        .unwrap();
    child.wait_with_output().unwrap()
}

fn answers(arguments: &[&str], input: &str) -> Vec<Value> {
    let output = run(arguments, input);
    assert!(output.status.success(), "{output:?}");
    let text = String::from_utf8(output.stdout).unwrap();
    text.lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

#[test]
fn analyse_lists_every_play_best_first() {
    let answer = &answers(&["analyse", START, "--dice", "31", "--json"], "")[0];
    assert_eq!(answer["moves"].as_array().unwrap().len(), 16);
    assert_eq!(answer["moves"][0]["play"], "8/5 6/5");
    assert_eq!(answer["moves"][0]["result"], "sGfwATDgc/ABMA");
}

#[test]
fn analyse_draws_the_board_and_weighs_a_double_for_people() {
    let text = String::from_utf8(run(&["analyse", START], "").stdout).unwrap();
    assert!(
        text.contains(START) && text.ends_with("No double, take.\n"),
        "{text}"
    );
}

#[test]
fn a_double_is_weighed_in_json() {
    let answer = &answers(&["analyse", "4HPwATDgc/ABMA", "--plies", "0", "--json"], "")[0];
    assert_eq!(
        (&answer["double"], &answer["take"]),
        (&false.into(), &true.into())
    );
    assert_eq!(answer["double_pass"], 1.0);
}

#[test]
fn analyse_gives_the_best_plays_a_third_ply() {
    let answer = &answers(
        &["analyse", START, "--dice", "31", "--plies", "3", "--json"],
        "",
    )[0];
    let moves = answer["moves"].as_array().unwrap();
    assert_eq!(
        (moves.len(), &moves[0]["play"], &moves[0]["plies"]),
        (16, &json!("8/5 6/5"), &json!(3))
    );
}

fn roll_out(options: &[&str]) -> Value {
    let common = [
        "rollout",
        START,
        "--games",
        "20",
        "--truncate",
        "3",
        "--seed",
        "7",
        "--json",
    ];
    answers(&[&common, options].concat(), "").remove(0)
}

#[test]
fn a_rollout_repeats_with_its_seed() {
    let answer = roll_out(&[]);
    assert_eq!(answer, roll_out(&[]));
    assert!((0.0..0.15).contains(&answer["equity"].as_f64().unwrap()));
    assert!((1e-4..0.05).contains(&answer["error"].as_f64().unwrap()));
    assert!((0.5..0.56).contains(&answer["chances"]["win"].as_f64().unwrap()));
    assert_ne!(answer["equity"], roll_out(&["--cubeful"])["equity"]);
}

#[test]
fn chosen_plays_and_doubles_are_rolled_out() {
    let answer = roll_out(&["--dice", "31", "--play", "24/20", "--play", "6/5 8/5"]);
    let plays = answer["moves"].as_array().unwrap().iter();
    assert_eq!(
        plays.map(|it| &it["play"]).collect::<Vec<_>>(),
        ["8/5 6/5", "24/20"]
    );
    assert_eq!(
        roll_out(&["--dice", "31"])["moves"]
            .as_array()
            .unwrap()
            .len(),
        3
    );
    let cube = roll_out(&["--cube"]);
    assert_eq!(
        (&cube["double"], &cube["take"]),
        (&json!(false), &json!(true))
    );
    assert!(cube["double_take_error"].as_f64().unwrap() > 0.0);
}

#[test]
fn a_bad_line_does_not_stop_the_rest() {
    let lines = [
        json!({"position": "nonsense", "dice": [3, 1]}),
        json!({"position": START, "dice": [7, 1]}),
        json!({"position": START}),
        json!({"position": START, "dice": [5, 6]}),
    ];
    let answers = answers(
        &["analyse", "--jsonl", "--plies", "0"],
        &lines.map(|line| format!("{line}\n")).concat(),
    );
    assert!(
        answers[..3]
            .iter()
            .all(|answer| answer["error"].is_string())
    );
    assert_eq!(answers[3]["moves"][0]["play"], "24/13");
}

#[test]
fn bad_arguments_get_a_message() {
    for (arguments, cause) in [
        (&["analyse", START, "--dice", "70"][..], "1 to 6"),
        (
            &["analyse", START, "--dice", "31", "--plies", "4"],
            "0, 1, 2 or 3",
        ),
        (&["rollout", START, "--games", "1"], "from 2 to"),
        (&["rollout", START, "--games", "10000001"], "from 2 to"),
        (&["rollout", START, "--best", "2"], "no dice"),
        (
            &["rollout", START, "--dice", "31", "--play", "8/5"],
            "whole roll",
        ),
        (
            &["rollout", "4HPwATDgc/ABMA:cAkgAAAAAAAE", "--cube"],
            "cannot double",
        ),
        (
            &["selfplay", "--length", "1", "--level", "best", "out.mat"],
            "expert, master",
        ),
        (
            &["analyse", "//////////////", "--dice", "31"],
            "cannot read the position",
        ),
        (&["inspect", "no-such-file.mat"], "no-such-file.mat"),
        (&["selfplay", "--length", "0", "out.mat"], "--length"),
        (
            &[
                "selfplay",
                "--length",
                "99",
                "--json",
                "no-such-folder/out.mat",
            ],
            "cannot write",
        ),
    ] {
        let output = run(arguments, "");
        assert!(matches!(output.status.code(), Some(1 | 2)), "{output:?}");
        assert!(
            String::from_utf8_lossy(&output.stderr).contains(cause),
            "{output:?}"
        );
    }
}

#[test]
fn selfplay_repeats_with_its_seed_and_can_be_inspected() {
    let folder = tempfile::tempdir().unwrap();
    let [first, second] = ["a.mat", "b.mat"].map(|name| {
        let path = folder.path().join(name);
        assert!(
            answers(
                &[
                    "selfplay",
                    "--length",
                    "1",
                    "--level",
                    "expert",
                    "--seed",
                    "5",
                    path.to_str().unwrap()
                ],
                ""
            )
            .is_empty()
        );
        std::fs::read_to_string(path).unwrap()
    });
    assert_eq!(first, second);
    let summary = &answers(&["inspect", "-", "--json"], &first)[0];
    assert_eq!(
        (&summary["length"], &summary["games"]),
        (&json!(1), &json!(1))
    );
    assert_ne!(summary["score"], json!([0, 0]));
}

const FAULTY_MATCH: &str = " 3 point match
 Game 1
 Ann : 0                        Bo : 0
  1) 31: 8/5 6/5                 52: 13/7 13/11
  2) 65: 13/2                    21: 6/4 6/5
      Wins 1 point
 Game 2
 Ann : 1                        Bo : 0
  1) 31: 9/6 9/8                 42: 8/4 6/4
      Wins 2 points
";

#[test]
fn a_faulty_match_is_inspected_and_converted() {
    let summary = &answers(&["inspect", "-", "--json"], FAULTY_MATCH)[0];
    assert_eq!(
        (&summary["score"], &summary["misplays"]),
        (&json!([3, 0]), &json!(1))
    );
    assert_eq!(summary["left_out"][0]["game"], 2);
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("match.SGF");
    let path = path.to_str().unwrap();
    answers(&["convert", "-", path], FAULTY_MATCH);
    assert!(
        std::fs::read_to_string(path)
            .unwrap()
            .starts_with("(;FF[4]")
    );
    let copy = &answers(&["inspect", path, "--json"], "")[0];
    assert_eq!(
        (&copy["score"], &copy["misplays"]),
        (&json!([3, 0]), &json!(1))
    );
}

#[test]
fn review_rates_both_players_and_goes_on_after_a_bad_file() {
    let output = run(&["review", "no-such-file.mat", "-", "--json"], FAULTY_MATCH);
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("no-such-file.mat"));
    let line: Value = serde_json::from_slice(&output.stdout).unwrap();
    let [ann, bo] = [0, 1].map(|index| &line["players"][index]);
    assert_eq!((&ann["name"], &bo["name"]), (&json!("Ann"), &json!("Bo")));
    assert_eq!(
        (&ann["checker_decisions"], &bo["checker_decisions"]),
        (&json!(2), &json!(1))
    );
    assert!(ann["pr"].as_f64().unwrap() > 30.0, "{line}");
}

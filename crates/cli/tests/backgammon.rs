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
            &["analyse", START, "--dice", "31", "--plies", "3"],
            "0, 1 or 2",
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

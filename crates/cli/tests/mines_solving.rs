//! `parlour-cli mines analyse`, `generate` and `bot`, run as a user runs them.

use std::io::Write;
use std::process::{Command, Output, Stdio};

use serde_json::{Value, json};

fn run(arguments: &str, input: &[u8], threads: u8) -> Output {
    let mut child = Command::new(env!("CARGO_BIN_EXE_parlour-cli"))
        .arg("mines")
        .args(arguments.split(' '))
        .env("RAYON_NUM_THREADS", threads.to_string())
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut stdin = child.stdin.take().unwrap();
    std::thread::scope(|scope| {
        scope.spawn(move || stdin.write_all(input));
        child.wait_with_output().unwrap()
    })
}

fn answers(arguments: &str, input: &str) -> Vec<Value> {
    let output = run(arguments, input.as_bytes(), 2);
    assert!(output.status.success(), "{output:?}");
    let text = String::from_utf8(output.stdout).unwrap();
    text.lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

fn chances(answer: &Value) -> Vec<Option<f64>> {
    let rows: Vec<Vec<Option<f64>>> = serde_json::from_value(answer["p"].clone()).unwrap();
    rows.concat()
}

#[test]
#[ignore = "needs PARLOUR_SHARED"]
fn the_reference_probabilities_agree() {
    let shared = std::env::var("PARLOUR_SHARED").expect("PARLOUR_SHARED should be set");
    let input = std::fs::read_to_string(format!("{shared}/mines/probabilities.jsonl")).unwrap();
    let answers = answers("analyse --jsonl", &input);
    assert_eq!(answers.len(), 160);
    for (line, answer) in input.lines().zip(&answers) {
        let expected = chances(&serde_json::from_str(line).unwrap());
        assert_eq!(answer["exact"], true);
        assert_eq!(chances(answer).len(), expected.len());
        for (ours, theirs) in chances(answer).into_iter().zip(expected) {
            assert!(
                (ours.unwrap_or(2.0) - theirs.unwrap_or(2.0)).abs() <= 1e-9,
                "{line}"
            );
        }
    }
}

#[test]
fn a_bad_request_gets_an_error_and_the_rest_go_on() {
    let requests = [
        (json!({"board": ["2.", "0."], "mines": 1}), "impossible"),
        (
            json!({"board": ["1.", "..."], "mines": 1}),
            "row 2 has 3 cells",
        ),
        (json!({"board": ["9."], "mines": 1}), "row 1, column 1"),
        (json!({"board": [], "mines": 1}), "empty"),
        (json!({"board": ["1."], "mines": 7}), "7 mines"),
    ];
    let mut input: String = requests
        .iter()
        .map(|(request, _)| format!("{request}\n"))
        .collect();
    input.push_str(r#"{"board": ["1.."], "mines": 1}"#);
    let answers = answers("analyse --jsonl", &input);
    for ((_, cause), answer) in requests.iter().zip(&answers) {
        assert!(
            answer["error"].as_str().unwrap().contains(cause),
            "{answer}"
        );
    }
    assert_eq!(
        answers[5],
        json!({"p": [[null, 1.0, 0.0]], "safe": [[2, 0]], "best": [2, 0], "exact": true})
    );
}

#[test]
fn a_position_reads_the_same_however_it_was_saved() {
    let read = |bytes: &[u8]| run("analyse - --mines 2 --no-best --json", bytes, 1).stdout;
    let clean = read(b"121\n...\n");
    assert_eq!(
        serde_json::from_slice::<Value>(&clean).unwrap(),
        json!({"p": [[null, null, null], [1.0, 0.0, 1.0]], "safe": [[1, 1]], "exact": true})
    );
    let utf16: Vec<u8> = "\u{feff}121\r\n..."
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    for variant in [
        &b"\xef\xbb\xbf121\r\n...\r\n\r\n"[..],
        b"\n 1 2 1\r F . ?",
        &utf16,
    ] {
        assert_eq!(read(variant), clean);
    }
}

#[test]
fn results_do_not_depend_on_the_threads() {
    for arguments in [
        "generate --size 30x16 --mines 130 --no-guess --start 0,15 --seed 4 --count 12 --json",
        "bot --level normal --first-click safe --games 200 --seed 4 --json",
    ] {
        let alone = run(arguments, b"", 1).stdout;
        assert!(!alone.is_empty());
        assert_eq!(alone, run(arguments, b"", 3).stdout);
    }
}

#[test]
fn generate_prints_a_line_a_board() {
    let boards = answers(
        "generate --size 9x7 --mines 12 --no-guess --start 8,0 --count 3 --json",
        "",
    );
    assert_eq!(boards.len(), 3);
    for board in &boards {
        assert_eq!(
            (&board["width"], &board["height"], &board["start"]),
            (&json!(9), &json!(7), &json!([8, 0]))
        );
        assert_eq!(board["mines"].as_array().unwrap().len(), 12);
    }
    assert_ne!(boards[0]["mines"], boards[1]["mines"]);
}

#[test]
fn an_evil_board_has_a_code_that_says_so() {
    let command = "generate --level expert --no-guess --difficulty evil --seed 1 --json";
    let code = answers(command, "").remove(0)["code"].take();
    let board = mines_engine::code::decode(code.as_str().unwrap()).unwrap();
    assert!(board.setup.is_evil());
}

#[test]
fn a_bare_seed_deals_with_the_first_generator() {
    let command = "generate --size 40x40 --mines 500 --no-guess --seed 1 --json";
    let deal = |more: &str| answers(&format!("{command}{more}"), "").remove(0);
    assert_eq!(deal(""), deal(" --generator 1"));
    assert_ne!(deal("")["mines"], deal(" --generator 2")["mines"]);
}

#[test]
fn bad_arguments_name_their_cause() {
    for (arguments, cause) in [
        ("generate --size 9x9 --mines 81", "81 mines"),
        ("generate --size 9 --mines 8", "30x16"),
        ("generate --size 9x9 --mines 8 --start 9,0", "off the board"),
        ("generate --size 3x3 --mines 4 --no-guess", "needs no guess"),
        ("bot --level huge", "expert"),
    ] {
        let output = run(arguments, b"", 1);
        assert!(matches!(output.status.code(), Some(1 | 2)));
        assert!(
            String::from_utf8_lossy(&output.stderr).contains(cause),
            "{output:?}"
        );
    }
}

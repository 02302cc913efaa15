//! `parlour-cli mines inspect`, `review` and `convert`, run as a user runs them.

use std::fs;
use std::process::{Command, Output};

use serde_json::{Value, json};
use tempfile::TempDir;

/// An EVF 3 file in which two left clicks win the board `.*.` in 250 ms.
const REPLAY: &[u8] = b"\x03\x80\0\x01\x03\0\x01\x10\0\0\0\x02\0\0\xfa\
    program\0Jos\xe9\0\0\0\0\0\0device-id\0\x40\
    \x02\0\0\0\0\x08\0\x08\x03\0\0\0\0\x08\0\x08\
    \x02\0\0\xfa\0\x28\0\x08\x03\0\0\xfa\0\x28\0\x08\xff";

struct Folder(TempDir);

impl Folder {
    fn with(name: &str, bytes: &[u8]) -> Self {
        let folder = TempDir::new().unwrap();
        fs::write(folder.path().join(name), bytes).unwrap();
        Self(folder)
    }

    fn run(&self, arguments: &str) -> Output {
        let mut command = Command::new(env!("CARGO_BIN_EXE_parlour-cli"));
        command.current_dir(&self.0).arg("mines");
        command.args(arguments.split(' ')).output().unwrap()
    }

    fn printed(&self, arguments: &str) -> String {
        let output = self.run(arguments);
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    fn inspect(&self, name: &str) -> Value {
        serde_json::from_str(&self.printed(&format!("inspect {name} --json"))).unwrap()
    }

    fn refusal(&self, arguments: &str) -> String {
        let output = self.run(arguments);
        assert_eq!((output.status.code(), &*output.stdout), (Some(1), &[][..]));
        String::from_utf8(output.stderr).unwrap()
    }
}

#[test]
fn inspect_prints_the_figures() {
    let folder = Folder::with("a.evf", REPLAY);
    let expected = json!({
        "format": "evf", "width": 3, "height": 1, "mines": 1, "bbbv": 2, "openings": 0,
        "islands": 2, "time_ms": 250, "won": true, "left": 2, "right": 0, "chords": 0,
        "solved_bbbv": 2, "effective_clicks": 2, "no_flags": true, "player": "José",
    });
    assert_eq!(folder.inspect("a.evf"), expected);
    let text = folder.printed("inspect a.evf");
    for part in ["José", "0.250 s", "8.00", "100%", "1 * 1"] {
        assert!(text.contains(part), "{part} in {text}");
    }
    assert!(!text.contains("device-id"));
}

#[test]
fn convert_follows_the_extension() {
    let folder = Folder::with("a.evf", REPLAY);
    let figures = folder.inspect("a.evf");
    for files in ["a.evf b.EVF", "b.EVF b.EVF", "b.EVF c.mbf", "c.mbf d.txt"] {
        assert_eq!(folder.printed(&format!("convert {files}")), "");
    }
    assert_eq!(folder.inspect("b.EVF"), figures);
    assert_eq!(folder.inspect("c.mbf")["time_ms"], Value::Null);
    assert_eq!(fs::read(folder.0.path().join("d.txt")).unwrap(), b".*.\n");
}

#[test]
fn a_misnamed_file_is_read_with_a_warning() {
    let folder = Folder::with("a.avf", REPLAY);
    assert_eq!(folder.inspect("a.avf")["format"], "evf");
    let warning = String::from_utf8(folder.run("inspect a.avf").stderr).unwrap();
    assert!(
        warning.contains("misnamed: it was read as EVF"),
        "{warning}"
    );
}

#[test]
fn refusals_name_the_cause_and_leave_files_alone() {
    let folder = Folder::with("cut.evf", &REPLAY[..50]);
    fs::write(folder.0.path().join("a.txt"), ".*.").unwrap();
    for (arguments, cause) in [
        ("inspect cut.evf", "cut short in its events"),
        ("inspect missing.avf", "missing.avf: No such file"),
        ("inspect .", "directory"),
        ("inspect /dev/null", "empty"),
        ("inspect /dev/zero", "limit of 32 MiB"),
        ("convert a.txt b.png", "must be .evf, .mbf or .txt"),
        ("convert a.txt b.avf", "not written"),
        (
            "convert a.txt cut.evf",
            "no cell of this board has been opened",
        ),
        ("convert a.txt missing/b.mbf", "cannot write missing/b.mbf"),
    ] {
        let message = folder.refusal(arguments);
        assert!(message.contains(cause), "{arguments}: {message}");
    }
    assert_eq!(
        fs::read(folder.0.path().join("cut.evf")).unwrap(),
        REPLAY[..50]
    );
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 2);
}

#[test]
fn review_judges_each_opened_cell_and_refuses_a_board() {
    let folder = Folder::with("a.evf", REPLAY);
    let report: Value = serde_json::from_str(&folder.printed("review a.evf --json")).unwrap();
    let expected = json!({
        "x": 2, "y": 0, "risk": 0.0, "verdict": "safe", "best": [2, 0], "best_risk": 0.0,
        "exact": true, "time_ms": 250, "chord": false,
    });
    assert_eq!(report["moves"].as_array().unwrap()[1..], [expected]);
    assert!(
        folder
            .printed("review a.evf")
            .starts_with("Result      won")
    );
    folder.printed("convert a.evf a.txt");
    assert!(folder.refusal("review a.txt").contains("not a replay"));
}

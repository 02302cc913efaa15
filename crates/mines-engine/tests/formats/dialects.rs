//! Every format and version reads, with the features that the real files lack.

use mines_engine::formats::{self, Content, Format, Player};
use mines_engine::{Cell, Face};

use crate::files::*;
use crate::games::board;

#[test]
fn every_version_gives_the_same_game() {
    for (name, bytes) in every_replay() {
        let replay = replay(name, &bytes);
        assert_eq!(figures(name, &bytes), FIGURES, "{name}");
        assert_eq!(replay.player, Player::Named("Ann".into()), "{name}");
        assert_eq!(
            replay.recording.game().unwrap().layout(),
            Some(&board("..*\n*.."))
        );
        assert!(!replay.recording.is_ranked());
    }
}

#[test]
fn a_misnamed_file_is_read_as_what_it_is() {
    let mut files = every_replay();
    files.push(("board.mbf", vec![9, 2, 0, 2, 2, 0, 0, 1]));
    files.push(("board.txt", b"..*\n*..\n".to_vec()));
    for (name, bytes) in files {
        let document = formats::read(name, &bytes).unwrap();
        assert_eq!(Some(document.format), Format::from_name(name));
        for other in [
            "a.avf", "a.EVF", "a.mvf", "a.rmv", "a.abf", "a.txt", "a.bin", "a",
        ] {
            assert_eq!(
                formats::read(other, &bytes).unwrap(),
                document,
                "{name} as {other}"
            );
        }
    }
}

#[test]
fn boards_are_written_as_specified() {
    let layout = board("..*\n*..");
    let mbf = formats::write_board(Format::Mbf, &layout).unwrap();
    assert_eq!(mbf, [3, 2, 0, 2, 2, 0, 0, 1]);
    assert_eq!(
        formats::write_board(Format::Text, &layout).unwrap(),
        b"..*\n*..\n"
    );
    assert_eq!(Format::Mbf.read(&mbf), Ok(Content::Board(layout)));
}

#[test]
fn evf_4_skips_what_is_not_the_mouse() {
    let cell_look = b"\x65\0\0\0";
    let number_metric = b"\xc8\0\x27\x10\x3f\xf0\0\0\0\0\0\0";
    let text_metric = b"\xc9\0\x27\x10fast\0";
    let extra = [cell_look, &number_metric[..], text_metric, b"\x52\0"].concat();
    assert_eq!(figures("a.evf", &evf4(&extra)), FIGURES);
}

#[test]
fn avf_question_marks_follow_the_setting() {
    let right_click = [(RIGHT_DOWN, 0, 8, 8), (RIGHT_UP, 0, 8, 8)];
    for (enabled, face) in [(true, Face::Question), (false, Face::Covered)] {
        let replay = replay("a.avf", &avf(&right_click.repeat(2), enabled));
        assert_eq!(replay.recording.game().unwrap().face(Cell::new(0, 0)), face);
    }
}

#[test]
fn a_stated_time_counts_unless_it_is_far_out() {
    for (last_ms, expected) in [(899, 900), (903, 900), (5000, 5000)] {
        let mut events = winning_events();
        events.last_mut().unwrap().1 = last_ms;
        assert_eq!(figures("a.evf", &old_evf(3, &events)).time_ms, expected);
    }
}

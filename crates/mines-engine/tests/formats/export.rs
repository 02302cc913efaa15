//! What is written reads back, and what cannot be held is refused.

use mines_engine::formats::{self, Credits, Format, Player, WriteError};
use mines_engine::playback::Figures;
use mines_engine::recording::Kind;
use mines_engine::{Action, Cell, Layout, Origin, Recording, Setup, Size};

use crate::files::replay;
use crate::games::{board, random_game};

fn evf(recording: &Recording) -> Result<Vec<u8>, WriteError> {
    formats::write_game(Format::Evf, recording, &Credits::default())
}

fn begun(layout: Layout) -> Recording {
    let mut recording = Recording::with_layout(Setup::new(layout.spec(), 0), layout);
    recording.push(0, Kind::Play(Action::Reveal(Cell::new(0, 0))));
    recording
}

#[test]
fn any_game_reads_back_with_the_same_figures() {
    let mut wins = 0;
    for seed in 0..2000 {
        let recording = random_game(seed, false);
        let figures = Figures::of(&recording);
        let read_back = replay("a.evf", &evf(&recording).unwrap()).recording;
        assert_eq!(Figures::of(&read_back), figures, "seed {seed}");
        let position = |recording: &Recording| recording.game().unwrap().position();
        assert_eq!(position(&read_back), position(&recording), "seed {seed}");
        wins += u32::from(figures.won);
    }
    assert!(
        (200..1800).contains(&wins),
        "the games should end in both ways"
    );
}

#[test]
fn the_name_reads_back() {
    let player = "Zoë\0 王".to_owned();
    let credits = Credits {
        player,
        ended: Some(u64::MAX),
        converted_from: Some(Format::Avf),
    };
    let bytes = formats::write_game(Format::Evf, &begun(board(".*.")), &credits).unwrap();
    assert_eq!(
        replay("a.evf", &bytes).player,
        Player::Named("Zoë 王".into())
    );
}

#[test]
fn a_helped_or_known_game_never_passes_for_a_fair_one() {
    let mode = |recording: &Recording| evf(recording).unwrap()[9];
    let mut recording = begun(board(".*."));
    assert_eq!(mode(&recording), 4);
    recording.setup.origin = Origin::Imported;
    assert_eq!(mode(&recording), 1);
    recording.push(5, Kind::Help);
    assert_eq!(mode(&recording), 2);
}

#[test]
fn games_that_evf_cannot_hold_are_refused() {
    let (mut undone, mut redealt) = (begun(board(".*..*")), begun(board(".*..*")));
    undone.push(1, Kind::Play(Action::Reveal(Cell::new(1, 0))));
    undone.push(2, Kind::Undo);
    assert_eq!(evf(&undone), Err(WriteError::Undone));
    redealt.push(1, Kind::Lay(board(".*.*.")));
    assert_eq!(evf(&redealt), Err(WriteError::Redealt));
    let final_board = formats::write_game(Format::Text, &redealt, &Credits::default());
    assert_eq!(final_board.unwrap(), b".*.*.\n");

    undone.events.truncate(1);
    assert_eq!(evf(&undone), Err(WriteError::NotPlayed));
    undone.events.clear();
    assert_eq!(evf(&undone), Err(WriteError::NoMines));
}

#[test]
fn a_byte_limits_the_sides() {
    let layout =
        |width| Layout::new(Size::new(width, 255).unwrap(), [Cell::new(254, 254)]).unwrap();
    for format in [Format::Evf, Format::Mbf] {
        let write = |width| formats::write_game(format, &begun(layout(width)), &Credits::default());
        assert!(format.read(&write(255).unwrap()).is_ok());
        assert_eq!(write(256), Err(WriteError::TooLarge(format)));
    }
}

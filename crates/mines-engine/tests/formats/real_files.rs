//! Real replays against the figures that ms_toollib gives them.
//!
//! The files are not part of the project. `PARLOUR_SHARED` names the folder that holds them.

use std::fs;
use std::path::PathBuf;

use mines_engine::formats::{self, Credits, Format, Player};
use mines_engine::playback::Figures;

use crate::files::{figures, replay};

fn folder() -> PathBuf {
    let shared = std::env::var_os("PARLOUR_SHARED").expect("PARLOUR_SHARED should be set");
    PathBuf::from(shared).join("mines/replays")
}

#[test]
#[ignore = "needs PARLOUR_SHARED"]
fn real_replays_give_the_reference_figures_before_and_after_export() {
    let folder = folder();
    let table = |name| fs::read_to_string(folder.join(name)).unwrap();
    let (main, extra) = (table("expected.tsv"), table("expected_extra.tsv"));
    let rows: Vec<_> = main.lines().zip(extra.lines()).skip(1).collect();
    assert!(rows.len() >= 22);
    for (main_row, extra_row) in rows {
        let (name, _) = main_row.split_once('\t').unwrap();
        let bytes = fs::read(folder.join(name)).unwrap();
        let format = formats::read(name, &bytes).unwrap().format.id();
        let recording = replay(name, &bytes).recording;
        let layout = recording.game().unwrap().layout().unwrap().clone();
        let (width, height) = (layout.size().width(), layout.size().height());
        let (mines, shape) = (layout.spec().mines(), layout.shape());
        let found = Figures::of(&recording);
        let Figures {
            bbbv,
            time_ms,
            left,
            right,
            chords,
            solved_bbbv,
            effective,
            ..
        } = found;
        let won = u8::from(found.won);
        let board = format!("{name}\t{format}\t{width}\t{height}\t{mines}\t{bbbv}");
        assert_eq!(
            format!("{board}\t{time_ms}\t{won}\t{left}\t{right}\t{chords}"),
            main_row
        );
        let (openings, islands) = (shape.openings, shape.islands);
        assert_eq!(
            format!("{name}\t{openings}\t{islands}\t{solved_bbbv}\t{effective}"),
            extra_row
        );

        let exported = formats::write_game(Format::Evf, &recording, &Credits::default()).unwrap();
        assert_eq!(figures("a.evf", &exported), found, "{name}");
    }
}

#[test]
#[ignore = "needs PARLOUR_SHARED"]
fn a_real_gbk_name_reads_properly() {
    let folder = folder();
    let bytes = fs::read(folder.join("beginner-2.avf")).unwrap();
    assert_eq!(
        replay("a.avf", &bytes).player,
        Player::Named("王嘉宁".into())
    );
}

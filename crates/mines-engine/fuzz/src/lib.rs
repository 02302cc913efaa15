//! What must hold for anything that a reader accepts.

use std::sync::Arc;

use mines_engine::Recording;
use mines_engine::formats::{self, Content, Credits, Format};
use mines_engine::playback::{Figures, Playback};

/// Reads `bytes` as `format`, and uses what comes out.
pub fn read(format: Format, bytes: &[u8]) {
    match format.read(bytes) {
        Ok(Content::Board(layout)) => {
            let written = formats::write_board(format, &layout).expect("what was read fits");
            assert_eq!(format.read(&written), Ok(Content::Board(layout)));
        }
        Ok(Content::Replay(replay)) => {
            if let Some(exported) = export(&replay.recording) {
                assert_eq!(Figures::of(&exported), Figures::of(&replay.recording));
            }
            exercise(replay.recording);
        }
        Err(_) => {}
    }
}

/// A recording can be stored and watched with the same figures, and exported without a panic.
pub fn exercise(recording: Recording) {
    assert_eq!(
        Recording::from_bytes(&recording.to_bytes()).as_ref(),
        Ok(&recording)
    );
    let figures = Figures::of(&recording);
    let _ = export(&recording);
    let mut playback = Playback::new(Arc::new(recording));
    assert_eq!(playback.result(), figures);
    playback.seek(u32::MAX);
    assert_eq!(playback.figures(), figures);
    playback.seek_moves(playback.moves().len() / 2);
    playback.branch();
}

/// The recording after a trip through EVF, if that can hold it.
fn export(recording: &Recording) -> Option<Recording> {
    let bytes = formats::write_game(Format::Evf, recording, &Credits::default()).ok()?;
    match Format::Evf.read(&bytes) {
        Ok(Content::Replay(replay)) => Some(replay.recording),
        other => panic!("an export should read back, but gave {other:?}"),
    }
}

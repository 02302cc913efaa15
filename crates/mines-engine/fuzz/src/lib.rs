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
        Ok(Content::Replay(replay)) => exercise(replay.recording),
        Err(_) => {}
    }
}

/// A recording can be stored, watched and exported, always with the same figures.
pub fn exercise(recording: Recording) {
    assert_eq!(
        Recording::from_bytes(&recording.to_bytes()).as_ref(),
        Ok(&recording)
    );
    let figures = Figures::of(&recording);
    if let Ok(exported) = formats::write_game(Format::Evf, &recording, &Credits::default()) {
        let Ok(Content::Replay(replay)) = Format::Evf.read(&exported) else {
            panic!("an export should read back");
        };
        assert_eq!(Figures::of(&replay.recording), figures);
    }
    let mut playback = Playback::new(Arc::new(recording));
    assert_eq!(playback.result(), figures);
    playback.seek(u32::MAX);
    assert_eq!(playback.figures(), figures);
    playback.seek_moves(playback.moves().len() / 2);
    playback.branch();
}

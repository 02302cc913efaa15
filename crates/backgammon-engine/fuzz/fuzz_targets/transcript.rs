//! Whatever is made of a match file of any format can be saved, and exported to be read again.

#![no_main]

use backgammon_engine::formats::saved::{self, Saved};
use backgammon_engine::formats::{mat, sgf, transcript};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(transcript) = transcript::read(bytes) {
        let play = transcript.play;
        for exported in [mat::write(&play, &[]), sgf::write(&play, None)] {
            transcript::read(exported.as_bytes()).unwrap();
        }
        let game = Saved {
            play,
            seed: None,
            extra: (),
        };
        assert_eq!(saved::read(saved::write(&game).as_bytes()), Ok(game));
    }
});

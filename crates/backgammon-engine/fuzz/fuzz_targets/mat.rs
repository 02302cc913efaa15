//! Any match file that is accepted can be exported and saved with the same score.

#![no_main]

use backgammon_engine::formats::mat;
use backgammon_engine::formats::saved::{self, Saved};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(play) = mat::read(bytes) {
        let exported = mat::write(&play, &[]);
        assert_eq!(
            mat::read(exported.as_bytes()).unwrap().score(),
            play.score()
        );

        let game = Saved {
            play,
            seed: None,
            extra: (),
        };
        assert_eq!(saved::read(saved::write(&game).as_bytes()), Ok(game));
    }
});

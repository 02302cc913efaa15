//! Any saved game that is accepted is saved again as the same game.

#![no_main]

use backgammon_engine::formats::{mat, saved};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(game) = saved::read::<()>(bytes) {
        assert!(!mat::write(&game.play, &[]).is_empty());
        assert_eq!(saved::read(saved::write(&game).as_bytes()), Ok(game));
    }
});

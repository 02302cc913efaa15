//! Fuzzes the decoder of stored games.

#![no_main]

use mines_engine::Recording;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(recording) = Recording::from_bytes(bytes) {
        mines_engine_fuzz::exercise(recording);
    }
});

//! Any identifier that is accepted can be written in both forms and read again.

#![no_main]

use backgammon_engine::formats::{diagram, ids};
use backgammon_engine::rules::PerSide;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(setup) = ids::parse(text) {
        for copy in [
            ids::xgid(&setup),
            diagram::write(&setup, &PerSide::default()),
        ] {
            assert_eq!(ids::parse(&copy).unwrap().board, setup.board);
        }
    }
});

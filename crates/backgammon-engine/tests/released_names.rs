//! Code that was written against release 0.1.0 keeps compiling.
#![allow(deprecated)]

use backgammon_engine::player::{Computer, Level, Style};
use backgammon_engine::review::{Summary, Tally};

#[test]
fn a_tally_is_error_totals() {
    let plays = Tally {
        decisions: 4,
        loss: 0.5,
    };
    let summary = Summary {
        plays,
        cube: Tally::default(),
        ..Summary::default()
    };
    assert_eq!(summary.overall().error_rate(), Some(125.0));
}

#[test]
fn the_whim_is_the_noise_seed() {
    let (level, style) = (Level::Expert, Style::Aggressive);
    assert_eq!(
        Computer {
            level,
            style,
            whim: 7
        },
        Computer::new(level, style, 7)
    );
}

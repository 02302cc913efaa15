//! The handbook of Mines.

mod basics;
mod features;
mod patterns;

use shell::help::handbook::{self, Page};
use shell::shortcuts::Keymap;

pub fn present(parent: &impl gtk::prelude::IsA<gtk::Widget>, keymap: &Keymap) {
    handbook::present(parent, || pages(keymap));
}

/// The pages, which name the keys that `keymap` has now.
fn pages(keymap: &Keymap) -> Vec<Page> {
    vec![
        basics::rules(),
        basics::controls(keymap),
        patterns::page(),
        features::ways_to_play(),
        features::hints(),
        features::learning(),
        features::scores_and_replays(),
        basics::options(),
    ]
}

//! The handbook of Mines.

mod basics;
mod diagram;
mod features;
mod patterns;

use shell::help::handbook::{self, Page};
use shell::shortcuts::Keymap;

use crate::window::Window;
pub use diagram::Diagram;

/// Adds `win.handbook`.
pub fn attach(window: &Window) {
    window.add_command("handbook", |window| {
        handbook::present(window, || pages(window.frame().keymap()));
    });
}

/// The pages, which name the keys that `keymap` has now.
fn pages(keymap: &Keymap) -> Vec<Page> {
    vec![
        basics::rules(),
        basics::controls(keymap),
        patterns::page(),
        features::ways_to_play(),
        features::hints(),
        features::scores_and_replays(),
        basics::options(),
    ]
}

//! Backgammon, against the computer, at one screen, or over the network. A module imports
//! only those of the floors below it.

mod application;

mod window;

mod editor;
mod files;
mod handbook;
mod library;
mod network;
mod onward;
mod players;
mod practice;
mod preferences;
mod print;
mod review;

mod board;
mod widgets;

mod model;
#[cfg(test)]
#[path = "../testing.rs"]
mod testing;

use gtk::prelude::*;

const APP_ID: &str = "org.parlour.Games.Backgammon";

fn main() -> glib::ExitCode {
    shell::init();
    application::new().run()
}

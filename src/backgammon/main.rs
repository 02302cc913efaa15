//! Backgammon, against the computer, at one screen, or over the network.

mod application;
mod board;
mod customise;
mod editor;
mod files;
mod format_words;
mod handbook;
mod network;
mod players;
mod preferences;
mod print;
mod remarks;
mod review;
mod rows;
mod session;
mod settings;
mod window;
mod words;

use gtk::prelude::*;

const APP_ID: &str = "org.parlour.Games.Backgammon";

fn main() -> glib::ExitCode {
    shell::init();
    application::new().run()
}

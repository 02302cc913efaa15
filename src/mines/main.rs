//! Mines: the classic minesweeper. A module imports only those of the floors below it.

mod application;
mod command_line;

mod window;

mod calendar;
mod export;
mod files;
mod handbook;
mod learn;
mod levels;
mod preferences;
mod print;
mod replay;
mod scores;
mod statistics;

mod art;
mod board;
mod widgets;

mod model;
#[cfg(test)]
#[path = "../testing.rs"]
mod testing;
mod words;

const APP_ID: &str = "org.parlour.Games.Mines";

fn main() -> glib::ExitCode {
    shell::init();
    application::run()
}

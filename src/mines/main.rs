//! Mines: the classic minesweeper.

mod application;
mod art;
mod assist;
mod board;
mod command_line;
mod files;
mod handbook;
mod keeper;
mod preferences;
mod print;
mod replay;
mod scores;
mod session;
mod settings;
mod statistics;
mod store;
mod window;
mod words;
mod world;

fn main() -> glib::ExitCode {
    shell::init();
    application::run()
}

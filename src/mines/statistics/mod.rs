//! Figures: those of the game that has just ended, and the statistics of all games.

mod axis;
mod charts;
mod csv;
mod digest;
mod figures_row;
mod history;
mod overview;
mod result;
mod window;

use gtk::prelude::*;

use crate::window::Window;
pub use figures_row::FiguresRow;

/// Adds the Statistics command, and the figures below a finished board.
pub fn attach(window: &Window) {
    window.add_command("statistics", window::present);
    window.footer().append(&result::bar(window.session()));
}

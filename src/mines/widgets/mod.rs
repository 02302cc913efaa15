//! Small views that several features share.

mod board_chooser;
mod figure;
mod figures_row;
mod step_bar;

pub use board_chooser::BoardChooser;
pub use figure::{Figure, NO_VALUE};
pub use figures_row::{FiguresRow, bbbv, efficiency, speed};
pub use step_bar::StepBar;

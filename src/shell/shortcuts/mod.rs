//! Commands and their keys: the table that a game declares, the player's
//! changes to it, and turning key presses into commands and moves.

mod bindings;
mod capture;
mod command;
mod dispatch;
pub(crate) mod editor;
mod fixed;
mod keymap;
mod lone_modifier;
pub(crate) mod overview;
mod reader;
mod shortcut;

pub use command::{Command, Group};
pub use dispatch::PlayKey;
pub(crate) use dispatch::{connect_play, dispatch_commands};
pub use fixed::add_fixed;
pub use keymap::Keymap;
pub(crate) use reader::BUTTONS;
pub use shortcut::Shortcut;

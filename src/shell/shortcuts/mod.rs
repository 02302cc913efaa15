//! Commands and their keys: the table that a game declares, the player's
//! changes to it, and turning key presses into commands and moves.

mod bindings;
mod capture;
mod command;
pub(crate) mod dialog;
mod dispatch;
mod fixed;
mod keymap;
mod lone_modifier;
mod reader;
mod row;
mod shortcut;

pub use command::{Command, Group};
pub(crate) use dispatch::dispatch_commands;
pub use dispatch::{PlayKey, connect_play};
pub use fixed::{add_fixed, add_fixed_actions};
pub use keymap::Keymap;
pub(crate) use reader::BUTTONS;
pub use shortcut::Shortcut;

//! What both games share: start-up, translation, settings, files, the window
//! frame with its menus and shortcuts, and the help and preferences windows.
//!
//! The shell knows no game. Whatever differs between versions of GTK and
//! libadwaita is in [`toolkit`].

pub mod a11y;
pub mod application;
pub mod config;
mod embedded;
pub mod files;
mod frame;
pub mod help;
pub mod i18n;
pub mod locale;
mod note;
pub mod notices;
pub mod preferences;
mod preload;
pub mod print;
mod secondary_window;
pub mod settings;
pub mod shortcuts;
pub mod signals;
mod sound;
mod startup;
mod status_line;
pub mod task;
pub mod toast;
pub mod toolkit;

pub use frame::{Frame, Game, Menu};
pub use secondary_window::{SecondaryWindow, SecondaryWindowImpl};
pub use sound::SoundPlayer;
pub use startup::{init, resource};
pub use status_line::StatusLine;

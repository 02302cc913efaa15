//! What both games share: start-up, translation, settings, files, background work,
//! the base classes of windows and dialogs, shortcuts, help and preferences.
//!
//! The shell knows no game. Whatever differs between versions of GTK and
//! libadwaita is in [`toolkit`].

pub mod a11y;
pub mod actions;
pub mod application;
mod audit;
mod autosave;
mod claim;
pub mod config;
mod deprecated;
mod embedded;
pub mod files;
mod frame;
pub mod help;
pub mod i18n;
mod layout;
pub mod locale;
mod note;
pub mod notices;
pub mod paint;
pub mod portal;
pub mod preferences;
pub mod print;
pub mod screen_reader;
mod secondary_window;
pub mod settings;
pub mod shortcuts;
pub mod signals;
mod sound;
mod startup;
mod status_line;
pub mod task;
pub mod template;
pub mod text;
pub mod toast;
pub mod toolkit;
pub mod waiting;

pub use autosave::{Autosave, QUITTING_PATIENCE};
pub use claim::Claim;
pub use frame::{Frame, Game, GameWindow, GameWindowImpl, Menu};
pub use layout::Yielding;
pub use secondary_window::{SecondaryWindow, SecondaryWindowImpl};
pub use sound::SoundPlayer;
pub use startup::{init, resource};
pub use status_line::StatusLine;
pub use toolkit::{Dialog, DialogImpl};

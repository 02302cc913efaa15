//! Minesweeper rules, solver, generator and file formats.
//!
//! Nothing here knows of a toolkit, a clock or a file. A [`Game`] is handed its
//! mines ([`Game::lay`]) and its moves ([`Game::play`]); the [`dealer`] decides
//! where mines go, and a [`Recording`] keeps both, so that a stored game plays
//! back without the generator that dealt it.

pub mod bot;
pub mod code;
pub mod control;
pub mod deal;
pub mod dealer;
pub mod formats;
mod game;
mod grid;
mod layout;
pub mod learn;
mod level;
pub mod mouse;
pub mod playback;
mod position;
pub mod recording;
pub mod review;
mod rng;
mod setup;
pub mod solver;

pub use game::{Action, Change, Face, Game, LayError, Mark, Status};
pub use grid::{Cell, Size};
pub use layout::{Layout, Shape};
pub use level::{Level, Spec, SpecError};
pub use position::Position;
pub use recording::Recording;
pub use rng::Rng;
pub use setup::{Difficulty, FirstClick, Mode, Origin, Setup};

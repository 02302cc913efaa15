//! Backgammon rules, formats and the computer player.
//!
//! Points are numbered from each player's own side: 24 is farthest from home,
//! [`BAR`] is 25 and [`OFF`] is 0.

pub mod analysis;
pub mod cube;
pub mod eval;
pub mod formats;
pub mod net;
pub mod performance;
pub mod player;
pub mod quiz;
pub mod review;
pub mod rollout;
pub mod rules;

mod dice;
mod movegen;
mod play;
mod position;

pub use dice::Dice;
pub use play::{Play, Step};
pub use position::{BAR, CHECKERS, Checkers, OFF, Position, PositionError, Win};

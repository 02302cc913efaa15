//! Turns, games and matches.
//!
//! A [`Match`] changes only through [`Match::apply`], whoever acts: a person, the
//! computer, a remote player or a file. Dice are part of the [`Action`], so the
//! rules hold no randomness.
//!
//! ```
//! use backgammon_engine::Step;
//! use backgammon_engine::rules::{Action, Match, PerSide, Phase, Rules, Side};
//!
//! let mut play = Match::new(Rules::match_to(5));
//! play.apply(Side::White, Action::OpeningRoll(PerSide::new(3, 1)))?;
//! let steps = vec![Step { from: 8, die: 3 }, Step { from: 6, die: 1 }];
//! play.apply(Side::White, Action::Play(steps))?;
//! assert_eq!(play.phase(), Phase::Roll(Side::Black));
//! # Ok::<(), backgammon_engine::rules::RuleError>(())
//! ```

mod action;
mod board;
mod game;
mod history;
mod matches;
mod outcome;
mod route;
mod seed;
mod setup;
mod side;
mod statistics;
mod turn;
mod variant;

pub use action::{Action, Phase, RuleError};
pub use board::{Board, Cube};
pub use game::Game;
pub use history::{Entry, Event};
pub use matches::Match;
pub use outcome::{Ending, Outcome};
pub use seed::Seed;
pub use setup::{Resignation, Rules, Setup, SetupError, Stage};
pub use side::{PerSide, Side};
pub use statistics::DiceStatistics;
pub use turn::{IllegalMove, Turn};
pub use variant::Variant;

//! Rollouts: a position is played out many times, to find what it is really worth.
//!
//! The stakes say whether the cube and the score count. A call uses every core, and
//! gives the same result for a seed on any number of them.
//!
//! ```
//! use std::ops::ControlFlow;
//!
//! use backgammon_engine::rollout::Rollout;
//! use backgammon_engine::{Position, cube::Stakes, rules::Seed};
//!
//! let rollout = Rollout::new(36, Seed::from_phrase("1"))?.truncated(4);
//! let go_on = |_done, _total| ControlFlow::Continue(());
//! let estimate = rollout.position(&Position::START, &Stakes::cubeless(), go_on);
//! assert!(estimate.error < 0.05);
//! # Ok::<(), backgammon_engine::rollout::GamesError>(())
//! ```

mod estimate;
mod game;

use std::ops::{ControlFlow, RangeInclusive};

pub use estimate::Estimate;
use estimate::RunningMean;
use game::Start;
use rayon::prelude::*;

use crate::analysis::CubeAnalysis;
use crate::cube::{Bearoff, Stakes};
use crate::eval::Chances;
use crate::rules::Seed;
use crate::{Play, Position, Win};

/// How many games a rollout can have. One alone would give no interval.
pub const GAMES: RangeInclusive<u32> = 2..=10_000_000;
/// How many games each core plays between two reports of progress.
const GAMES_A_CORE: usize = 24;

/// The number of games is not in [`GAMES`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a rollout has from {} to {} games", GAMES.start(), GAMES.end())]
pub struct GamesError;

/// How to roll out.
///
/// Each method takes a `progress` function, which is told how many games of how many
/// have been played. If it breaks, the estimates rest on the games played so far.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rollout {
    games: u32,
    seed: Seed,
    most_turns: u32,
    keeps_luck: bool,
}

/// The rollout of a cube decision.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CubeRollout {
    /// The two estimates and the payoff of a pass, from which the decisions follow.
    pub analysis: CubeAnalysis,
    /// After rolling without a double.
    pub no_double: Estimate,
    /// After a double that is taken.
    pub double_take: Estimate,
}

impl Rollout {
    /// So many games to the end, with the luck taken out.
    pub fn new(games: u32, seed: Seed) -> Result<Self, GamesError> {
        let rollout = Self {
            games,
            seed,
            most_turns: u32::MAX,
            keeps_luck: false,
        };
        GAMES.contains(&games).then_some(rollout).ok_or(GamesError)
    }

    /// Stops each game after so many turns, and takes the net's word for the rest. The
    /// interval does not cover the net's error there.
    pub fn truncated(self, turns: u32) -> Self {
        Self {
            most_turns: turns,
            ..self
        }
    }

    /// Counts the results as they fall, and plays even a short bear-off out. It needs
    /// far more games, and serves as a check.
    pub fn keeping_luck(self) -> Self {
        Self {
            keeps_luck: true,
            ..self
        }
    }

    /// What a position is worth to the player on roll, who may first double.
    pub fn position(
        &self,
        position: &Position,
        stakes: &Stakes,
        progress: impl FnMut(u32, u32) -> ControlFlow<()>,
    ) -> Estimate {
        self.run(&[Start::new(*position, *stakes)], progress)[0]
    }

    /// What each play is worth to the player who makes it. All get the same dice.
    pub fn plays(
        &self,
        plays: &[Play],
        stakes: &Stakes,
        progress: impl FnMut(u32, u32) -> ControlFlow<()>,
    ) -> Vec<Estimate> {
        let start = |play: &Play| Start::new(play.result(), stakes.flipped());
        let starts: Vec<_> = plays.iter().map(start).collect();
        let estimates = self.run(&starts, progress);
        estimates.into_iter().map(Estimate::flipped).collect()
    }

    /// Both courses of a double by the player on roll, with the same dice. It is `None`
    /// if the player cannot double, or could gain nothing by it.
    pub fn cube(
        &self,
        position: &Position,
        stakes: &Stakes,
        progress: impl FnMut(u32, u32) -> ControlFlow<()>,
    ) -> Option<CubeRollout> {
        if !stakes.can_double() || position.is_over() {
            return None;
        }
        let starts = [*stakes, stakes.doubled()].map(|stakes| Start {
            may_double: false,
            ..Start::new(*position, stakes)
        });
        let estimates = self.run(&starts, progress);
        let (no_double, double_take) = (estimates[0], estimates[1]);
        Some(CubeRollout {
            analysis: CubeAnalysis {
                chances: no_double.chances,
                no_double: no_double.equity,
                double_take: double_take.equity,
                double_pass: stakes.payoff(Win::Single),
                is_free: stakes.doubles_for_free(),
            },
            no_double,
            double_take,
        })
    }

    fn run(
        &self,
        starts: &[Start],
        mut progress: impl FnMut(u32, u32) -> ControlFlow<()>,
    ) -> Vec<Estimate> {
        let solved: Vec<_> = starts.par_iter().map(|start| self.solve(start)).collect();
        let mut means = vec![RunningMean::default(); starts.len()];
        let batch = (GAMES_A_CORE * rayon::current_num_threads()).div_ceil(starts.len().max(1));
        let mut done = 0;
        while done < self.games {
            let next = self.games.min(done + batch.max(2) as u32);
            let play = |number: u32| -> Vec<_> {
                let dice = self.seed.for_game(number as usize);
                let each = starts.par_iter().zip(&solved);
                each.map(|(start, solved)| solved.unwrap_or_else(|| game::play(self, start, &dice)))
                    .collect()
            };
            // The results are added in the order of their games, whichever ended first.
            for results in (done..next).into_par_iter().map(play).collect::<Vec<_>>() {
                for (running, (equity, chances)) in means.iter_mut().zip(results) {
                    running.add(equity, &chances);
                }
            }
            done = next;
            if progress(done, self.games).is_break() {
                break;
            }
        }
        means.iter().map(RunningMean::estimate).collect()
    }

    /// With all of its luck taken out, every game of a short bear-off gives the table's value.
    fn solve(&self, start: &Start) -> Option<(f32, Chances)> {
        if self.keeps_luck {
            return None;
        }
        let solved = Bearoff::solve(&start.position, &start.stakes)?;
        let equity = if start.may_double {
            solved.equity
        } else {
            solved.no_double
        };
        Some((equity, solved.chances))
    }
}

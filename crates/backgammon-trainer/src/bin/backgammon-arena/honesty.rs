//! Holds the intervals of rollouts against bear-offs whose value is known exactly.
//!
//! The bear-offs are too long for the engine's own two-sided table, so the rollouts
//! really play them, and the truth comes from a larger table than the engine would make.

use std::ops::ControlFlow;

use anyhow::Result;
use backgammon_engine::cube::{Bearoff, Stakes};
use backgammon_engine::rollout::Rollout;
use backgammon_engine::rules::{Rules, Seed, Setup, Side};
use backgammon_engine::{Position, eval};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

const MOST_PAIRS: usize = 600_000;
/// What `f32` loses in summing a table.
const ROUNDING: f32 = 1e-6;

/// Prints a line for each way of rolling out.
pub fn report(positions: u32, games: u32) -> Result<()> {
    let money = Stakes::new(&Setup::new(Rules::MONEY), Side::White);
    for (name, stakes) in [("cubeless", Stakes::cubeless()), ("cubeful", money)] {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        let mut sums = [(0, 0.0, 0.0); 2];
        for number in 0..positions {
            let (position, truth) = undecided_bear_off(&stakes, &mut rng)?;
            let rollout = Rollout::new(games, Seed::from_phrase(&number.to_string()))?;
            for (rollout, (held, errors, misses)) in [rollout.clone(), rollout.keeping_luck()]
                .iter()
                .zip(&mut sums)
            {
                let estimate =
                    rollout.position(&position, &stakes, |_, _| ControlFlow::Continue(()));
                let miss = (estimate.equity - truth).abs();
                *held += u32::from(miss <= estimate.error + ROUNDING);
                *errors += estimate.error / positions as f32;
                *misses += miss / positions as f32;
            }
        }
        for (luck, (held, error, miss)) in ["less luck", "as played"].iter().zip(sums) {
            println!(
                "{name}, {luck}: {held} of {positions} hold; mean interval ± {error:.6}, mean miss {miss:.6}"
            );
        }
    }
    Ok(())
}

/// A bear-off that is not short and not yet a pass for either side, and its exact equity.
fn undecided_bear_off(stakes: &Stakes, rng: &mut impl Rng) -> Result<(Position, f32)> {
    loop {
        let [mine, theirs] = [(); 2].map(|()| {
            let mut checkers = [0; 26];
            for _ in 0..rng.random_range(7..=9) {
                checkers[rng.random_range(1..=6)] += 1;
            }
            checkers
        });
        let position = Position::new(mine, theirs)?;
        let is_open =
            eval::exact(&position).is_some_and(|chances| (0.3..0.75).contains(&chances.win()));
        if is_open
            && Bearoff::solve(&position, stakes).is_none()
            && let Some(solved) = Bearoff::solve_within(&position, stakes, MOST_PAIRS)
        {
            return Ok((position, solved.equity));
        }
    }
}

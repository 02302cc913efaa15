//! The mean of a rollout's games, and how far it can be trusted.

use crate::eval::Chances;

/// What a rollout found.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The mean equity.
    pub equity: f32,
    /// Half the width of its 95% interval.
    pub error: f32,
    /// The chances without the cube. A game that ends in a pass adds the net's chances there.
    pub chances: Chances,
    /// How many games it rests on.
    pub games: u32,
}

impl Estimate {
    pub(super) fn flipped(self) -> Self {
        Self {
            equity: 0.0 - self.equity,
            chances: self.chances.flipped(),
            ..self
        }
    }
}

/// A running mean and variance, by Welford's method.
#[derive(Clone, Default)]
pub(super) struct RunningMean {
    games: u32,
    mean: f64,
    squares: f64,
    chances: [f64; 6],
}

impl RunningMean {
    pub fn add(&mut self, equity: f32, chances: &Chances) {
        self.games += 1;
        let deviation = f64::from(equity) - self.mean;
        self.mean += deviation / f64::from(self.games);
        self.squares += deviation * (f64::from(equity) - self.mean);
        for (sum, chance) in self.chances.iter_mut().zip(chances.0) {
            *sum += f64::from(chance);
        }
    }

    pub fn estimate(&self) -> Estimate {
        let games = f64::from(self.games);
        let standard_error = (self.squares / (games - 1.0) / games).sqrt();
        Estimate {
            equity: self.mean as f32,
            error: (student_t_quantile(games - 1.0) * standard_error) as f32,
            // Taking luck out can leave a rare outcome a little below zero.
            chances: Chances(self.chances.map(|sum| (sum / games).max(0.0) as f32)).normalised(),
            games: self.games,
        }
    }
}

/// The 97.5% point of Student's distribution, by its series in the degrees of freedom.
fn student_t_quantile(freedom: f64) -> f64 {
    // The last term is fitted, so that the series holds for a single degree too.
    let terms = [1.96, 2.372, 2.823, 2.556, 1.59, 1.405];
    terms
        .iter()
        .rev()
        .fold(0.0, |sum, term| sum / freedom + term)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn few_games_get_the_wider_interval_of_the_textbook() {
        for (freedom, point) in [(1.0, 12.706), (2.0, 4.303), (9.0, 2.262), (120.0, 1.98)] {
            assert!(
                (student_t_quantile(freedom) / point - 1.0).abs() < 0.005,
                "{freedom}"
            );
        }
        let mut running = RunningMean::default();
        for equity in [1.0, 2.0, 3.0] {
            running.add(equity, &Chances::NEW_GAME);
        }
        let Estimate { equity, error, .. } = running.estimate();
        assert!(equity == 2.0 && (error - 4.303 / 3_f32.sqrt()).abs() < 0.01);
    }
}

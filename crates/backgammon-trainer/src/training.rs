//! The training loop's state: a round plays some games and then learns from them.

use std::collections::VecDeque;

use backgammon_engine::net::{FIRST, OUTPUTS, SCOUT, SECOND, THIRD, Weights};
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use crate::gradient;
use crate::matrix::{Matrix, blend};
use crate::optimiser::Optimiser;
use crate::selfplay::{Lessons, Sample};

const GAMES_A_ROUND: u32 = 25;
const BATCH: usize = 1024;
/// How many times a sample is learnt from, on average.
const REUSE: usize = 3;
const SCOUT_BATCH: usize = 512;
const MOST_REMEMBERED: usize = 600_000;
const PEAK_RATE: f32 = 3e-3;
/// The last part of the run, over which the learning rate falls to nothing.
const COOL_DOWN: f32 = 0.5;

/// The width of each matrix, and the largest of its starting weights.
const MATRICES: [(usize, f32); 6] = [
    (FIRST, 0.15),
    (SECOND, 0.1),
    (THIRD, 0.2),
    (OUTPUTS, 0.05),
    (SCOUT, 0.3),
    (SCOUT, 0.5),
];

/// Where the scout's matrices begin, after the judge's.
const FIRST_OF_SCOUT: usize = 4;

/// All that a run needs in order to go on exactly as if it had never stopped.
#[derive(Serialize, Deserialize)]
pub struct Training {
    pub seed: u64,
    pub games: u32,
    #[serde(with = "as_bytes")]
    learner: Weights,
    /// A running mean of the learner, which is steadier and so plays the games.
    #[serde(with = "as_bytes")]
    pub player: Weights,
    optimisers: Vec<Optimiser>,
    memory: VecDeque<Sample>,
    /// Samples that are due to be learnt from, but do not fill a batch yet.
    owed: usize,
}

/// Sums for the progress report.
#[derive(Default)]
pub struct Progress {
    pub samples: usize,
    pub choices: usize,
    pub surprise: f32,
    pub scout_loss: f32,
}

impl Training {
    pub fn new(seed: u64) -> Self {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let mut learner = Weights::zeroed();
        let mut optimisers = Vec::new();
        for (matrix, (width, size)) in learner.matrices_mut().into_iter().zip(MATRICES) {
            matrix.fill_with(|| rng.random_range(-size..size));
            optimisers.push(Optimiser::new(matrix.len() / width, width));
        }
        Self {
            seed,
            games: 0,
            player: learner.clone(),
            learner,
            optimisers,
            memory: VecDeque::new(),
            owed: 0,
        }
    }

    /// One round of a run that is `total` games long.
    pub fn round(&mut self, total: u32, progress: &mut Progress) {
        let mut rng = ChaCha8Rng::seed_from_u64(self.seed);
        rng.set_stream(1 + u64::from(self.games));
        let mut lessons = Lessons::default();
        for _ in 0..GAMES_A_ROUND {
            lessons.play(&self.player, self.trace(), &mut rng);
        }
        self.games += GAMES_A_ROUND;
        progress.samples += lessons.samples.len();
        progress.choices += lessons.choices.len();
        progress.surprise += lessons.surprise;
        progress.scout_loss += lessons.scout_loss;

        let rate = self.rate(total);
        lessons.choices.shuffle(&mut rng);
        for batch in lessons.choices.chunks(SCOUT_BATCH).take(2) {
            self.descend(
                FIRST_OF_SCOUT,
                &gradient::scout(&self.learner, batch),
                2.0 * rate,
            );
        }
        self.remember(lessons.samples);
        while self.owed >= BATCH {
            self.owed -= BATCH;
            let draw = |_| &self.memory[rng.random_range(0..self.memory.len())];
            let batch: Vec<_> = (0..BATCH).map(draw).collect();
            self.descend(0, &gradient::judge(&self.learner, &batch), rate);
        }
        let share = (1000.0 / self.games as f32).clamp(0.04, 1.0);
        for (mean, latest) in self
            .player
            .matrices_mut()
            .into_iter()
            .zip(self.learner.matrices())
        {
            blend(mean, share, latest);
        }
    }

    /// Early on, only the ends of games know anything, so corrections travel far.
    fn trace(&self) -> f32 {
        0.55 + 0.4 / (1.0 + self.games as f32 / 5000.0)
    }

    fn rate(&self, total: u32) -> f32 {
        let games = self.games as f32;
        let warm = (games / 250.0).min(1.0);
        let cool = ((1.0 - games / total as f32) / COOL_DOWN).clamp(0.0, 1.0);
        PEAK_RATE * warm * cool / (1.0 + games / 20_000.0).sqrt()
    }

    /// Old targets came from weaker nets, so the memory grows only as learning slows.
    fn remember(&mut self, samples: Vec<Sample>) {
        self.owed += REUSE * samples.len();
        self.memory.extend(samples);
        let room = (10_000 + 3 * self.games as usize).min(MOST_REMEMBERED);
        self.memory.drain(..self.memory.len().saturating_sub(room));
    }

    fn descend(&mut self, first_matrix: usize, gradients: &[Matrix], rate: f32) {
        let matrices = self
            .learner
            .matrices_mut()
            .into_iter()
            .zip(&mut self.optimisers);
        for ((weights, optimiser), gradient) in matrices.skip(first_matrix).zip(gradients) {
            optimiser.step(weights, gradient, rate);
        }
    }
}

mod as_bytes {
    use backgammon_engine::net::Weights;
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    pub fn serialize<S: Serializer>(weights: &Weights, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(&weights.to_bytes())
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Weights, D::Error> {
        Weights::from_bytes(<&[u8]>::deserialize(deserializer)?).map_err(D::Error::custom)
    }
}

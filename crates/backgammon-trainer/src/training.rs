//! The training loop's state: a round plays some games and then learns from them.

use std::collections::VecDeque;

use backgammon_engine::Position;
use backgammon_engine::net::{FIRST, OUTPUTS, PATTERN_ROWS, SCOUT, SECOND, THIRD, Weights};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::gradient;
use crate::matrix::{Matrix, blend};
use crate::optimiser::Optimiser;
use crate::selfplay::{Choice, MOST_TURNS, Sample, TrainingData};
use crate::starts::Kind;

const GAMES_A_ROUND: u32 = 50;
/// Each round also plays a few turns from so many of the last round's hardest positions.
const REVISITS: u32 = 40;
const REVISIT_TURNS: usize = 5;
const BATCH: usize = 2048;
/// How many times a sample is learnt from, on average.
const REUSE: usize = 4;
const SCOUT_BATCH: usize = 512;
const MOST_REMEMBERED: usize = 1_000_000;
const PEAK_RATE: f32 = 2e-3;
/// The last part of the run, over which the learning rate falls to nothing.
const COOL_DOWN: f32 = 0.6;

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
    hardest: Vec<Position>,
}

/// Sums for the progress report, over the games of one kind.
#[derive(Clone, Copy, Default)]
pub struct Progress {
    pub samples: usize,
    pub choices: usize,
    pub squared_error: f32,
    pub scout_loss: f32,
}

impl Training {
    /// A run that starts from these weights, or else from random ones.
    pub fn new(seed: u64, start: Option<Weights>) -> Self {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let mut random = Weights::zeroed();
        let mut optimisers = Vec::new();
        let matrices = random.matrices_mut().into_iter().zip(MATRICES);
        for (index, (matrix, (width, size))) in matrices.enumerate() {
            let table_rows = if index == 1 { PATTERN_ROWS + 1 } else { 0 };
            let rows = matrix.len() / width - table_rows;
            matrix[..rows * width].fill_with(|| rng.random_range(-size..size));
            optimisers.push(Optimiser::new(rows, table_rows, width));
        }
        let learner = start.unwrap_or(random);
        Self {
            seed,
            games: 0,
            player: learner.clone(),
            learner,
            optimisers,
            memory: VecDeque::new(),
            owed: 0,
            hardest: Vec::new(),
        }
    }

    /// One round of a run that is `total` games long. Its games are played while the
    /// judge learns from earlier ones, and the result is the same on any number of cores.
    pub fn round(&mut self, total: u32, progress: &mut [Progress; Kind::SHARES.len()]) {
        let (seed, round) = (self.seed, u64::from(self.games / GAMES_A_ROUND));
        let stream = |number: u32| {
            let mut rng = ChaCha8Rng::seed_from_u64(seed);
            rng.set_stream((1 + round) << 32 | u64::from(number));
            rng
        };
        let (player, trace) = (self.player.clone(), self.trace());
        let hardest = std::mem::take(&mut self.hardest);
        let play = |number: u32| {
            let mut rng = stream(number);
            let (kind, start, turns) = if number < GAMES_A_ROUND {
                let kind = Kind::draw(&mut rng);
                (Some(kind), kind.position(&mut rng), MOST_TURNS)
            } else {
                (None, *hardest.choose(&mut rng)?, REVISIT_TURNS)
            };
            Some((
                kind,
                TrainingData::of_game(&player, start, turns, trace, &mut rng),
            ))
        };
        self.games += GAMES_A_ROUND;
        let (rate, mut rng) = (self.rate(total), stream(u32::MAX));
        let numbers = (0..GAMES_A_ROUND + REVISITS)
            .into_par_iter()
            .with_max_len(1);
        let ((), games): (_, Vec<_>) = rayon::join(
            || self.teach_judge(rate, &mut rng),
            || numbers.filter_map(play).collect(),
        );

        let mut choices = Vec::new();
        for (kind, data) in games {
            if let Some(kind) = kind {
                let sums = &mut progress[kind as usize];
                sums.samples += data.samples.len();
                sums.choices += data.choices.len();
                sums.squared_error += data.squared_error;
                sums.scout_loss += data.scout_loss;
                self.hardest.extend(data.hardest);
            }
            self.remember(data.samples);
            choices.extend(data.choices);
        }
        self.teach_scout(choices, 2.0 * rate, &mut rng);
        self.update_player();
    }

    fn teach_scout(&mut self, mut choices: Vec<Choice>, rate: f32, rng: &mut impl Rng) {
        choices.shuffle(rng);
        for batch in choices.chunks_exact(SCOUT_BATCH) {
            self.descend(FIRST_OF_SCOUT, &gradient::scout(&self.learner, batch), rate);
        }
    }

    fn teach_judge(&mut self, rate: f32, rng: &mut impl Rng) {
        while self.owed >= BATCH {
            self.owed -= BATCH;
            let draw = |_| &self.memory[rng.random_range(0..self.memory.len())];
            let batch: Vec<_> = (0..BATCH).map(draw).collect();
            self.descend(0, &gradient::judge(&self.learner, &batch), rate);
        }
    }

    fn update_player(&mut self) {
        let share = (1000.0 / self.games as f32).clamp(0.05, 0.3);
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
        0.45 + 0.35 / (1.0 + self.games as f32 / 20_000.0)
    }

    fn rate(&self, total: u32) -> f32 {
        let games = self.games as f32;
        let warm = (games / 1500.0).min(1.0);
        let cool = ((1.0 - games / total as f32) / COOL_DOWN).clamp(0.0, 1.0);
        PEAK_RATE * warm * cool / (1.0 + games / 40_000.0).sqrt()
    }

    /// Old targets came from weaker nets, so the memory grows only as learning slows.
    fn remember(&mut self, samples: Vec<Sample>) {
        self.owed += REUSE * samples.len();
        self.memory.extend(samples);
        let room = (60_000 + 4 * self.games as usize).min(MOST_REMEMBERED);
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

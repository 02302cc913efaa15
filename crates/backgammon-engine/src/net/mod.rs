//! The two neural nets and their file format. Public for the trainer's sake; to
//! judge positions, use [`eval`](crate::eval).
//!
//! The *judge* gives the chances of the six outcomes. The much smaller *scout*
//! only guesses which plays of a roll deserve the judge's time.

mod features;
mod inputs;
mod kernel;
mod matrix;
mod structure;

use std::sync::LazyLock;

pub use features::{COUNTS, Description, FEATURES, PATTERN_ROWS, PATTERNS, describe, features};
pub use inputs::{Change, ROWS, rows};
pub use kernel::Vector;

use crate::Position;
use matrix::Matrix;

/// The width of the judge's first layer.
pub const FIRST: usize = 384;
/// The width of the judge's second layer, which also reads the [`Description`].
pub const SECOND: usize = 96;
/// The width of the judge's third layer.
pub const THIRD: usize = 32;
/// The six outcomes, padded to a vector register.
pub const OUTPUTS: usize = 8;
/// The width of the scout's hidden layer.
pub const SCOUT: usize = 96;

/// Starts a weights file, and gives the version of its layout.
const MAGIC: &[u8] = b"PLRNET02";
/// Starts a file whose second layer has rows for the first and the features alone.
const FIRST_MAGIC: &[u8] = b"PLRNET01";

/// The bytes are not weights for these nets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("not a weights file of this version")]
pub struct WeightsError;

/// A fully connected layer of `N` units: a row for each input, then the biases.
#[derive(Clone, Debug, PartialEq)]
pub struct Layer<const N: usize>(Matrix<N>);

impl<const N: usize> Layer<N> {
    fn zeroed(inputs: usize) -> Self {
        Self(Matrix::zeroed(inputs + 1))
    }

    /// What the units sum to when every input is zero.
    pub fn bias(&self) -> &Vector<N> {
        &self.0[self.0.len() - 1]
    }

    /// The sums of a first layer for a position.
    pub fn read(&self, position: &Position) -> Vector<N> {
        self.bias().plus(&self.0, &rows(position), &[1.0; 32])
    }

    /// The sums of a first layer after a play, from those before it.
    #[inline]
    pub fn update(&self, sums: &Vector<N>, change: &Change) -> Vector<N> {
        sums.plus(&self.0, change.rows(), &Change::SIGNS)
    }

    /// `start` plus this layer's response to the positive part of `input`.
    #[inline]
    fn respond<const M: usize>(&self, start: &Vector<N>, input: &Vector<M>) -> Vector<N> {
        let (mut indices, mut values) = ([0; M], [0.0; M]);
        let count = input.positive(&mut indices, &mut values);
        start.plus(&self.0, &indices[..count], &values[..count])
    }
}

/// The weights of both nets.
#[derive(Clone, Debug, PartialEq)]
pub struct Weights {
    /// The judge's layer that reads the checkers.
    pub first: Layer<FIRST>,
    /// Reads the first layer, then the counts, then the patterns.
    pub second: Layer<SECOND>,
    /// Reads the second layer.
    pub third: Layer<THIRD>,
    /// Gives a logit for each outcome.
    pub output: Layer<OUTPUTS>,
    /// The scout's layer that reads the checkers.
    pub scout: Layer<SCOUT>,
    /// Turns the scout's layer into a score for the player who has just moved.
    pub scout_output: Vector<SCOUT>,
}

impl Weights {
    /// The weights that ship with the engine, unpacked on first use.
    pub fn embedded() -> &'static Self {
        static WEIGHTS: LazyLock<Weights> = LazyLock::new(|| {
            Weights::from_bytes(include_bytes!("../../weights.bin"))
                .expect("the embedded weights fit the nets")
        });
        &WEIGHTS
    }

    /// Nets in which every weight is zero.
    pub fn zeroed() -> Self {
        Self {
            first: Layer::zeroed(ROWS),
            second: Layer::zeroed(FIRST + COUNTS + PATTERN_ROWS),
            third: Layer::zeroed(SECOND),
            output: Layer::zeroed(THIRD),
            scout: Layer::zeroed(ROWS),
            scout_output: Vector::ZERO,
        }
    }

    /// Each matrix, row by row, in the order of the fields.
    pub fn matrices(&self) -> [&[f32]; 6] {
        [
            Vector::flatten(&self.first.0),
            Vector::flatten(&self.second.0),
            Vector::flatten(&self.third.0),
            Vector::flatten(&self.output.0),
            Vector::flatten(&self.scout.0),
            &self.scout_output.0,
        ]
    }

    /// [`matrices`](Self::matrices), for writing.
    pub fn matrices_mut(&mut self) -> [&mut [f32]; 6] {
        [
            Vector::flatten_mut(&mut self.first.0),
            Vector::flatten_mut(&mut self.second.0),
            Vector::flatten_mut(&mut self.third.0),
            Vector::flatten_mut(&mut self.output.0),
            Vector::flatten_mut(&mut self.scout.0),
            &mut self.scout_output.0,
        ]
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote, in this version or the first.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, WeightsError> {
        if let Some(body) = bytes.strip_prefix(FIRST_MAGIC) {
            let known = 4 * ((ROWS + 1) * FIRST + (FIRST + FEATURES) * SECOND);
            let (before, after) = body.split_at_checked(known).ok_or(WeightsError)?;
            let unknown = vec![0; 4 * (COUNTS - FEATURES + PATTERN_ROWS) * SECOND];
            return Self::from_bytes(&[MAGIC, before, &unknown, after].concat());
        }
        let mut weights = Self::zeroed();
        let count: usize = weights.matrices().iter().map(|matrix| matrix.len()).sum();
        let body = bytes
            .strip_prefix(MAGIC)
            .filter(|body| body.len() == 4 * count);
        let (numbers, _) = body.ok_or(WeightsError)?.as_chunks();
        for (weight, &number) in weights.matrices_mut().into_iter().flatten().zip(numbers) {
            *weight = Some(f32::from_le_bytes(number))
                .filter(|w| w.is_finite())
                .ok_or(WeightsError)?;
        }
        Ok(weights)
    }

    /// A version mark, then every weight as a little-endian `f32`.
    pub fn to_bytes(&self) -> Vec<u8> {
        let numbers = self
            .matrices()
            .into_iter()
            .flatten()
            .flat_map(|weight| weight.to_le_bytes());
        MAGIC.iter().copied().chain(numbers).collect()
    }

    /// The judge's logits, given its first layer's sums for the position.
    pub fn logits(&self, position: &Position, first: &Vector<FIRST>) -> Vector<OUTPUTS> {
        let Description { counts, patterns } = describe(position);
        let (by_count, by_pattern) = self.second.0[FIRST..].split_at(COUNTS);
        let (mut indices, mut values) = ([0; COUNTS], [0.0; COUNTS]);
        let used = Vector(counts).non_zero(&mut indices, &mut values);
        let counted = self
            .second
            .bias()
            .plus(by_count, &indices[..used], &values[..used])
            .plus(by_pattern, &patterns, &[1.0; PATTERNS]);
        let second = self.second.respond(&counted, first);
        let third = self.third.respond(self.third.bias(), &second);
        self.output.respond(self.output.bias(), &third)
    }
}

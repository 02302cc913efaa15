//! Backpropagation through the judge and the scout.

use backgammon_engine::Position;
use backgammon_engine::eval::Chances;
use backgammon_engine::net::{
    self, Change, FIRST, Layer, OUTPUTS, ROWS, SCOUT, SECOND, THIRD, Vector, Weights,
};

use crate::matrix::{Matrix, View, add_scaled};
use crate::selfplay::{Choice, Sample};

/// The equity by which a play must be better for the scout to rate it e times as likely.
const SCOUT_TEMPERATURE: f32 = 0.02;

/// The rows of the second layer that every position uses. The patterns' rows follow.
pub const DENSE_ROWS: usize = FIRST + net::COUNTS;

/// The gradients of the judge's four matrices. The loss is the cross-entropy of the
/// outcomes plus half the squared error in equity.
pub fn judge(weights: &Weights, batch: &[&Sample]) -> [Matrix; 4] {
    let [_, second, third, output, ..] = weights.matrices();
    let (second, by_pattern) = second.split_at(DENSE_ROWS * SECOND);
    let layers = [
        View::new(second, SECOND),
        View::new(third, THIRD),
        View::new(output, OUTPUTS),
    ];

    let mut input = Matrix {
        columns: DENSE_ROWS,
        values: Vec::new(),
    };
    input.values.reserve(batch.len() * input.columns);
    let mut selected = Vec::with_capacity(batch.len());
    for sample in batch {
        input.values.extend(
            weights
                .first
                .read(&sample.position)
                .0
                .map(|sum| sum.max(0.0)),
        );
        let description = net::describe(&sample.position);
        input.values.extend(description.counts);
        selected.push(
            description
                .patterns
                .into_iter()
                .chain([net::PATTERN_ROWS as u16]),
        );
    }
    let mut sums = input.view().times(layers[0]);
    for (sums, rows) in sums.values.chunks_exact_mut(SECOND).zip(&selected) {
        for row in rows.clone() {
            add_scaled(sums, 1.0, &by_pattern[usize::from(row) * SECOND..]);
        }
    }
    let second = activate(&sums);
    let third = activate(&second.view().times(layers[1]));
    let mut errors = third.view().times(layers[2]);
    for (logits, sample) in errors.values.as_chunks_mut().0.iter_mut().zip(batch) {
        *logits = output_error(logits, sample).map(|error| error / batch.len() as f32);
    }

    let third_errors = back(&errors, layers[2], &third, THIRD);
    let second_errors = back(&third_errors, layers[1], &second, SECOND);
    let first_errors = back(&second_errors, layers[0], &input, FIRST);
    let mut first = Matrix::zeros(ROWS + 1, FIRST);
    for (errors, sample) in first_errors.rows().zip(batch) {
        add_to_board(&mut first, &sample.position, errors);
    }
    let mut both = input.transposed().times(second_errors.view());
    both.values
        .resize(both.values.len() + by_pattern.len(), 0.0);
    for (errors, rows) in second_errors.rows().zip(selected) {
        rows.for_each(|row| add_to_row(&mut both, DENSE_ROWS as u16 + row, 1.0, errors));
    }
    [
        first,
        both,
        second.transposed().times(third_errors.view()),
        third.transposed().times(errors.view()),
    ]
}

/// Rectifies a layer's sums, and appends the 1 that the next layer's biases read.
fn activate(sums: &Matrix) -> Matrix {
    let mut values = Vec::with_capacity(2 * sums.values.len());
    for row in sums.rows() {
        values.extend(row.iter().map(|sum| sum.max(0.0)));
        values.push(1.0);
    }
    Matrix {
        columns: sums.columns + 1,
        values,
    }
}

fn output_error(logits: &[f32; OUTPUTS], sample: &Sample) -> [f32; OUTPUTS] {
    let chances = Chances::from_logits(&sample.position, logits);
    let equity = chances.equity();
    let miss = equity - sample.target.equity();
    let mut errors = [0.0; OUTPUTS];
    for (outcome, chance) in chances.0.into_iter().enumerate() {
        errors[outcome] =
            chance - sample.target.0[outcome] + miss * chance * (Chances::POINTS[outcome] - equity);
    }
    errors.map(|error| if error.abs() < 1e-9 { 0.0 } else { error })
}

/// Carries errors back through a layer to the first `units` of its inputs.
fn back(errors: &Matrix, layer: View, inputs: &Matrix, units: usize) -> Matrix {
    let spread = errors.view().times(layer.transposed());
    let mut values = Vec::with_capacity(spread.values.len());
    for (errors, inputs) in spread.rows().zip(inputs.rows()) {
        let pairs = errors[..units].iter().zip(inputs);
        values.extend(pairs.map(|(&error, &input)| if input > 0.0 { error } else { 0.0 }));
    }
    Matrix {
        columns: units,
        values,
    }
}

fn add_to_row(gradient: &mut Matrix, row: u16, scale: f32, errors: &[f32]) {
    add_scaled(
        &mut gradient.values[usize::from(row) * gradient.columns..],
        scale,
        errors,
    );
}

fn add_to_board(gradient: &mut Matrix, position: &Position, errors: &[f32]) {
    for row in net::rows(position).into_iter().chain([ROWS as u16]) {
        add_to_row(gradient, row, 1.0, errors);
    }
}

/// The gradients of the scout's two matrices. The loss is the cross-entropy between
/// its preferences among the plays of a roll and the judge's.
pub fn scout(weights: &Weights, batch: &[Choice]) -> [Matrix; 2] {
    let (mut hidden, mut output) = (Matrix::zeros(ROWS + 1, SCOUT), Matrix::zeros(1, SCOUT));
    let layer: &Layer<SCOUT> = &weights.scout;
    for choice in batch {
        let flipped = choice.position.flipped();
        let base = layer.read(&flipped);
        let changes: Vec<_> = choice
            .plays
            .iter()
            .map(|(play, _)| Change::new(&choice.position, play))
            .collect();
        let sums: Vec<_> = changes
            .iter()
            .map(|change| layer.update(&base, change))
            .collect();
        let guessed = softmax(
            sums.iter()
                .map(|sums| sums.rectified_dot(&weights.scout_output)),
        );
        let wanted = softmax(
            choice
                .plays
                .iter()
                .map(|(_, chances)| chances.equity() / SCOUT_TEMPERATURE),
        );
        let mut shared = Vector::<SCOUT>::ZERO;
        for (play, (change, sums)) in changes.iter().zip(&sums).enumerate() {
            let miss = guessed[play] - wanted[play];
            if miss.abs() < 1e-3 {
                continue;
            }
            let miss = miss / batch.len() as f32;
            add_scaled(&mut output.values, miss, &sums.0.map(|sum| sum.max(0.0)));
            let errors: [f32; SCOUT] = std::array::from_fn(|unit| {
                if sums.0[unit] > 0.0 {
                    miss * weights.scout_output.0[unit]
                } else {
                    0.0
                }
            });
            add_scaled(&mut shared.0, 1.0, &errors);
            for (&row, sign) in change.rows().iter().zip(Change::SIGNS) {
                add_to_row(&mut hidden, row, sign, &errors);
            }
        }
        add_to_board(&mut hidden, &flipped, &shared.0);
    }
    [hidden, output]
}

fn softmax(scores: impl Iterator<Item = f32>) -> Vec<f32> {
    let mut shares: Vec<f32> = scores.collect();
    let largest = shares.iter().copied().fold(f32::MIN, f32::max);
    shares
        .iter_mut()
        .for_each(|share| *share = (*share - largest).max(-30.0).exp());
    let total: f32 = shares.iter().sum();
    shares.iter_mut().for_each(|share| *share /= total);
    shares
}

#[cfg(test)]
mod tests {
    use backgammon_engine::Dice;
    use backgammon_engine::eval::{self, Fork};

    use super::*;
    use crate::training::Training;

    /// Checks the steepest entry of each gradient against a finite difference.
    fn check(
        first_matrix: usize,
        gradients: &[Matrix],
        weights: &Weights,
        loss: impl Fn(&Weights) -> f32,
    ) {
        const NUDGE: f32 = 1e-3;
        for (matrix, gradient) in (first_matrix..).zip(gradients) {
            let entries = gradient.values.iter().enumerate();
            let (at, &slope) = entries
                .max_by(|a, b| a.1.abs().total_cmp(&b.1.abs()))
                .unwrap();
            let [up, down] = [NUDGE, -NUDGE].map(|nudge| {
                let mut nudged = weights.clone();
                nudged.matrices_mut()[matrix][at] += nudge;
                loss(&nudged)
            });
            let measured = (up - down) / (2.0 * NUDGE);
            assert!(
                (measured / slope - 1.0).abs() < 0.1,
                "matrix {matrix}: {slope} against {measured}"
            );
        }
    }

    fn cross_entropy(wanted: &[f32], given: &[f32]) -> f32 {
        wanted
            .iter()
            .zip(given)
            .map(|(wanted, given)| -wanted * given.ln())
            .sum()
    }

    #[test]
    fn the_judge_descends_the_loss_of_the_net_that_plays() {
        let weights = Training::new(1, None).player;
        let sample = Sample {
            position: Position::START,
            target: Chances([0.5, 0.3, 0.1, 0.1, 0.0, 0.0]),
        };
        check(0, &judge(&weights, &[&sample]), &weights, |weights| {
            let chances = eval::evaluate(weights, &sample.position);
            cross_entropy(&sample.target.0, &chances.0)
                + (chances.equity() - sample.target.equity()).powi(2) / 2.0
        });
    }

    #[test]
    fn the_scout_descends_its_loss() {
        let (weights, position) = (Training::new(1, None).player, Position::START);
        let fork = Fork::new(Weights::embedded(), &position);
        let plays = position.legal_plays(Dice::new(6, 1).unwrap());
        let choice = Choice {
            position,
            plays: plays.iter().map(|play| (*play, fork.judge(play))).collect(),
        };
        let wanted = softmax(
            choice
                .plays
                .iter()
                .map(|(_, chances)| chances.equity() / SCOUT_TEMPERATURE),
        );
        check(4, &scout(&weights, &[choice]), &weights, |weights| {
            let score = |play: &backgammon_engine::Play| {
                weights
                    .scout
                    .read(&play.result())
                    .rectified_dot(&weights.scout_output)
            };
            cross_entropy(&wanted, &softmax(plays.iter().map(score)))
        });
    }
}

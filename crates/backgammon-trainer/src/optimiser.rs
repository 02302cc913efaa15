//! The SOAP optimiser (Vyas and others, 2024): Adam, run along the principal axes
//! of a matrix's recent gradients. The board's inputs are strongly correlated,
//! which plain Adam copes with badly. Tables whose rows are seldom used get plain Adam.

use serde::{Deserialize, Serialize};

use crate::matrix::{Matrix, View, blend, dot};

const MOMENTUM: f32 = 0.9;
const VARIANCE_MEMORY: f32 = 0.99;
const WEIGHT_DECAY: f32 = 0.02;
/// A table's share of the learning rate.
const TABLE_RATE: f32 = 0.25;
/// Keeps a row that is hardly ever used from leaping when it is.
const TABLE_FLOOR: f32 = 1e-13;
const STEPS_PER_SAMPLE: u32 = 4;
const STEPS_PER_REFRESH: u32 = 40;
const COVARIANCE_SHARE: f32 = 0.04;
/// Keeps the axes well defined where the gradient is always zero.
const RIDGE: f32 = 1e-5;

/// The principal axes of the gradient's rows or of its columns.
#[derive(Serialize, Deserialize)]
struct Axes {
    covariance: Matrix,
    /// One axis a row.
    basis: Matrix,
}

impl Axes {
    fn new(size: usize) -> Self {
        Self {
            covariance: Matrix::zeros(size, size),
            basis: Matrix::identity(size),
        }
    }

    fn observe(&mut self, gradient: View) {
        let product = gradient.times(gradient.transposed());
        blend(
            &mut self.covariance.values,
            COVARIANCE_SHARE,
            &product.values,
        );
    }

    /// One step of orthogonal iteration. Returns the old number of each new axis.
    fn refresh(&mut self) -> Vec<usize> {
        let image = self.basis.view().times(self.covariance.view());
        let (old, image): (Vec<_>, Vec<_>) = (self.basis.rows().collect(), image.rows().collect());
        let spreads: Vec<f32> = old.iter().zip(&image).map(|(a, b)| dot(a, b)).collect();
        let total = spreads.iter().sum::<f32>().max(f32::MIN_POSITIVE);
        let mut order: Vec<usize> = (0..old.len()).collect();
        order.sort_by(|&a, &b| spreads[b].total_cmp(&spreads[a]));
        let pairs = order
            .iter()
            .flat_map(|&axis| image[axis].iter().zip(old[axis]));
        self.basis.values = pairs
            .map(|(image, old)| image / total + RIDGE * old)
            .collect();
        self.basis.orthonormalise();
        order
    }
}

/// The optimiser's state for one matrix of weights.
#[derive(Serialize, Deserialize)]
pub struct Optimiser {
    inputs: Axes,
    outputs: Axes,
    /// Like `variance`, in the coordinates of the axes.
    momentum: Matrix,
    variance: Vec<f32>,
    /// The variance of each weight in the rows that have no axes.
    table_variance: Vec<f32>,
    steps: u32,
}

impl Optimiser {
    /// For a matrix of `rows` that are used together, and then `table_rows` that are not.
    pub fn new(rows: usize, table_rows: usize, columns: usize) -> Self {
        Self {
            table_variance: vec![0.0; table_rows * columns],
            inputs: Axes::new(rows),
            outputs: Axes::new(columns),
            momentum: Matrix::zeros(rows, columns),
            variance: vec![0.0; rows * columns],
            steps: 0,
        }
    }

    pub fn step(&mut self, weights: &mut [f32], gradient: &Matrix, rate: f32) {
        let (weights, table) = weights.split_at_mut(self.variance.len());
        let (dense, table_gradient) = gradient.values.split_at(weights.len());
        let gradient = View::new(dense, gradient.columns);
        if self.steps.is_multiple_of(STEPS_PER_SAMPLE) {
            self.inputs.observe(gradient);
            self.outputs.observe(gradient.transposed());
        }
        self.steps += 1;
        if self.steps.is_multiple_of(STEPS_PER_REFRESH) {
            self.refresh();
        }
        let mut update = self.to_axes(gradient);
        blend(&mut self.momentum.values, 1.0 - MOMENTUM, &update.values);
        let warmed = (1.0 - VARIANCE_MEMORY.powf(self.steps as f32)).sqrt();
        let moments = self.variance.iter_mut().zip(&self.momentum.values);
        for (value, (variance, momentum)) in update.values.iter_mut().zip(moments) {
            // The floor keeps idle weights clear of slow subnormal numbers.
            *variance += (1.0 - VARIANCE_MEMORY) * (*value * *value + 1e-18 - *variance);
            *value = warmed * momentum / variance.sqrt();
        }
        for (weight, update) in weights.iter_mut().zip(self.to_weights(&update).values) {
            *weight -= rate * (update + WEIGHT_DECAY * *weight);
        }
        let slopes = table_gradient.iter().zip(&mut self.table_variance);
        for (weight, (slope, variance)) in table.iter_mut().zip(slopes) {
            *variance += (1.0 - VARIANCE_MEMORY) * (slope * slope + TABLE_FLOOR - *variance);
            let update = warmed * slope / variance.sqrt();
            *weight -= rate * (TABLE_RATE * update + WEIGHT_DECAY * *weight);
        }
    }

    fn to_axes(&self, matrix: View) -> Matrix {
        self.inputs
            .basis
            .view()
            .times(matrix)
            .view()
            .times(self.outputs.basis.transposed())
    }

    fn to_weights(&self, matrix: &Matrix) -> Matrix {
        self.inputs
            .basis
            .transposed()
            .times(matrix.view())
            .view()
            .times(self.outputs.basis.view())
    }

    fn refresh(&mut self) {
        let momentum = self.to_weights(&self.momentum);
        let (rows, columns) = (self.inputs.refresh(), self.outputs.refresh());
        let width = columns.len();
        let cells = rows
            .iter()
            .flat_map(|row| columns.iter().map(move |column| row * width + column));
        self.variance = cells.map(|cell| self.variance[cell]).collect();
        self.momentum = self.to_axes(momentum.view());
        for sums in [
            &mut self.momentum,
            &mut self.inputs.covariance,
            &mut self.outputs.covariance,
        ] {
            flush_tiny(&mut sums.values);
        }
        flush_tiny(&mut self.inputs.basis.values);
        flush_tiny(&mut self.outputs.basis.values);
    }
}

/// Zeroes numbers on their way to becoming subnormal, and so slow to multiply.
fn flush_tiny(values: &mut [f32]) {
    values
        .iter_mut()
        .filter(|value| value.abs() < 1e-18)
        .for_each(|value| *value = 0.0);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_finds_the_bottom_of_a_narrow_valley() {
        let stretch = Matrix {
            columns: 2,
            values: vec![1.0, 0.99, 0.99, 1.0],
        };
        let mut optimiser = Optimiser::new(2, 0, 2);
        let mut weights = vec![1.0, -2.0, -0.5, 1.5];
        for step in 0..1000 {
            let gradient = stretch.view().times(View::new(&weights, 2));
            optimiser.step(&mut weights, &gradient, 0.03 * (1.0 - step as f32 / 1000.0));
        }
        assert!(
            weights.iter().all(|weight| weight.abs() < 0.01),
            "{weights:?}"
        );
    }
}

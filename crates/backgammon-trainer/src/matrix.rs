//! Dense matrices, stored row by row.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Matrix {
    pub columns: usize,
    pub values: Vec<f32>,
}

/// A borrowed matrix, or its transpose.
#[derive(Clone, Copy)]
pub struct View<'a> {
    values: &'a [f32],
    shape: [usize; 2],
    strides: [usize; 2],
}

impl<'a> View<'a> {
    pub fn new(values: &'a [f32], columns: usize) -> Self {
        Self {
            values,
            shape: [values.len() / columns, columns],
            strides: [columns, 1],
        }
    }

    pub fn transposed(mut self) -> Self {
        self.shape.reverse();
        self.strides.reverse();
        self
    }

    pub fn times(self, other: View) -> Matrix {
        let ([rows, inner], [other_rows, columns]) = (self.shape, other.shape);
        assert_eq!(inner, other_rows, "the shapes should fit");
        let mut product = Matrix::zeros(rows, columns);
        let ([a_down, a_across], [b_down, b_across]) = (
            self.strides.map(|s| s as isize),
            other.strides.map(|s| s as isize),
        );
        let (a, b, c) = (
            self.values.as_ptr(),
            other.values.as_ptr(),
            product.values.as_mut_ptr(),
        );
        // SAFETY: a view's shape and strides stay inside its slice by construction,
        // and the product has `rows * columns` entries of its own.
        unsafe {
            matrixmultiply::sgemm(
                rows,
                inner,
                columns,
                1.0,
                a,
                a_down,
                a_across,
                b,
                b_down,
                b_across,
                0.0,
                c,
                columns as isize,
                1,
            );
        }
        product
    }
}

impl Matrix {
    pub fn zeros(rows: usize, columns: usize) -> Self {
        Self {
            columns,
            values: vec![0.0; rows * columns],
        }
    }

    pub fn identity(size: usize) -> Self {
        let mut matrix = Self::zeros(size, size);
        matrix
            .values
            .iter_mut()
            .step_by(size + 1)
            .for_each(|value| *value = 1.0);
        matrix
    }

    pub fn view(&self) -> View<'_> {
        View::new(&self.values, self.columns)
    }

    pub fn transposed(&self) -> View<'_> {
        self.view().transposed()
    }

    pub fn rows(&self) -> impl Iterator<Item = &[f32]> {
        self.values.chunks_exact(self.columns)
    }

    /// Makes the rows orthonormal, by Gram-Schmidt from the first.
    pub fn orthonormalise(&mut self) {
        for start in (0..self.values.len()).step_by(self.columns) {
            let (done, rest) = self.values.split_at_mut(start);
            let row = &mut rest[..self.columns];
            for earlier in done.chunks_exact(self.columns) {
                add_scaled(row, -dot(row, earlier), earlier);
            }
            let scale = dot(row, row).sqrt().max(f32::MIN_POSITIVE).recip();
            row.iter_mut().for_each(|value| *value *= scale);
        }
    }
}

pub fn dot(a: &[f32], b: &[f32]) -> f32 {
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<16>(), b.as_chunks::<16>());
    let mut sums = [0.0; 16];
    for (a, b) in a.iter().zip(b) {
        for lane in 0..sums.len() {
            sums[lane] += a[lane] * b[lane];
        }
    }
    sums.iter().sum::<f32>() + a_rest.iter().zip(b_rest).map(|(a, b)| a * b).sum::<f32>()
}

pub fn add_scaled(sum: &mut [f32], scale: f32, values: &[f32]) {
    sum.iter_mut()
        .zip(values)
        .for_each(|(sum, value)| *sum += scale * value);
}

/// Moves a running mean a `share` of the way towards `values`.
pub fn blend(mean: &mut [f32], share: f32, values: &[f32]) {
    mean.iter_mut()
        .zip(values)
        .for_each(|(mean, value)| *mean += share * (value - *mean));
}

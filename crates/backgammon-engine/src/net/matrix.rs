//! Rows of weights, stored so that they straddle no more cache lines than they must.

use std::ops::{Deref, DerefMut};
use std::slice;

use super::Vector;

const LINE: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C, align(64))]
struct Line([f32; LINE]);

/// A fixed number of vectors, the first of which starts a cache line.
#[derive(Clone, Debug, PartialEq)]
pub struct Matrix<const N: usize> {
    lines: Vec<Line>,
    rows: usize,
}

impl<const N: usize> Matrix<N> {
    pub fn zeroed(rows: usize) -> Self {
        const { assert!(size_of::<Vector<N>>() == N * size_of::<f32>()) };
        Self {
            lines: vec![Line([0.0; LINE]); (rows * N).div_ceil(LINE)],
            rows,
        }
    }
}

impl<const N: usize> Deref for Matrix<N> {
    type Target = [Vector<N>];

    fn deref(&self) -> &Self::Target {
        // SAFETY: the lines hold at least `rows * N` floats, more strictly aligned than a vector.
        unsafe { slice::from_raw_parts(self.lines.as_ptr().cast(), self.rows) }
    }
}

impl<const N: usize> DerefMut for Matrix<N> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        // SAFETY: as in `deref`, and the borrow is exclusive.
        unsafe { slice::from_raw_parts_mut(self.lines.as_mut_ptr().cast(), self.rows) }
    }
}

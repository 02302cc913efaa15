//! The two loops in which the nets spend their time, for AVX2, NEON and any other processor.
//!
//! Most inputs of every layer are zero, so a layer is computed as a weighted sum
//! of the few rows whose inputs are not.

#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
#[cfg_attr(target_arch = "x86_64", path = "avx2.rs")]
#[cfg_attr(target_arch = "aarch64", path = "neon.rs")]
mod vector;

/// `N` numbers, aligned for vector loads. `N` is a multiple of 8.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C, align(32))]
pub struct Vector<const N: usize>(pub [f32; N]);

impl<const N: usize> Vector<N> {
    /// All zeros.
    pub const ZERO: Self = Self([0.0; N]);

    /// The numbers of all the vectors, end to end.
    pub fn flatten(vectors: &[Self]) -> &[f32] {
        const { assert!(N.is_multiple_of(8)) };
        // SAFETY: with `N` a multiple of 8, a vector is `N` floats and no padding.
        unsafe { std::slice::from_raw_parts(vectors.as_ptr().cast(), vectors.len() * N) }
    }

    /// [`flatten`](Self::flatten), for writing.
    pub fn flatten_mut(vectors: &mut [Self]) -> &mut [f32] {
        const { assert!(N.is_multiple_of(8)) };
        // SAFETY: as in `flatten`, and the borrow is exclusive.
        unsafe { std::slice::from_raw_parts_mut(vectors.as_mut_ptr().cast(), vectors.len() * N) }
    }

    /// This vector plus `scales[i] * rows[indices[i]]` for each `i`.
    #[inline]
    pub fn plus(&self, rows: &[Self], indices: &[u16], scales: &[f32]) -> Self {
        #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
        if vector::available() {
            // SAFETY: the processor has the features that the function needs.
            return unsafe { vector::plus(self, rows, indices, scales) };
        }
        self.portable_plus(rows, indices, scales)
    }

    fn portable_plus(&self, rows: &[Self], indices: &[u16], scales: &[f32]) -> Self {
        let mut sum = *self;
        for (&index, scale) in indices.iter().zip(scales) {
            for (sum, weight) in sum.0.iter_mut().zip(&rows[usize::from(index)].0) {
                *sum += scale * weight;
            }
        }
        sum
    }

    /// Writes the positive entries and their indices, and returns how many there are.
    #[inline]
    pub(super) fn positive(&self, indices: &mut [u16; N], values: &mut [f32; N]) -> usize {
        self.select::<false>(indices, values)
    }

    /// [`positive`](Self::positive), with the negative entries too.
    #[inline]
    pub(super) fn non_zero(&self, indices: &mut [u16; N], values: &mut [f32; N]) -> usize {
        self.select::<true>(indices, values)
    }

    #[inline]
    fn select<const NEGATIVE: bool>(&self, indices: &mut [u16; N], values: &mut [f32; N]) -> usize {
        #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
        if vector::available() {
            // SAFETY: the processor has the features that the function needs.
            return unsafe { vector::select::<N, NEGATIVE>(self, indices, values) };
        }
        self.portable_select::<NEGATIVE>(indices, values)
    }

    fn portable_select<const NEGATIVE: bool>(
        &self,
        indices: &mut [u16; N],
        values: &mut [f32; N],
    ) -> usize {
        let mut count = 0;
        for (index, &value) in (0..).zip(&self.0) {
            (indices[count], values[count]) = (index, value);
            count += usize::from(value > 0.0 || NEGATIVE && value < 0.0);
        }
        count
    }

    /// The dot product of this vector's positive part with `weights`.
    #[inline]
    pub fn rectified_dot(&self, weights: &Self) -> f32 {
        let mut sums = [0.0; 8];
        for (values, weights) in self
            .0
            .as_chunks::<8>()
            .0
            .iter()
            .zip(weights.0.as_chunks::<8>().0)
        {
            for lane in 0..8 {
                sums[lane] += if values[lane] > 0.0 {
                    values[lane]
                } else {
                    0.0
                } * weights[lane];
            }
        }
        sums.iter().sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wave<const N: usize>(phase: usize) -> Vector<N> {
        Vector(std::array::from_fn(|index| {
            ((index * 7 + phase * 13) as f32).sin()
        }))
    }

    fn kernels_agree<const N: usize>() {
        let rows: Vec<Vector<N>> = (0..9).map(wave).collect();
        let (indices, scales) = ([8, 0, 3, 3], [0.5, -1.0, 2.0, 0.25]);
        let fast = wave(9).plus(&rows, &indices, &scales);
        let plain = wave(9).portable_plus(&rows, &indices, &scales);
        assert!(
            fast.0
                .iter()
                .zip(plain.0)
                .all(|(a, b)| (a - b).abs() < 1e-5)
        );

        let sparse = Vector(
            plain
                .0
                .map(|value| if value.abs() < 0.5 { 0.0 } else { value }),
        );
        selections_agree::<N, false>(&sparse);
        selections_agree::<N, true>(&sparse);
    }

    fn selections_agree<const N: usize, const NEGATIVE: bool>(plain: &Vector<N>) {
        let (mut fast, mut slow) = (([0; N], [0.0; N]), ([0; N], [0.0; N]));
        let count = plain.select::<NEGATIVE>(&mut fast.0, &mut fast.1);
        assert_eq!(
            count,
            plain.portable_select::<NEGATIVE>(&mut slow.0, &mut slow.1)
        );
        assert_eq!(
            (&fast.0[..count], &fast.1[..count]),
            (&slow.0[..count], &slow.1[..count])
        );
    }

    #[test]
    fn vector_and_portable_kernels_agree() {
        kernels_agree::<8>();
        kernels_agree::<32>();
        kernels_agree::<96>();
        kernels_agree::<384>();
    }
}

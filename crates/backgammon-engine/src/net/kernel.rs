//! The two loops in which the nets spend their time, for AVX2 and for any processor.
//!
//! Most inputs of every layer are zero, so a layer is computed as a weighted sum
//! of the few rows whose inputs are not.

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
        #[cfg(target_arch = "x86_64")]
        if avx2::available() {
            // SAFETY: the processor has the features that the function needs.
            return unsafe { avx2::plus(self, rows, indices, scales) };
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
        #[cfg(target_arch = "x86_64")]
        if avx2::available() {
            // SAFETY: the processor has the features that the function needs.
            return unsafe { avx2::positive(self, indices, values) };
        }
        self.portable_positive(indices, values)
    }

    fn portable_positive(&self, indices: &mut [u16; N], values: &mut [f32; N]) -> usize {
        let mut count = 0;
        for (index, &value) in (0..).zip(&self.0) {
            (indices[count], values[count]) = (index, value);
            count += usize::from(value > 0.0);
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

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::*;

    use bytemuck::must_cast as cast;

    use super::Vector;

    /// How many of the 16 vector registers hold running sums.
    const SUMS: usize = 12;

    /// For each 8-bit mask, the numbers of its set bits.
    static SET_BITS: [[u16; 8]; 256] = {
        let mut table = [[0; 8]; 256];
        let mut mask = 0;
        while mask < table.len() {
            let (mut rest, mut count) = (mask, 0);
            while rest != 0 {
                table[mask][count] = rest.trailing_zeros() as u16;
                rest &= rest - 1;
                count += 1;
            }
            mask += 1;
        }
        table
    };

    #[inline]
    pub fn available() -> bool {
        is_x86_feature_detected!("avx2") && is_x86_feature_detected!("fma")
    }

    #[target_feature(enable = "avx2,fma")]
    pub fn plus<const N: usize>(
        start: &Vector<N>,
        rows: &[Vector<N>],
        indices: &[u16],
        scales: &[f32],
    ) -> Vector<N> {
        const { assert!(N.is_multiple_of(8 * SUMS) || N < 8 * SUMS && N.is_multiple_of(8)) };
        let width = SUMS.min(N / 8);
        let mut result = Vector::ZERO;
        for block in 0..N / 8 / width {
            let lanes = |vector: &Vector<N>, at: usize| -> __m256 {
                cast(vector.0.as_chunks::<8>().0[block * width + at])
            };
            let mut sums = [_mm256_setzero_ps(); SUMS];
            for (at, sum) in sums[..width].iter_mut().enumerate() {
                *sum = lanes(start, at);
            }
            for (&index, &scale) in indices.iter().zip(scales) {
                let (row, scale) = (&rows[usize::from(index)], _mm256_set1_ps(scale));
                for (at, sum) in sums[..width].iter_mut().enumerate() {
                    *sum = _mm256_fmadd_ps(scale, lanes(row, at), *sum);
                }
            }
            for (at, sum) in sums[..width].iter().enumerate() {
                result.0.as_chunks_mut::<8>().0[block * width + at] = cast(*sum);
            }
        }
        result
    }

    #[target_feature(enable = "avx2,fma")]
    pub fn positive<const N: usize>(
        vector: &Vector<N>,
        indices: &mut [u16; N],
        values: &mut [f32; N],
    ) -> usize {
        let mut count = 0;
        for (block, &lanes) in vector.0.as_chunks::<8>().0.iter().enumerate() {
            let lanes: __m256 = cast(lanes);
            let mask = _mm256_movemask_ps(_mm256_cmp_ps::<_CMP_GT_OQ>(lanes, _mm256_setzero_ps()));
            let chosen: __m128i = cast(SET_BITS[mask as u8 as usize]);
            let packed = _mm256_permutevar8x32_ps(lanes, _mm256_cvtepu16_epi32(chosen));
            let numbered = _mm_add_epi16(chosen, _mm_set1_epi16(8 * block as i16));
            values[count..count + 8].copy_from_slice(&cast::<_, [f32; 8]>(packed));
            indices[count..count + 8].copy_from_slice(&cast::<_, [u16; 8]>(numbered));
            count += mask.count_ones() as usize;
        }
        count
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

        let (mut fast, mut slow) = (([0; N], [0.0; N]), ([0; N], [0.0; N]));
        let count = plain.positive(&mut fast.0, &mut fast.1);
        assert_eq!(count, plain.portable_positive(&mut slow.0, &mut slow.1));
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

//! The kernels for x86-64 processors that have AVX2 and FMA.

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
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("fma")
        && is_x86_feature_detected!("popcnt")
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

#[target_feature(enable = "avx2,fma,popcnt")]
pub fn select<const N: usize, const NEGATIVE: bool>(
    vector: &Vector<N>,
    indices: &mut [u16; N],
    values: &mut [f32; N],
) -> usize {
    let mut count = 0;
    for (block, &lanes) in vector.0.as_chunks::<8>().0.iter().enumerate() {
        let lanes: __m256 = cast(lanes);
        let mask = _mm256_movemask_ps(if NEGATIVE {
            _mm256_cmp_ps::<_CMP_NEQ_OQ>(lanes, _mm256_setzero_ps())
        } else {
            _mm256_cmp_ps::<_CMP_GT_OQ>(lanes, _mm256_setzero_ps())
        });
        let chosen: __m128i = cast(SET_BITS[mask as u8 as usize]);
        let packed = _mm256_permutevar8x32_ps(lanes, _mm256_cvtepu16_epi32(chosen));
        let numbered = _mm_add_epi16(chosen, _mm_set1_epi16(8 * block as i16));
        values[count..count + 8].copy_from_slice(&cast::<_, [f32; 8]>(packed));
        indices[count..count + 8].copy_from_slice(&cast::<_, [u16; 8]>(numbered));
        count += mask.count_ones() as usize;
    }
    count
}

//! The kernels for aarch64, on which every processor has NEON.

use std::arch::aarch64::*;

use bytemuck::must_cast as cast;

use super::Vector;

/// How many of the 32 vector registers hold running sums.
const SUMS: usize = 24;

/// For each 4-bit mask, the numbers of its set bits, and the bytes of those lanes.
static SET_BITS: [([u16; 4], [u8; 16]); 16] = {
    let mut table = [([0; 4], [0; 16]); 16];
    let mut mask = 0;
    while mask < table.len() {
        let (mut rest, mut byte) = (mask, 0);
        while rest != 0 {
            let lane = rest.trailing_zeros() as usize;
            table[mask].0[byte / 4] = lane as u16;
            table[mask].1[byte] = (4 * lane + byte % 4) as u8;
            byte += 1;
            if byte % 4 == 0 {
                rest &= rest - 1;
            }
        }
        mask += 1;
    }
    table
};

#[inline]
pub fn available() -> bool {
    cfg!(target_feature = "neon")
}

#[target_feature(enable = "neon")]
pub fn plus<const N: usize>(
    start: &Vector<N>,
    rows: &[Vector<N>],
    indices: &[u16],
    scales: &[f32],
) -> Vector<N> {
    const { assert!(N.is_multiple_of(4 * SUMS) || N < 4 * SUMS && N.is_multiple_of(4)) };
    let width = SUMS.min(N / 4);
    let mut result = Vector::ZERO;
    for block in 0..N / 4 / width {
        let lanes = |vector: &Vector<N>, at: usize| -> float32x4_t {
            cast(vector.0.as_chunks::<4>().0[block * width + at])
        };
        let mut sums = [vdupq_n_f32(0.0); SUMS];
        for (at, sum) in sums[..width].iter_mut().enumerate() {
            *sum = lanes(start, at);
        }
        for (&index, &scale) in indices.iter().zip(scales) {
            let row = &rows[usize::from(index)];
            for (at, sum) in sums[..width].iter_mut().enumerate() {
                *sum = vfmaq_n_f32(*sum, lanes(row, at), scale);
            }
        }
        for (at, sum) in sums[..width].iter().enumerate() {
            result.0.as_chunks_mut::<4>().0[block * width + at] = cast(*sum);
        }
    }
    result
}

#[target_feature(enable = "neon")]
pub fn select<const N: usize, const NEGATIVE: bool>(
    vector: &Vector<N>,
    indices: &mut [u16; N],
    values: &mut [f32; N],
) -> usize {
    // Summed over the chosen lanes, these give the mask, and above it how many there are.
    let marks: uint32x4_t = cast([17_u32, 18, 20, 24]);
    let mut count = 0;
    for (block, &lanes) in vector.0.as_chunks::<4>().0.iter().enumerate() {
        let lanes: float32x4_t = cast(lanes);
        let is_chosen = vcgtzq_f32(if NEGATIVE { vabsq_f32(lanes) } else { lanes });
        let sum = vaddvq_u32(vandq_u32(is_chosen, marks)) as usize;
        let (chosen, bytes) = SET_BITS[sum % 16];
        let packed = vqtbl1q_u8(vreinterpretq_u8_f32(lanes), cast(bytes));
        let numbered = vadd_u16(cast(chosen), vdup_n_u16(4 * block as u16));
        values[count..count + 4].copy_from_slice(&cast::<_, [f32; 4]>(packed));
        indices[count..count + 4].copy_from_slice(&cast::<_, [u16; 4]>(numbered));
        count += sum / 16;
    }
    count
}

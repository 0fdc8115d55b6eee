//! The inner loop of the English and the Japanese networks.

use fearless_simd::prelude::*;
use fearless_simd::{i16x32, i32x16, u8x64};

/// Each line of `weights` holds 32 little-endian numbers. Always inlined, so that it is compiled
/// for the instruction set that the caller dispatched to.
#[inline(always)]
pub fn dot_product<S: Simd>(simd: S, weights: &[[u8; 64]], input: &[i16]) -> i32 {
    let mut sums = i32x16::splat(simd, 0);
    for (weights, input) in weights.iter().zip(input.as_chunks().0) {
        let weights: i16x32<S> = u8x64::load_array_ref(simd, weights).bitcast();
        sums += weights.pairwise_dot_product(i16x32::load_array_ref(simd, input));
    }
    sums.reduce_sum()
}

//! Picks the few items of a long row that deserve a closer look.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};

/// The positions that pass a test. Nothing branches on the result, so it may be unpredictable.
#[inline(always)]
pub fn positions(range: Range<usize>, passes: impl Fn(usize) -> bool) -> Vec<usize> {
    const BATCH: usize = 256;
    let (mut passed, mut batch) = (Vec::new(), [0; BATCH]);
    for start in range.clone().step_by(BATCH) {
        let mut count = 0;
        for at in start..range.end.min(start + BATCH) {
            batch[count % BATCH] = at;
            count += usize::from(passes(at));
        }
        passed.extend_from_slice(&batch[..count]);
    }
    passed
}

/// Where any of `wanted`, which are not NUL, stands.
/// Unlike `memchr`, it does not start anew after each hit.
pub fn byte_positions<const N: usize>(text: &str, wanted: [u8; N]) -> Vec<usize> {
    dispatch!(Level::new(), simd => search(simd, text.as_bytes(), &wanted))
}

#[inline(always)]
fn search(simd: impl Simd, text: &[u8], wanted: &[u8]) -> Vec<usize> {
    let (chunks, rest) = text.as_chunks();
    let (mut last, mut found) = ([0; 64], Vec::new());
    last[..rest.len()].copy_from_slice(rest);
    for (index, chunk) in chunks.iter().chain([&last]).enumerate() {
        let mut hits = 0;
        for &byte in wanted {
            hits |= u8x64::load_array_ref(simd, chunk).simd_eq(byte).to_bitmask();
        }
        while hits != 0 {
            found.push(index * 64 + hits.trailing_zeros() as usize);
            hits &= hits - 1;
        }
    }
    found
}

//! Picks the few items of a long row that deserve a closer look.

use std::ops::Range;

use wide::u8x16;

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

/// Where any of `wanted` stands. Unlike `memchr`, it does not start anew after each hit.
#[inline]
pub fn byte_positions<const N: usize>(text: &str, wanted: [u8; N]) -> Vec<usize> {
    let (chunks, rest) = text.as_bytes().as_chunks::<64>();
    let mut last = [0; 64];
    last[..rest.len()].copy_from_slice(rest);
    let mut found = Vec::new();
    for (index, chunk) in chunks.iter().chain([&last]).enumerate() {
        let mut hits = chunk.as_chunks().0.iter().rfold(0, |hits: u64, &bytes| {
            let is = |byte| u8x16::from_array(bytes).simd_eq(u8x16::splat(byte));
            let matches = wanted.into_iter().fold(u8x16::ZERO, |any, byte| any | is(byte));
            hits << 16 | u64::from(matches.to_bitmask())
        });
        while hits != 0 {
            found.push(index * 64 + hits.trailing_zeros() as usize);
            hits &= hits - 1;
        }
    }
    found
}

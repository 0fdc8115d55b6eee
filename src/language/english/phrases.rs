//! How widely a pair or triple of tokens is used: in how many sources of the training text.
//!
//! Sources are counted rather than occurrences, so one project's jargon or habit weighs little.

use std::hint::select_unpredictable;

use super::lexicon::Row;

/// From 0, for a phrase that was not seen, to `LEVELS - 1`.
pub type Level = u8;
/// The level of a pair that is nearly always one word with a space in it.
pub const SPLIT_WORD: Level = 1;
pub const LEVELS: usize = 8;
/// Triples that are less widely used than this are not kept.
pub const LOWEST_TRIPLE: Level = 3;

/// Buckets of four `u16`s, each a fingerprint and a level.
const PAIRS: &[u8] = include_bytes!("../../../tables/english/pairs.bin");
const TRIPLES: &[u8] = include_bytes!("../../../tables/english/triples.bin");

/// The bucket of a phrase, and its entry at level 0.
#[inline(always)]
pub fn place(rows: &[Row], buckets: usize) -> (usize, u16) {
    let key = rows.iter().fold(1, |key, &row| key << 16 | u64::from(row));
    let hash = key.wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let hash = (hash ^ hash >> 29).wrapping_mul(0xD6E8_FEB8_6659_FD93);
    ((((hash >> 32) * buckets as u64) >> 32) as usize, (hash >> 16) as u16 & !(LEVELS as u16 - 1))
}

/// The level of a pair or a triple.
#[inline(always)]
pub fn level(rows: &[Row]) -> Level {
    let (buckets, _) = if rows.len() == 2 { PAIRS } else { TRIPLES }.as_chunks();
    let (bucket, fingerprint) = place(rows, buckets.len());
    level_in(buckets[bucket], fingerprint)
}

/// The level of each of many pairs, or triples. Their buckets are all read before any is looked
/// at, so that the waits for memory overlap.
#[inline(always)]
pub fn levels<const N: usize>(phrases: impl Iterator<Item = [Row; N]>) -> Vec<Level> {
    let (buckets, _) = if N == 2 { PAIRS } else { TRIPLES }.as_chunks::<8>();
    let (places, fingerprints): (Vec<usize>, Vec<u16>) =
        phrases.map(|rows| place(&rows, buckets.len())).unzip();
    let read = Vec::from_iter(places.into_iter().map(|bucket| buckets[bucket]));
    read.into_iter().zip(fingerprints).map(|(bucket, wanted)| level_in(bucket, wanted)).collect()
}

/// The mean level of the pairs and triples that touch what lies between the first two and the last
/// two of `rows`.
pub fn fluency(rows: &[Row]) -> f32 {
    let phrases = rows[1..rows.len() - 1].windows(2).chain(rows.windows(3));
    let (sum, count) =
        phrases.fold((0, 0), |(sum, count): (u8, u8), rows| (sum + level(rows), count + 1));
    f32::from(sum) / f32::from(count)
}

#[inline(always)]
fn level_in(bucket: [u8; 8], fingerprint: u16) -> Level {
    let nearest = bucket.as_chunks().0.iter().fold(u16::MAX, |nearest, &entry| {
        nearest.min((u16::from_le_bytes(entry) ^ fingerprint).wrapping_sub(1))
    });
    select_unpredictable(usize::from(nearest) < LEVELS - 1, nearest.wrapping_add(1) as Level, 0)
}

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
#[derive(Clone, Copy)]
struct Phrases<'a>(pub &'a [u8]);

const PAIRS: Phrases = Phrases(include_bytes!("../../../tables/english/pairs.bin"));
const TRIPLES: Phrases = Phrases(include_bytes!("../../../tables/english/triples.bin"));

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
    if rows.len() == 2 { PAIRS.level(rows) } else { TRIPLES.level(rows) }
}

/// The mean level of the pairs and triples that touch what lies between the first two and the last
/// two of `rows`.
pub fn fluency(rows: &[Row]) -> f32 {
    let phrases = rows[1..rows.len() - 1].windows(2).chain(rows.windows(3));
    let (sum, count) =
        phrases.fold((0, 0), |(sum, count): (u8, u8), rows| (sum + level(rows), count + 1));
    f32::from(sum) / f32::from(count)
}

impl Phrases<'_> {
    #[inline(always)]
    fn level(self, rows: &[Row]) -> Level {
        let (buckets, _) = self.0.as_chunks::<8>();
        let (bucket, fingerprint) = place(rows, buckets.len());
        let (entries, _) = buckets[bucket].as_chunks();
        // Without a branch, so that the reads for successive phrases overlap.
        let nearest = entries.iter().fold(u16::MAX, |nearest, &entry| {
            nearest.min((u16::from_le_bytes(entry) ^ fingerprint).wrapping_sub(1))
        });
        select_unpredictable(usize::from(nearest) < LEVELS - 1, nearest.wrapping_add(1) as Level, 0)
    }
}

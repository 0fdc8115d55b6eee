//! How familiar a word or a phrase of two or three words is, from 0 (never seen) to 7.
//!
//! The table is a row of buckets. A slot (`u16`) holds 13 bits of a key and then its level.

use super::symbols::without_final_bar;

pub const LEVELS: u16 = 8;
pub const BUCKET_SLOTS: usize = 16;

/// The hash of a word or phrase. The default stands for either end of a line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key(u64);

impl Key {
    /// Stands in a phrase for any word of one hiragana.
    pub const PARTICLE: Key = Key(1);

    #[inline]
    pub fn word(word: &[char]) -> Key {
        without_final_bar(word).iter().fold(Key(2), |key, &c| key.then(Key::number(c.into())))
    }

    pub fn number(number: u32) -> Key {
        Key(number.into())
    }

    /// Never the key of a word or a phrase.
    pub fn run(parts: impl Iterator<Item = Key>) -> Key {
        parts.fold(Key(3), Key::then)
    }

    #[inline]
    pub fn then(self, next: Key) -> Key {
        let product = u128::from(self.0.rotate_left(23) ^ next.0 ^ 0xD6E8_FEB8_6659_FD93)
            * 0x9E37_79B9_7F4A_7C15;
        Key(product as u64 ^ (product >> 64) as u64)
    }

    pub fn bucket(self, buckets: usize) -> usize {
        (((self.0 >> 32) * buckets as u64) >> 32) as usize
    }

    pub fn tag(self) -> u16 {
        self.0 as u16 & !(LEVELS - 1)
    }
}

/// The generator has its own answer, which leaves out the source that it is reading.
pub trait Familiarity {
    fn level(&self, key: Key) -> u16;
}

#[derive(Clone, Copy)]
pub struct Phrases<'a>(pub &'a [u8]);

impl Familiarity for Phrases<'_> {
    #[inline(always)]
    fn level(&self, key: Key) -> u16 {
        let (buckets, _) = self.0.as_chunks::<{ BUCKET_SLOTS * 2 }>();
        let (slots, _) = buckets[key.bucket(buckets.len())].as_chunks();
        let levels = slots.iter().map(|slot| u16::from_le_bytes(*slot) ^ key.tag());
        levels.fold(0, |found, level| found | if level < LEVELS { level } else { 0 })
    }
}

//! The words that we know, and the row under which the networks know each.
//!
//! The first rows are marks, then come word classes, which stand in for rare words, then the
//! common words, the most frequent first.

use fst::automaton::Str;
use fst::{Automaton, IntoStreamer, Streamer};

use crate::text::word_hash;

pub type Row = u16;

/// What a token can be other than a word.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    /// Either end of a block.
    Edge,
    Code,
    Technical,
    Number,
    Comma,
    Stop,
    Colon,
    Open,
    Close,
    Quote,
    Hyphen,
    Dash,
    Symbol,
}

pub const FIRST_CLASS: Row = Mark::Symbol as Row + 1;
const ENDINGS: [&str; 6] = ["'s", "’s", "s", "ed", "ing", "ly"];
/// Any mix of noun, verb and adjective, or [`UNKNOWN_PARTS`].
const PARTS: Row = 9;
pub const UNKNOWN_PARTS: Row = 8;
pub const FIRST_WORD: Row = FIRST_CLASS + ENDINGS.len() as Row * PARTS;

/// The row for rare words that end like this one and can be the same parts of speech.
pub fn class(word: &str, parts: Row) -> Row {
    let ending = ENDINGS.iter().position(|ending| word.ends_with(ending));
    let ending = ending.filter(|_| !word.ends_with("ss")).map_or(0, |index| index.max(1));
    FIRST_CLASS + ending as Row * PARTS + parts
}

pub fn is_unknown(row: Row) -> bool {
    (FIRST_CLASS..FIRST_WORD).contains(&row) && (row - FIRST_CLASS) % PARTS == UNKNOWN_PARTS
}

#[derive(Clone, Copy)]
pub struct Entry {
    /// In the dictionary, and so neither a name nor jargon.
    pub is_ordinary: bool,
    /// The number of binary digits of its count in the training text.
    pub frequency: u8,
}

impl Entry {
    pub fn to_bits(self) -> u64 {
        u64::from(self.frequency) << 1 | u64::from(!self.is_ordinary)
    }

    fn from_bits(bits: u64) -> Self {
        Entry { is_ordinary: bits & 1 == 0, frequency: (bits >> 1) as u8 }
    }
}

pub const SLOTS: usize = 1 << 18;
pub const ROW_BITS: u32 = 14;

#[derive(Clone, Copy)]
pub struct Lexicon<'a> {
    /// An open-addressed table of `u32`s, each a fingerprint and a row. Fast, and wrong about one
    /// absent word in 100,000.
    pub index: &'a [u8],
    /// An `fst` map from lower-case words to entries. Slower, and exact.
    pub words: &'a [u8],
}

pub const LEXICON: Lexicon = Lexicon {
    index: include_bytes!("../../../tables/english/index.bin"),
    words: include_bytes!("../../../tables/english/words.fst"),
};

pub fn fingerprint(hash: u64) -> u32 {
    (hash >> (32 + ROW_BITS)) as u32
}

impl Lexicon<'_> {
    /// The row of the known word with this [`word_hash`].
    #[inline]
    pub fn row(self, hash: u64) -> Option<Row> {
        let (slots, _) = self.index.as_chunks();
        let mut at = hash as usize;
        loop {
            match u32::from_le_bytes(slots[at % SLOTS]) {
                0 => return None,
                slot if slot >> ROW_BITS == fingerprint(hash) => {
                    return Some((slot % (1 << ROW_BITS)) as Row);
                }
                _ => at = at % SLOTS + 1,
            }
        }
    }

    /// The row for each hash. The first slots are all read before any is looked at, so that the
    /// waits for memory overlap.
    pub fn rows(
        self,
        hashes: impl Iterator<Item = u64> + Clone,
    ) -> impl Iterator<Item = Option<Row>> {
        let slots: &[[u8; 4]; SLOTS] = self.index.as_chunks().0.try_into().expect("a whole index");
        let first = Vec::from_iter(hashes.clone().map(|hash| slots[hash as usize % SLOTS]));
        first.into_iter().map(u32::from_le_bytes).zip(hashes).map(move |(slot, hash)| {
            match slot >> ROW_BITS == fingerprint(hash) && slot != 0 {
                true => Some((slot % (1 << ROW_BITS)) as Row),
                false => self.row(hash),
            }
        })
    }

    /// The row of any word, known or not.
    pub fn row_of(self, word: &str) -> Row {
        self.row(word_hash(word)).unwrap_or_else(|| class(word, UNKNOWN_PARTS))
    }

    /// The row of a word that is both common and ordinary.
    pub fn common_row(self, word: &str) -> Option<Row> {
        self.row(word_hash(word)).filter(|&row| row >= FIRST_WORD && self.is_ordinary(word))
    }

    /// `word` is in lower case.
    pub fn entry(self, word: &str) -> Option<Entry> {
        self.row(word_hash(word))?;
        fst::Map::new(self.words).ok()?.get(word).map(Entry::from_bits)
    }

    /// The known words that start with `prefix` and pass `test`.
    pub fn alike(self, prefix: &str, test: impl Fn(&str) -> bool) -> Vec<String> {
        let Ok(words) = fst::Map::new(self.words) else { return Vec::new() };
        let mut words = words.search(Str::new(prefix).starts_with()).into_stream();
        let mut found = Vec::new();
        while let Some((word, _)) = words.next() {
            found.extend(str::from_utf8(word).ok().filter(|word| test(word)).map(str::to_owned));
        }
        found
    }

    pub fn is_ordinary(self, word: &str) -> bool {
        self.entry(word).is_some_and(|entry| entry.is_ordinary)
    }
}

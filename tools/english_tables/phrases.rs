//! Counts in which sources each pair and triple of tokens occurs.

use proofread::language::english::lexicon::Row;
use proofread::language::english::phrases::{Level, SPLIT_WORD, place};
use proofread::language::english::tokens::Token;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::vocabulary::Vocabulary;

/// The least number of sources for each level from 2 up.
const SOURCES: [u32; 6] = [2, 3, 5, 8, 12, 16];

pub struct Counts {
    /// One bit for each source that has the phrase. Pairs are padded.
    sources: FxHashMap<[Row; 3], u32>,
    /// The pairs that are nearly always a word with a space in it.
    split_words: FxHashSet<[Row; 3]>,
    len: usize,
    /// A phrase in fewer sources than this is left out.
    least: u32,
}

impl Counts {
    pub fn new(texts: &[Vec<Token>], len: usize, least: u32) -> Self {
        let mut sources = FxHashMap::<_, u32>::default();
        for (index, tokens) in texts.iter().enumerate() {
            let rows: Vec<Row> = tokens.iter().map(|token| token.row).collect();
            rows.windows(len).for_each(|rows| *sources.entry(key(rows)).or_default() |= 1 << index);
        }
        sources.retain(|_, sources| sources.count_ones() >= least);
        sources.shrink_to_fit();
        Counts { sources, split_words: FxHashSet::default(), len, least }
    }

    /// Gives a level of their own to the pairs that are far rarer than the word they make.
    pub fn mark_split_words(&mut self, texts: &[Vec<Token>], vocabulary: &Vocabulary) {
        let mut allowed = FxHashMap::default();
        for (word, count) in &vocabulary.common {
            allowed.extend(vocabulary.halves(word).iter().map(|pair| (key(pair), count / 20)));
        }
        for [first, second] in texts.iter().flat_map(|tokens| tokens.array_windows()) {
            allowed.entry(key(&[first.row, second.row])).and_modify(|n| *n = n.saturating_sub(1));
        }
        for (pair, _) in allowed.into_iter().filter(|&(_, left)| left > 0) {
            self.split_words.insert(pair);
            self.sources.entry(pair).or_default();
        }
    }

    /// The level as if one source had not been counted. Training on this shows the networks
    /// what a project that we have never seen looks like.
    pub fn level_without(&self, source: usize, rows: &[Row]) -> Level {
        let key = key(rows);
        self.sources.get(&key).map_or(0, |sources| self.level(&key, sources & !(1 << source)))
    }

    fn level(&self, phrase: &[Row; 3], sources: u32) -> Level {
        match sources.count_ones() {
            _ if self.split_words.contains(phrase) => SPLIT_WORD,
            count if count < self.least => 0,
            count => SPLIT_WORD + SOURCES.partition_point(|&least| least <= count) as Level,
        }
    }

    /// The table. A bucket that overflows loses its rarest phrases.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut buckets = vec![[0_u16; 4]; self.sources.len() / 3];
        let mut phrases: Vec<_> =
            self.sources.iter().map(|(rows, &sources)| (self.level(rows, sources), rows)).collect();
        phrases.sort_unstable();
        for (level, rows) in phrases.into_iter().rev() {
            let (bucket, fingerprint) = place(&rows[..self.len], buckets.len());
            if let Some(free) = buckets[bucket].iter_mut().find(|entry| **entry == 0) {
                *free = fingerprint | u16::from(level);
            }
        }
        buckets.into_iter().flatten().flat_map(u16::to_le_bytes).collect()
    }
}

fn key(rows: &[Row]) -> [Row; 3] {
    [rows[0], rows[1], rows.get(2).copied().unwrap_or(0)]
}

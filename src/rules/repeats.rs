//! Keeps one habit from flooding a document with infos. Warnings are never held back: one that
//! is left out would let a changed line pass as clean.

use std::hash::Hash;

use rustc_hash::FxHashMap;

/// How often a document is told the same thing.
pub const MAX_REPEATS: usize = 5;

/// Counts findings by what they have in common.
pub struct Repeats<K>(FxHashMap<K, usize>);

impl<K: Hash + Eq> Repeats<K> {
    pub fn new() -> Self {
        Self(FxHashMap::default())
    }

    /// Whether one more finding of this kind may be reported.
    pub fn admit(&mut self, kind: K) -> bool {
        let count = self.0.entry(kind).or_default();
        *count += 1;
        *count <= MAX_REPEATS
    }
}

//! The words that a document uses elsewhere, which show what its author means by one of them.

use std::cell::OnceCell;
use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::document::Document;
use crate::text::word_hash;

pub struct Vocabulary<'a> {
    document: &'a Document<'a>,
    prose: OnceCell<FxHashMap<u64, u32>>,
    inline_code: OnceCell<FxHashSet<u64>>,
    code: OnceCell<FxHashSet<u64>>,
}

impl<'a> Vocabulary<'a> {
    pub(super) fn new(document: &'a Document<'a>) -> Self {
        let (prose, inline_code, code) = Default::default();
        Self { document, prose, inline_code, code }
    }

    /// How often the prose has a word, in any case.
    pub fn count(&self, word: &str) -> u32 {
        let counts = self.prose.get_or_init(|| {
            let mut counts = FxHashMap::default();
            self.document.words.iter().for_each(|word| *counts.entry(word.hash).or_default() += 1);
            counts
        });
        counts.get(&word_hash(word)).copied().unwrap_or(0)
    }

    /// Whether some inline code is exactly this.
    pub fn is_inline_code(&self, text: &str) -> bool {
        let Document { source, code, .. } = self.document;
        let inline = code.iter().filter(|code| code.info.is_none());
        let all =
            || inline.map(|code| hash(source[code.source].trim_matches(['`', ' ']))).collect();
        self.inline_code.get_or_init(all).contains(&hash(text))
    }

    /// Whether any code has this word, in this case.
    pub fn is_in_code(&self, word: &str) -> bool {
        let Document { source, code, .. } = self.document;
        let words = |code: &'a str| code.split(|c: char| !c.is_ascii_alphanumeric());
        let all = || {
            let words = code.iter().flat_map(|code| words(&source[code.source]));
            words.filter(|word| word.len() > 2).map(hash).collect()
        };
        self.code.get_or_init(all).contains(&hash(word))
    }
}

/// Unlike `word_hash`, it tells the cases apart.
fn hash(text: &str) -> u64 {
    FxBuildHasher.hash_one(text)
}

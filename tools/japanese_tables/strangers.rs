//! Puts other words of the same class into a sentence. Without this the networks, which have read
//! only manuals, take every unusual word for a slip.

use std::collections::BTreeMap;

use fastrand::Rng;
use proofread::language::japanese::analyser::Token;
use proofread::language::japanese::phrases::Key;
use proofread::text::script::is_hiragana;

use crate::counts::Counts;
use crate::ipadic::{Ipadic, Row};
use crate::words::is_wanted;

/// Parts of speech within which any word leaves a sentence grammatical.
const OPEN: [&str; 12] = [
    "名詞,一般",
    "名詞,サ変接続",
    "名詞,形容動詞語幹",
    "名詞,副詞可能",
    "名詞,代名詞",
    "名詞,固有名詞",
    "名詞,接尾",
    "動詞,自立",
    "形容詞,自立",
    "副詞",
    "連体詞",
    "接続詞",
];
/// A class of fewer spellings than this is one word with a grammar of its own, such as する.
const LEAST_CLASS: usize = 12;

#[derive(Default)]
struct Class {
    all: Vec<Vec<char>>,
    /// Those that the training text uses.
    used: Vec<Vec<char>>,
}

pub struct Strangers {
    classes: BTreeMap<u16, Class>,
    adverbs: Vec<Vec<char>>,
}

impl Strangers {
    pub fn new(ipadic: &Ipadic, counts: &Counts) -> Strangers {
        let (mut classes, mut adverbs) = (BTreeMap::<u16, Class>::new(), Vec::new());
        let is_open = |row: &&Row| OPEN.iter().any(|open| row.part_of_speech.starts_with(open));
        for row in ipadic.rows.iter().filter(|row| is_wanted(row)).filter(is_open) {
            let word = Vec::from_iter(row.surface.chars());
            let is_used = counts.weight(Key::word(&word)) >= 2;
            let is_adverb = row.part_of_speech.starts_with("副詞");
            // A slip in kana is often some short or rare word, so those stay suspicious.
            let is_long = word.len() > if is_used || is_adverb { 2 } else { 4 };
            if is_long || !word.iter().all(|&c| is_hiragana(c)) {
                let class = classes.entry(row.class).or_default();
                class.used.extend(is_used.then(|| word.clone()));
                adverbs.extend((is_used && is_adverb).then(|| word.clone()));
                class.all.push(word);
            }
        }
        classes.retain(|_, class| class.all.len() >= LEAST_CLASS);
        Strangers { classes, adverbs }
    }

    pub fn mix(&self, text: &[char], tokens: &[Token], rng: &mut Rng) -> Vec<char> {
        let share = [0.0, 0.05, 0.15, 0.4][rng.usize(..4)];
        let mut mixed = Vec::new();
        for token in tokens {
            let word = &text[token.range()];
            let class = self.classes.get(&token.entry.class).filter(|_| rng.f32() < share);
            let stranger = class.and_then(|class| {
                let words = if rng.f32() < 0.7 { &class.used } else { &class.all };
                rng.choice(words)
            });
            mixed.extend(stranger.map_or(word, Vec::as_slice));
            if matches!(word, ['を' | 'は' | '、']) && rng.f32() < share / 5.0 {
                mixed.extend(rng.choice(&self.adverbs).into_iter().flatten());
            }
        }
        mixed
    }
}

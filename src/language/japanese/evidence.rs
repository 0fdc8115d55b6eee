//! What the networks are told about each word: which it is, and how familiar its company is.

use super::analyser::Token;
use super::lexicon::CLASSES;
use super::phrases::{Familiarity, Key, LEVELS};
use crate::text::Table;
use crate::text::script::{is_hiragana, is_kanji, is_katakana};

/// How many words the networks know by name.
pub const RANKS: u16 = 6000;
/// How many values each clue can take.
const RANGES: [u16; 6] = [RANKS, CLASSES as u16, 128, 64, 512, 64];
/// A pair of words at this level or above needs no explaining.
const USUAL: u16 = 4;

/// Rows of the networks' embeddings.
pub type Clues = [u16; RANGES.len()];

pub fn clue_rows() -> usize {
    RANGES.iter().sum::<u16>().into()
}

/// From a word to the common words that sound the same, separated by spaces.
#[derive(Clone, Copy)]
pub struct Homophones<'a>(pub Table<'a>);

impl<'a> Homophones<'a> {
    pub fn of(self, word: &[char]) -> impl Iterator<Item = Vec<char>> + use<'a> {
        let has_kanji = word.iter().any(|&c| is_kanji(c));
        let others = has_kanji.then(|| self.0.get(&String::from_iter(word))).flatten();
        others.into_iter().flat_map(|others| others.split(' ')).map(|other| other.chars().collect())
    }
}

/// The clues for each of `tokens`, which include both ends.
pub fn clues(
    text: &[char],
    tokens: &[Token],
    phrases: &impl Familiarity,
    homophones: Homophones,
) -> Vec<Clues> {
    let key = |index: usize| tokens.get(index).map_or(Key::default(), |token| token.key);
    // All look-ups of one kind are made together, so that their cache misses overlap.
    let levels = |phrase: &dyn Fn(Key, Key, Key) -> Key| -> Vec<u16> {
        let keys = (0..=tokens.len()).map(|i| phrase(key(i.wrapping_sub(1)), key(i), key(i + 1)));
        keys.map(|key| phrases.level(key)).collect()
    };
    let pairs = levels(&|before, word, _| before.then(word));
    let triples = levels(&|before, word, after| before.then(word).then(after));
    let describe = |(index, token): (usize, &Token)| {
        let (before, after) = (key(index.wrapping_sub(1)), key(index + 1));
        let (word, pair, triple) = (&text[token.range()], pairs[index], triples[index]);
        let if_rare = |level: u16, key: Key| if level < USUAL { phrases.level(key) } else { 0 };
        let alone = phrases.level(token.key);
        let with_particle = if_rare(pair, before.then(Key::PARTICLE).then(token.key));
        let as_particle = if_rare(triple, before.then(Key::PARTICLE).then(after));
        let left_out = if_rare(triple, before.then(after));
        let mut rival = (0, 0);
        if pair.min(pairs[index + 1]) < USUAL - 1 {
            let fits = homophones
                .of(word)
                .map(|other| Key::word(&other))
                .map(|other| (phrases.level(before.then(other)), phrases.level(other.then(after))));
            rival = fits.max_by_key(|&(left, right)| (left + 1) * (right + 1)).unwrap_or(rival);
        }
        rows([
            if alone > 0 { token.entry.rank } else { 0 },
            token.entry.class,
            shape(word) * LEVELS + alone,
            pair * LEVELS + with_particle,
            (triple * LEVELS + as_particle) * LEVELS + left_out,
            rival.0 * LEVELS + rival.1,
        ])
    };
    tokens.iter().enumerate().map(describe).collect()
}

/// The script and the length of a word, below 16.
fn shape(word: &[char]) -> u16 {
    let script = match word.first() {
        Some(&c) if is_hiragana(c) => 1,
        Some(&c) if is_katakana(c) => 2,
        Some(&c) if is_kanji(c) => 3,
        _ => 0,
    };
    script * 4 + word.len().clamp(1, 4) as u16 - 1
}

fn rows(mut clues: Clues) -> Clues {
    let mut first_row = 0;
    for (clue, range) in clues.iter_mut().zip(RANGES) {
        *clue += first_row;
        first_row += range;
    }
    clues
}

//! What the networks are told about each word: which it is, and how familiar its company is.

use std::hint::select_unpredictable;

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

/// Rows of the reader's embeddings.
pub type Clues = [u16; RANGES.len()];
/// Rows of the gate's embeddings: fewer clues, which cost little to gather.
pub type Glance = [u16; 4];

/// How many rows the first `clues` clues have in all.
pub fn clue_rows(clues: usize) -> usize {
    RANGES[..clues].iter().sum::<u16>().into()
}

/// From a word to the common words that sound the same, separated by spaces.
/// The table has to be rebuilt when the layout of [`Table`] changes.
#[derive(Clone, Copy)]
pub struct Homophones<'a>(pub Table<'a>);

impl<'a> Homophones<'a> {
    pub fn of(self, word: &[char]) -> impl Iterator<Item = Vec<char>> + use<'a> {
        let has_kanji = word.iter().any(|&c| is_kanji(c));
        let others = has_kanji.then(|| self.0.get(&String::from_iter(word))).flatten();
        others.into_iter().flat_map(|others| others.split(' ')).map(|other| other.chars().collect())
    }
}

/// The words of a line. `tokens` include both ends.
pub struct Evidence<'a, F> {
    pub text: &'a [char],
    pub tokens: &'a [Token],
    phrases: &'a F,
    homophones: Homophones<'a>,
    /// With an end of line on either side, so that every word has two neighbours.
    keys: Vec<Key>,
    /// The level of each word with the one before it, and then of the last with the one after it.
    pairs: Vec<u16>,
    /// The level of each word with both neighbours.
    triples: Vec<u16>,
}

impl<'a, F: Familiarity> Evidence<'a, F> {
    pub fn new(
        text: &'a [char],
        tokens: &'a [Token],
        phrases: &'a F,
        homophones: Homophones<'a>,
    ) -> Self {
        let end = [Key::default()];
        let keys = Vec::from_iter(end.into_iter().chain(tokens.iter().map(|t| t.key)).chain(end));
        // The look-ups of one kind are made together, so that their cache misses overlap.
        let pairs = Vec::from_iter(keys.array_windows().map(|&[a, b]| phrases.level(a.then(b))));
        let triple = |(&[a, b, c], &[left, right]): (&[Key; 3], &[u16; 2])| {
            // No triple is known unless its pairs are. Reading one bucket again costs less than a
            // branch that cannot be predicted.
            let is_possible = left.min(right) > 1;
            let key = select_unpredictable(is_possible, a.then(b).then(c), Key::default());
            phrases.level(key) * u16::from(is_possible)
        };
        let triples = keys.array_windows().zip(pairs.array_windows()).map(triple).collect();
        Evidence { text, tokens, phrases, homophones, keys, pairs, triples }
    }

    #[inline]
    pub fn glance(&self, at: usize) -> Glance {
        let token = self.tokens[at];
        rows([
            token.entry.rank,
            token.entry.class,
            shape(&self.text[token.range()]) * LEVELS + self.pairs[at],
            self.pairs[at + 1] * LEVELS + self.triples[at],
        ])
    }

    pub fn clues(&self, at: usize) -> Clues {
        let (token, pair, triple) = (self.tokens[at], self.pairs[at], self.triples[at]);
        let [a, b, c] = [0, 1, 2].map(|step| self.keys[at + step]);
        let instead = |written, key| if written < USUAL { self.phrases.level(key) } else { 0 };
        let with_particle = instead(pair, a.then(Key::PARTICLE).then(b));
        let as_particle = instead(triple, a.then(Key::PARTICLE).then(c));
        let (alone, (left, right)) = (self.phrases.level(b), self.rival(at));
        rows([
            if alone > 0 { token.entry.rank } else { 0 },
            token.entry.class,
            shape(&self.text[token.range()]) * LEVELS + alone,
            pair * LEVELS + with_particle,
            (triple * LEVELS + as_particle) * LEVELS + instead(triple, a.then(c)),
            left * LEVELS + right,
        ])
    }

    /// The level of the word with whichever neighbour it is less familiar beside.
    #[inline]
    pub fn least_pair(&self, at: usize) -> u16 {
        self.pairs[at].min(self.pairs[at + 1])
    }

    /// Whether some homophone of the word is familiar beside both of its neighbours.
    pub fn has_homophone(&self, at: usize) -> bool {
        matches!(self.rival(at), (1.., 1..))
    }

    /// The levels, beside either neighbour, of the homophone that fits best.
    fn rival(&self, at: usize) -> (u16, u16) {
        if self.least_pair(at) >= USUAL - 1 {
            return (0, 0);
        }
        let level = |key| self.phrases.level(key);
        let others = self.homophones.of(&self.text[self.tokens[at].range()]);
        let fits = others
            .map(|other| Key::word(&other))
            .map(|other| (level(self.keys[at].then(other)), level(other.then(self.keys[at + 2]))));
        fits.max_by_key(|&(left, right)| (left + 1) * (right + 1)).unwrap_or_default()
    }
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

fn rows<const CLUES: usize>(mut clues: [u16; CLUES]) -> [u16; CLUES] {
    let mut first_row = 0;
    for (clue, range) in clues.iter_mut().zip(RANGES) {
        *clue += first_row;
        first_row += range;
    }
    clues
}

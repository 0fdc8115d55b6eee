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

/// Rows of the networks' embeddings.
pub type Clues = [u16; RANGES.len()];

pub fn clue_rows() -> usize {
    RANGES.iter().sum::<u16>().into()
}

/// Whether some homophone of the word is familiar beside both of its neighbours.
pub fn has_homophone(clues: &Clues) -> bool {
    let rival = clues[RANGES.len() - 1] - RANGES[..RANGES.len() - 1].iter().sum::<u16>();
    rival / LEVELS > 0 && !rival.is_multiple_of(LEVELS)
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

/// The clues for each of `tokens`, which include both ends.
pub fn clues(
    text: &[char],
    tokens: &[Token],
    phrases: &impl Familiarity,
    homophones: Homophones,
) -> Vec<Clues> {
    // With an end of line on either side, so that every word has two neighbours.
    let end = [Key::default()];
    let keys = Vec::from_iter(end.into_iter().chain(tokens.iter().map(|t| t.key)).chain(end));
    // The look-ups of one kind are made together, so that their cache misses overlap.
    let pairs = levels(phrases, keys.windows(2).map(|two| two[0].then(two[1])));
    let threes = || keys.array_windows::<3>().copied();
    let triples = levels(phrases, threes().map(|[a, b, c]| a.then(b).then(c)));
    let alone = levels(phrases, tokens.iter().map(|token| token.key));
    let with_particle =
        rare(phrases, &pairs, threes().map(|[a, b, _]| a.then(Key::PARTICLE).then(b)));
    let as_particle =
        rare(phrases, &triples, threes().map(|[a, _, c]| a.then(Key::PARTICLE).then(c)));
    let left_out = rare(phrases, &triples, threes().map(|[a, _, c]| a.then(c)));
    let describe = |(at, token): (usize, &Token)| {
        let word = &text[token.range()];
        let mut rival = (0, 0);
        if pairs[at].min(pairs[at + 1]) < USUAL - 1 {
            let fits = homophones.of(word).map(|other| Key::word(&other)).map(|other| {
                (phrases.level(keys[at].then(other)), phrases.level(other.then(keys[at + 2])))
            });
            rival = fits.max_by_key(|&(left, right)| (left + 1) * (right + 1)).unwrap_or(rival);
        }
        rows([
            if alone[at] > 0 { token.entry.rank } else { 0 },
            token.entry.class,
            shape(word) * LEVELS + alone[at],
            pairs[at] * LEVELS + with_particle[at],
            (triples[at] * LEVELS + as_particle[at]) * LEVELS + left_out[at],
            rival.0 * LEVELS + rival.1,
        ])
    };
    tokens.iter().enumerate().map(describe).collect()
}

fn levels(phrases: &impl Familiarity, keys: impl Iterator<Item = Key>) -> Vec<u16> {
    keys.map(|key| phrases.level(key)).collect()
}

/// The level of each key where the matching one of `written` is below [`USUAL`], and 0 elsewhere.
fn rare(phrases: &impl Familiarity, written: &[u16], keys: impl Iterator<Item = Key>) -> Vec<u16> {
    // Reading one bucket again costs less than a branch that cannot be predicted.
    let level = |(key, &written): (Key, &u16)| {
        let is_rare = written < USUAL;
        phrases.level(select_unpredictable(is_rare, key, Key::default())) * u16::from(is_rare)
    };
    keys.zip(written).map(level).collect()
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

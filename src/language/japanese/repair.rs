//! The ways to mend a word, which the reader chooses among, and the edits that they stand for.

use std::ops::Range;

use super::evidence::Homophones;
use crate::text::script::is_hiragana;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Repair {
    DropKana,
    Swap,
    Homophone,
    /// Before the word or inside it.
    Insert(char),
    Replace(char),
}

/// Puts `with` in the place of the symbols in `range`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    pub range: Range<usize>,
    pub with: Vec<char>,
}

impl Repair {
    pub const COUNT: usize = 3 + 2 * ('ん' as usize - 'ぁ' as usize + 1);

    /// In the order of the reader's outputs.
    pub fn all() -> impl Iterator<Item = Repair> {
        [Repair::DropKana, Repair::Swap, Repair::Homophone]
            .into_iter()
            .chain(('ぁ'..='ん').map(Repair::Insert))
            .chain(('ぁ'..='ん').map(Repair::Replace))
    }

    /// Every way to make this repair to the `word` of `text`.
    pub fn edits(self, text: &[char], word: Range<usize>, homophones: Homophones) -> Vec<Edit> {
        let edit =
            |start, len, with: &[char]| Edit { range: start..start + len, with: with.into() };
        let kana = word.clone().filter(|&at| is_hiragana(text[at]));
        match self {
            Repair::DropKana => kana.map(|at| edit(at, 1, &[])).collect(),
            Repair::Swap => kana
                .filter(|&at| text.get(at + 1).is_some_and(|&c| is_hiragana(c) && c != text[at]))
                .map(|at| edit(at, 2, &[text[at + 1], text[at]]))
                .collect(),
            Repair::Homophone => homophones
                .of(&text[word.clone()])
                .map(|with| Edit { range: word.clone(), with })
                .collect(),
            Repair::Insert(c) => {
                let inside = kana.filter(|&at| at > word.start);
                [word.start].into_iter().chain(inside).map(|at| edit(at, 0, &[c])).collect()
            }
            Repair::Replace(c) => {
                kana.filter(|&at| text[at] != c).map(|at| edit(at, 1, &[c])).collect()
            }
        }
    }
}

impl Edit {
    /// The part of `text` in `window`, after the edit.
    pub fn apply(&self, text: &[char], window: Range<usize>) -> Vec<char> {
        [&text[window.start..self.range.start], &self.with, &text[self.range.end..window.end]]
            .concat()
    }
}

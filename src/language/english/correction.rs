//! Spells out an [`Edit`]: which words it would put where.

use super::edit::{Edit, confused_with};
use super::forms::Inflector;
use super::lexicon::{LEXICON, Row};
use super::tokens::{Text, Token};
use super::typing;

/// Puts `words`, which are in lower case, in place of `removed` tokens from `at` on.
#[derive(Clone, Debug)]
pub struct Correction {
    pub edit: Edit,
    pub at: usize,
    pub removed: usize,
    pub words: Vec<String>,
}

impl Correction {
    /// Every way to carry out `edit` at `at`. There is none if it does not suit the token.
    pub fn all(text: &Text, at: usize, edit: Edit) -> Vec<Correction> {
        let new = |removed, words| Correction { edit, at, removed, words };
        let each = |words: Vec<String>| words.into_iter().map(|w| new(1, vec![w])).collect();
        if let Edit::InsertBefore(word) = edit {
            return vec![new(0, vec![word.to_owned()])];
        }
        let Some(word) = text.plain_word(at) else { return Vec::new() };
        let next = text.plain_word(at + 1).filter(|_| text.gap_after(at) == " ");
        match (edit, next) {
            (Edit::Delete, _) => vec![new(1, Vec::new())],
            (Edit::Swap, Some(next)) if text.spelling(at + 1) == next => {
                vec![new(2, vec![next, word])]
            }
            (Edit::Join, Some(next)) => {
                let joined = Some(word + &next).filter(|joined| is_common(joined));
                joined.map(|joined| new(2, vec![joined])).into_iter().collect()
            }
            (Edit::Split, _) => {
                let halves =
                    typing::halves(&word).filter(|halves| halves.iter().all(|h| is_common(h)));
                halves.map(|halves| new(1, halves.map(str::to_owned).to_vec())).collect()
            }
            (Edit::Inflect(form), _) => {
                let inflector = Inflector { exists: |word: &str| LEXICON.is_ordinary(word) };
                let mut forms = inflector.inflect(&inflector.analyse(&word).0, form);
                forms.retain(|form| *form != word);
                each(forms)
            }
            (Edit::Replace(meant), _) => {
                let is_alike = typing::are_within(1, &word, meant)
                    || confused_with(&word).any(|other| other == meant);
                each((is_alike && word != meant).then(|| meant.to_owned()).into_iter().collect())
            }
            (Edit::Respell, _) => {
                let mut alike = typing::neighbours(LEXICON, &word);
                alike.retain(|other| is_common(other));
                alike.extend(confused_with(&word).map(str::to_owned));
                each(alike)
            }
            _ => Vec::new(),
        }
    }

    /// The rows of the new words, and of the two tokens on either side.
    pub fn rows_after(&self, tokens: &[Token]) -> Vec<Row> {
        let kept = |start: usize| tokens[start..start + 2].iter().map(|token| token.row);
        let new = self.words.iter().map(|word| LEXICON.row_of(word));
        kept(self.at - 2).chain(new).chain(kept(self.at + self.removed)).collect()
    }
}

fn is_common(word: &str) -> bool {
    LEXICON.common_row(word).is_some()
}

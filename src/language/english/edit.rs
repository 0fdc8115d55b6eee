//! The corrections that the judge chooses from. Their order is that of its outputs.

use std::sync::LazyLock;

use super::forms::Form;
use super::lists::{CONFUSED, MISSING, SMALL};

/// A correction at one token.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edit {
    Keep,
    Delete,
    /// Change places with the next word.
    Swap,
    /// Make one word of this and the next.
    Join,
    Split,
    /// Replace with some word that is spelt or said much alike.
    Respell,
    Inflect(Form),
    InsertBefore(&'static str),
    Replace(&'static str),
}

impl Edit {
    /// The edit that puts `meant` in place of another word.
    pub fn for_word(meant: &str) -> Edit {
        let names_it = |edit: &Edit| matches!(edit, Edit::Replace(word) if *word == meant);
        EDITS.iter().copied().find(names_it).unwrap_or(Edit::Respell)
    }
}

pub static EDITS: LazyLock<Vec<Edit>> = LazyLock::new(|| {
    [Edit::Keep, Edit::Delete, Edit::Swap, Edit::Join, Edit::Split, Edit::Respell]
        .into_iter()
        .chain(Form::ALL.map(Edit::Inflect))
        .chain(MISSING.words().map(Edit::InsertBefore))
        .chain(SMALL.words().map(Edit::Replace))
        .collect()
});

/// The words that people write for `word` though their fingers did not slip.
pub fn confused_with(word: &str) -> impl Iterator<Item = &'static str> {
    CONFUSED.groups_with(word).flatten().copied().filter(move |&other| other != word)
}

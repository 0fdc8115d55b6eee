//! Finds a slip that happens to spell a rare word, such as `patters` for `patterns`.

use super::correction::Correction;
use super::edit::Edit;
use super::lexicon::{self, FIRST_WORD, LEXICON};
use super::tokens::{Case, Text};
use super::{coinage, grammar, phrases, typing};
use crate::text::{Table, positions};

/// From a word that technical writing hardly uses to the frequent ones that are an easy slip away.
const TWINS: Table = Table(include_bytes!("../../../tables/english/twins.bin"));

/// How fluent the text must become, after the cost of the slip.
const FLUENT: f32 = 2.2;

pub fn find(text: &Text) -> impl Iterator<Item = Correction> {
    let is_rare = |at: usize| {
        let token = text.tokens[at];
        token.is_word() & (token.row < FIRST_WORD) & (token.case == Case::Lower)
    };
    let rare = positions(0..text.tokens.len(), is_rare).into_iter();
    rare.filter(|&at| !lexicon::is_unknown(text.tokens[at].row)).filter_map(|at| twin(text, at))
}

fn twin(text: &Text, at: usize) -> Option<Correction> {
    let word = text.spelling(at);
    let scored = TWINS.get(word)?.split(' ').map(|meant| {
        let mut rows = text.rows_around(at);
        rows[2] = LEXICON.row_of(meant);
        (phrases::fluency(&rows) - 0.7 * typing::cost(word, meant), meant)
    });
    let (score, meant) = scored.max_by(|a, b| a.0.total_cmp(&b.0))?;
    (score > FLUENT && grammar::is_running_text(text, at) && !coinage::is_british(word))
        .then(|| Correction { edit: Edit::Respell, at, removed: 1, words: vec![meant.to_owned()] })
}

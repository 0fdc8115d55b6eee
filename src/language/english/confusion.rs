//! Finds a word of `confused-words.txt` where the phrases around it speak for its twin.
//!
//! The networks see too few examples of `loose` or `weather` to be sure of them alone, and phrases
//! alone favour the more frequent twin. Here the two must agree.

use std::sync::LazyLock;

use super::correction::Correction;
use super::edit::{self, EDITS, Edit};
use super::lexicon::{FIRST_WORD, LEXICON, ROW_BITS, Row};
use super::lists::CONFUSED;
use super::tokens::{PADDING, Text};
use super::{grammar, phrases};
use crate::text::positions;

/// Words up to this rank are left to the networks.
const FREQUENT: Row = 250;
/// A word that is more fluent than this where it stands is right.
const FLUENT: f32 = 2.4;
/// How much more fluent its twin must be.
const GAIN: f32 = 1.6;
/// What the judge's odds and the gain must add up to.
const AGREED: f32 = 4.5;

static IS_CONFUSED: LazyLock<Vec<bool>> = LazyLock::new(|| {
    let mut is_confused = vec![false; 1 << ROW_BITS];
    let rows = CONFUSED.words().map(|word| LEXICON.row_of(word));
    rows.for_each(|row| is_confused[usize::from(row)] = row > FIRST_WORD + FREQUENT);
    is_confused
});

pub fn find(text: &Text) -> impl Iterator<Item = Correction> {
    let is_confused = IS_CONFUSED.as_slice();
    let is_confused = |at: usize| is_confused[usize::from(text.tokens[at].row)];
    let places = positions(PADDING..text.tokens.len() - PADDING, is_confused).into_iter();
    let fluencies = places.map(|at| (at, phrases::fluency(&text.rows_around(at))));
    fluencies
        .filter(|&(at, fluency)| fluency <= FLUENT && grammar::is_running_text(text, at))
        .filter_map(|(at, fluency)| better_twin(text, at, fluency))
}

fn better_twin(text: &Text, at: usize, fluency: f32) -> Option<Correction> {
    edit::confused_with(&text.plain_word(at)?).find_map(|twin| {
        let mut rows = text.rows_around(at);
        rows[2] = Some(LEXICON.row_of(twin)).filter(|&row| row >= FIRST_WORD)?;
        let gain = Some(phrases::fluency(&rows) - fluency).filter(|&gain| gain >= GAIN)?;
        let edit = Edit::for_word(twin);
        let output = EDITS.iter().position(|&other| other == edit)?;
        let odds = grammar::odds(text, at)[output] - grammar::place_doubt(text, at);
        (odds + gain > AGREED).then(|| Correction {
            edit,
            at,
            removed: 1,
            words: vec![twin.into()],
        })
    })
}

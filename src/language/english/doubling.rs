//! Decides whether a doubled word is mended by dropping one, or whether one stands for another word.

use super::lexicon::{LEXICON, Mark, Row};
use super::tokens::Text;
use super::{lists, phrases};
use crate::text;

/// The least fluency of the text with one copy.
const FLUENT: f32 = 2.5;
/// The best of a hundred other words in place of one copy reads this much better by chance.
const ALLOWANCE: f32 = 1.0;

/// `before` and `after` are the text on each side of the two copies of `word`.
pub fn reads_best_once(before: &str, word: &str, after: &str) -> bool {
    let line = [before, word, after].concat();
    let text = Text::new(LEXICON, &line, &text::words(&line));
    let Some(at) = (0..text.tokens.len()).find(|&at| text.span(at).end > before.len()) else {
        return false;
    };
    let row = |step| {
        let token = text.tokens.get(at.wrapping_add_signed(step));
        token.map_or(Mark::Edge as Row, |token| token.row)
    };
    let [a, b, once, c, d] = [-2, -1, 0, 1, 2].map(row);
    let rival = |other: &str| {
        let other = LEXICON.row_of(other);
        let readings = [[a, b, other, once, c, d], [a, b, once, other, c, d]];
        readings.map(|rows| phrases::fluency(&rows))
    };
    let best_rival = lists::SMALL.words().flat_map(rival).fold(0.0, f32::max);
    let fluency = phrases::fluency(&[a, b, once, c, d]);
    fluency >= FLUENT && fluency + ALLOWANCE >= best_rival
}

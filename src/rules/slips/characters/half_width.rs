//! `half-width-kana`

use unicode_normalization::UnicodeNormalization;

use super::Place;
use crate::language::japanese;
use crate::message;
use crate::rules::Context;
use crate::text::Span;
use crate::text::script::is_cjk;
use crate::text::surroundings::mentions;
use crate::violation::Violation;

const LONGEST_WORD: usize = 12;

pub fn find(context: &Context, place: Place) -> Option<Violation> {
    let span = place.run(|c| matches!(c, '｡'..='ﾟ'))?;
    let prose = &context.document.prose;
    // A lone one is part of a face, as in (･ω･)ﾉ.
    let is_word = prose[span].chars().filter(|c| matches!(c, 'ｦ'..='ﾝ')).nth(1).is_some();
    let full: String = prose[span].nfkc().collect();
    let is_meant = !is_word
        || is_playful(prose, span, &full)
        || mentions(prose, span, "about-half-width")
        || context.accepts(&prose[span]);
    (!is_meant)
        .then(|| context.replace("half-width-kana", span, &full, message::half_width_kana(&full)))
}

/// Half width is also a tone of voice: a mutter after a sentence, or slang that is set apart.
fn is_playful(prose: &str, span: Span, full: &str) -> bool {
    let (before, after) = (&prose[..span.start], &prose[span.end..]);
    let is_letter = |c: char| is_cjk(c) && c.is_alphabetic();
    let is_mutter = before.trim_end_matches(['(', '（']).ends_with(['。', '！', '？'])
        && !after.trim_start_matches([' ', '、']).starts_with(char::is_alphanumeric);
    let is_apart = !before.ends_with(is_letter) && !after.starts_with(is_letter);
    is_mutter || (is_apart && !is_made_of_words(full))
}

fn is_made_of_words(text: &str) -> bool {
    let is_compound = |(at, _)| japanese::is_word(&text[..at]) && japanese::is_word(&text[at..]);
    japanese::is_word(text) || text.char_indices().skip(2).take(LONGEST_WORD).any(is_compound)
}

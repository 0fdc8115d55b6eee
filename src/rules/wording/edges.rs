//! Tells a word that stands by itself from a piece of a longer word, a path or an identifier.

use crate::language::japanese;
use crate::text::cues::cues;
use crate::text::script::{is_hiragana, is_kanji, is_katakana};
use crate::text::{Shape, Span, Word, word_hash};

/// A word without a closing `'s`, and the hash of that.
#[inline]
pub fn stem(prose: &str, word: Word) -> (Span, u64) {
    let span = without_possessive(prose, word);
    (span, if span == word.span() { word.hash } else { word_hash(&prose[span]) })
}

#[inline]
pub fn without_possessive(prose: &str, word: Word) -> Span {
    let span = word.span();
    let suffix = match prose.as_bytes()[span.range()] {
        [.., b'\'', b's'] => "'s".len(),
        [.., 0xE2, 0x80, 0x99, b's'] => "’s".len(),
        _ => 0,
    };
    Span::new(span.start, span.end - suffix)
}

/// Whether the marks around a word leave it prose: `Node.js` and `EC2` are, `@github` is not.
#[inline]
pub fn is_bare(prose: &str, word: Word) -> bool {
    let span = word.span();
    !matches!(word.shape, Shape::Technical | Shape::Number)
        || prose[span].contains(|c: char| !c.is_ascii_alphabetic() && c != '-')
            && !prose[..span.start].ends_with(|c| "_/\\@#$%=.:-".contains(c))
            && !leads_into_code(&prose[span.end..])
}

/// Whether the text `after` a word makes it part of a path, an assignment or a call.
pub fn leads_into_code(after: &str) -> bool {
    after.starts_with(['_', '/', '\\', '=', '(', '<'])
}

/// Whether `at` lies inside a Japanese word. A change of script is an edge, so that a term can be
/// the stem of a verb.
pub fn is_inside_japanese_word(prose: &str, at: usize) -> bool {
    let is_amid =
        |script: fn(char) -> bool| prose[..at].ends_with(script) && prose[at..].starts_with(script);
    is_amid(is_katakana)
        || (is_amid(is_kanji) || is_amid(is_hiragana)) && !japanese::is_word_edge(prose, at)
}

/// Whether any katakana on either side of `span` is a word of its own: `メールサーバ` and
/// `サーバサイド` are compounds, while `パスワード` and `ユーザビリティ` are not.
pub fn is_katakana_compound(prose: &str, span: Span) -> bool {
    const SHORTEST: usize = 3;
    const LONGEST: usize = 16;
    let bytes = |run: &mut dyn Iterator<Item = char>| -> usize {
        run.take_while(|&c| is_katakana(c)).take(LONGEST).map(char::len_utf8).sum()
    };
    let before = &prose[span.start - bytes(&mut prose[..span.start].chars().rev())..span.start];
    let after = &prose[Span::at(span.end, bytes(&mut prose[span.end..].chars()))];
    let is_word = |part: &str| part.chars().count() >= SHORTEST && japanese::is_word(part);
    // フィルタリング and コンピュータライズ are made from the word, and are no compounds of it.
    let is_derived = cues("katakana-suffixes").any(|suffix| after.starts_with(suffix));
    [before, after].iter().all(|part| part.is_empty() || is_word(part))
        && !is_derived
        && prose[span].chars().all(is_katakana)
}

/// Whether the text around `span` already reads as `replacement`: `サーバ` in `サーバー`.
pub fn is_already(text: &str, span: Span, replacement: &str) -> bool {
    let found = &text[span];
    let mut places =
        replacement.char_indices().filter(|(at, _)| replacement[*at..].starts_with(found));
    places.any(|(at, _)| {
        let start = span.start.checked_sub(at);
        let around = start.and_then(|start| text.get(start..start + replacement.len()));
        around.is_some_and(|around| around.eq_ignore_ascii_case(replacement))
    })
}

//! `invisible-character`

use super::Place;
use crate::message;
use crate::rules::Context;
use crate::text::Span;
use crate::text::script::{is_cjk, is_invisible, is_kana};
use crate::text::surroundings::around;
use crate::violation::Violation;

/// Control characters and separators that Markdown gives no meaning.
pub fn is_control(c: char) -> bool {
    (c.is_control() && !c.is_ascii_whitespace()) || matches!(c, '\u{2028}' | '\u{2029}')
}

pub fn find(context: &Context, place: Place) -> Option<Violation> {
    let document = context.document;
    let span = place.run(|c| is_invisible(c) || is_control(c))?;
    let source = document.source_span(span);
    // An entity can be seen in the source, so it is meant.
    let is_written_out = document.source[source] != document.prose[span];
    let (before, after) = around(&document.prose, span);
    if is_written_out
        || has_a_purpose(place.character, before, after)
        || mends_emphasis(document.source, source)
    {
        return None;
    }
    let separates = matches!(place.character, '\u{B}' | '\u{85}' | '\u{2028}' | '\u{2029}');
    let may_hyphenate = place.character == '\u{AD}'
        && before.ends_with(char::is_alphabetic)
        && after.starts_with(char::is_alphabetic);
    // Alone on its line or in its element, it keeps that from vanishing.
    let is_spacer = before.is_empty() && after.is_empty()
        || document.source[..source.start].ends_with("\">")
            && document.source[source.end..].starts_with("</");
    // Beside an emphasis mark it may decide whether that opens or closes.
    let is_at_mark = document.source[..source.start].ends_with(['*', '_'])
        || document.source[source.end..].starts_with(['*', '_']);
    // After `@`, `#` or `{` it stops a mention, a link or a template; after `/` it lets a line break.
    let is_escape = before.ends_with(['@', '#', '{', '[', '<', '$', '%', ':', '/', '_', '.', '-'])
        && after.starts_with(|c: char| c.is_ascii_graphic())
        && !place.character.is_control();
    // These codes are the quotes and dashes of a text that was read in the wrong encoding.
    let stands_for_mark = matches!(place.character, '\u{80}'..='\u{9F}' | '\u{1B}');
    // Text copied from a PDF has soft hyphens where real ones belong, in URLs and numbers too.
    let may_be_a_hyphen = document.prose[span].contains('\u{AD}');
    let is_certain = !(separates || is_at_mark || stands_for_mark || may_be_a_hyphen);
    let message = message::invisible_character(format!("U+{:04X}", u32::from(place.character)));
    let replacement = if separates { " " } else { "" };
    Some(
        context
            .replace("invisible-character", span, replacement, message)
            .certain_if(is_certain)
            .doubtful_if(may_hyphenate || is_spacer || is_escape),
    )
}

/// Emoji, variants of kanji, and the scripts from Hebrew to Mongolian need these characters.
fn has_a_purpose(c: char, before: &str, after: &str) -> bool {
    let is_complex_script = |c| matches!(c, '\u{590}'..='\u{18AF}' | '\u{FB1D}'..='\u{FDFF}');
    let is_ordinary = |c: char| c < '©' || is_kana(c) || matches!(c, '、' | '。');
    match c {
        _ if before.contains(is_complex_script) || after.contains(is_complex_script) => true,
        _ if after.starts_with('\u{20E3}') => true,
        '\u{200D}' => !before.is_empty() && !before.ends_with(|c| is_ordinary(c) || is_cjk(c)),
        '\u{FE00}'..='\u{FE0F}' | '\u{E0100}'.. => {
            !before.is_empty() && !before.ends_with(is_ordinary)
        }
        '\u{E0000}'.. => before.ends_with('🏴'),
        _ => false,
    }
}

/// A zero-width space between `**` and a punctuation mark is a known way to make bold render.
fn mends_emphasis(source: &str, span: Span) -> bool {
    let (before, after) = (&source[..span.start], &source[span.end..]);
    let is_mark = |c: char| !c.is_alphanumeric() && !c.is_whitespace();
    (before.ends_with('*') && after.starts_with(is_mark))
        || (after.starts_with('*') && before.ends_with(is_mark))
}

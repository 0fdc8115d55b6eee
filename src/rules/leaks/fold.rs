//! Reduces text to its letters and digits, in one case, width and kana, so that a disguised
//! term reads like a plain one.

use unicode_normalization::char::{decompose_compatible, is_combining_mark};

use crate::text::Span;
use crate::text::script::{is_invisible, is_kanji};

/// Cyrillic and Greek letters, and the Latin ones that they pass for.
const LOOKALIKES: (&str, &str) = ("авекмнорстухіјѕαβεζηικμνορτυχ", "abekmhopctyxijsabezhikmnoptyx");

#[derive(Clone, Copy, PartialEq)]
pub enum Markup {
    /// The letters in tags and link targets count like any others.
    Read,
    /// They are passed over, so that the words around them meet.
    Skip,
}

/// Calls `visit` with each character that `text` stands for, and where it is written.
/// Entities and percent-encoding, also when applied twice, and `\u` escapes are decoded.
pub fn decode(text: &str, markup: Markup, mut visit: impl FnMut(char, Span)) {
    let mut at = 0;
    while let Some(c) = text[at..].chars().next() {
        let rest = &text[at..];
        let decoded = match c {
            '&' => entity(rest),
            '%' => percent_encoded(rest),
            '\\' => escape(rest, markup),
            '<' | ']' | '{' if markup == Markup::Skip => markup_len(rest).map(|len| ('*', len)),
            _ => None,
        };
        let (c, len) = decoded.unwrap_or((c, c.len_utf8()));
        visit(c, Span::at(at, len));
        at += len;
    }
}

/// Calls `visit` with the plain letters and digits that `c` amounts to.
#[inline]
pub fn fold(c: char, mut visit: impl FnMut(char)) {
    if c.is_ascii_alphanumeric() || ('一'..='\u{9FFF}').contains(&c) {
        return visit(c.to_ascii_lowercase());
    }
    if c.is_ascii() || is_invisible(c) || c == '™' {
        return;
    }
    decompose_compatible(c, |part| match part {
        'ß' | 'ẞ' => "ss".chars().for_each(&mut visit),
        'ぁ'..='ゖ' | 'ー' => visit(part),
        'ァ'..='ヶ' => visit(char::from_u32(part as u32 - 0x60).unwrap_or(part)),
        _ if is_voicing_mark(part) || is_kanji(part) => visit(part),
        _ if part.is_alphanumeric() && !is_combining_mark(part) => {
            let latin =
                |lower| LOOKALIKES.0.chars().zip(LOOKALIKES.1.chars()).find(|pair| pair.0 == lower);
            part.to_lowercase().for_each(|lower| visit(latin(lower).map_or(lower, |pair| pair.1)));
        }
        _ => {}
    });
}

/// The marks that make ガ of カ. Unlike accents they make another word.
pub fn is_voicing_mark(c: char) -> bool {
    c == '\u{3099}' || c == '\u{309A}'
}

fn entity(rest: &str) -> Option<(char, usize)> {
    let inner = rest.strip_prefix("&amp;").and_then(|name| Some((entity_named(name)?, "&amp;")));
    let ((c, len), opener) = inner.or_else(|| Some((entity_named(&rest[1..])?, "&")))?;
    Some((c, opener.len() + len))
}

/// The entity whose `&` stands before `rest`.
fn entity_named(rest: &str) -> Option<(char, usize)> {
    let len = rest.bytes().take(33).position(|byte| byte == b';')? + 1;
    let written = format!("&{}", &rest[..len]);
    html_escape::decode_html_entities(&written).parse().ok().map(|c| (c, len))
}

fn percent_encoded(rest: &str) -> Option<(char, usize)> {
    let decode = |sign: &str| {
        rest.starts_with(sign).then_some(())?;
        (1..=4).map(|bytes| bytes * (sign.len() + 2)).find_map(|len| {
            let once = rest.get(..len)?.replace(sign, "%");
            let decoded = percent_encoding::percent_decode_str(&once).decode_utf8().ok()?;
            decoded.parse().ok().map(|c| (c, len))
        })
    };
    decode("%25").or_else(|| decode("%"))
}

fn escape(rest: &str, markup: Markup) -> Option<(char, usize)> {
    match rest.as_bytes().get(1)? {
        b'u' => char::from_u32(u32::from_str_radix(rest.get(2..6)?, 16).ok()?).map(|c| (c, 6)),
        b'n' | b'r' | b't' if markup == Markup::Skip => Some((' ', 2)),
        _ => None,
    }
}

/// The length of the tag, comment or link target that `rest` starts with, if it ends on its line.
fn markup_len(rest: &str) -> Option<usize> {
    let (opener, closer) = match rest.as_bytes() {
        [b'<', b'/' | b'!' | b'a'..=b'z' | b'A'..=b'Z', ..] => (b'<', b'>'),
        [b']', b'(', ..] => (b']', b')'),
        [b']', b'[', ..] => (b'[', b']'),
        [b'{', b'/', ..] => (b'{', b'}'),
        _ => return None,
    };
    let inside = &rest.as_bytes()[2..];
    memchr::memchr3(opener, closer, b'\n', inside)
        .filter(|&at| inside[at] == closer)
        .map(|at| at + 3)
}

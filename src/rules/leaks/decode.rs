//! Reads the characters that escapes stand for, and passes over markup.

use crate::text::Span;

#[derive(Clone, Copy, PartialEq)]
pub enum Markup {
    /// The letters in tags and link targets count like any others.
    Read,
    /// They are passed over, so that the words around them meet.
    Skip,
    /// So are footnote marks, template tags, ruby, and markup that spans lines. A stray bracket
    /// can hide a whole paragraph from this reading, so it adds to the others.
    SkipWidely,
}

/// Calls `visit` with each character that `text` stands for, and where it is written.
pub fn decode(text: &str, markup: Markup, mut visit: impl FnMut(char, Span)) {
    let mut at = 0;
    while let Some((c, len)) = first_character(&text[at..], markup) {
        visit(c, Span::at(at, len));
        at += len;
    }
}

/// The character that `rest` starts with, and the length of what stands for it. Entities and
/// percent-encoding, also when applied twice, and `\u` and `\x` escapes are decoded.
#[inline]
pub fn first_character(rest: &str, markup: Markup) -> Option<(char, usize)> {
    let c = rest.chars().next()?;
    let decoded = match (c, markup) {
        ('&', _) => entity(rest),
        ('%', _) => percent_encoded(rest),
        ('\\', _) => escape(rest, markup),
        ('<' | ']' | '{', Markup::Skip) => markup_len(rest).map(|len| ('*', len)),
        ('<' | ']' | '{' | '[', Markup::SkipWidely) => wide_markup_len(rest).map(|len| ('*', len)),
        _ => None,
    };
    Some(decoded.unwrap_or((c, c.len_utf8())))
}

fn entity(rest: &str) -> Option<(char, usize)> {
    let inner = rest.strip_prefix("&amp;").and_then(|name| Some((entity_named(name)?, "&amp;")));
    let ((c, len), opener) = inner.or_else(|| Some((entity_named(&rest[1..])?, "&")))?;
    Some((c, opener.len() + len))
}

/// The entity whose `&` stands before `rest`.
fn entity_named(rest: &str) -> Option<(char, usize)> {
    // Browsers read a number without its semicolon too, and after any count of zeros.
    let name = match rest.as_bytes() {
        [b'#', b'x' | b'X', tail @ ..] => {
            2 + tail.iter().take_while(|b| b.is_ascii_hexdigit()).count()
        }
        [b'#', tail @ ..] => 1 + tail.iter().take_while(|b| b.is_ascii_digit()).count(),
        _ => rest.bytes().take(33).position(|byte| byte == b';')?,
    };
    let len = name + usize::from(rest[name..].starts_with(';'));
    let written = format!("&{};", &rest[..name]);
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
        b'x' => {
            Some((u8::from_str_radix(rest.get(2..4)?, 16).ok().filter(u8::is_ascii)?.into(), 4))
        }
        b'n' | b'r' | b't' if markup != Markup::Read => Some((' ', 2)),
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

/// The same for [`Markup::SkipWidely`]. The limit keeps unclosed markup linear.
fn wide_markup_len(rest: &str) -> Option<usize> {
    const LONGEST: usize = 1000;
    const PAIRS: [(&str, &str); 7] = [
        ("<!--", "-->"),
        ("<rt>", "</rt>"),
        ("<rp>", "</rp>"),
        ("[^", "]"),
        ("{{", "}}"),
        ("{%", "%}"),
        ("{/*", "*/}"),
    ];
    let is_tag = matches!(rest.as_bytes(), [b'<', b'/' | b'a'..=b'z' | b'A'..=b'Z', ..]);
    let pair = PAIRS.into_iter().find(|(opener, _)| rest.starts_with(opener));
    let Some((opener, closer)) = pair.or(is_tag.then_some(("<", ">"))) else {
        return markup_len(rest);
    };
    let inside = &rest.as_bytes()[opener.len()..rest.len().min(LONGEST)];
    memchr::memmem::find(inside, closer.as_bytes()).map(|at| opener.len() + at + closer.len())
}

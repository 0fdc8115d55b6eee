//! Reduces text to what models leave alone when they quote it. Gone are diff prefixes, markup,
//! wrapping, quote style and width.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::mapped::Mapped;
use crate::text::Span;
use crate::text::script::{is_cjk, is_invisible};

/// No link target, label or tag is looked for past this many bytes.
const LONGEST_MARK: usize = 1000;
const LONGEST_ENTITY: usize = 32;

#[derive(Default)]
pub struct Folded {
    /// White space is one space, or nothing beside Japanese.
    pub letters: Mapped,
    /// Where inline markup was, ascending.
    pub marks: Vec<Span>,
}

impl Folded {
    pub fn of(text: &str) -> Self {
        Self::new(&Mapped::of(text))
    }

    pub fn new(written: &Mapped) -> Self {
        let (text, mut folded) = (written.text.as_str(), Self::default());
        let (mut at, mut space, mut wants_space) = (line_prefix(text), None::<Span>, false);
        while let Some(first) = text[at..].chars().next() {
            let (rest, origin) = (&text[at..], |len| written.origin(Span::at(at, len)));
            if let Some(len) = mark(rest) {
                folded.marks.push(origin(len));
                at += len;
                continue;
            }
            let (mut len, letters) = letter(rest, first);
            if letters.trim().is_empty() {
                len += if first == '\n' { line_prefix(&rest[len..]) } else { 0 };
                space = Some(space.map_or(origin(len), |before| before.cover(origin(len))));
            } else {
                let is_spaced =
                    !letters.contains(is_cjk) && (first.is_alphanumeric() || !is_cjk(first));
                if let Some(space) = space.take().filter(|_| wants_space && is_spaced) {
                    folded.letters.push(" ", space);
                }
                folded.letters.push(&letters, origin(len));
                wants_space = is_spaced;
            }
            at += len;
        }
        folded
    }

    pub fn text(&self) -> &str {
        &self.letters.text
    }

    /// Whether there was markup in a span of the origin.
    pub fn has_mark(&self, origin: Span) -> bool {
        let next = self.marks.partition_point(|mark| mark.end <= origin.start);
        self.marks.get(next).is_some_and(|mark| mark.overlaps(origin))
    }
}

/// The length of a line's diff prefix, indentation, and quotation, heading and list markers.
fn line_prefix(line: &str) -> usize {
    let mut rest = line;
    loop {
        rest = rest.trim_start_matches([' ', '\t', '>', '+']);
        let number = rest.trim_start_matches(|c: char| c.is_ascii_digit());
        let after = match rest.as_bytes() {
            [b'-', next, ..] if !next.is_ascii_digit() => Some(&rest[1..]),
            [b'*', b' ', ..] => Some(&rest[1..]),
            [b'#', ..] => rest.trim_start_matches('#').strip_prefix(' '),
            [b'0'..=b'9', ..] if rest.len() - number.len() <= 2 => number.strip_prefix(". "),
            _ => None,
        };
        let Some(after) = after else { return line.len() - rest.len() };
        rest = after;
    }
}

/// The length of the inline markup that `text` starts with.
fn mark(text: &str) -> Option<usize> {
    let reach = &text.as_bytes()[..text.len().min(LONGEST_MARK)];
    let through = |closer: u8| memchr::memchr(closer, &reach[1..]).map(|at| at + 2);
    match reach {
        [b']', b'(', ..] => link_target(reach).or(Some(1)),
        [b']', b'[', ..] | [b'[', b'^', ..] => through(b']').or(Some(1)),
        [b'!', b'[', ..] | [b'~', b'~', ..] => Some(2),
        [b'\\', next, ..] if next.is_ascii_punctuation() || *next == b'\n' => Some(1),
        [b'*' | b'_' | b'`' | b'[' | b']', ..] => Some(1),
        // Tags like our own are shown with a full-width bracket.
        _ if text.strip_prefix(['<', '＜']).is_some_and(is_tag) => through(b'>'),
        _ => text.chars().next().filter(|&c| is_invisible(c)).map(char::len_utf8),
    }
}

fn link_target(link: &[u8]) -> Option<usize> {
    let mut depth = 0;
    let closes = |&byte: &u8| {
        depth += i32::from(byte == b'(') - i32::from(byte == b')');
        byte == b')' && depth == 0
    };
    link.iter().position(closes).map(|at| at + 1)
}

fn is_tag(after_bracket: &str) -> bool {
    let name = after_bracket.strip_prefix('/').unwrap_or(after_bracket).as_bytes();
    let end = name.iter().find(|byte| !byte.is_ascii_alphanumeric());
    name.first().is_some_and(u8::is_ascii_alphabetic)
        && matches!(end, Some(b' ' | b'>' | b'/' | b'\n'))
}

/// The length of the entity, or the character with its accents, that `text` starts with, and its
/// folded form.
fn letter(text: &str, first: char) -> (usize, String) {
    let semicolon = || text.bytes().take(LONGEST_ENTITY).position(|byte| byte == b';');
    let entity = (first == '&').then(semicolon).flatten().map(|end| &text[..=end]);
    let decoded = entity.map(|entity| (entity.len(), html_escape::decode_html_entities(entity)));
    let (len, written) =
        decoded.filter(|(_, decoded)| decoded.chars().count() == 1).unwrap_or_else(|| {
            let is_accent = |c| is_combining_mark(c) || matches!(c, 'ﾞ' | 'ﾟ');
            let len = text.len() - text[first.len_utf8()..].trim_start_matches(is_accent).len();
            (len, text[..len].into())
        });
    (len, written.nfkc().filter(|&c| !is_invisible(c)).map(plain_punctuation).collect())
}

fn plain_punctuation(c: char) -> char {
    match c {
        '"' | '‘' | '’' | '“' | '”' | '„' | '«' | '»' => '\'',
        '‐'..='―' | '−' => '-',
        '〜' => '~',
        _ => c,
    }
}

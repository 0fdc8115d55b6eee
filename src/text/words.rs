//! Finds the words of alphabetic scripts, once, for all rules. Kana and kanji separate words,
//! so `Githubで` holds the word `Github`.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x16};

use super::script::is_invisible;
use super::{Span, bytes_hash, word_hash};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// `word`, `doesn't`
    Lower,
    /// `Word`, `I`
    Capital,
    /// `WORD`
    Upper,
    /// `GitHub`, `camelCase`, `APIs`
    Mixed,
    /// Has a letter or mark outside ASCII: `café`
    Foreign,
    /// Starts with a digit: `8`, `1.5`, `32bit`
    Number,
    /// A path, domain, address, flag, handle or identifier: `a/b`, `Node.js`, `--force`, `utf8`, `f(`
    Technical,
}

#[derive(Clone, Copy, Debug)]
pub struct Word {
    start: u32,
    len: u16,
    pub shape: Shape,
    /// The [`word_hash`] of the word, with a curly apostrophe read as a straight one.
    pub hash: u64,
}

impl Word {
    pub fn span(self) -> Span {
        Span::at(self.start as usize, usize::from(self.len))
    }

    /// Whether it is made of ASCII letters and apostrophes, in an ordinary case.
    pub fn is_plain(self) -> bool {
        matches!(self.shape, Shape::Lower | Shape::Capital | Shape::Upper)
    }
}

/// The words of `text` in order. A hyphen separates words unless the whole is technical.
pub fn words(text: &str) -> Vec<Word> {
    dispatch!(Level::new(), simd => read(simd, text))
}

#[inline(always)]
fn read(simd: impl Simd, text: &str) -> Vec<Word> {
    let bytes = text.as_bytes();
    let mut words = Vec::with_capacity(text.len() / 6);
    let mut at = 0;
    while let Some(skipped) = bytes[at..].iter().position(|&byte| may_start_word(byte)) {
        let start = at + skipped;
        let is_free = start == 0 || matches!(bytes[start - 1], b' ' | b'\n' | b'(' | b'"');
        at = if is_free { plain_words(simd, bytes, start, &mut words) } else { start };
        if at == start {
            at = compound(text, start, &mut words);
        }
    }
    words
}

/// Nine words in ten are a letter and then small letters, between spaces. Reads as many such
/// words as follow each other, and returns where they end.
#[inline(always)]
fn plain_words(simd: impl Simd, text: &[u8], mut at: usize, words: &mut Vec<Word>) -> usize {
    while let Some(chunk) = text[at..].first_chunk::<18>() {
        // Sixteen letters are tested at once, so that no branch depends on the length.
        let [_, letters @ .., _] = *chunk;
        let are_small = (u8x16::load_array(simd, letters) - b'a').simd_lt(26).to_bitmask();
        let len = 1 + (are_small.trailing_ones() as usize).min(15);
        let space = len + usize::from(CLOSING_MARKS[usize::from(chunk[len])]);
        if !(chunk[0].is_ascii_alphabetic() & matches!(chunk[space], b' ' | b'\n')) {
            break;
        }
        let shape = if chunk[0] >= b'a' { Shape::Lower } else { Shape::Capital };
        let hash = bytes_hash(&chunk[..len]);
        words.push(Word { start: at as u32, len: len as u16, shape, hash });
        at += space + 1;
    }
    at
}

const CLOSING_MARKS: [bool; 256] = {
    let (mut marks, mut byte) = ([false; 256], 0);
    while byte < 256 {
        marks[byte] = matches!(byte as u8, b',' | b'.' | b':' | b';' | b')' | b'?' | b'!' | b'"');
        byte += 1;
    }
    marks
};

/// ASCII letters and digits, and the lead bytes of Latin, Greek and Cyrillic letters.
fn may_start_word(byte: u8) -> bool {
    const STARTS: [bool; 256] = {
        let (mut starts, mut byte) = ([false; 256], 0);
        while byte < 256 {
            starts[byte] =
                matches!(byte as u8, b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | 0xC3..=0xD4 | 0xE1);
            byte += 1;
        }
        starts
    };
    STARTS[usize::from(byte)]
}

fn is_word_char(c: char) -> bool {
    match c {
        '\0'..='\x7F' => c.is_ascii_alphanumeric(),
        '×' | '÷' => false,
        _ => matches!(c, 'À'..='\u{52F}' | '\u{1E00}'..='\u{1FFF}'),
    }
}

/// Reads everything that is joined to the character at `start`, and returns where that ends.
fn compound(text: &str, start: usize, words: &mut Vec<Word>) -> usize {
    let (mut end, mut technical) = (start, false);
    loop {
        end +=
            text.as_bytes()[end..].iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
        end += text[end..].find(|c| !is_word_char(c)).unwrap_or(text.len() - end);
        if end == start {
            return text.ceil_char_boundary(start + 1);
        }
        match joiner(&text[end..]) {
            Some((len, is_technical)) => (end, technical) = (end + len, technical || is_technical),
            None => break,
        }
    }
    let whole = &text[start..end];
    if technical || has_technical_edge(&text[..start], &text[end..]) {
        let is_number = whole.starts_with(|c: char| c.is_ascii_digit());
        push(
            words,
            Span::new(start, end),
            if is_number { Shape::Number } else { Shape::Technical },
            whole,
        );
        return end;
    }
    let mut at = start;
    for part in whole.split(['-']) {
        let span = Span::at(at, part.len());
        if part.is_ascii() {
            push(words, span, shape(part), part);
        } else {
            let straight = part.replace('’', "'");
            push(words, span, shape(&straight), &straight);
        }
        at = span.end + 1;
    }
    end
}

/// The length of the marks at the start of `rest` that tie the next word to the one before,
/// and whether they make the whole technical.
fn joiner(rest: &str) -> Option<(usize, bool)> {
    let first = rest.chars().next()?;
    let is_tie = |byte: &u8| {
        matches!(byte, b'.' | b'_' | b'/' | b'\\' | b'@' | b':' | b'=' | b'#' | b'~' | b'-' | b'>')
    };
    let (len, technical) = match first {
        '\'' | '’' => (first.len_utf8(), false),
        '-' if !rest.starts_with("->") => (1, false),
        '.' if rest.starts_with("...") => return None,
        _ if is_invisible(first) => (first.len_utf8(), false),
        _ => (rest.bytes().take_while(is_tie).count(), true),
    };
    (len > 0 && rest[len..].starts_with(is_word_char)).then_some((len, technical))
}

fn has_technical_edge(before: &str, after: &str) -> bool {
    let opens = match before.trim_end_matches(['.', '-', ':']) {
        // `.github`, `--force` and `:smile:` start a word; in `wait...what` the marks end one.
        rest if rest.len() < before.len() => {
            before.len() - rest.len() < 3
                && (rest.is_empty() || rest.ends_with([' ', '\n', '(', '*', '/']))
        }
        _ => before.ends_with(['_', '/', '\\', '@', '#', '$', '%', '=']),
    };
    let closes = match after.as_bytes() {
        [b'(', b's', b')', ..] | [b'(' | b'[' | b'<', 0x80..=0xFF, ..] => false,
        [b'_' | b'/' | b'\\' | b'=' | b'(' | b'<' | b'[', ..] | [b':', b':' | b'/', ..] => true,
        _ => false,
    };
    opens || closes
}

fn shape(word: &str) -> Shape {
    let bytes = word.as_bytes();
    if bytes[0].is_ascii_digit() {
        Shape::Number
    } else if bytes.iter().any(u8::is_ascii_digit) {
        Shape::Technical
    } else if !word.is_ascii() {
        Shape::Foreign
    } else if !bytes[1..].iter().any(u8::is_ascii_uppercase) {
        if bytes[0].is_ascii_uppercase() { Shape::Capital } else { Shape::Lower }
    } else if bytes.iter().any(u8::is_ascii_lowercase) {
        Shape::Mixed
    } else {
        Shape::Upper
    }
}

#[inline]
fn push(words: &mut Vec<Word>, span: Span, shape: Shape, spelling: &str) {
    // Whatever is too long for these fields is no word.
    if let (Ok(start), Ok(len)) = (span.start.try_into(), span.len().try_into()) {
        words.push(Word { start, len, shape, hash: word_hash(spelling) });
    }
}

/// `replacement` in the case of `original`: as it is, capitalised, or all capitals.
pub fn match_case(original: &str, replacement: &str) -> String {
    let mut letters = original.chars().filter(|c| c.is_alphabetic());
    if !letters.next().is_some_and(char::is_uppercase) {
        return replacement.to_owned();
    }
    if letters.clone().next().is_some() && letters.all(char::is_uppercase) {
        return replacement.to_uppercase();
    }
    let mut rest = replacement.chars();
    rest.next().into_iter().flat_map(char::to_uppercase).chain(rest).collect()
}

#[cfg(test)]
mod tests {
    use super::Shape::*;
    use super::*;

    fn shapes(text: &str) -> Vec<(&str, Shape)> {
        words(text).into_iter().map(|word| (&text[word.span()], word.shape)).collect()
    }

    #[test]
    fn splits_prose() {
        assert_eq!(
            shapes("Githubで well-known café doesn’t, API 1.5"),
            [
                ("Github", Capital),
                ("well", Lower),
                ("known", Lower),
                ("café", Foreign),
                ("doesn’t", Lower),
                ("API", Upper),
                ("1.5", Number)
            ]
        );
    }

    #[test]
    fn keeps_technical_text_whole() {
        for text in ["my-file.md", "a/b", "snake_case", "me@example.com", "std::io", "utf8"] {
            assert_eq!(shapes(text), [(text, Technical)]);
        }
        assert_eq!(shapes("@me --dry-run"), [("me", Technical), ("dry-run", Technical)]);
    }
}

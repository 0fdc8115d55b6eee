//! Reduces a line to what matters for its grammar: kana and kanji stay, and all else becomes one
//! of a few symbols.

use crate::text::OPAQUE;
use crate::text::script::{is_hiragana, is_invisible, is_kana, is_kanji, is_katakana};

/// A run of Latin words or code.
pub const FOREIGN: char = 'A';
pub const NUMBER: char = '0';
/// A space between Japanese words.
pub const GAP: char = '　';
/// Any other mark, such as an arrow or an emoji.
pub const MARK: char = '＊';

#[derive(Default)]
pub struct Symbols {
    pub chars: Vec<char>,
    /// Where in the line each of them starts.
    pub starts: Vec<usize>,
}

impl Symbols {
    pub fn of(line: &str) -> Symbols {
        let room = line.len() / 2;
        let mut symbols =
            Symbols { chars: Vec::with_capacity(room), starts: Vec::with_capacity(room) };
        let mut space = None;
        for (at, c) in line.char_indices() {
            let last = symbols.chars.last().copied().unwrap_or(MARK);
            if is_japanese(c) {
                // Some house styles put a space inside a katakana compound.
                let separates = is_japanese(last) && !(is_katakana(last) && is_katakana(c));
                if let Some(space) = space.take().filter(|_| separates) {
                    symbols.push(GAP, space);
                }
                symbols.push(c, at);
            } else if c.is_whitespace() {
                space = Some(at);
            } else if !is_invisible(c) {
                space = None;
                match (last, symbol(c, last)) {
                    (NUMBER, FOREIGN) => *symbols.chars.last_mut().expect("a number") = FOREIGN,
                    (FOREIGN, FOREIGN | NUMBER) | (NUMBER, NUMBER) => {}
                    (_, symbol) => symbols.push(symbol, at),
                }
            }
        }
        symbols
    }

    fn push(&mut self, symbol: char, at: usize) {
        self.chars.push(symbol);
        self.starts.push(at);
    }
}

/// Whether `c` is a kana or kanji that stands for itself. The tables hold 16-bit characters.
pub fn is_japanese(c: char) -> bool {
    is_kana(c) || (is_kanji(c) && c <= '\u{FFFF}')
}

/// Whether `c`, in prose or as a symbol, is of the scripts that nouns are written in.
pub fn is_noun(c: char) -> bool {
    is_kanji(c) || is_katakana(c) || c.is_ascii_alphanumeric() || c == OPAQUE
}

/// Whether the symbol is a hiragana with another like it on one side.
pub fn is_doubled(text: &[char], at: usize) -> bool {
    let kana = &text[at..=at];
    is_hiragana(text[at]) && (text[..at].ends_with(kana) || text[at + 1..].starts_with(kana))
}

fn symbol(c: char, last: char) -> char {
    match c {
        '.' | ',' | '-' | '_' | '/' | '+' | '#' | '%' | '\''
            if matches!(last, FOREIGN | NUMBER) =>
        {
            last
        }
        '、' | '，' | ',' => '、',
        '。' | '．' | '.' | '!' | '！' | '?' | '？' => '。',
        '(' | '（' => '（',
        ')' | '）' => '）',
        '「' | '『' | '[' | '【' | '“' | '《' => '「',
        '」' | '』' | ']' | '】' | '”' | '》' => '」',
        ':' | '：' | ';' | '；' => '：',
        '・' | '/' | '／' => '・',
        _ if c.is_numeric() => NUMBER,
        _ if c == OPAQUE || c.is_ascii() || c.is_alphabetic() => FOREIGN,
        _ => MARK,
    }
}

/// A katakana word without its final long vowel mark, which is a matter of taste.
pub fn without_final_bar(word: &[char]) -> &[char] {
    match word {
        [_, _, .., 'ー'] => &word[..word.len() - 1],
        _ => word,
    }
}

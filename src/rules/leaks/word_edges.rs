//! Decides whether letters that spell a banned term really are that term, and not part of a
//! longer word or the ends of two sentences.

use std::ops::Range;

use unicode_normalization::char::is_combining_mark;

use super::decode::{Markup, decode};
use super::fold::{fold, is_voicing_mark};
use crate::language::english::is_word;
use crate::text::Span;
use crate::text::script::{is_cjk, is_invisible, is_katakana};

/// A term of this many letters is no accident, even run together with others.
const UNMISTAKABLE: usize = 8;
/// A shorter term in Latin letters is spelt by the ends of two lines by chance: "or" and "ca".
const WRAPPABLE: usize = 6;
/// A term in kana up to this length occurs inside ordinary words.
const SHORT_KANA: usize = 4;
/// No word is followed further than this.
const LONGEST_WORD: usize = 40;

/// What stands between a letter and the one before it, from the least to the most.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
enum Gap {
    None,
    /// Emphasis or a hyphen: things that can fall inside a word.
    Joint,
    /// A line break without a hyphen.
    Wrap,
    Space,
    /// The end of a clause, a cell or a block.
    Stop,
}

#[derive(Clone, Copy)]
pub struct Letter {
    folded: char,
    written: char,
    gap: Gap,
    start: u32,
    end: u32,
    folded_offset: u32,
}

impl Letter {
    pub fn folded_offset(&self) -> usize {
        self.folded_offset as usize
    }

    fn is_latin(&self) -> bool {
        self.folded.is_alphabetic() && !is_cjk(self.folded)
    }

    fn is_katakana(&self) -> bool {
        is_katakana(self.written) || ('ｦ'..='ﾟ').contains(&self.written)
    }
}

pub fn letters(text: &str, markup: Markup) -> Vec<Letter> {
    let (mut letters, mut between, mut folded_offset) = (Vec::<Letter>::new(), String::new(), 0);
    decode(text, markup, |written, span| {
        let (before, start, end) = (letters.len(), span.start as u32, span.end as u32);
        fold(written, |folded| {
            letters.push(Letter { folded, written, gap: gap(&between), start, end, folded_offset });
            folded_offset += folded.len_utf8() as u32;
            between.clear();
        });
        if letters.len() > before || is_invisible(written) {
        } else if !is_combining_mark(written) {
            between.push(written);
        } else if let Some(accented) = letters.last_mut().filter(|_| between.is_empty()) {
            accented.end = end;
        }
    });
    letters
}

fn gap(between: &str) -> Gap {
    if between.is_empty() {
        return Gap::None;
    }
    let breaks = between.matches('\n').count().max(between.matches('\r').count());
    let spaced = between.contains(char::is_whitespace);
    let next_line = between.rsplit(['\n', '\r']).next().unwrap_or_default().trim_start();
    let starts_item = breaks > 0 && (next_line.starts_with("- ") || next_line.starts_with("+ "));
    let ends_clause = between.contains(['。', '、', '！', '？', '，'])
        || (spaced && between.contains(['.', ',', ';', '!', '?', '|']) && !between.contains("<!"));
    match () {
        () if breaks > 1 || starts_item || ends_clause => Gap::Stop,
        () if breaks == 0 && (spaced || between.contains(['\'', '’', '/', '.'])) => Gap::Space,
        () if breaks > 0 && !between.starts_with('-') => Gap::Wrap,
        () => Gap::Joint,
    }
}

/// How a term is written in the settings.
pub struct Spelling {
    /// The widest gap that may stand before each letter.
    gaps: Vec<Gap>,
    has_several_words: bool,
    /// Signs such as those of `C++`, which folding drops.
    suffix: String,
}

impl Spelling {
    pub fn of(term: &str) -> Option<Self> {
        let letters = letters(term, Markup::Read);
        let suffix = term[letters.last()?.end as usize..].matches(['+', '#']).collect();
        let starts_word =
            |at: usize| at > 0 && (letters[at].gap > Gap::None || is_case_edge(&letters, at));
        let widest = |at: usize| match letters[at] {
            letter if starts_word(at) || !letter.is_latin() => {
                [Gap::Space, Gap::Stop][usize::from(letter.gap == Gap::Stop)]
            }
            _ if at > 0 && !letters[at - 1].is_latin() => Gap::Space,
            _ if letters.len() >= WRAPPABLE => Gap::Wrap,
            _ => Gap::Joint,
        };
        let gaps = (0..letters.len()).map(widest).collect();
        Some(Self { gaps, has_several_words: (0..letters.len()).any(starts_word), suffix })
    }

    /// The place of the term, if the letters in `found` are it.
    pub fn verify(&self, text: &str, letters: &[Letter], found: Range<usize>) -> Option<Span> {
        let span =
            Span::new(letters[found.start].start as usize, letters[found.end - 1].end as usize);
        let is_term = text[span.end..].starts_with(&self.suffix)
            && self.holds_together(&letters[found.clone()])
            && !letters.get(found.end).is_some_and(|next| is_voicing_mark(next.folded))
            && self.has_edge(letters, &found, found.start)
            && self.has_edge(letters, &found, found.end)
            && !(found.len() < UNMISTAKABLE
                && is_in_encoded_data(text, span, self.has_several_words));
        is_term.then(|| Span::new(span.start, span.end + self.suffix.len()))
    }

    fn holds_together(&self, found: &[Letter]) -> bool {
        // "Night Hawk" is Nighthawk, while "no table" is not Notable.
        let starts_name =
            |at: usize| at >= 3 && found.len() - at >= 3 && found[at].written.is_uppercase();
        let is_spelt_out =
            found.len() > 3 && found[1..].iter().all(|letter| letter.gap == Gap::Space);
        let fits = |at: usize| {
            found[at].gap <= self.gaps[at] || (found[at].gap == Gap::Space && starts_name(at))
        };
        is_spelt_out || (1..found.len()).all(fits)
    }

    /// Whether a word may end before the letter at `at`, which is one end of `found`.
    fn has_edge(&self, letters: &[Letter], found: &Range<usize>, at: usize) -> bool {
        if at == 0 || at == letters.len() || letters[at].gap > Gap::None {
            return true;
        }
        let (before, after) = (letters[at - 1], letters[at]);
        if before.is_latin() && after.is_latin() {
            return is_case_edge(letters, at) || self.is_run_together(letters, found, at);
        }
        let is_kana = |letter: Letter| {
            matches!(letter.folded, 'ぁ'..='ゖ' | 'ー') || is_voicing_mark(letter.folded)
        };
        if is_kana(before) && is_kana(after) && before.is_katakana() == after.is_katakana() {
            return has_kana_edge(letters, found, at);
        }
        !(before.folded.is_ascii_digit() && after.folded.is_ascii_digit())
    }

    /// `bluefalconapi` and "Blue Falcons" give the term away; "blue falconry" does not.
    fn is_run_together(&self, letters: &[Letter], found: &Range<usize>, at: usize) -> bool {
        let word =
            run_around(letters, at, |at| letters[at].is_latin() && letters[at - 1].is_latin());
        let is_plural = at == found.end && word.end == at + 1 && letters[at].folded == 's';
        let is_ordinary =
            || is_word(&letters[word].iter().map(|letter| letter.folded).collect::<String>());
        match is_plural {
            true => self.has_several_words || (found.len() > 4 && !is_ordinary()),
            false => found.len() >= UNMISTAKABLE && !is_ordinary(),
        }
    }
}

/// Base64, hashes and source maps spell every short term sooner or later.
fn is_in_encoded_data(text: &str, span: Span, has_several_words: bool) -> bool {
    const SIDE: usize = 32;
    let (bytes, term) = (text.as_bytes(), &text[span]);
    let is_in_run = |byte: &&u8| byte.is_ascii_graphic() || b"\r\n".contains(byte);
    let before = bytes[..span.start].iter().rev().take(SIDE).take_while(is_in_run).count();
    let after = bytes[span.end..].iter().take(SIDE).take_while(is_in_run).count();
    let run = &bytes[span.start - before..span.end + after];
    let count = |is: fn(&u8) -> bool| run.iter().filter(|byte| is(byte)).count();
    let class = |byte: u8| (byte.is_ascii_uppercase(), byte.is_ascii_lowercase());
    let changes = run.array_windows().filter(|&&[a, b]| class(a) != class(b)).count();
    let is_noise = term.is_ascii()
        && before + after >= SIDE
        && count(u8::is_ascii_uppercase) * 6 > run.len()
        && changes * 5 > run.len() * 2;
    // A name in minified code or an address has a usual case, and signs or words around it.
    let has_usual_case = has_several_words
        || !term.chars().skip(1).any(char::is_uppercase)
        || !term.contains(char::is_lowercase);
    let is_glued = text[..span.start].ends_with(char::is_alphanumeric)
        || text[span.end..].starts_with(char::is_alphanumeric);
    is_noise && (!has_usual_case || is_glued && count(u8::is_ascii_digit) > 2)
}

/// camelCase: between `e` and `I` of `useIris`, or `I` and `I` of `APIIris`.
fn is_case_edge(letters: &[Letter], at: usize) -> bool {
    let next_is_lower = letters
        .get(at + 1)
        .is_some_and(|next| next.gap == Gap::None && next.written.is_lowercase());
    letters[at].written.is_uppercase() && (letters[at - 1].written.is_lowercase() || next_is_lower)
}

/// サクラ is in サクラチーム and in さくらの, but リス is neither in リスト nor in ありすぎ.
fn has_kana_edge(letters: &[Letter], found: &Range<usize>, at: usize) -> bool {
    let length = |range: Range<usize>| {
        letters[range].iter().filter(|letter| !is_voicing_mark(letter.folded)).count()
    };
    if length(found.clone()) > SHORT_KANA {
        return true;
    }
    if !letters[at].is_katakana() {
        let particle = letters[if at == found.end { at } else { at - 1 }].written;
        return length(found.clone()) == SHORT_KANA
            || "のはがをにでともへやかだって".contains(particle);
    }
    let word =
        run_around(letters, at, |at| letters[at].is_katakana() && letters[at - 1].is_katakana());
    let other_part = if at == found.end { at..word.end } else { word.start..at };
    length(other_part) >= 3 && !"ーっゃゅょぁぃぅぇぉん".contains(letters[at].folded)
}

/// The letters on both sides of the edge before `at`, for as long as each `joins` the one before.
fn run_around(letters: &[Letter], at: usize, joins: impl Fn(usize) -> bool) -> Range<usize> {
    let joined =
        |&at: &usize| letters[at].gap == Gap::None && joins(at) && !is_case_edge(letters, at);
    let before = (1..at).rev().take(LONGEST_WORD).take_while(joined).count();
    let after = (at + 1..letters.len()).take(LONGEST_WORD).take_while(joined).count();
    at - 1 - before..at + 1 + after
}

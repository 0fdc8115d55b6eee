//! Finds a particle or a short phrase that was typed twice. Japanese also repeats on purpose
//! (いろいろ, 一つ一つ, 配列の配列の), so the tables have to agree.

use std::ops::Range;

use super::analyser::analyse;
use super::patterns::spellings;
use super::phrases::{Familiarity, Key, LEVELS};
use super::symbols::{Symbols, is_japanese, is_noun};
use super::{Model, japanese_lines};
use crate::embedded_table;
use crate::text::cues::{cues, is_cue};
use crate::text::script::{is_hiragana, is_kanji, is_katakana};
use crate::text::{Span, Table};

static RIGHTLY_DOUBLED: Table = embedded_table!("doubled-japanese");

const MOST_CHARACTERS: usize = 8;
/// In UTF-8, as every character that [`is_japanese`].
const CHARACTER_BYTES: usize = 3;
/// Words below this level of familiarity may be sounds or names.
const COMMON: u16 = 6;
/// The training text has slips too, so a run of characters this familiar may still be one.
const SELDOM: u16 = 3;

/// Each span holds both halves.
pub fn repeats(prose: &str) -> Vec<Span> {
    let mut found: Vec<Span> = Vec::new();
    // Where each pair of characters last ended, by its hash. A repeat ends in a pair seen just now.
    let mut seen = [0_u32; 1 << 11];
    for line in japanese_lines(prose) {
        let mut previous = '\n';
        for (at, c) in prose[line].char_indices() {
            let end = line.start + at + CHARACTER_BYTES;
            let hash = ((previous as u32) << 16 ^ c as u32).wrapping_mul(0x9E37_79B1) >> 21;
            let last = std::mem::replace(&mut seen[hash as usize], end as u32) as usize;
            let len = if c == previous { CHARACTER_BYTES } else { end - last };
            previous = c;
            if len <= MOST_CHARACTERS * CHARACTER_BYTES && is_repeat(prose, end, len) {
                let span = Span::new(end - 2 * len, end);
                if found.last().is_none_or(|last| last.end <= span.start) && is_slip(prose, span) {
                    found.push(span);
                }
            }
        }
    }
    found
}

/// Whether the `len` bytes before `end` are kana and kanji, and stand just before that too.
fn is_repeat(prose: &str, end: usize, len: usize) -> bool {
    let twice = end.checked_sub(2 * len).and_then(|start| prose.get(start..end));
    twice.and_then(|twice| twice.split_at_checked(len)).is_some_and(|(first, second)| {
        first.starts_with(is_japanese) && first == second && first.chars().all(is_japanese)
    })
}

fn is_slip(prose: &str, span: Span) -> bool {
    let (before, after) = (&prose[..span.start], &prose[span.end..]);
    match &prose[Span::at(span.start, span.len() / 2)] {
        "を" => true,
        // Next to other hiragana, one of the two may belong to a word, as in ものの.
        "が" | "に" | "の" | "は" | "で" | "へ" => {
            before.trim_end_matches([' ', '」', '）']).ends_with(is_noun)
                && after.starts_with(|c| is_noun(c) || " 、「".contains(c))
        }
        once if once.len() == CHARACTER_BYTES || RIGHTLY_DOUBLED.contains(once) => false,
        // 設定を設定を: one verb has no two objects.
        once if once.starts_with(is_noun)
            && once.ends_with('を')
            && once.chars().rev().skip(1).all(is_noun) =>
        {
            !before.ends_with(is_noun)
        }
        // Three times is play.
        once if after.starts_with(once) => false,
        _ => !is_figure(&Vec::from_iter(prose[span].chars())) && is_stutter(prose, span),
    }
}

/// Whether no speaker would say this twice for effect: a particle, an auxiliary, or a phrase
/// that starts or ends with an object's particle, or ends in a plain auxiliary. Most other phrases can be.
pub fn is_never_repeated(phrase: &str) -> bool {
    phrase.len() == CHARACTER_BYTES
        || is_cue(phrase, "unrepeated-words")
        || phrase.starts_with('を')
        || phrase.ends_with('を')
        || cues("unrepeated-endings").any(|ending| phrase.ends_with(ending))
}

/// Whether the phrase has a shape that is repeated on purpose.
fn is_figure(twice: &[char]) -> bool {
    let counts = twice.iter().any(|&c| "一二何毎各".contains(c));
    // 親の親の and 関数を返す関数を返す nest.
    let nests = twice.windows(2).any(|pair| is_noun(pair[0]) && "のと".contains(pair[1]))
        || (twice.iter().any(|&c| "をが".contains(c))
            && twice
                .windows(2)
                .any(|pair| "うくすつぶむるた".contains(pair[0]) && is_noun(pair[1])));
    // 長い長い, 探り探り and 待って待って stress a word.
    let stresses = is_kanji(twice[0])
        && "いくりみえてるたな".contains(twice[twice.len() - 1])
        && twice[1..twice.len() / 2].iter().all(|&c| is_hiragana(c))
        && twice.len() <= 8;
    // 少しずつ少しずつ, やってもやっても and その場その場 say "again and again".
    let once = String::from_iter(&twice[..twice.len() / 2]);
    let iterates = once.chars().nth(2).is_some()
        && (cues("iterative-endings").any(|ending| once.ends_with(ending))
            || cues("iterative-openings").any(|opening| once.starts_with(opening)))
        && !is_never_repeated(&once);
    counts || nests || stresses || iterates
}

/// Whether the halves are made of common words, and join in a way that the language does not.
fn is_stutter(prose: &str, span: Span) -> bool {
    const REACH: usize = 8 * CHARACTER_BYTES;
    let model = Model::embedded();
    let start = prose.floor_char_boundary(span.start.saturating_sub(REACH));
    let symbols = Symbols::of(&prose[start..prose.floor_char_boundary(span.end + REACH)]);
    let first = symbols.starts.partition_point(|&at| start + at < span.start);
    let (text, len) = (&symbols.chars, span.len() / 2 / CHARACTER_BYTES);
    let middle = first + len;
    let once = &text[first..middle];
    let level = |word: &[char]| model.phrases.level(Key::word(word));
    if spellings(&text[middle - 2..middle + 2]).any(|key| model.patterns.level(key) > SELDOM) {
        return false;
    }
    if once.iter().all(|&c| is_katakana(c)) {
        return len > 2 && level(once) >= COMMON;
    }
    // からから is a word, but not straight after a noun.
    let follows_noun = text[..first].last().is_some_and(|&c| is_noun(c));
    if follows_noun && level(once) == LEVELS - 1 && once.iter().all(|&c| is_hiragana(c)) {
        return true;
    }
    let tokens = analyse(&model.lexicon, text);
    let is_edge = |at: usize| tokens.iter().any(|token| token.start == at);
    let has_kanji = once.iter().any(|&c| is_kanji(c));
    // In 正規表現で表現できる, the halves only look alike.
    let is_aligned = !has_kanji || (is_edge(first) && is_edge(middle + len));
    let mended = [&text[..first], &text[middle..]].concat();
    is_aligned
        && (first + 1..middle + len).any(is_edge)
        && is_ordinary(&model, &mended, first..middle)
}

/// Whether the text reads as usual where one half is left.
fn is_ordinary(model: &Model, text: &[char], half: Range<usize>) -> bool {
    let tokens = analyse(&model.lexicon, text);
    let mut words = tokens.iter().filter(|token| token.start < half.end && half.start < token.end);
    // Two kana may be a sound that some short word happens to spell.
    let may_be_sound = half.len() == 2 && !text[half.clone()].iter().any(|&c| is_kanji(c));
    let around = &text[half.start.saturating_sub(1)..text.len().min(half.end + 2)];
    words.all(|word| model.phrases.level(word.key) >= COMMON)
        && (!may_be_sound || spellings(around).all(|key| model.patterns.level(key) >= SELDOM))
}

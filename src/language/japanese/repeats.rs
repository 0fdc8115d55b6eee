//! Finds a particle or a short phrase that was typed twice. Japanese also repeats on purpose
//! (いろいろ, 一つ一つ, 配列の配列の), so the tables have to agree.

use super::Model;
use super::analyser::analyse;
use super::patterns::spellings;
use super::phrases::Familiarity;
use super::symbols::{Symbols, is_japanese, is_noun};
use crate::embedded_table;
use crate::text::script::{is_hiragana, is_kanji};
use crate::text::{Span, Table};

static RIGHTLY_DOUBLED: Table = embedded_table!("doubled-japanese");

const MOST_CHARACTERS: usize = 8;
/// In UTF-8, as every character that [`is_japanese`].
const CHARACTER_BYTES: usize = 3;
/// Words below this level of familiarity may be sounds or names.
const COMMON: u16 = 6;

/// Each span holds both halves.
pub fn repeats(prose: &str) -> Vec<Span> {
    let mut found: Vec<Span> = Vec::new();
    let Some(first) = memchr::memchr(0xE3, prose.as_bytes()) else { return found };
    let first = prose[..first].rfind('\n').unwrap_or(0);
    // The last characters, and for each distance how many in a row have matched at it.
    let (mut recent, mut matched) = (0_u128, [0_u16; MOST_CHARACTERS]);
    let distances: [u16; MOST_CHARACTERS] = std::array::from_fn(|index| index as u16 + 1);
    for (at, c) in prose[first..].char_indices() {
        if !is_japanese(c) {
            recent = 0;
            continue;
        }
        for (count, earlier) in matched.iter_mut().zip(recent.to_le_bytes().as_chunks().0) {
            *count =
                if u16::from_le_bytes(*earlier) == c as u16 { count.saturating_add(1) } else { 0 };
        }
        recent = recent << 16 | c as u128;
        if matched == [0; MOST_CHARACTERS] {
            continue;
        }
        if let Some((len, _)) =
            matched.iter().zip(distances).find(|&(&count, distance)| count == distance)
        {
            let end = first + at + CHARACTER_BYTES;
            let span = Span::new(end - 2 * usize::from(*len) * CHARACTER_BYTES, end);
            if found.last().is_none_or(|last| last.end <= span.start) && is_slip(prose, span) {
                found.push(span);
            }
        }
    }
    found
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
        // Three times is play.
        once if after.starts_with(once) => false,
        _ => !is_figure(&Vec::from_iter(prose[span].chars())) && is_stutter(prose, span),
    }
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
    counts || nests || stresses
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
    if spellings(&text[middle - 2..middle + 2]).any(|key| model.patterns.level(key) > 2) {
        return false;
    }
    let tokens = analyse(&model.lexicon, text).tokens;
    let is_edge = |at: usize| tokens.iter().any(|token| token.start == at);
    let has_kanji = text[first..middle].iter().any(|&c| is_kanji(c));
    // In 正規表現で表現できる, the halves only look alike.
    if (has_kanji && !(is_edge(first) && is_edge(middle + len)))
        || !(first + 1..middle + len).any(is_edge)
    {
        return false;
    }
    let mended = [&text[..first], &text[middle..]].concat();
    let tokens = analyse(&model.lexicon, &mended).tokens;
    let mut words = tokens.iter().filter(|token| token.start < middle && first < token.end);
    // Two kana alone may be a sound that some short word happens to spell.
    let is_sound = len == 2 && !has_kanji && {
        let fits = spellings(&mended[first.saturating_sub(1)..mended.len().min(middle + 2)]);
        fits.into_iter().any(|key| model.patterns.level(key) < 3)
    };
    !is_sound && words.all(|word| model.phrases.level(word.key) >= COMMON)
}

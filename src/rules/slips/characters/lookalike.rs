//! `lookalike`: a character of one script in a word of another.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::compose;

use super::Place;
use crate::embedded_table;
use crate::language::japanese;
use crate::message;
use crate::rule::Subject;
use crate::rules::Context;
use crate::text::cues::after_cue;
use crate::text::script::{is_hiragana, is_kana, is_kanji, is_katakana};
use crate::text::{Span, Table};
use crate::violation::Violation;

/// Japanese words with a character that has a twin.
static WORDS: Table = embedded_table!("lookalike-words");
/// Cyrillic and Greek letters, each with the Latin one that it looks like.
static LETTERS: Table = embedded_table!("lookalike-letters");

/// No listed word reaches further than this many characters from its twin.
const REACH: usize = 8;
const LONGEST_WORD: usize = 24;

/// The character that `c` may have been mistaken for.
#[inline]
fn twin(c: char) -> Option<char> {
    Some(match c {
        '一' | '-' | '‐' | '–' | '—' | '―' | '−' | '─' | '－' => 'ー',
        'ー' => '一',
        '力' => 'カ',
        'カ' => '力',
        '口' => 'ロ',
        'ロ' => '口',
        '工' => 'エ',
        'エ' => '工',
        '二' => 'ニ',
        'ニ' => '二',
        '夕' => 'タ',
        '卜' => 'ト',
        '八' => 'ハ',
        'へ' => 'ヘ',
        'ヘ' => 'へ',
        'べ' => 'ベ',
        'ぺ' => 'ペ',
        'り' => 'リ',
        _ => return None,
    })
}

#[inline]
pub fn is_japanese_suspect(c: char) -> bool {
    twin(c).is_some() || matches!(c, '\u{2E80}'..='\u{2FD5}' | '\u{3099}' | '\u{309A}')
}

pub fn japanese(context: &Context, place: Place) -> Option<Violation> {
    let Some(twin) = twin(place.character) else { return unnormalized(context, place) };
    let (is_in_word, is_likely) = match twin {
        'へ' => (false, is_particle_in_katakana(place)),
        _ if is_kanji(twin) => (is_in_kanji_word(place, twin), false),
        _ if !is_katakana(place.previous()) && !is_katakana(place.next()) => return None,
        _ => (is_in_katakana_word(place, twin), is_katakana_by_shape(place, twin)),
    };
    // メモりたい is a verb that is made from a loanword.
    let is_verb = place.character == 'り' && after_cue(place.after, "after-verb-stems").is_some();
    // ぺーぺー and そのとーりッス are hiragana that is drawn out.
    let is_drawn_out = is_hiragana(place.character)
        && !is_in_word
        && !place.before.trim_end_matches('ー').ends_with(is_katakana)
        && (place.previous() == 'ー' || place.next() == 'ー');
    // A hyphen joins two words, or starts an arrow: サーバ-クライアント, サーバ->.
    let next_word =
        &place.after[..place.after.len() - place.after.trim_start_matches(is_katakana).len()];
    let is_hyphen = place.character.is_ascii()
        && (place.after.starts_with(['>', '-'])
            || next_word.chars().nth(2).is_some() && japanese::is_word(next_word));
    if !is_in_word && !is_likely || is_verb || is_drawn_out || is_hyphen {
        return None;
    }
    let is_own = |c: char| is_katakana(c) && !is_kanji(twin);
    let left: usize = place
        .before
        .chars()
        .rev()
        .take(LONGEST_WORD)
        .take_while(|&c| is_own(c))
        .map(char::len_utf8)
        .sum();
    let right: usize =
        place.after.chars().take(LONGEST_WORD).take_while(|&c| is_own(c)).map(char::len_utf8).sum();
    let word = Span::new(place.span().start - left, place.span().end + right);
    let right = format!("{}{twin}{}", &place.before[word.start..], &place.after[..right]);
    let violation = context.replace("lookalike", word, &right, describe(place.character, twin));
    (!context.accepts(&context.document.prose[word])).then(|| violation.certain_if(is_in_word))
}

/// A Kangxi radical for a kanji, or a kana whose voicing mark is a character of its own.
/// The fix changes nothing that a reader sees, so it is right in a quotation too.
fn unnormalized(context: &Context, place: Place) -> Option<Violation> {
    let violation = |span, normal: char, message| {
        let violation = context.replace("lookalike", span, &normal.to_string(), message);
        Violation { subject: Subject::Encoding, ..violation.certain_if(true) }
    };
    if let Some(composed) = compose(place.previous(), place.character) {
        let span = Span::new(place.span().start - place.previous().len_utf8(), place.span().end);
        return Some(violation(span, composed, message::lookalike_decomposed(composed)));
    }
    let is_japanese = |c| is_kana(c) || is_kanji(c) || matches!(c, '\u{2F00}'..='\u{2FD5}');
    let kanji = [place.character].into_iter().nfkc().next().filter(|&c| is_kanji(c))?;
    (is_japanese(place.previous()) || is_japanese(place.next()))
        .then(|| violation(place.span(), kanji, describe(place.character, kanji)))
}

fn is_in_katakana_word(place: Place, twin: char) -> bool {
    let left = place.before.char_indices().rev().take(REACH).take_while(|&(_, c)| is_katakana(c));
    let starts = [place.before.len()].into_iter().chain(left.map(|(at, _)| at));
    let right = place.after.chars().take(REACH).take_while(|&c| is_katakana(c));
    let rest: String = [twin].into_iter().chain(right).collect();
    let is_numeral =
        twin == 'ー' && (after_cue(place.after, "after-one").is_some() || counts(place.after));
    !is_numeral
        && starts.into_iter().any(|start| {
            let (left, before) = (&place.before[start..], &place.before[..start]);
            let longest = [left, &rest].concat();
            let mut words =
                (left.len() + twin.len_utf8()..=longest.len()).filter_map(|end| longest.get(..end));
            words.any(|word| {
                // A short word, or one that starts with the twin, also turns up by chance.
                let is_whole = word.len() == longest.len() && !before.ends_with(is_katakana);
                let may_end_word = left.is_empty()
                    && before.ends_with(|c| {
                        is_kanji(c) || twin == 'リ' && is_hiragana(c) && !"のをがはにで".contains(c)
                    });
                WORDS.contains(word) && (is_whole || word.chars().count() > 3) && !may_end_word
            })
        })
}

fn counts(after: &str) -> bool {
    after_cue(after, "counters").is_some()
}

/// Whether the katakana on either side could not stand without the twin.
fn is_katakana_by_shape(place: Place, twin: char) -> bool {
    let left = place.before.chars().rev().take(3).take_while(|&c| is_katakana(c)).count();
    let right = place.after.chars().take(3).take_while(|&c| is_katakana(c)).count();
    let next = place.next();
    let starts_no_word = "ーッンャュョァィゥェォ".contains(next);
    let ends_word = !is_kanji(next) && !next.is_alphanumeric() || "をがはにでともや".contains(next);
    match place.character {
        _ if twin == 'ー' && (left == 0 || "ーンッ".contains(place.previous())) => false,
        '一' if right > 0 => !counts(place.after),
        '一' => {
            left > 1
                && ends_word
                && "ァィャュカガサザタダナバパマヤラワキシジニピビミリロ".contains(place.previous())
                && !matches!(next, 'と' | 'で')
        }
        _ if twin == 'ー' => right > 0 && (left == 1 || right == 1),
        '卜' => true,
        '夕' if left > 0 && !is_kanji(next) => true,
        'へ' | 'べ' | 'ぺ' | 'り' => {
            (starts_no_word && (next != 'ー' || left > 0)) || (left == 1 && right > 0)
        }
        _ => {
            starts_no_word
                || (left > 0 && right > 0 && (left == 1 || right == 1) && !counts(place.after))
        }
    }
}

/// 入カ, ー覧
fn is_in_kanji_word(place: Place, twin: char) -> bool {
    let (previous, next) = (place.previous(), place.next());
    let is_listed = |pair: [char; 2]| WORDS.contains(&String::from_iter(pair));
    let is_drawn_out = place.character == 'ー'
        && is_hiragana(previous)
        && !"のをがはにでともうたる".contains(previous);
    !is_katakana(previous)
        && !is_katakana(next)
        && !is_drawn_out
        && (is_listed([previous, twin]) || is_listed([twin, next]))
}

/// 次ヘ進む
fn is_particle_in_katakana(place: Place) -> bool {
    is_kanji(place.previous()) && (is_kanji(place.next()) || place.next() == 'の')
}

/// A Latin word with Cyrillic or Greek letters that all look Latin.
pub fn alphabet(context: &Context, place: Place) -> Option<Violation> {
    let is_foreign = |c| matches!(c, '\u{370}'..='\u{52F}');
    let stem = place.before.trim_end_matches(|c: char| c.is_ascii_alphabetic());
    if stem.ends_with(is_foreign) {
        return None;
    }
    let rest = place.after.trim_start_matches(|c: char| c.is_ascii_alphabetic() || is_foreign(c));
    let prose = &context.document.prose;
    let span = Span::new(stem.len(), prose.len() - rest.len());
    let latin = |c: char| match c.is_ascii() {
        true => Some(c),
        false => LETTERS.get(c.encode_utf8(&mut [0; 4]))?.chars().next(),
    };
    let word = &prose[span];
    let right: String = word.chars().map(latin).collect::<Option<_>>()?;
    let latin_letters = word.bytes().filter(u8::is_ascii).count();
    // With one Latin letter it may as well be a Russian word, or a symbol.
    let is_latin = latin_letters > 1
        || (latin_letters == 1
            && rest.trim_start_matches(' ').starts_with(|c: char| c.is_ascii_alphabetic()));
    let violation = context.replace(
        "lookalike",
        span,
        &right,
        describe(place.character, latin(place.character)?),
    );
    (is_latin && !context.accepts(word))
        .then(|| violation.certain_if(latin_letters * 2 >= right.len()))
}

fn describe(written: char, meant: char) -> message::Message {
    let named = |c: char| format!("`{c}` (U+{:04X})", u32::from(c));
    message::lookalike(named(written), named(meant))
}

//! Reduces text to its letters and digits, in one case, width and kana, so that a disguised
//! term reads like a plain one.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use unicode_normalization::char::{decompose_compatible, is_combining_mark};

use super::decode::{Markup, first_character};
use crate::text::byte_positions;
use crate::text::script::{is_invisible, is_kanji};

/// Cyrillic and Greek letters, and the Latin ones that they pass for.
const LOOKALIKES: (&str, &str) = ("авекмнорстухіјѕαβεζηικμνορτυχ", "abekmhopctyxijsabezhikmnoptyx");

/// The folded letters of `text`, in UTF-8, in each of several readings.
pub fn folded<const N: usize>(text: &str, readings: [Markup; N]) -> [Vec<u8>; N] {
    let mut results = readings.map(|markup| (markup, 0, Vec::with_capacity(text.len())));
    let (mut start, mut shared) = (0, Vec::new());
    // Only these open an escape or markup, so the text between them is folded once for all.
    for end in byte_positions(text, *b"&%\\<]{[").into_iter().chain([text.len()]) {
        shared.clear();
        fold_plain(&text[start..end], &mut shared);
        for (markup, at, letters) in results.iter_mut().filter(|(_, at, _)| *at <= end) {
            match *at == start {
                true => letters.extend_from_slice(&shared),
                false => fold_plain(&text[*at..end], letters),
            }
            if let Some((c, len)) = first_character(&text[end..], *markup) {
                push_folded(c, letters);
                *at = end + len;
            }
        }
        start = end + 1;
    }
    results.map(|(_, _, letters)| letters)
}

/// Folds text that holds no escape or markup. ASCII and kana, nearly all of it, take a short cut.
fn fold_plain(text: &str, letters: &mut Vec<u8>) {
    const KANA: RangeInclusive<char> = '\u{3000}'..='\u{30FF}';
    static FOLDED_KANA: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| {
        let mut folded = vec![Vec::new(); KANA.count()];
        KANA.zip(&mut folded).for_each(|(c, letters)| push_folded(c, letters));
        folded
    });
    let mut rest = text;
    while !rest.is_empty() {
        let ascii = encoding_rs::Encoding::ascii_valid_up_to(rest.as_bytes());
        fold_ascii(&rest.as_bytes()[..ascii], letters);
        let mut others = rest[ascii..].chars();
        rest = others.as_str();
        while let Some(c) = others.next().filter(|c| !c.is_ascii()) {
            match KANA.contains(&c) {
                true => letters.extend(&FOLDED_KANA[c as usize - *KANA.start() as usize]),
                false => push_folded(c, letters),
            }
            rest = others.as_str();
        }
    }
}

/// Does not branch on whether a byte is a letter.
fn fold_ascii(ascii: &[u8], letters: &mut Vec<u8>) {
    const FOLDED: [u8; 256] = {
        let (mut folded, mut byte) = ([0; 256], 0_u8);
        while byte < 128 {
            folded[byte as usize] = byte.to_ascii_lowercase() * byte.is_ascii_alphanumeric() as u8;
            byte += 1;
        }
        folded
    };
    let mut end = letters.len();
    letters.resize(end + ascii.len(), 0);
    let room = &mut letters[..];
    for &byte in ascii {
        room[end] = FOLDED[usize::from(byte)];
        end += usize::from(room[end] != 0);
    }
    letters.truncate(end);
}

fn push_folded(c: char, letters: &mut Vec<u8>) {
    fold(c, |letter| letters.extend(letter.encode_utf8(&mut [0; 4]).as_bytes()));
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

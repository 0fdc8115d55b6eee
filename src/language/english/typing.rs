//! The slips that fingers make, and how likely each is.

use super::lexicon::Lexicon;
use crate::text::bytes_hash;

const LETTERS: &[u8] = b"abcdefghijklmnopqrstuvwxyz'";
const KEYBOARD: [&[u8]; 3] = [b"qwertyuiop", b"asdfghjkl", b"zxcvbnm"];

/// The known words that are one slip away from `typed`, which is lower-case ASCII.
pub fn neighbours(lexicon: Lexicon, typed: &str) -> Vec<String> {
    let (typed_bytes, mut found) = (typed.as_bytes(), Vec::new());
    let mut offer = |word: &[u8]| {
        if lexicon.row(bytes_hash(word)).is_some() {
            found.push(String::from_utf8_lossy(word).into_owned());
        }
    };
    let mut word = Vec::new();
    for at in 0..=typed.len() {
        let (before, rest) = typed_bytes.split_at(at);
        for after in [rest].into_iter().chain(rest.get(1..)) {
            word.splice(.., [before, b"?", after].concat());
            for letter in LETTERS {
                word[at] = *letter;
                offer(&word);
            }
        }
        if let [first, after @ ..] = rest {
            offer(&[before, after].concat());
            if let [second, after @ ..] = after {
                offer(&[before, &[*second, *first], after].concat());
            }
        }
    }
    found.retain(|word| word != typed && lexicon.entry(word).is_some());
    found.sort_unstable();
    found.dedup();
    found
}

/// The ways to cut an ASCII word into two parts that are long enough to be words.
pub fn halves(word: &str) -> impl Iterator<Item = [&str; 2]> {
    let cuts = (1..word.len()).map(|at| [&word[..at], &word[at..]]);
    cuts.filter(|halves| halves.iter().all(|&half| half.len() > 1 || half == "a"))
}

pub fn are_within(slips: usize, a: &str, b: &str) -> bool {
    let letters = |word: &str| word.bytes().fold(0_u32, |set, letter| set | 1 << (letter % 32));
    a.len().abs_diff(b.len()) <= slips
        && (letters(a) ^ letters(b)).count_ones() as usize <= 2 * slips
        && strsim::osa_distance(a, b) <= slips
}

/// Minus the natural logarithm of the chance that `meant` comes out as its neighbour `typed`,
/// taking a dropped letter as 0.
pub fn cost(typed: &str, meant: &str) -> f32 {
    let (typed, meant) = (typed.as_bytes(), meant.as_bytes());
    let at = typed.iter().zip(meant).take_while(|(a, b)| a == b).count();
    let at_start = if at == 0 { 1.5 } else { 0.0 };
    let slip = if typed.len() < meant.len() {
        0.0
    } else if typed.len() > meant.len() {
        let beside = || [at.wrapping_sub(1), at + 1].into_iter().filter_map(|at| typed.get(at));
        match typed[at] {
            extra if beside().any(|&letter| letter == extra) => 0.5,
            extra if beside().any(|&letter| are_close(letter, extra)) => 2.0,
            extra if meant.contains(&extra) => 2.0,
            _ => 3.5,
        }
    } else if typed[at + 1..] != meant[at + 1..] {
        0.3
    } else if are_close(typed[at], meant[at]) {
        2.0
    } else {
        4.0
    };
    at_start + slip
}

/// Whether two letters are neighbours on the keyboard, or alike in sound.
pub fn are_close(a: u8, b: u8) -> bool {
    let key = |letter| {
        let mut rows = KEYBOARD.iter().enumerate();
        rows.find_map(|(row, keys)| Some((row, keys.iter().position(|&key| key == letter)?)))
    };
    let are_adjacent = key(a).zip(key(b)).is_some_and(|((row_a, column_a), (row_b, column_b))| {
        // Each row is set half a key to the right of the one above.
        row_a.abs_diff(row_b) <= 1 && (2 * column_a + row_a).abs_diff(2 * column_b + row_b) <= 2
    });
    let sounds: [&[u8]; 4] = [b"aeiouy", b"csz", b"dt", b"ck"];
    are_adjacent || sounds.iter().any(|sound| sound.contains(&a) && sound.contains(&b))
}

//! The slips that fingers make, and how likely each is.

use fst::raw::Fst;

use super::lexicon::Lexicon;
use crate::text::bytes_hash;

const KEYBOARD: [&[u8]; 3] = [b"qwertyuiop", b"asdfghjkl", b"zxcvbnm"];

/// The known words that are one slip away from `typed`, which is lower-case ASCII.
pub fn neighbours(lexicon: Lexicon, typed: &str) -> Vec<String> {
    let Ok(words) = Fst::new(lexicon.words) else { return Vec::new() };
    let (mut letters, mut ends) = (Vec::new(), vec![0]);
    let mut offer = |parts: &[&[u8]]| {
        parts.iter().for_each(|part| letters.extend_from_slice(part));
        ends.push(letters.len());
    };
    let mut start = Some(words.root());
    for at in 0..=typed.len() {
        // The slip is no later than where `typed` stops being the start of a word.
        let Some(node) = start else { break };
        let (before, rest) = typed.as_bytes().split_at(at);
        let (slipped, after) = rest.split_at(rest.len().min(1));
        offer(&[before, after]);
        if let Some((second, after)) = after.split_at_checked(1) {
            offer(&[before, second, slipped, after]);
        }
        start = None;
        for next in node.transitions() {
            offer(&[before, &[next.inp], rest]);
            offer(&[before, &[next.inp], after]);
            if slipped == [next.inp] {
                start = Some(words.node(next.addr));
            }
        }
    }
    let offered = || ends.array_windows().map(|&[start, end]| &letters[start..end]);
    let hashes = Vec::from_iter(offered().map(bytes_hash));
    let known =
        offered().zip(lexicon.rows(hashes.iter().copied())).filter(|(_, row)| row.is_some());
    let mut found =
        Vec::from_iter(known.map(|(word, _)| String::from_utf8_lossy(word).into_owned()));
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

/// Whether two neighbouring letters are swapped.
pub fn is_swap(typed: &str, meant: &str) -> bool {
    typed.len() == meant.len()
        && strsim::osa_distance(typed, meant) < strsim::levenshtein(typed, meant)
}

pub fn differ_in_one_vowel(typed: &str, meant: &str) -> bool {
    let mut differences = typed.bytes().zip(meant.bytes()).filter(|(a, b)| a != b);
    typed.len() == meant.len()
        && differences.next().is_some_and(|(a, b)| b"aeiou".contains(&a) && b"aeiou".contains(&b))
        && differences.next().is_none()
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

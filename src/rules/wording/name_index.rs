//! Lays names out as the entries of a `Table`. The build script compiles this file too.
//!
//! A name is a line of `rules/names.txt`. It is listed under its [`fold`] and under its two
//! [`halves`]. Its beginnings and its possessive are keys too, so that a search knows when to start
//! and when to read another word.

use std::borrow::Cow;
use std::iter::once;

/// Stands between the names under one key.
pub const SEPARATOR: char = '\u{1F}';
/// Among shorter names, a slip is as likely to be another name.
pub const SHORTEST_MISSPELT: usize = 6;

pub fn entries<'a>(lines: impl Iterator<Item = &'a str>) -> Vec<(String, String)> {
    let mut listed: Vec<(String, &str)> = Vec::new();
    for line in lines {
        let name = line.split('\t').next().unwrap_or(line);
        let folded = fold(name);
        // A search reads on after any capitalised word, and only so can a marked name be broken.
        let beginnings = beginnings(name).skip(usize::from(name != line));
        let dotted = name.split([' ', '-']).next().filter(|word| word.contains('.'));
        listed.extend(beginnings.chain(dotted.map(str::to_ascii_lowercase)).map(|key| (key, "")));
        if folded.len() >= SHORTEST_MISSPELT && folded.bytes().all(|byte| byte.is_ascii_lowercase())
        {
            listed.extend(halves(&folded, folded.len()).map(|half| (half, line)));
        }
        listed.push((dotted.map_or(folded.clone(), str::to_ascii_lowercase) + "'s", ""));
        listed.push((folded, line));
    }
    listed.sort_unstable();
    listed.dedup();
    let join = |group: &mut [(String, &str)]| {
        let lines = group.iter().map(|(_, line)| *line).filter(|line| !line.is_empty());
        let value = lines.flat_map(|line| line.chars().chain(once(SEPARATOR))).collect();
        (std::mem::take(&mut group[0].0), value)
    };
    listed.chunk_by_mut(|a, b| a.0 == b.0).map(join).collect()
}

/// What is left of a name without its case and spacing.
pub fn fold(name: &str) -> String {
    let mut folded = unspaced(name).into_owned();
    folded.make_ascii_lowercase();
    folded
}

/// Enough for a look-up, since a table ignores case.
#[inline]
pub fn unspaced(name: &str) -> Cow<'_, str> {
    if name.bytes().all(|byte| byte >= b'0' && byte.is_ascii()) {
        return Cow::Borrowed(name);
    }
    let mut letters = String::with_capacity(name.len());
    name.split(is_spacing).for_each(|piece| letters.push_str(piece));
    Cow::Owned(letters)
}

pub fn is_spacing(c: char) -> bool {
    matches!(c, ' ' | '-' | '.' | '\u{A0}')
}

/// The keys for the start and the end of an ASCII `word`, among names of `length` letters.
/// One slip leaves one of them whole, since a letter in the middle belongs to neither.
pub fn halves(word: &str, length: usize) -> [String; 2] {
    let class = &"abcdefghijklmnop"[length % 16..][..1];
    let key = |side: &str, half: &str| String::with_capacity(2 + half.len()) + side + class + half;
    [key("<", &word[..length / 2]), key(">", &word[word.len() - (length - 1) / 2..])]
}

/// The name up to each place where it could be broken.
fn beginnings(name: &str) -> impl Iterator<Item = String> {
    let bytes = name.as_bytes();
    let is_seam = |rest: &[u8]| {
        matches!(
            rest,
            [_, b' ' | b'-' | b'.', ..]
                | [b'a'..=b'z', b'A'..=b'Z', ..]
                | [b'A'..=b'Z', b'A'..=b'Z', b'a'..=b'z', ..]
        )
    };
    let breaks = (1..bytes.len()).filter(move |&at| is_seam(&bytes[at - 1..]));
    breaks.map(|at| fold(&name[..at]))
}

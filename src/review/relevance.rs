//! Ranks passages by the terms that they share with a text, the rarest weighing most.

use std::collections::{BTreeMap, BTreeSet};

use crate::text::script::{is_kanji, is_katakana};

/// The indexes of the passages that share a telling term with `text`, the best first.
pub fn ranked(passages: impl Iterator<Item = String>, text: &str) -> Vec<usize> {
    let wanted = terms(text);
    let shared =
        |passage: String| terms(&passage).into_iter().filter(|it| wanted.contains(it)).collect();
    let shared: Vec<Vec<String>> = passages.map(shared).collect();
    let mut holders = BTreeMap::<&str, f64>::new();
    shared.iter().flatten().for_each(|term| *holders.entry(term).or_default() += 1.0);
    let rarity = |term: &String| (shared.len() as f64 / holders[term.as_str()]).ln().powi(2);
    let scores: Vec<f64> = shared.iter().map(|terms| terms.iter().map(rarity).sum()).collect();
    let mut ranked: Vec<usize> = (0..scores.len()).filter(|&index| scores[index] > 0.0).collect();
    ranked.sort_by(|&a, &b| scores[b].total_cmp(&scores[a]));
    ranked
}

/// Words, numbers, and pairs of kanji or katakana.
fn terms(text: &str) -> BTreeSet<String> {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| word.len() > 1);
    let letters: Vec<char> = text.chars().collect();
    let pairs =
        letters.windows(2).filter(|pair| pair.iter().all(|&c| is_kanji(c) || is_katakana(c)));
    words.map(str::to_ascii_lowercase).chain(pairs.map(String::from_iter)).collect()
}

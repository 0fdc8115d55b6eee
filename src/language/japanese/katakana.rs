//! Finds a run of katakana that is no word or compound, but is one slip away from one.

use std::ops::Range;

use super::Model;
use super::lexicon::Node;
use super::phrases::{Familiarity, Key};
use super::repair::Edit;

const LENGTHS: Range<usize> = 4..25;
/// What a run costs when no words spell it. See [`word_cost`].
const UNSPELT: u16 = 26;
/// No word with a slip in it costs less.
const CHEAPEST_SLIP: u16 = 9;
/// Only words of this familiarity are offered.
const COMMON: u16 = 3;
/// Spellings that differ only in these are a matter of taste: ウインドウ, ウィンドー.
const LOOSE: &str = "ーァィゥェォアイウエオヤヴ";
/// Kana that differ by a voicing mark or in size, or that look alike.
const TWINS: &str = "カガ キギ クグ ケゲ コゴ サザ シジ スズ セゼ ソゾ タダ チヂ ツヅッ テデ トド \
    ハバパ ヒビピ フブプ ヘベペ ホボポ ユュ ヨョ シツ ソン";

/// The edit that mends `run`, if it needs one.
pub fn misspelling(model: &Model, run: &[char]) -> Option<Edit> {
    if !LENGTHS.contains(&run.len()) || level(model, run) > 1 || is_listed(model, run) {
        return None;
    }
    let (heads, tails) = spelling_costs(model, run);
    let mut best = (tails[0], None);
    for (start, head) in heads.into_iter().enumerate().take(run.len() - 2) {
        if head + CHEAPEST_SLIP >= best.0 {
            continue;
        }
        for (edit, end) in near_words(model, run, start) {
            let word = edit.apply(run, start..end);
            let is_common = word.len() > 3 && level(model, &word) >= COMMON;
            if is_common && tails[end] < UNSPELT && !is_listed(model, &run[start..end]) {
                // An accepted variant explains the run at no cost, and leaves nothing to report.
                let slip = slip_cost(run, &edit, start..end);
                let cost = head + word_cost(model, &word) + slip.unwrap_or(0) + tails[end];
                if cost < best.0 {
                    best = (cost, slip.map(|_| edit));
                }
            }
        }
    }
    best.1
}

/// The cheapest spelling as words of each beginning of the run, and of each ending.
fn spelling_costs(model: &Model, run: &[char]) -> (Vec<u16>, Vec<u16>) {
    let mut words = Vec::new();
    for start in 0..run.len() {
        let nodes = model.lexicon.walk(&run[start..]).zip(start + 1..);
        for (_, end) in nodes.filter(|&(node, _)| node.is_word()) {
            let cost = word_cost(model, &run[start..end]);
            words.push((start, end, cost));
            if end > start + 2 && run.get(end) == Some(&'ー') {
                words.push((start, end + 1, cost));
            }
        }
    }
    let (mut heads, mut tails) = (vec![UNSPELT; run.len() + 1], vec![UNSPELT; run.len() + 1]);
    (heads[0], tails[run.len()]) = (0, 0);
    for &(start, end, cost) in &words {
        heads[end] = heads[end].min(heads[start] + cost);
    }
    for &(start, end, cost) in words.iter().rev() {
        tails[start] = tails[start].min(tails[end] + cost);
    }
    (heads, tails)
}

fn level(model: &Model, word: &[char]) -> u16 {
    model.phrases.level(Key::word(word))
}

fn is_listed(model: &Model, word: &[char]) -> bool {
    model.patterns.level(Key::word(word)) > 0
}

/// About the negative logarithm of how likely the word is as a part of a compound.
fn word_cost(model: &Model, word: &[char]) -> u16 {
    let shortness = match word.len() {
        1 => UNSPELT,
        2 => 3,
        _ => 0,
    };
    12 + shortness - level(model, word)
}

/// Each edit that makes a word start at `start`, with where in `run` that word ends.
fn near_words(model: &Model, run: &[char], start: usize) -> Vec<(Edit, usize)> {
    let (lexicon, mut found) = (&model.lexicon, Vec::new());
    for (node, at) in lexicon.walk(&run[start..]).zip(start + 1..) {
        let mut follow = |mut node: Option<Node>, replaced: usize, with: &[char]| {
            for end in at + replaced..=run.len() {
                let Some(reached) = node else { return };
                if end > start + 2 && reached.is_word() {
                    found.push((Edit { range: at..at + replaced, with: with.into() }, end));
                }
                node = run.get(end).and_then(|&c| lexicon.child(reached, c));
            }
        };
        follow(Some(node), 1, &[]);
        if let Some(&[a, b]) = run[at..].first_chunk().filter(|[a, b]| a != b) {
            follow(lexicon.child(node, b).and_then(|node| lexicon.child(node, a)), 2, &[b, a]);
        }
        for (c, child) in
            ('ァ'..='ヴ').chain(['ー']).filter_map(|c| Some((c, lexicon.child(node, c)?)))
        {
            follow(Some(child), 0, &[c]);
            if run.get(at) != Some(&c) {
                follow(Some(child), 1, &[c]);
            }
        }
    }
    found
}

/// How unlikely the slip is, or `None` if both spellings are accepted.
fn slip_cost(run: &[char], edit: &Edit, word: Range<usize>) -> Option<u16> {
    let typed = &run[edit.range.clone()];
    // プリコンパイルド and アマゾンズ have English endings.
    let is_ending =
        edit.with.is_empty() && run[edit.range.end..word.end].iter().all(|&c| c == 'ー');
    let is_loose = typed.iter().chain(&edit.with).all(|&c| LOOSE.contains(c))
        || (typed == ['ッ'] && edit.with.is_empty());
    // Kana out of order are never a variant.
    if is_ending || (is_loose && typed.len() < 2) {
        return None;
    }
    // A short word has many neighbours that are words too, and so has the end of a word.
    let shortness = 2 * 7_u16.saturating_sub(word.len() as u16);
    let at_end = u16::from(edit.range.end == word.end);
    let kind = match (typed, &edit.with[..]) {
        ([_, _], _) => 3,
        ([a], [b]) if TWINS.split(' ').any(|twins| twins.contains(*a) && twins.contains(*b)) => 4,
        ([], _) => 5,
        (_, []) => 6,
        // One kana for an unlike one makes another short loanword: スタッシュ, スラッシュ.
        _ if word.len() <= 5 && word.len() == run.len() => return None,
        _ => 13,
    };
    Some(kind + shortness + at_end)
}

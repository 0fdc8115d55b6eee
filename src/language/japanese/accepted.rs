//! Usage that looks like a slip to the networks, which learnt from manuals, and is a style.

use super::repair::{Edit, Repair};
use super::symbols::{GAP, MARK, is_noun};

/// Kana that are right as they stand: 評価をする, 動作はする, 書いてて, エラーがでる.
const SOUND: [&str; 15] = [
    "をす",
    "をし",
    "をさ",
    "がされ",
    "はす",
    "もす",
    "てはい",
    "てて",
    "でます",
    "でると",
    "がでる",
    "ますが",
    "ですが",
    "たいな",
    "らによ",
];
/// Signs of chat, where particles are left out on purpose.
const CASUAL: [&str; 21] = [
    "てる",
    "てます",
    "てた",
    "じゃ",
    "ちゃ",
    "けど",
    "とか",
    "ね。",
    "よ。",
    "な。",
    "んです",
    "んだけ",
    "てみた",
    "みたい",
    "っぽ",
    "やっ",
    "やる",
    "僕",
    "たいです",
    "＊",
    "ー。",
];
const CASUAL_REACH: usize = 40;

pub fn is_accepted(text: &[char], repair: Repair, edit: &Edit) -> bool {
    let (before, after) = (&text[..edit.range.start], &text[edit.range.end..]);
    let touches = |is_kind: fn(char) -> bool| {
        [before.last(), after.first()].map(|c| c.is_some_and(|&c| is_kind(c)))
    };
    // Beside a space or a mark, words are items of a list and not a sentence.
    let mut near = before.iter().rev().take(3).chain(after.iter().take(3));
    if near.any(|&c| c == GAP || c == MARK) || covers(&SOUND, text, edit) {
        return true;
    }
    match repair {
        // Nouns compound freely: 以下リンク.
        Repair::Insert('の') => touches(is_noun) == [true, true],
        Repair::Insert('を' | 'が' | 'は' | 'に') => is_casual(before, after),
        // One kanji alone is a word in its own right, as 音 is beside 値.
        Repair::Homophone => edit.range.len() == 1 && touches(is_noun) == [false, false],
        _ => false,
    }
}

/// Whether the edit changes one of the phrases.
fn covers(phrases: &[&str], text: &[char], edit: &Edit) -> bool {
    phrases.iter().any(|phrase| {
        let len = phrase.chars().count();
        let starts = (edit.range.start + 1).saturating_sub(len)..edit.range.end;
        starts.into_iter().any(|start| text[start..].iter().copied().take(len).eq(phrase.chars()))
    })
}

fn is_casual(before: &[char], after: &[char]) -> bool {
    let start = before.iter().rev().take(CASUAL_REACH).take_while(|&&c| c != '。').count();
    let end = after.iter().take(CASUAL_REACH).take_while(|&&c| c != '。').count();
    let sentence = before[before.len() - start..].iter().chain(after.iter().take(end + 1));
    let sentence = String::from_iter(sentence);
    CASUAL.iter().any(|sign| sentence.contains(sign))
}

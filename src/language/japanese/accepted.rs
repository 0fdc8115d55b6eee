//! Usage that looks like a slip to the networks, which learnt from manuals, and is a style.

use super::repair::{Edit, Repair};
use super::symbols::{FOREIGN, GAP, MARK, is_doubled, is_noun};

const SOUND: &str = include_str!("../../../rules/japanese/sound-kana.txt");
const CASUAL: &str = include_str!("../../../rules/japanese/casual-signs.txt");
const CASUAL_REACH: usize = 40;

pub fn is_accepted(text: &[char], repair: Repair, edit: &Edit) -> bool {
    let (before, after) = (&text[..edit.range.start], &text[edit.range.end..]);
    let touches = |is_kind: fn(char) -> bool| {
        [before.last(), after.first()].map(|c| c.is_some_and(|&c| is_kind(c)))
    };
    if is_in_list(text, edit) {
        return true;
    }
    let typed = &text[edit.range.clone()];
    if repair == Repair::DropKana && is_doubled(text, edit.range.start) {
        // 書いてて is speech, and 書いてている a slip.
        return typed == ['て'] && after.iter().find(|&&c| c != 'て') != Some(&'い');
    }
    if is_sound(before, typed, after) {
        return true;
    }
    match repair {
        // Nouns compound freely: 以下リンク.
        Repair::Insert('の') => touches(is_noun) == [true, true],
        // Notes and titles leave it out after a name: npm 使って.
        Repair::Insert('を') if before.last() == Some(&FOREIGN) => true,
        Repair::Insert(_) => is_casual_omission(text, edit),
        // One kanji alone is a word in its own right, as 音 is beside 値.
        Repair::Homophone => edit.range.len() == 1 && touches(is_noun) == [false, false],
        _ => false,
    }
}

fn entries(list: &str) -> impl Iterator<Item = &str> {
    list.lines().filter(|line| !line.starts_with('#'))
}

fn is_sound(before: &[char], typed: &[char], after: &[char]) -> bool {
    entries(SOUND).any(|entry| {
        let (start, rest) = entry.split_once('[').expect("an entry has brackets");
        let (middle, end) = rest.split_once(']').expect("an entry has brackets");
        middle.chars().eq(typed.iter().copied())
            && before.ends_with(&Vec::from_iter(start.chars()))
            && after.starts_with(&Vec::from_iter(end.chars()))
    })
}

/// Beside a space or a mark, words are items of a list and not a sentence.
pub fn is_in_list(text: &[char], edit: &Edit) -> bool {
    let (before, after) = (&text[..edit.range.start], &text[edit.range.end..]);
    before.iter().rev().take(3).chain(after.iter().take(3)).any(|&c| c == GAP || c == MARK)
}

/// Whether the edit puts back a particle that speech leaves out, in a sentence that is chat.
pub fn is_casual_omission(text: &[char], edit: &Edit) -> bool {
    if !(edit.range.is_empty() && matches!(edit.with[..], ['を' | 'が' | 'は' | 'に'])) {
        return false;
    }
    let (before, after) = text.split_at(edit.range.start);
    let start = before.iter().rev().take(CASUAL_REACH).take_while(|&&c| c != '。').count();
    let end = after.iter().take(CASUAL_REACH).take_while(|&&c| c != '。').count();
    let sentence = before[before.len() - start..].iter().chain(after.iter().take(end + 1));
    let sentence = String::from_iter(sentence);
    entries(CASUAL).any(|sign| sentence.contains(sign))
}

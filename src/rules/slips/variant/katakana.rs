//! Loanwords that sound the same: コンピュータ and コンピューター, ウィンドウ and ウインドウ.

use super::Use;
use crate::text::script::is_katakana;
use crate::text::{Span, SpanSet, byte_positions};

/// Shorter words differ in meaning by a final long vowel: カバ and カバー.
const SHORTEST_WORD: usize = 3;
/// Shorter words differ in meaning by an inner long vowel: パス and パース.
const SHORTEST_WITHOUT_VOWELS: usize = 5;

/// Every run of katakana, except those that hold one of the `listed` uses.
pub fn uses<'a>(prose: &'a str, listed: &[Use]) -> Vec<Use<'a>> {
    let listed: SpanSet = listed.iter().map(|one| one.span).collect();
    let (mut uses, mut sounds, mut at) = (Vec::new(), Vec::new(), 0);
    // In UTF-8, katakana have one of these as their second byte.
    for start in byte_positions(prose, [0x82, 0x83]).into_iter().map(|second| second - 1) {
        if start < at || !prose.get(start..).is_some_and(|rest| rest.starts_with(is_katakana)) {
            continue;
        }
        at = prose.len() - prose[start..].trim_start_matches(is_katakana).len();
        let span = Span::new(start, at);
        read_sounds(prose[span].trim_end_matches('ー'), &mut sounds);
        if sounds.len() >= SHORTEST_WORD && !listed.overlaps(span) {
            uses.push(Use { thing: hash(&sounds), span, spelling: &prose[span] });
        }
    }
    uses
}

/// Writes each sound in one way.
fn read_sounds(word: &str, sounds: &mut Vec<char>) {
    sounds.clear();
    for c in word.chars() {
        match (sounds.last_mut(), c) {
            (Some(last @ 'ブ'), 'ァ') => *last = 'バ',
            (Some(last @ 'ブ'), 'ィ') => *last = 'ビ',
            (Some(last @ 'ブ'), 'ェ') => *last = 'ベ',
            (Some(last @ 'ブ'), 'ォ') => *last = 'ボ',
            (
                Some('エ' | 'ケ' | 'セ' | 'テ' | 'ネ' | 'メ' | 'レ' | 'デ' | 'ベ' | 'ペ' | 'ゲ'),
                'イ',
            ) => sounds.push('ー'),
            (Some('イ'), 'ヤ') => sounds.push('ア'),
            (_, 'ヴ') => sounds.push('ブ'),
            (_, 'ァ') => sounds.push('ア'),
            (_, 'ィ') => sounds.push('イ'),
            (_, 'ェ') => sounds.push('エ'),
            (_, 'ォ') => sounds.push('オ'),
            _ => sounds.push(c),
        }
    }
    if sounds.iter().filter(|&&c| c != 'ー').count() >= SHORTEST_WITHOUT_VOWELS {
        sounds.retain(|&c| c != 'ー');
    }
}

fn hash(sounds: &[char]) -> u64 {
    std::hash::BuildHasher::hash_one(&rustc_hash::FxBuildHasher, sounds)
}

//! Loanwords that sound the same: コンピュータ and コンピューター, ウィンドウ and ウインドウ.

use wide::u8x16;

use super::Use;
use crate::text::script::is_katakana;
use crate::text::{Span, SpanSet};

/// Shorter words differ in meaning by a final long vowel: カバ and カバー.
const SHORTEST_WORD: usize = 3;
/// Shorter words differ in meaning by an inner long vowel: パス and パース.
const SHORTEST_WITHOUT_VOWELS: usize = 5;

/// Every run of katakana, except those that hold one of the `listed` uses.
pub fn uses<'a>(prose: &'a str, listed: &[Use]) -> Vec<Use<'a>> {
    let listed: SpanSet = listed.iter().map(|one| one.span).collect();
    let (mut uses, mut sounds, mut at) = (Vec::new(), Vec::new(), 0);
    while let Some(start) = find_katakana(&prose[at..]).map(|skipped| at + skipped) {
        at = prose.len() - prose[start..].trim_start_matches(is_katakana).len();
        let span = Span::new(start, at);
        read_sounds(prose[span].trim_end_matches('ー'), &mut sounds);
        if sounds.len() >= SHORTEST_WORD && !listed.overlaps(span) {
            uses.push(Use { thing: hash(&sounds), span, spelling: &prose[span] });
        }
    }
    uses
}

/// Passes other text sixteen bytes at a time. Katakana runs from `E3 82 A1` to `E3 83 BE`.
fn find_katakana(text: &str) -> Option<usize> {
    let mut at = 0;
    while let Some(&chunk) = text.as_bytes()[at..].first_chunk::<18>() {
        let ([first @ .., _, _], [_, second @ .., _], [_, _, third @ ..]) = (chunk, chunk, chunk);
        let [first, second, third] = [first, second, third].map(u8x16::from_array);
        let is = |bytes: u8x16, byte| bytes.simd_eq(u8x16::splat(byte));
        let is_past_hiragana = is(second, 0x82) & is(third.min(u8x16::splat(0xA1)), 0xA1);
        let starts = (is(first, 0xE3) & (is(second, 0x83) | is_past_hiragana)).to_bitmask();
        at += starts.trailing_zeros().min(16) as usize;
        if starts != 0 {
            break;
        }
    }
    let at = text.floor_char_boundary(at);
    text[at..].find(is_katakana).map(|skipped| at + skipped)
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

//! Recognises words that no dictionary has but that are well made: `deinitializers`, `lookback`.

use super::forms;
use super::lexicon::LEXICON;
use super::lists;
use super::typing::{are_close, halves};

/// The known word that `word` was made from by adding a prefix or a suffix, an ending, or both.
pub fn stem(word: &str) -> Option<String> {
    let mut bases = forms::regular_bases(word).filter(|(base, form)| {
        // `runing` is a slip, because `run` has that form already.
        !forms::spellings(base, *form).iter().any(|spelt| LEXICON.is_ordinary(spelt))
    });
    let inflected = bases.find_map(|(base, _)| known(&base).or_else(|| without_affix(&base)));
    inflected.or_else(|| without_affix(word))
}

fn without_affix(word: &str) -> Option<String> {
    lists::AFFIXES.words().find_map(|affix| match affix.strip_prefix('-') {
        Some(suffix) => {
            let stem = word.strip_suffix(suffix)?;
            known(stem).or_else(|| known(&format!("{stem}e")))
        }
        None => known(word.strip_prefix(affix.strip_suffix('-')?)?),
    })
}

fn known(stem: &str) -> Option<String> {
    is_part(stem).then(|| stem.to_owned())
}

/// Jargon likes a letter before a word: `lvalue`, `vnode`. Fingers add one only from a key nearby.
pub fn has_letter_prefix(word: &str, meant: &str) -> bool {
    let &[first, second, ..] = word.as_bytes() else { return false };
    word[1..] == *meant && first != second && !are_close(first, second)
}

/// Whether it is the British spelling of a word that we know only in American.
pub fn is_british(word: &str) -> bool {
    let spellings = [("ise", "ize"), ("isa", "iza"), ("isi", "izi"), ("yse", "yze"), ("our", "or")];
    spellings.into_iter().any(|(british, american)| {
        // Not at the start: `fourm` is no `form`.
        word.rfind(british).is_some_and(|at| at > 2)
            && LEXICON.entry(&word.replace(british, american)).is_some()
    })
}

pub fn is_compound(word: &str) -> bool {
    halves(word).any(|parts| parts.into_iter().all(is_part))
}

/// A short word turns up inside others by chance, so it must be a frequent one.
fn is_part(part: &str) -> bool {
    let frequency = LEXICON.entry(part).map(|entry| usize::from(entry.frequency));
    part.len() > 2 && frequency.is_some_and(|frequency| frequency + 2 * part.len() > 13)
}

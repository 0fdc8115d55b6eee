//! `likely-typo` in Japanese.

use std::cell::LazyCell;

use rustc_hash::FxHashSet;

use crate::language::Suspect;
use crate::language::japanese::suspects;
use crate::rules::Context;
use crate::text::script::{is_kanji, is_katakana};
use crate::violation::Violation;

pub fn likely_typo(context: &Context, violations: &mut Vec<Violation>) {
    if !context.is_on("likely-typo") {
        return;
    }
    let document = context.document;
    let in_code = LazyCell::new(|| {
        let code = || document.code.iter().map(|code| &document.source[code.source]);
        let runs =
            |script: fn(char) -> bool| code().flat_map(move |code| code.split(move |c| !script(c)));
        FxHashSet::from_iter(
            runs(is_katakana).chain(runs(is_kanji)).filter(|run| run.chars().nth(1).is_some()),
        )
    });
    let is_known = |word: &str| context.accepts(word) || in_code.contains(word);
    for Suspect { span, replacement, message } in suspects(&document.prose, is_known) {
        violations.push(context.replace_words("likely-typo", span, &replacement, message));
    }
}

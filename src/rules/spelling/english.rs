//! `article`, and `likely-typo` in English.

use aho_corasick::AhoCorasick;

use crate::document::Document;
use crate::language::{Suspect, english};
use crate::rules::Context;
use crate::violation::Violation;

pub fn article(context: &Context, violations: &mut Vec<Violation>) {
    let suspects = english::article::find(&context.document.prose, &context.document.words);
    violations.extend(suspects.into_iter().map(|suspect| violation(context, "article", suspect)));
}

pub fn likely_typo(context: &Context, violations: &mut Vec<Violation>) {
    if !context.is_on("likely-typo") {
        return;
    }
    let document = context.document;
    let mut suspects = english::suspects(&document.prose, &document.words);
    let spelling = |suspect: &Suspect| &document.prose[suspect.span];
    // The team's words: a spelling as such, and a name with whatever stands beside it.
    let is_name = |word: &str| context.accepts(word) && !english::is_word(word);
    suspects.retain(|suspect| {
        let mut words = document.words_in(suspect.span).iter().map(|&word| document.word(word));
        !context.accepts(spelling(suspect))
            && !words.any(is_name)
            && !is_explained_by_markup(document, suspect)
    });
    let (unknown, others): (Vec<_>, Vec<_>) = suspects.into_iter().partition(|suspect| {
        spelling(suspect).bytes().all(|byte| byte.is_ascii_alphabetic())
            && !english::is_common(spelling(suspect))
    });
    let uses = count_uses(document.source, unknown.iter().map(spelling).collect());
    let lone = unknown.into_iter().zip(uses).filter(|&(_, uses)| uses < 2).map(|(lone, _)| lone);
    let found = lone.chain(others).map(|suspect| violation(context, "likely-typo", suspect));
    // Where the change would cross markup, the words are mostly mentioned rather than used.
    violations.extend(found.filter(|violation| violation.suggestion.is_some()));
}

/// Markup accounts for an odd space or mark: `see [this.](…).` or `**Note** It is`.
fn is_explained_by_markup(document: &Document, suspect: &Suspect) -> bool {
    let letters = |text: &str| text.replace(|c: char| !c.is_alphanumeric(), "");
    document.source[document.source_span(suspect.span)].contains([']', '*', '<'])
        && letters(&document.prose[suspect.span]) == letters(&suspect.replacement)
}

fn violation(context: &Context, rule: &'static str, suspect: Suspect) -> Violation {
    context.replace(rule, suspect.span, &suspect.replacement, suspect.message)
}

/// How often each word is in the source, in any case: also in code, an identifier or a link.
fn count_uses(source: &str, words: Vec<&str>) -> Vec<usize> {
    let mut uses = vec![0; words.len()];
    if !words.is_empty()
        && let Ok(finder) = AhoCorasick::builder().ascii_case_insensitive(true).build(words)
    {
        for found in finder.find_overlapping_iter(source) {
            let is_edge = |at: usize| {
                let (before, after) = source.split_at(at);
                !before.ends_with(|c: char| c.is_ascii_alphabetic())
                    || !after.starts_with(|c: char| c.is_ascii_lowercase())
            };
            uses[found.pattern()] += usize::from(is_edge(found.start()) && is_edge(found.end()));
        }
    }
    uses
}

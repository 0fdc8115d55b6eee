//! Names, terms and patterns: the built-in names, a team's own, and those that it imports.

mod edges;
mod expression;
mod import;
mod javascript;
mod name;
mod name_index;
mod near_miss;
mod pattern;
mod patterns;
mod rulebook;
mod spelling;
mod term;

use std::collections::BTreeSet;

use super::{Check, Context};
use crate::config::ConfigFile;
use crate::finding::FileError;
use crate::message::{Message, Result};
use crate::rule::Subject;
use crate::text::Span;
use crate::violation::{Confidence, Violation};
use name::Names;
pub use name::is_built_in_name;
use patterns::Patterns;
use rulebook::{Accepted, Rulebook};
use term::Terms;

/// What a team asks for comes before the names that we know.
pub const CHECKS: &[Check] = &[check_terms, check_patterns, check_names];

/// A fix is only suggested if so many more in a row would not end the matter.
const MAX_CHAIN: usize = 5;

pub struct Wording {
    accepted: Accepted,
    names: Names,
    variants: Terms,
    terms: Terms,
    patterns: Patterns,
    /// Imported rules that cannot be used. They are shown, but do not fail a run.
    pub notices: Vec<FileError>,
}

impl Wording {
    pub fn new(file: &ConfigFile) -> Result<Self, FileError> {
        let Rulebook { accepted, names, variants, terms, patterns, notices } =
            Rulebook::read(file)?;
        Ok(Self {
            accepted,
            names: Names::new(&names),
            variants: Terms::new(variants),
            terms: Terms::new(terms),
            patterns: Patterns::new(patterns),
            notices,
        })
    }

    /// Whether a word, in any case, is one that the team lists as right.
    pub fn accepts(&self, word: &str) -> bool {
        self.accepted.in_any_case(word)
    }

    /// Whether the team lists this whole text as right, and not just as a word of some phrase.
    fn accepts_whole(&self, text: &str) -> bool {
        self.accepted.as_a_whole(text)
    }

    /// The names of the team's own rules, which `[rules]` may name.
    pub fn rule_names(&self) -> Vec<String> {
        let names: BTreeSet<&String> =
            self.patterns.all.iter().map(|pattern| &pattern.rule).collect();
        names.into_iter().cloned().collect()
    }
}

/// A span of the prose that should read otherwise.
struct Slip {
    span: Span,
    suggestion: Option<String>,
    subject: Subject,
    confidence: Confidence,
    message: Message,
}

impl Slip {
    fn violation(self, rule: &'static str, context: &Context) -> Violation {
        let Slip { span, suggestion, subject, confidence, message } = self;
        let suggestion = suggestion.and_then(|text| context.document.rewrite(span, &text));
        Violation { subject, confidence, suggestion, ..context.flag(rule, span, message) }
    }
}

fn check_terms(context: &Context, violations: &mut Vec<Violation>) {
    let Wording { variants, terms, .. } = &context.settings.wording;
    violations.extend(
        variants
            .find(context.document, true)
            .into_iter()
            .map(|slip| slip.violation("name", context)),
    );
    violations.extend(
        terms.find(context.document, false).into_iter().map(|slip| slip.violation("term", context)),
    );
}

fn check_patterns(context: &Context, violations: &mut Vec<Violation>) {
    match context.settings.wording.patterns.find(context) {
        Ok(found) => violations.extend(found),
        Err(error) => _ = context.failure.set(error),
    }
}

fn check_names(context: &Context, violations: &mut Vec<Violation>) {
    let Wording { names, accepted, .. } = &context.settings.wording;
    violations.extend(
        names.find(context, accepted).into_iter().map(|slip| slip.violation("name", context)),
    );
}

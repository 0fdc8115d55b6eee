//! What a rule reports. The policy in `check` turns it into a finding, or drops it.

use std::borrow::Cow;

use crate::finding::{Cap, Severity};
use crate::message::Message;
use crate::rule::{BuiltInRule, Subject};
use crate::text::Span;

/// How sure a rule is from the text that it matched, wherever that text stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Confidence {
    /// It may well be right as written.
    Doubtful,
    /// It is wrong, but the suggestion may not be what was meant.
    Likely,
    /// It is wrong, and the suggestion is the only repair.
    Certain,
}

#[derive(Clone, Debug)]
pub struct Violation {
    pub rule: Cow<'static, str>,
    pub subject: Subject,
    pub confidence: Confidence,
    /// The level that the rule has when `[rules]` gives it none.
    pub level: Severity,
    pub span: Span,
    pub message: Message,
    /// The source text to write over `span`.
    pub suggestion: Option<String>,
    /// Less likely suggestions, for editors to offer.
    pub alternatives: Vec<String>,
    pub cap: Option<Cap>,
}

impl Violation {
    /// A rule that is not built in is a team's pattern, and a warning.
    pub fn new(rule: impl Into<Cow<'static, str>>, span: Span, message: Message) -> Self {
        let rule = rule.into();
        let built_in = BuiltInRule::named(&rule);
        Self {
            rule,
            subject: built_in.map_or(Subject::Pattern, |rule| rule.subject),
            confidence: Confidence::Likely,
            level: built_in.and_then(|rule| rule.level.severity()).unwrap_or(Severity::Warning),
            span,
            message,
            suggestion: None,
            alternatives: Vec::new(),
            cap: None,
        }
    }

    pub fn with_suggestion(self, suggestion: impl Into<Option<String>>) -> Self {
        Self { suggestion: suggestion.into(), ..self }
    }

    pub fn with_confidence(self, confidence: Confidence) -> Self {
        Self { confidence, ..self }
    }

    pub fn capped(self, cap: Cap) -> Self {
        Self { cap: Some(cap), ..self }
    }

    pub fn certain_if(self, is_certain: bool) -> Self {
        if is_certain { self.with_confidence(Confidence::Certain) } else { self }
    }

    pub fn doubtful_if(self, is_doubtful: bool) -> Self {
        if is_doubtful { self.with_confidence(Confidence::Doubtful) } else { self }
    }
}

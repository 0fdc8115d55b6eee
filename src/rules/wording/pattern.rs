//! One rule that is a regex, from `[[pattern]]` or from another tool's file.

use super::edges::is_already;
use super::expression::{Expression, Groups};
use super::term::advice;
use crate::config::wording::{self as config, Example, OneOrMany, Pair, Scope};
use crate::finding::FileError;
use crate::message::{self, Message, Result};
use crate::rule::{Level, Subject};
use crate::text::{Span, match_case};

/// Where a rule was written.
#[derive(Clone, Debug)]
pub struct Origin {
    pub path: String,
    pub line: usize,
}

impl Origin {
    pub fn error(&self, message: Message) -> FileError {
        FileError { path: self.path.clone(), line: Some(self.line), message }
    }

    pub fn expression(&self, source: String) -> Result<Expression, FileError> {
        Expression::new(source).map_err(|cause| self.error(message::pattern_invalid(cause)))
    }
}

#[derive(Debug)]
pub struct Pattern {
    pub rule: String,
    pub origin: Origin,
    pub expression: Expression,
    /// Templates of what to write instead: nothing known, one thing, or a choice.
    pub replacements: Vec<String>,
    /// Whether a replacement takes the case of what it replaces.
    pub keeps_case: bool,
    /// A template that stands in place of our own advice.
    pub message: Option<String>,
    /// Follows the message.
    pub note: Option<String>,
    pub level: Level,
    pub subject: Subject,
    /// Whether its author means a lone replacement to be written into the text unread.
    pub is_fix: bool,
    /// Whether the replacements are worded for the message, and are no text to offer.
    pub is_advice: bool,
    pub scopes: Vec<Scope>,
    /// A match in which this group has text does not count.
    pub must_be_empty: Option<usize>,
    /// Nor does a match in which this is found.
    pub exceptions: Option<Expression>,
    /// Nor, if this is set, a match that is an accepted word.
    pub spares_accepted: bool,
}

pub struct Match {
    pub span: Span,
    pub choices: Vec<String>,
    pub message: Message,
}

impl Pattern {
    /// A warning on prose, with no replacement.
    pub fn new(rule: &str, source: String, origin: Origin) -> Result<Self, FileError> {
        Ok(Self {
            rule: rule.to_owned(),
            expression: origin.expression(source)?,
            origin,
            replacements: Vec::new(),
            keeps_case: false,
            message: None,
            note: None,
            level: Level::Warning,
            subject: Subject::Pattern,
            is_fix: true,
            is_advice: false,
            scopes: vec![Scope::Prose],
            must_be_empty: None,
            exceptions: None,
            spares_accepted: false,
        })
    }

    /// `origin` gives the place of a byte offset in the settings.
    pub fn configured(
        table: &config::Pattern,
        origin: impl Fn(usize) -> Origin,
    ) -> Result<Self, FileError> {
        let rule = table.name.as_deref().unwrap_or("pattern");
        let pattern = Self {
            replacements: table.replacement.iter().cloned().collect(),
            message: table.message.clone(),
            level: table.level.unwrap_or(Level::Warning),
            scopes: match &table.scope {
                None => vec![Scope::Prose],
                Some(OneOrMany::One(scope)) => vec![*scope],
                Some(OneOrMany::Many(scopes)) => scopes.clone(),
            },
            ..Self::new(rule, table.regex.get_ref().clone(), origin(table.regex.span().start))?
        };
        for example in &table.examples {
            pattern
                .test(example.get_ref())
                .map_err(|problem| origin(example.span().start).error(problem))?;
        }
        Ok(pattern)
    }

    fn test(&self, example: &Example) -> Result<()> {
        let (wrong, right) = match example {
            Example::Wrong(wrong) => (Some(wrong), None),
            Example::Pair(Pair { wrong, right }) if wrong == right => (None, right.as_ref()),
            Example::Pair(Pair { wrong, right }) => (wrong.as_ref(), right.as_ref()),
        };
        match (wrong, right) {
            (Some(wrong), _) if self.matches(wrong)?.is_empty() => {
                Err(message::pattern_example_missed(wrong))
            }
            (Some(wrong), Some(right)) if !self.replacements.is_empty() => {
                self.test_fix(wrong, right)
            }
            (_, Some(right)) if !self.matches(right)?.is_empty() => {
                Err(message::pattern_example_matched(right))
            }
            _ => Ok(()),
        }
    }

    /// Fails unless this rule alone turns `from` into `to`.
    pub fn test_fix(&self, from: &str, to: &str) -> Result<()> {
        let mut fixed = from.to_owned();
        for found in self.matches(from)?.iter().rev() {
            fixed.replace_range(found.span.range(), &found.choices[0]);
        }
        if fixed == to { Ok(()) } else { Err(message::pattern_example_differs(from, fixed, to)) }
    }

    /// The matches in `text` that are not right already.
    pub fn matches(&self, text: &str) -> Result<Vec<Match>> {
        let refused = |cause| message::pattern_refused(&self.origin.path, self.origin.line, cause);
        let matches = self.expression.matches(text).map_err(refused)?;
        Ok(matches.iter().filter_map(|groups| self.judge(text, groups)).collect())
    }

    fn judge(&self, text: &str, groups: &Groups) -> Option<Match> {
        let span = groups[0]?;
        let found = &text[span];
        let expand = |template: &String| self.expression.expand(template, text, groups);
        let cased = |choice: String| {
            let is_plain =
                !choice.contains(char::is_uppercase) && !choice.eq_ignore_ascii_case(found);
            if self.keeps_case && is_plain { match_case(found, &choice) } else { choice }
        };
        let choices: Vec<String> = self.replacements.iter().map(expand).map(cased).collect();
        let guard = self.must_be_empty.and_then(|group| *groups.get(group)?);
        if guard.is_some_and(|group| !group.is_empty())
            || self.exceptions.as_ref().is_some_and(|exceptions| exceptions.is_in(found))
            || choices.iter().any(|choice| is_already(text, span, choice))
        {
            return None;
        }
        let fill = |text: String| {
            text.replace("{replacement}", &choices.join(" | ")).replace("{found}", found)
        };
        let own = self.message.as_ref().map(expand).map(fill).map(Message::verbatim);
        let message = own.unwrap_or_else(|| advice(found, &choices));
        let message = match &self.note {
            Some(note) => message::pattern_with_note(message, note),
            None => message,
        };
        Some(Match { span, choices: if self.is_advice { Vec::new() } else { choices }, message })
    }
}

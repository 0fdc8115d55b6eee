//! What users are shown, from both the rules and the model.

use std::borrow::Cow;

use crate::message::Message;
use crate::text::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Severity {
    Info,
    Warning,
    Error,
}

impl Severity {
    pub fn name(self) -> &'static str {
        match self {
            Severity::Info => "info",
            Severity::Warning => "warning",
            Severity::Error => "error",
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub rule: Cow<'static, str>,
    pub severity: Severity,
    /// Empty and at the start for a finding about the file's name or the whole document.
    pub span: Span,
    pub message: Message,
    /// The source text to write over `span`.
    pub suggestion: Option<String>,
    /// Less likely suggestions, for editors to offer.
    pub alternatives: Vec<String>,
    /// Whether the suggestion may be applied unasked.
    pub safe: bool,
    /// Whether it was there before the change under review, and so fails nothing.
    pub is_old: bool,
    pub cap: Option<Cap>,
}

/// Keeps one habit from flooding a document: how many findings of a rule and a kind are shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cap {
    pub kind: u32,
    pub most: u8,
}

impl Cap {
    pub const USUAL: Cap = Cap { kind: 0, most: 5 };

    pub fn for_each(kind: impl Into<u32>) -> Self {
        Self { kind: kind.into(), ..Self::USUAL }
    }
}

impl Finding {
    /// A finding with no suggestion.
    pub fn new(
        rule: impl Into<Cow<'static, str>>,
        severity: Severity,
        span: Span,
        message: Message,
    ) -> Self {
        let (rule, alternatives) = (rule.into(), Vec::new());
        Self {
            rule,
            severity,
            span,
            message,
            suggestion: None,
            alternatives,
            safe: false,
            is_old: false,
            cap: None,
        }
    }

    pub fn is_from_model(&self) -> bool {
        self.rule.starts_with("llm/")
    }

    pub fn is_leak(&self) -> bool {
        self.rule == "banned" || self.rule == "secret"
    }
}

/// Why a file, or part of one, was not checked.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct FileError {
    /// Empty when the error is about the whole run.
    pub path: String,
    pub line: Option<usize>,
    pub message: Message,
}

impl FileError {
    pub fn new(path: impl Into<String>, message: Message) -> Self {
        Self { path: path.into(), line: None, message }
    }

    /// An error on the line of `text` that holds `offset`.
    pub fn at(path: impl Into<String>, text: &str, offset: usize, message: Message) -> Self {
        let line =
            1 + memchr::memchr_iter(b'\n', &text.as_bytes()[..offset.min(text.len())]).count();
        Self { path: path.into(), line: Some(line), message }
    }

    /// The whole error as one message, starting with its place.
    pub fn describe(&self) -> Message {
        match self.line {
            _ if self.path.is_empty() => self.message.clone(),
            Some(line) => self.message.map(|text| format!("{}:{line}: {text}", self.path)),
            None => self.message.map(|text| format!("{}: {text}", self.path)),
        }
    }
}

impl From<Message> for FileError {
    fn from(message: Message) -> Self {
        Self::new("", message)
    }
}

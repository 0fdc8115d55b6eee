//! Findings as diagnostics, and what hovering over one says.

use std::path::PathBuf;

use tower_lsp_server::ls_types::*;

use super::NAME;
use super::open::Open;
use super::projects::Place;
use crate::finding::{FileError, Finding, Severity};
use crate::rule::BuiltInRule;
use crate::text::{Language, Span, fenced};

/// Something to say about a settings file or a rule file.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Problem {
    pub file: PathBuf,
    pub severity: Severity,
    pub error: FileError,
}

impl Problem {
    pub fn all(place: &Place) -> impl Iterator<Item = Problem> {
        let errors = place.broken.iter().chain(&place.settings.missing_private_terms);
        let notices = place.settings.wording.notices.iter().map(|it| (Severity::Info, it));
        errors.map(|it| (Severity::Error, it)).chain(notices).map(|(severity, error)| Problem {
            file: place.top.join(&error.path),
            severity,
            error: error.clone(),
        })
    }

    pub fn diagnostic(&self, message: String) -> Diagnostic {
        // Editors cut a range at the end of its line.
        const PAST_THE_END: u32 = 1000;
        let line = self.error.line.map_or(0, |line| line.saturating_sub(1) as u32);
        let range = Range::new(Position::new(line, 0), Position::new(line, PAST_THE_END));
        plain(range, self.severity, message)
    }
}

/// A document that could not be checked gets an error, so that it does not look clean.
pub fn of(open: &Open, language: Language) -> Vec<Diagnostic> {
    match &open.outcome {
        Some(Ok(checked)) if !checked.findings.is_empty() => {
            let range = open.buffer.ranges(&checked.input.source);
            checked.findings.iter().map(|it| diagnostic(it, range(it.span), language)).collect()
        }
        Some(Err(cause)) => {
            let message = open.place.settings.leaks.mask(cause.text(language));
            vec![plain(Range::default(), Severity::Error, message)]
        }
        _ => Vec::new(),
    }
}

pub fn diagnostic(finding: &Finding, range: Range, language: Language) -> Diagnostic {
    Diagnostic {
        code: Some(NumberOrString::String(finding.rule.to_string())),
        ..plain(range, finding.severity, finding.message.text(language).to_owned())
    }
}

fn plain(range: Range, severity: Severity, message: String) -> Diagnostic {
    let severity = Some(match severity {
        Severity::Info => DiagnosticSeverity::INFORMATION,
        Severity::Warning => DiagnosticSeverity::WARNING,
        Severity::Error => DiagnosticSeverity::ERROR,
    });
    Diagnostic { range, severity, source: Some(NAME.to_owned()), message, ..Default::default() }
}

/// A cursor at either end of a finding is on it.
pub fn touches(finding: &Finding, span: Span) -> bool {
    finding.span.start <= span.end && span.start <= finding.span.end
}

pub fn hover(
    open: &Open,
    position: Position,
    language: Language,
    kind: MarkupKind,
) -> Option<Hover> {
    let (checked, cursor) = (open.checked()?, open.buffer.span(Range::new(position, position)));
    let under_cursor = checked.findings.iter().filter(|finding| touches(finding, cursor));
    let finding = under_cursor.min_by_key(|finding| finding.span.end == cursor.start)?;
    // A team's or a model's message is text, never Markdown.
    let literal = |text: &str| match kind {
        MarkupKind::Markdown => fenced("text", text),
        MarkupKind::PlainText => text.to_owned(),
    };
    let message = literal(finding.message.text(language));
    let value = match BuiltInRule::named(&finding.rule) {
        Some(rule) => rule.explain(language),
        None => literal(&finding.rule),
    } + "\n"
        + &message;
    Some(Hover {
        contents: HoverContents::Markup(MarkupContent { kind, value }),
        range: Some(open.buffer.ranges(&checked.input.source)(finding.span)),
    })
}

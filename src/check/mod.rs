//! The one check function that every front end calls.

mod align;
mod directives;
mod mend;
mod policy;

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

pub use mend::{Mended, mend};

use crate::document::{self, Document, Format};
use crate::files::{self, Files};
use crate::finding::Finding;
use crate::message::{self, Result};
use crate::place::Places;
use crate::rules::{CHECKS, Context, leaks};
use crate::settings::Settings;
use crate::text::{Span, SpanSet};
use crate::violation::Violation;
use directives::Directives;

/// No line may open or continue more quotations and lists than this.
pub const MAX_NESTING: usize = 1000;

/// A file to check.
#[derive(Clone)]
pub struct Input {
    /// Its path in the project. It may hold a private term: people are shown [`Checked::shown_path`].
    pub path: String,
    /// Its text, without a BOM. Empty when only the name is checked.
    pub source: String,
    pub format: Format,
    pub settings: Arc<Settings>,
    /// The lines under review. `None` is the whole file.
    pub changed: Option<SpanSet>,
    /// Whether its name is under review too.
    pub check_name: bool,
}

impl Input {
    /// A whole file and its name.
    pub fn new(
        path: impl Into<String>,
        source: String,
        format: Format,
        settings: Arc<Settings>,
    ) -> Self {
        Self { path: path.into(), source, format, settings, changed: None, check_name: true }
    }
}

#[derive(Clone)]
pub struct Checked {
    pub input: Input,
    /// The path to print, masked. The command line makes it relative to the working folder.
    pub shown_path: String,
    /// In order of place. Their messages and suggestions are masked already.
    pub findings: Vec<Finding>,
    /// Secrets and private terms, whatever the rules' levels are.
    pub hidden: SpanSet,
    directives: Directives,
}

pub fn check(input: Input, files: &dyn Files) -> Result<Checked> {
    files::check_size(input.source.len())?;
    if matches!(input.format, Format::Markdown | Format::Mdx)
        && document::nests_deeper_than(&input.source, MAX_NESTING)
    {
        return Err(message::nested_too_deep(MAX_NESTING));
    }
    catch_unwind(AssertUnwindSafe(|| run_rules(input, files)))
        .map_err(|_| message::internal_error())?
}

fn run_rules(input: Input, files: &dyn Files) -> Result<Checked> {
    let Input { path, source, settings, .. } = &input;
    let document = Document::parse(source, input.format);
    let places = Places::new(&document, path);
    let found_leaks = settings.leaks.find(source);
    let mut violations = leaks::violations(&found_leaks, &document);
    if input.check_name {
        violations.extend(leaks::name_violations(&settings.leaks, path));
    }
    if input.format != Format::Data {
        let (document, places, failure) = (&document, &places, OnceCell::new());
        let context = Context { document, places, settings, path, files, failure };
        CHECKS.iter().copied().flatten().for_each(|check| check(&context, &mut violations));
        if let Some(failure) = context.failure.into_inner() {
            return Err(failure);
        }
    }
    // Even a violation that is not reported explains its slip better than a guess does.
    let certain = violations.iter().filter(|violation| !gives_way(&violation.rule));
    let explained: SpanSet = certain.map(|violation| violation.span).collect();
    violations.retain(|found| !(gives_way(&found.rule) && explained.overlaps(found.span)));
    let judge = |violation: Violation| {
        let configured = settings.level(&violation.rule, path);
        policy::judge(violation, &places, configured)
    };
    let findings = violations.into_iter().filter_map(judge).collect();
    let (hidden, directives) = (leaks::hidden(&found_leaks), Directives::read(&document));
    let shown_path = settings.leaks.mask(path);
    let mut checked = Checked { input, shown_path, findings: Vec::new(), hidden, directives };
    checked.findings = checked.one_for_each_slip(findings);
    checked.sort();
    Ok(checked)
}

impl Checked {
    /// A span of the source as it may be shown.
    pub fn shown(&self, span: Span) -> String {
        leaks::masked(&self.input.source, span, &self.hidden)
    }

    /// Adds a model's findings, under the same levels, disable comments and masking as the rules'.
    /// A `likely-typo` in the same place gives way to them.
    pub fn add_model_findings(&mut self, findings: impl IntoIterator<Item = Finding>) {
        let Input { path, settings, .. } = &self.input;
        let admitted = findings.into_iter().filter_map(|mut finding| {
            if let Some(level) = settings.level(&finding.rule, path) {
                finding.severity = level.severity()?;
            }
            self.admit(finding)
        });
        let added: Vec<Finding> =
            admitted.filter(|finding| self.is_under_review(finding)).collect();
        let taken: SpanSet = added.iter().map(|finding| finding.span).collect();
        self.findings.retain(|finding| !(gives_way(&finding.rule) && taken.overlaps(finding.span)));
        self.findings.extend(added);
        self.sort();
    }

    /// Keeps, of findings that overlap, the one that comes first, and then those under review.
    fn one_for_each_slip(&self, findings: Vec<Finding>) -> Vec<Finding> {
        let mut taken = BTreeMap::new();
        let mut is_first = |finding: &Finding| {
            let Span { start, end } = finding.span;
            let is_free =
                taken.range(..end).next_back().is_none_or(|(_, &taken_end)| taken_end <= start);
            if is_free && start < end {
                taken.insert(start, end);
            }
            finding.is_leak() || (is_free && !self.hidden.overlaps(finding.span))
        };
        findings
            .into_iter()
            .filter_map(|finding| self.admit(finding))
            .filter(|finding| is_first(finding) && self.is_under_review(finding))
            .collect()
    }

    /// The finding masked, unless a comment switches it off.
    fn admit(&self, mut finding: Finding) -> Option<Finding> {
        let settings = &self.input.settings;
        if self.directives.silences(&finding) {
            return None;
        }
        let is_showable = |text: &String| settings.leaks.mask(text) == *text;
        finding.message = finding.message.map(|text| settings.leaks.mask(text));
        finding.alternatives.retain(is_showable);
        finding.suggestion = finding.suggestion.filter(is_showable);
        finding.safe &= finding.suggestion.is_some();
        Some(finding)
    }

    fn is_under_review(&self, finding: &Finding) -> bool {
        finding.span == Span::default()
            || self.input.changed.as_ref().is_none_or(|lines| lines.overlaps(finding.span))
    }

    fn sort(&mut self) {
        self.findings
            .sort_by(|a, b| (a.span, &a.rule, &a.message).cmp(&(b.span, &b.rule, &b.message)));
    }
}

fn gives_way(rule: &str) -> bool {
    rule == "likely-typo"
}

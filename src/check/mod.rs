//! The one check function that every front end calls.

mod align;
mod directives;
mod load;
mod mend;
mod policy;

use std::cell::OnceCell;
use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

pub use load::load;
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
    /// False for text such as a commit message, whose `path` is only a label.
    pub is_file: bool,
}

impl Input {
    /// A whole file and its name.
    pub fn new(
        path: impl Into<String>,
        source: String,
        format: Format,
        settings: Arc<Settings>,
    ) -> Self {
        Self {
            path: path.into(),
            source,
            format,
            settings,
            changed: None,
            check_name: true,
            is_file: true,
        }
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
    /// How many findings the caps took out.
    pub left_out: usize,
    /// The commit that has this text, if the text under review no longer does.
    pub commit: Option<String>,
    directives: Directives,
}

pub fn check(input: Input, files: &dyn Files) -> Result<Checked> {
    let mut checked = check_all(input, files)?;
    let changed = checked.input.changed.as_ref();
    checked.findings.retain(|finding| is_under_review(changed, finding));
    checked.apply_caps();
    Ok(checked)
}

/// Every finding, whatever `input.changed` and the caps say.
pub fn check_all(input: Input, files: &dyn Files) -> Result<Checked> {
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
    let leaks_in = |text| {
        let mut found = settings.leaks.find(text);
        found.retain(|leak| !leak.is_public() || !input.is_file || settings.bans_in(path));
        found
    };
    let found_leaks = leaks_in(source);
    let mut violations = leaks::violations(&found_leaks, &document);
    if input.check_name {
        violations.extend(leaks::name_violations(&leaks_in(path)));
    }
    if input.format.has_prose() {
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
    let hidden = leaks::hidden(&found_leaks);
    // An excluded page is not parsed, unless a comment in it may be about a secret.
    let directives = match Format::of(path).filter(|_| input.format == Format::Data) {
        Some(format) if !hidden.is_empty() && !document::nests_deeper_than(source, MAX_NESTING) => {
            Directives::read(&Document::parse(source, format))
        }
        _ => Directives::read(&document),
    };
    let (shown_path, left_out, commit) = (settings.leaks.mask(path), 0, None);
    let mut checked =
        Checked { input, shown_path, findings: Vec::new(), hidden, left_out, commit, directives };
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
        let Input { path, settings, changed, .. } = &self.input;
        let admitted = findings.into_iter().filter_map(|mut finding| {
            if let Some(level) = settings.level(&finding.rule, path) {
                finding.severity = level.severity()?;
            }
            self.admit(finding)
        });
        let added: Vec<Finding> =
            admitted.filter(|finding| is_under_review(changed.as_ref(), finding)).collect();
        let taken: SpanSet = added.iter().map(|finding| finding.span).collect();
        self.findings.retain(|finding| !(gives_way(&finding.rule) && taken.overlaps(finding.span)));
        self.findings.extend(added);
        self.sort();
    }

    /// Leaves out what repeats too often: old findings first, and then those of a lower level.
    pub fn apply_caps(&mut self) {
        let mut groups = HashMap::<_, Vec<usize>>::new();
        for (index, finding) in self.findings.iter().enumerate() {
            if let Some(cap) = finding.cap {
                groups.entry((&finding.rule, cap)).or_default().push(index);
            }
        }
        let mut is_kept = vec![true; self.findings.len()];
        for ((_, cap), mut group) in groups {
            group
                .sort_by_key(|&at| (self.findings[at].is_old, Reverse(self.findings[at].severity)));
            for index in group.into_iter().skip(cap.most.into()) {
                is_kept[index] = false;
                self.left_out += 1;
            }
        }
        let mut is_kept = is_kept.into_iter();
        self.findings.retain(|_| is_kept.next() == Some(true));
    }

    /// Keeps, of findings that overlap, the one that comes first.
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
            .filter(|finding| is_first(finding))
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
        if self.input.format == Format::Excerpts && !finding.span.is_empty() {
            finding.message = message::leak_in_embedded_text(finding.message);
        }
        finding.alternatives.retain(is_showable);
        finding.suggestion = finding.suggestion.filter(is_showable);
        finding.safe &= finding.suggestion.is_some();
        Some(finding)
    }

    fn sort(&mut self) {
        self.findings
            .sort_by(|a, b| (a.span, &a.rule, &a.message).cmp(&(b.span, &b.rule, &b.message)));
    }
}

fn gives_way(rule: &str) -> bool {
    rule == "likely-typo"
}

/// A finding about the name or the whole document is on no line, and always counts.
pub fn is_under_review(changed: Option<&SpanSet>, finding: &Finding) -> bool {
    finding.span == Span::default() || changed.is_none_or(|lines| lines.overlaps(finding.span))
}

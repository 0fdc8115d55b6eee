//! The result of a run, and each format that it is written in.

mod fingerprint;
pub mod github;
mod gitlab;
mod json;
mod located;
mod metadata;
mod patch;
pub mod planned;
mod rdjson;
mod sarif;
mod summary;
mod text;

use std::io::{self, Write};

pub use fingerprint::digest;
pub use json::json;
pub use metadata::{Metadata, short_id};
pub use patch::{exact_patch, masked_patch};
pub use summary::{cost, summary};
pub use text::printable;

use crate::check::{Checked, Input};
use crate::document::Format;
use crate::finding::{FileError, Finding, Severity};
use crate::rules::leaks::Leaks;
use crate::text::{ColumnUnit, Language, LineIndex, Position, Span};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum OutputFormat {
    /// Each finding with an excerpt of the source
    #[default]
    Text,
    /// One line a finding
    Short,
    /// Findings, errors and a summary, for scripts
    Json,
    /// GitHub Actions annotations
    Github,
    /// SARIF 2.1.0, for code scanning
    Sarif,
    /// reviewdog's diagnostic format
    Rdjson,
    /// GitLab Code Quality
    Gitlab,
    /// The safe fixes as a patch
    Diff,
}

#[derive(Default)]
pub struct Report {
    pub files: Vec<Checked>,
    /// What could not be checked. Any of them makes the exit status 2.
    pub errors: Vec<FileError>,
    /// Worth saying, but no failure.
    pub notices: Vec<FileError>,
    /// How many documents were read, clean ones included.
    pub checked: usize,
    /// How many other files were read for leaks.
    pub searched: usize,
    /// How many commits were read for leaks.
    pub commits: usize,
    /// How many fixes were written.
    pub fixed: usize,
    /// The preview of each file's safe fixes, by its path.
    pub patches: Vec<(String, String)>,
    pub private_terms: usize,
    pub llm: ModelUsage,
    /// What a dry run would have sent to the model.
    pub planned: planned::Planned,
}

#[derive(Clone, Debug, Default, PartialEq, serde::Serialize)]
pub struct ModelUsage {
    /// `provider/name`, if the model review ran.
    pub model: Option<String>,
    pub requests: usize,
    pub cached: usize,
    /// Findings whose quote was not in the text, or that code refused.
    pub dropped: usize,
    pub input_tokens: u64,
    pub output_tokens: u64,
    /// `None` where the price is unknown.
    pub cost_usd: Option<f64>,
}

/// A finding with its place.
pub struct Located<'a> {
    pub file: &'a Checked,
    pub finding: &'a Finding,
    pub start: Position,
    pub end: Position,
}

impl Report {
    pub fn failed(error: FileError) -> Self {
        Self { errors: vec![error], ..Self::default() }
    }

    /// Adds a file, and what its settings have to say. `is_read` is false if only its name was checked.
    pub fn add(&mut self, mut checked: Checked, is_read: bool, keep_clean: bool) {
        let Input { settings, format, path, source, .. } = &mut checked.input;
        self.errors.extend(settings.missing_private_terms.clone());
        self.notices.extend_from_slice(&settings.wording.notices);
        match format.has_prose() || settings.includes(path) && !settings.excludes(path) {
            true => self.checked += usize::from(is_read),
            false => self.searched += usize::from(is_read),
        }
        if !format.has_prose() && checked.findings.is_empty() {
            *source = String::new();
        }
        if (keep_clean && is_read) || !checked.findings.is_empty() {
            self.files.push(checked);
        }
    }

    /// Joins the rule results of two sets of files.
    pub fn merge(mut self, other: Report) -> Report {
        self.files.extend(other.files);
        self.errors.extend(other.errors);
        // Every file under the same settings brings the same notices.
        if !self.notices.ends_with(&other.notices) {
            self.notices.extend(other.notices);
        }
        self.patches.extend(other.patches);
        self.checked += other.checked;
        self.searched += other.searched;
        self.commits += other.commits;
        self.fixed += other.fixed;
        self
    }

    /// Puts everything in a stable order, says each error once, and masks it.
    pub fn finish(&mut self, leaks: &Leaks) {
        self.private_terms = leaks.private_terms();
        self.files
            .sort_by(|a, b| (&a.shown_path, &a.input.path).cmp(&(&b.shown_path, &b.input.path)));
        self.patches.sort();
        for problems in [&mut self.errors, &mut self.notices] {
            problems.sort();
            problems.dedup();
            for problem in problems {
                problem.path = leaks.mask(&problem.path);
                problem.message = problem.message.map(|text| leaks.mask(text));
            }
        }
    }

    pub fn findings(&self) -> impl Iterator<Item = &Finding> {
        self.files.iter().flat_map(|file| &file.findings)
    }

    /// How many findings the caps took out.
    pub fn left_out(&self) -> usize {
        self.files.iter().map(|file| file.left_out).sum()
    }

    /// Every finding in order, with columns counted in `unit`.
    pub fn located(&self, unit: ColumnUnit) -> impl Iterator<Item = Located<'_>> {
        self.files.iter().filter(|file| !file.findings.is_empty()).flat_map(move |file| {
            let lines = LineIndex::new(&file.input.source, unit);
            file.findings.iter().map(move |finding| {
                let span = if file.input.format == Format::Excerpts {
                    Span::default()
                } else {
                    finding.span
                };
                let (start, end) = (lines.position(span.start), lines.position(span.end));
                Located { file, finding, start, end }
            })
        })
    }

    /// 2 if something was not checked, 1 for a finding at or above `fail_on`, else 0.
    pub fn exit_status(&self, fail_on: Option<Severity>) -> u8 {
        let fails = |finding: &Finding| {
            let is_advice = finding.is_from_model() && finding.severity == Severity::Info;
            !is_advice
                && !finding.is_old
                && fail_on.is_some_and(|threshold| finding.severity >= threshold)
        };
        if self.errors.is_empty() { u8::from(self.findings().any(fails)) } else { 2 }
    }

    /// Writes the findings. Only `text` and `short` use `colour`.
    pub fn write(
        &self,
        out: &mut dyn Write,
        format: OutputFormat,
        language: Language,
        colour: bool,
    ) -> io::Result<()> {
        match format {
            OutputFormat::Text => text::excerpts(out, self, language, colour)
                .and_then(|()| self.planned.write(out, language)),
            OutputFormat::Short => text::lines(out, self, language, colour)
                .and_then(|()| self.planned.write(out, language)),
            OutputFormat::Json => write_json(out, &json(self, language)),
            OutputFormat::Github => github::write(out, self, language),
            OutputFormat::Sarif => sarif::write(out, self, language),
            OutputFormat::Rdjson => rdjson::write(out, self, language),
            OutputFormat::Gitlab => gitlab::write(out, self, language),
            OutputFormat::Diff => {
                self.patches.iter().try_for_each(|(_, patch)| out.write_all(patch.as_bytes()))
            }
        }
    }
}

/// JSON allows the control characters from U+007F on unescaped, but a terminal obeys them.
pub fn write_json(out: &mut dyn Write, value: &impl serde::Serialize) -> io::Result<()> {
    let json = serde_json::to_string_pretty(value)?;
    let mut written = 0;
    for (at, control) in json.char_indices().filter(|(_, c)| ('\u{7F}'..='\u{9F}').contains(c)) {
        write!(out, "{}\\u{:04x}", &json[written..at], u32::from(control))?;
        written = at + control.len_utf8();
    }
    writeln!(out, "{}", &json[written..])
}

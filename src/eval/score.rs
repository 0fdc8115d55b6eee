//! Compares a model's findings with the labels.

use std::collections::BTreeMap;

use serde::Serialize;

use super::labels::{Labels, Problem};
use crate::check::Checked;
use crate::finding::{Finding, Severity};
use crate::fix::{self, Edit};
use crate::report::{ModelUsage, Report};
use crate::reviewer::Quotes;
use crate::text::{ColumnUnit, Language, LineIndex, Span};

#[derive(Default, Serialize)]
pub struct Score {
    pub(super) total: Tally,
    pub(super) passes: BTreeMap<String, Tally>,
    pub(super) languages: BTreeMap<&'static str, Tally>,
    /// The findings on what the labels call harmless.
    pub(super) on_harmless: usize,
    /// The findings on a real problem whose suggestion is wrong. They are among the false alarms.
    pub(super) wrong_suggestions: usize,
    pub(super) misses: Vec<Mistake>,
    pub(super) false_alarms: Vec<Mistake>,
    pub(super) llm: ModelUsage,
    pub(super) seconds: f64,
    errors: Vec<String>,
}

#[derive(Default, Serialize)]
pub(super) struct Tally {
    pub problems: usize,
    pub found: usize,
    pub findings: usize,
    pub right: usize,
    pub quotes: usize,
    pub anchored: usize,
    pub recall: Option<f64>,
    pub precision: Option<f64>,
    pub anchoring_rate: Option<f64>,
}

#[derive(Serialize)]
pub(super) struct Mistake {
    pub path: String,
    pub line: usize,
    pub pass: String,
    pub text: String,
    pub comment: String,
}

impl Score {
    /// `labels` are those of the report's files. Passes that were not run are left out.
    pub fn new(
        report: &Report,
        labels: &[Labels],
        quotes: &[Quotes],
        seconds: f64,
        language: Language,
    ) -> Self {
        let errors =
            report.errors.iter().map(|error| error.describe().text(language).to_owned()).collect();
        let mut score = Self { llm: report.llm.clone(), seconds, errors, ..Self::default() };
        for Quotes { file, pass, given, anchored } in quotes {
            score.count(pass, &labels[*file], |tally| {
                tally.quotes += given;
                tally.anchored += anchored;
            });
        }
        for (file, labels) in report.files.iter().zip(labels) {
            score.count_problems(file, labels);
            score.count_findings(file, labels, language);
        }
        score
    }

    fn count_problems(&mut self, file: &Checked, labels: &Labels) {
        for problem in &labels.problems {
            let is_found =
                file.findings.iter().any(|finding| problem.is_met_by(finding, &file.input.source));
            // The model is not asked to repeat a rule.
            let by_rule = |finding: &Finding| {
                finding.severity > Severity::Info
                    && !finding.is_from_model()
                    && problem.is_at(finding.span)
            };
            if !self.passes.contains_key(&problem.pass)
                || (!is_found && file.findings.iter().any(by_rule))
            {
                continue;
            }
            self.count(&problem.pass, labels, |tally| {
                tally.problems += 1;
                tally.found += usize::from(is_found);
            });
            if !is_found {
                self.misses.push(mistake(
                    file,
                    &problem.pass,
                    problem.places.first().copied().unwrap_or_default(),
                    "",
                ));
            }
        }
    }

    fn count_findings(&mut self, file: &Checked, labels: &Labels, language: Language) {
        for finding in &file.findings {
            let Some(pass) = finding.rule.strip_prefix("llm/") else { continue };
            let is_right = labels
                .problems
                .iter()
                .any(|problem| problem.is_met_by(finding, &file.input.source));
            self.count(pass, labels, |tally| {
                tally.findings += 1;
                tally.right += usize::from(is_right);
            });
            if !is_right {
                self.wrong_suggestions +=
                    usize::from(labels.problems.iter().any(|it| it.is_meant_by(finding)));
                self.on_harmless +=
                    usize::from(labels.harmless.iter().any(|span| span.overlaps(finding.span)));
                self.false_alarms.push(mistake(
                    file,
                    pass,
                    finding.span,
                    finding.message.text(language),
                ));
            }
        }
    }

    fn count(&mut self, pass: &str, labels: &Labels, add: impl Fn(&mut Tally)) {
        let language = if labels.language == Language::Japanese { "ja" } else { "en" };
        let of_pass = self.passes.entry(pass.to_owned()).or_default();
        for tally in [&mut self.total, of_pass, self.languages.entry(language).or_default()] {
            add(tally);
            let share = |part: usize, whole: usize| (whole > 0).then(|| part as f64 / whole as f64);
            tally.recall = share(tally.found, tally.problems);
            tally.precision = share(tally.right, tally.findings);
            tally.anchoring_rate = share(tally.anchored, tally.quotes);
        }
    }
}

impl Problem {
    fn is_met_by(&self, finding: &Finding, source: &str) -> bool {
        self.is_meant_by(finding) && self.accepts_suggestion(finding, source)
    }

    /// Advice without a quote, or a label without one, can only be judged by its pass.
    fn is_meant_by(&self, finding: &Finding) -> bool {
        let Some(pass) = finding.rule.strip_prefix("llm/") else { return false };
        match finding.span.is_empty() || self.places.is_empty() {
            true => pass == self.pass,
            false => {
                self.is_at(finding.span)
                    && (pass == self.pass || self.also.iter().any(|it| it == pass))
            }
        }
    }

    fn accepts_suggestion(&self, finding: &Finding, source: &str) -> bool {
        let edited = |span, text: &String| fix::apply(source, &[Edit { span, text: text.clone() }]);
        match (&finding.suggestion, self.places.first()) {
            (Some(text), Some(&place)) if !self.fixes.is_empty() => {
                self.fixes.iter().any(|fix| edited(place, fix) == edited(finding.span, text))
            }
            _ => true,
        }
    }

    fn is_at(&self, span: Span) -> bool {
        self.places.iter().any(|place| place.overlaps(span))
    }
}

fn mistake(file: &Checked, pass: &str, span: Span, comment: &str) -> Mistake {
    let line = LineIndex::new(&file.input.source, ColumnUnit::Bytes).line(span.start);
    Mistake {
        path: file.shown_path.clone(),
        line,
        pass: pass.to_owned(),
        text: file.shown(span),
        comment: comment.to_owned(),
    }
}

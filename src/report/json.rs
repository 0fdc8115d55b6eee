//! The `json` format. Outside scripts rely on these field names.

use serde::Serialize;

use super::{Located, ModelUsage, Report, planned};
use crate::text::{ColumnUnit, Language};

#[derive(Serialize)]
struct Output<'a> {
    findings: Vec<Finding<'a>>,
    errors: Vec<Error<'a>>,
    summary: Summary<'a>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    requests: &'a [planned::Request],
    #[serde(skip_serializing_if = "Option::is_none")]
    plan: Option<planned::Plan<'a>>,
}

#[derive(Serialize)]
struct Finding<'a> {
    path: &'a str,
    rule: &'a str,
    severity: &'a str,
    message: &'a str,
    line: usize,
    column: usize,
    end_line: usize,
    end_column: usize,
    original: String,
    suggestion: Option<&'a str>,
    safe: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    already_there: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    commit: Option<&'a str>,
}

#[derive(Serialize)]
struct Error<'a> {
    path: &'a str,
    line: Option<usize>,
    message: String,
}

#[derive(Serialize)]
struct Summary<'a> {
    files: usize,
    searched: usize,
    commits: usize,
    left_out: usize,
    fixed: usize,
    private_terms: usize,
    llm: &'a ModelUsage,
}

pub fn json(report: &Report, language: Language) -> impl Serialize {
    let findings =
        report.located(ColumnUnit::CodePoints).map(|Located { file, finding, start, end }| {
            Finding {
                path: &file.shown_path,
                rule: &finding.rule,
                severity: finding.severity.name(),
                message: finding.message.text(language),
                line: start.line,
                column: start.column,
                end_line: end.line,
                end_column: end.column,
                original: file.shown(finding.span),
                suggestion: finding.suggestion.as_deref(),
                safe: finding.safe,
                already_there: finding.is_old,
                commit: file.commit.as_deref(),
            }
        });
    let errors = report.errors.iter().map(|error| {
        let message = error.line.map_or_else(
            || error.message.clone(),
            |line| crate::message::on_line(line, &error.message),
        );
        Error { path: &error.path, line: error.line, message: message.text(language).to_owned() }
    });
    let summary = Summary {
        files: report.checked,
        searched: report.searched,
        commits: report.commits,
        left_out: report.left_out(),
        fixed: report.fixed,
        private_terms: report.private_terms,
        llm: &report.llm,
    };
    Output {
        findings: findings.collect(),
        errors: errors.collect(),
        summary,
        requests: &report.planned.requests,
        plan: (!report.planned.requests.is_empty()).then(|| report.planned.plan()),
    }
}

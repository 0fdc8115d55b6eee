//! The `github` format: annotations for GitHub Actions. Also keeps other output from being one.

use std::io::{self, Write};

use super::{Located, OutputFormat, Report, printable};
use crate::finding::Severity;
use crate::text::{ColumnUnit, Language};

pub fn write(out: &mut dyn Write, report: &Report, language: Language) -> io::Result<()> {
    for error in &report.errors {
        let message = escape_message(error.describe().text(language));
        writeln!(out, "::error title=proofread::{message}")?;
    }
    for located in report.located(ColumnUnit::CodePoints) {
        let Located { finding, start, end, .. } = located;
        let level = match finding.severity {
            Severity::Error => "error",
            Severity::Warning => "warning",
            Severity::Info => "notice",
        };
        let file = escape_property(&located.path_from_root());
        write!(out, "::{level} file={file},line={},endLine={}", start.line, end.line)?;
        // The runner takes columns for one line only.
        if start.line == end.line {
            write!(out, ",col={},endColumn={}", start.column, end.column)?;
        }
        let message = escape_message(&located.describe(language));
        writeln!(out, ",title={}::{message}", escape_property(&finding.rule))?;
    }
    Ok(())
}

fn escape(text: &str) -> String {
    text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")
}

fn escape_message(text: &str) -> String {
    let lines: Vec<_> = text.lines().map(printable).collect();
    escape(&lines.join("\n").replace("##[", "## ["))
}

fn escape_property(text: &str) -> String {
    escape(text).replace(':', "%3A").replace(',', "%2C")
}

/// Output in `format` that the Actions runner cannot take for a workflow command, which is a
/// line that starts with `::` or holds `##[`.
pub fn defuse_log(output: &str, format: OutputFormat) -> String {
    match format {
        OutputFormat::Github => output.to_owned(),
        OutputFormat::Json | OutputFormat::Sarif | OutputFormat::Rdjson | OutputFormat::Gitlab => {
            output.replace("##[", "##\\u005b")
        }
        OutputFormat::Text | OutputFormat::Short | OutputFormat::Diff => {
            let defuse = |line: &str| {
                let guard = if line.trim_start().starts_with("::") { "\\" } else { "" };
                format!("{guard}{}", line.replace("##[", "## ["))
            };
            output.split_inclusive(['\n', '\r']).map(defuse).collect()
        }
    }
}

//! The `gitlab` format: a Code Quality report.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::fingerprint::Fingerprints;
use super::{Located, Report, write_json};
use crate::finding::Severity;
use crate::text::{ColumnUnit, Language};

pub fn write(out: &mut dyn Write, report: &Report, language: Language) -> io::Result<()> {
    let mut fingerprints = Fingerprints::default();
    let issue = |located: Located| {
        let lines = json!({ "begin": located.start.line, "end": located.end.line });
        json!({
            "description": located.describe(language),
            "check_name": located.finding.rule,
            "fingerprint": fingerprints.next(&located),
            "severity": match located.finding.severity {
                Severity::Error => "major",
                Severity::Warning => "minor",
                Severity::Info => "info",
            },
            "location": { "path": located.path_from_root(), "lines": lines },
        })
    };
    write_json(out, &report.located(ColumnUnit::CodePoints).map(issue).collect::<Value>())
}

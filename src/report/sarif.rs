//! The `sarif` format, version 2.1.0, as GitHub's code scanning reads it.

use std::collections::BTreeSet;
use std::io::{self, Write};

use serde_json::{Value, json};

use super::fingerprint::Fingerprints;
use super::{Located, Report, write_json};
use crate::finding::{FileError, Severity};
use crate::message;
use crate::rule::BuiltInRule;
use crate::text::{ColumnUnit, Language, percent_encode};

const MAX_DESCRIPTION: usize = 1024;

pub fn write(out: &mut dyn Write, report: &Report, language: Language) -> io::Result<()> {
    let names: BTreeSet<&str> = report.findings().map(|finding| &*finding.rule).collect();
    let rules: Value = names.into_iter().map(|name| rule(name, language)).collect();
    let mut fingerprints = Fingerprints::default();
    let results: Value = report
        .located(ColumnUnit::Utf16)
        .map(|located| result(&located, fingerprints.next(&located), language))
        .collect();
    let notification = |error: &FileError| json!({ "level": "error", "message": { "text": error.describe().text(language) } });
    let run = json!({
        "tool": {
            "driver": { "name": "proofread", "version": env!("CARGO_PKG_VERSION"), "rules": rules },
        },
        "invocations": [{
            "executionSuccessful": report.errors.is_empty(),
            "toolExecutionNotifications": report.errors.iter().map(notification).collect::<Value>(),
        }],
        "columnKind": "utf16CodeUnits",
        "results": results,
    });
    let schema = "https://json.schemastore.org/sarif-2.1.0.json";
    write_json(out, &json!({ "$schema": schema, "version": "2.1.0", "runs": [run] }))
}

fn rule(name: &str, language: Language) -> Value {
    let (page, own) =
        (BuiltInRule::named(name).map(BuiltInRule::page), message::sarif_own_rule(name));
    let (summary, details) = match &page {
        Some(page) => (page.summary.text(language), page.details.text(language)),
        None => (own.text(language), own.text(language)),
    };
    json!({
        "id": name,
        "shortDescription": { "text": summary },
        "fullDescription": { "text": details.chars().take(MAX_DESCRIPTION).collect::<String>() },
        "help": { "text": details },
    })
}

fn result(located: &Located, fingerprint: String, language: Language) -> Value {
    let Located { finding, start, end, .. } = located;
    let artifact = json!({ "uri": percent_encode(&located.path_from_root()) });
    let region = json!({
        "startLine": start.line, "startColumn": start.column,
        "endLine": end.line, "endColumn": end.column,
    });
    let mut result = json!({
        "ruleId": finding.rule,
        "level": match finding.severity {
            Severity::Error => "error",
            Severity::Warning => "warning",
            Severity::Info => "note",
        },
        "message": { "text": located.describe(language) },
        "locations": [{ "physicalLocation": { "artifactLocation": artifact, "region": region } }],
        "partialFingerprints": { "proofread/v1": fingerprint },
    });
    if let Some(text) = &finding.suggestion {
        let replacement = json!({ "deletedRegion": region, "insertedContent": { "text": text } });
        let change = json!({ "artifactLocation": artifact, "replacements": [replacement] });
        result["fixes"] = json!([{ "artifactChanges": [change] }]);
    }
    result
}

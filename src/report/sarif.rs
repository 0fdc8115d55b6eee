//! The `sarif` format, version 2.1.0, as GitHub's code scanning reads it.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::io::{self, Write};

use serde_json::{Value, json};

use super::fingerprint::Fingerprints;
use super::{Located, Report, write_json};
use crate::finding::Severity;
use crate::message::{self, Message};
use crate::rule::BuiltInRule;
use crate::text::{ColumnUnit, Language, percent_encode};

const MAX_DESCRIPTION: usize = 1024;
/// Code scanning rejects a whole file that has more.
const MAX_RESULTS: usize = 25_000;

pub fn write(out: &mut dyn Write, report: &Report, language: Language) -> io::Result<()> {
    let names: BTreeSet<&str> = report.findings().map(|finding| &*finding.rule).collect();
    let rules: Value = names.into_iter().map(|name| rule(name, language)).collect();
    let mut fingerprints = Fingerprints::default();
    let mut found: Vec<(String, Located)> =
        report.located(ColumnUnit::Utf16).map(|it| (fingerprints.next(&it), it)).collect();
    let mut notifications: Vec<Value> =
        report.errors.iter().map(|it| notification("error", &it.describe(), language)).collect();
    if found.len() > MAX_RESULTS {
        let left_out = message::sarif_left_out(found.len() - MAX_RESULTS, MAX_RESULTS);
        notifications.push(notification("warning", &left_out, language));
        found.sort_by_key(|(_, located)| Reverse(located.finding.severity));
        found.truncate(MAX_RESULTS);
    }
    let results: Value =
        found.into_iter().map(|(fingerprint, it)| result(&it, fingerprint, language)).collect();
    let run = json!({
        "tool": {
            "driver": { "name": "proofread", "version": env!("CARGO_PKG_VERSION"), "rules": rules },
        },
        "invocations": [{
            "executionSuccessful": report.errors.is_empty(),
            "toolExecutionNotifications": notifications,
        }],
        "columnKind": "utf16CodeUnits",
        "results": results,
    });
    let schema = "https://json.schemastore.org/sarif-2.1.0.json";
    write_json(out, &json!({ "$schema": schema, "version": "2.1.0", "runs": [run] }))
}

fn notification(level: &str, message: &Message, language: Language) -> Value {
    json!({ "level": level, "message": { "text": message.text(language) } })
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

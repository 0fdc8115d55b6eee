//! The `rdjson` format, for reviewdog. Its columns count bytes.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::{Located, Report, write_json};
use crate::text::{ColumnUnit, Language, Position};

pub fn write(out: &mut dyn Write, report: &Report, language: Language) -> io::Result<()> {
    let diagnostic = |Located { file, finding, start, end }| {
        let position = |Position { line, column }| json!({ "line": line, "column": column });
        let range = json!({ "start": position(start), "end": position(end) });
        let suggestion = |text| json!({ "range": range, "text": text });
        json!({
            "message": finding.message.text(language),
            "severity": finding.severity.name().to_uppercase(),
            "code": { "value": finding.rule },
            "location": { "path": file.shown_path, "range": range },
            "suggestions": finding.suggestion.iter().map(suggestion).collect::<Value>(),
        })
    };
    let diagnostics: Value = report.located(ColumnUnit::Bytes).map(diagnostic).collect();
    write_json(out, &json!({ "source": { "name": "proofread" }, "diagnostics": diagnostics }))
}

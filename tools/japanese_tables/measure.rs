//! Prints what the ranker would be shown, so that `rank.py` can fit its weights.

use std::error::Error;
use std::io;

use proofread::document::{Document, Format};
use proofread::language::japanese::Model;
use proofread::language::japanese::candidates::candidates;
use proofread::language::japanese::symbols::Symbols;
use serde_json::json;

/// Reads a JSON string of Markdown from each line, and answers with a line of JSON.
pub fn run() -> Result<(), Box<dyn Error>> {
    let model = Model::embedded();
    for line in io::stdin().lines() {
        let markdown: String = serde_json::from_str(&line?)?;
        let prose = Document::parse(&markdown, Format::Markdown).prose;
        let blocks = prose.lines().map(|block| {
            let text = Symbols::of(block).chars;
            let tokens = model.analyse(&text);
            let line = model.evidence(&text, &tokens);
            let candidates = Vec::from_iter(candidates(&model, &line).into_iter().map(|found| {
                json!({
                    "start": found.edit.range.start,
                    "end": found.edit.range.end,
                    "with": String::from_iter(&found.edit.with),
                    "habit": String::from_iter(&text[found.habit(&text)]),
                    "measures": Vec::from_iter(found.measures.values()),
                })
            }));
            json!({ "text": String::from_iter(text), "candidates": candidates })
        });
        println!("{}", json!(Vec::from_iter(blocks)));
    }
    Ok(())
}

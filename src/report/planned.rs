//! The requests that `--dry-run` did not send.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::Value;

use super::printable;
use crate::message::{self, Message};
use crate::text::Language;

#[derive(Default, Serialize)]
pub struct Request {
    pub path: String,
    pub pass: String,
    pub url: String,
    /// Input and output.
    pub estimated_tokens: u64,
    pub estimated_cost_usd: Option<f64>,
    pub body: Value,
}

/// Each request's JSON, with the line breaks of its texts written out so that it can be read.
pub fn write(out: &mut dyn Write, requests: &[Request], language: Language) -> io::Result<()> {
    for Request { path, pass, url, body, .. } in requests {
        writeln!(out, "{}", printable(message::planned_request(path, pass, url).text(language)))?;
        let json = format!("{body:#}");
        let pieces: Vec<String> =
            json.split("\\\\").map(|piece| piece.replace("\\n", "\n")).collect();
        pieces.join("\\\\").lines().try_for_each(|line| writeln!(out, "{}", printable(line)))?;
        writeln!(out)?;
    }
    Ok(())
}

/// How many requests there would be, and about what they would cost.
pub fn estimate(requests: &[Request], model: &str) -> Message {
    let tokens: u64 = requests.iter().map(|request| request.estimated_tokens).sum();
    let cost =
        requests.iter().try_fold(0.0, |sum, request| Some(sum + request.estimated_cost_usd?));
    message::planned_estimate(requests.len(), model, tokens, super::cost(cost))
}

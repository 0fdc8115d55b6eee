//! The requests that `--dry-run` did not send, and what they would cost.

use std::collections::BTreeMap;
use std::io::{self, Write};

use serde::Serialize;
use serde_json::Value;

use super::printable;
use crate::message::{self, Message};
use crate::text::{Language, table_row};

const COLUMN: usize = 14;

#[derive(Default)]
pub struct Planned {
    pub requests: Vec<Request>,
    /// Whether the text formats print each request's body.
    pub shows_bodies: bool,
    pub exceeds_budget: bool,
}

#[derive(Default, Serialize)]
pub struct Request {
    pub path: String,
    pub pass: String,
    pub url: String,
    /// Input and output.
    pub estimated_tokens: u64,
    pub estimated_cost_usd: Option<f64>,
    pub body: Value,
    /// Of the findings that it is expected to bring.
    #[serde(skip)]
    pub verifications: Option<Estimate>,
}

#[derive(Clone, Copy, Serialize)]
pub struct Estimate {
    pub requests: u64,
    pub bytes: u64,
    pub estimated_tokens: u64,
    /// `None` where the price is unknown.
    pub estimated_cost_usd: Option<f64>,
}

/// The figures of the table.
#[derive(Serialize)]
pub struct Plan<'a> {
    passes: BTreeMap<&'a str, Estimate>,
    verification: Estimate,
    pub total: Estimate,
    exceeds_budget: bool,
}

impl Request {
    /// For `count` requests like this one.
    pub fn times(&self, count: u64) -> Estimate {
        Estimate {
            requests: count,
            bytes: count * self.body.to_string().len() as u64,
            estimated_tokens: count * self.estimated_tokens,
            estimated_cost_usd: self.estimated_cost_usd.map(|cost| cost * count as f64),
        }
    }
}

impl Estimate {
    const ZERO: Self =
        Self { requests: 0, bytes: 0, estimated_tokens: 0, estimated_cost_usd: Some(0.0) };

    fn plus(self, other: Self) -> Self {
        Self {
            requests: self.requests + other.requests,
            bytes: self.bytes + other.bytes,
            estimated_tokens: self.estimated_tokens + other.estimated_tokens,
            estimated_cost_usd: self
                .estimated_cost_usd
                .zip(other.estimated_cost_usd)
                .map(|(a, b)| a + b),
        }
    }
}

impl Planned {
    pub fn plan(&self) -> Plan<'_> {
        let mut passes = BTreeMap::new();
        for request in &self.requests {
            let sum = passes.entry(request.pass.as_str()).or_insert(Estimate::ZERO);
            *sum = sum.plus(request.times(1));
        }
        let verifications = self.requests.iter().filter_map(|request| request.verifications);
        let verification = verifications.fold(Estimate::ZERO, Estimate::plus);
        let total = passes.values().copied().fold(verification, Estimate::plus);
        Plan { passes, verification, total, exceeds_budget: self.exceeds_budget }
    }

    /// The bodies if they were asked for, and the table.
    pub fn write(&self, out: &mut dyn Write, language: Language) -> io::Result<()> {
        if self.requests.is_empty() {
            return Ok(());
        }
        let say = |message: Message| message.text(language).to_owned();
        self.requests
            .iter()
            .filter(|_| self.shows_bodies)
            .try_for_each(|it| write_body(out, it, language))?;
        let Plan { passes, verification, total, .. } = self.plan();
        let head = [
            message::planned_requests(),
            message::planned_size(),
            message::planned_tokens(),
            message::planned_cost(),
        ];
        writeln!(out, "{}", table_row("", &head.map(say), COLUMN))?;
        let passes = passes.into_iter().map(|(name, sum)| (printable(name).into_owned(), sum));
        let sums = [
            (say(message::planned_verification()), verification),
            (say(message::eval_all()), total),
        ];
        for (name, sum) in passes.chain(sums) {
            let (size, cost) = (
                format!("{} KB", sum.bytes.div_ceil(1000)),
                say(super::cost(sum.estimated_cost_usd)),
            );
            let cells = [sum.requests.to_string(), size, sum.estimated_tokens.to_string(), cost];
            writeln!(out, "{}", table_row(&name, &cells, COLUMN))?;
        }
        writeln!(out)
    }

    /// How many requests there would be, and about what they would cost.
    pub fn estimate(&self, model: &str) -> Message {
        let Estimate { requests, estimated_tokens, estimated_cost_usd, .. } = self.plan().total;
        message::planned_estimate(
            requests,
            model,
            estimated_tokens,
            super::cost(estimated_cost_usd),
        )
    }
}

/// A request's JSON, with the line breaks of its texts written out so that it can be read.
fn write_body(out: &mut dyn Write, request: &Request, language: Language) -> io::Result<()> {
    let Request { path, pass, url, body, .. } = request;
    writeln!(out, "{}", printable(message::planned_request(path, pass, url).text(language)))?;
    let json = format!("{body:#}");
    let pieces: Vec<String> = json.split("\\\\").map(|piece| piece.replace("\\n", "\n")).collect();
    pieces.join("\\\\").lines().try_for_each(|line| writeln!(out, "{}", printable(line)))?;
    writeln!(out)
}

//! Runs triage over issues, and prints what comes of each.

use serde_json::{Value, json};

use super::Printer;
use crate::cli::Outcome;
use crate::finding::FileError;
use crate::github::issues::Issue;
use crate::issues::Thread;
use crate::issues::triage::{self, Decision, Record, Replay, Sorter};
use crate::message::{self, Message};

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Format {
    #[default]
    Text,
    Json,
}

/// Prints text as it comes, and gathers JSON for the end.
pub(super) struct Results<'a> {
    printer: &'a Printer<'a>,
    format: Format,
    sorter: Sorter<'a>,
    issues: Vec<Value>,
    errors: Vec<Value>,
}

impl<'a> Results<'a> {
    pub fn new(printer: &'a Printer, format: Format) -> Self {
        let sorter = Sorter::new(printer.desk);
        Self { printer, format, sorter, issues: Vec::new(), errors: Vec::new() }
    }

    pub fn triage(mut self, thread: &Thread) -> Outcome {
        let outcome = self.sorter.triage(thread);
        self.add(thread.issue.number, outcome)?;
        self.close()
    }

    pub fn decide(mut self, thread: &Thread, decision: Decision) -> Outcome {
        self.add(thread.issue.number, triage::decide(self.printer.desk, thread, decision))?;
        self.close()
    }

    pub fn sweep(mut self, issues: Vec<Issue>, limit: usize) -> Outcome {
        if issues.is_empty() {
            self.printer.note(&message::triage_nothing_to_sweep());
        }
        self.each(issues, limit, |results, thread| {
            let outcome = results.sorter.triage(thread);
            results.add(thread.issue.number, outcome)
        })?;
        self.close()
    }

    pub fn replay(&mut self, issues: Vec<Issue>, limit: usize) -> Outcome {
        let mut replay = Replay::default();
        self.each(issues, limit, |results, thread| {
            if let Err(cause) = replay.add(&mut results.sorter, thread) {
                results.fail(thread.issue.number, &cause);
            }
            Ok(())
        })?;
        let mut json = replay.json();
        json["spent"] = json!(self.sorter.spent);
        self.summary(&[replay.lines(), vec![self.sorter.spent.describe()]].concat(), json)
    }

    /// One issue's failure does not end the run, unless the next would meet it too.
    fn each(
        &mut self,
        issues: Vec<Issue>,
        limit: usize,
        mut handle: impl FnMut(&mut Self, &Thread) -> Result<(), FileError>,
    ) -> Result<(), FileError> {
        for (left, issue) in (1..=issues.len()).rev().zip(issues) {
            if self.sorter.asked >= limit || self.sorter.has_stopped() {
                self.printer.note(&message::triage_left(left));
                break;
            }
            let number = issue.number;
            match Thread::of(&self.printer.desk.github, issue) {
                Ok(thread) => handle(self, &thread)?,
                Err(cause) => self.fail(number, &cause),
            }
        }
        Ok(())
    }

    pub fn queue(&mut self, waiting: &[(u64, Record)]) -> Outcome {
        for (number, record) in waiting {
            self.record(*number, record, record.status())?;
        }
        self.summary(
            &[message::triage_queue_total(waiting.len())],
            json!({ "issues": self.issues }),
        )
    }

    fn add(
        &mut self,
        number: u64,
        outcome: message::Result<triage::Outcome>,
    ) -> Result<(), FileError> {
        match outcome {
            Ok(triage::Outcome::Changed(record)) if self.printer.desk.post => {
                self.record(number, &record, record.status())
            }
            Ok(triage::Outcome::Changed(record)) => {
                self.record(number, &record, message::triage_planned(record.status()))
            }
            Ok(triage::Outcome::Unchanged(record)) => {
                self.record(number, &record, message::triage_earlier(record.status()))
            }
            Ok(triage::Outcome::Skipped(reason)) => {
                self.issues.push(json!({ "issue": number, "skipped": self.printer.text(&reason) }));
                self.lines(&[message::issues_line(number, message::triage_skipped(reason))])
            }
            Err(cause) => {
                self.fail(number, &cause);
                Ok(())
            }
        }
    }

    fn record(&mut self, number: u64, record: &Record, status: Message) -> Result<(), FileError> {
        let mut json = json!(record);
        json["issue"] = number.into();
        self.issues.push(json);
        let details = record.details().into_iter().map(|line| line.map(|it| format!("  {it}")));
        let lines = [message::issues_line(number, status)].into_iter().chain(details);
        self.lines(&lines.collect::<Vec<_>>())
    }

    fn fail(&mut self, number: u64, cause: &Message) {
        self.errors.push(json!({ "issue": number, "message": self.printer.text(cause) }));
        self.printer.error(number, cause);
    }

    fn lines(&self, lines: &[Message]) -> Result<(), FileError> {
        if self.format == Format::Text { self.printer.lines(lines) } else { Ok(()) }
    }

    fn close(self) -> Outcome {
        self.printer.close(self.sorter.spent);
        self.summary(&[], json!({ "issues": self.issues, "spent": self.sorter.spent }))
    }

    pub fn summary(&self, lines: &[Message], mut json: Value) -> Outcome {
        self.lines(lines)?;
        if self.format == Format::Json {
            json["errors"] = json!(self.errors);
            self.printer.json(&json)?;
        }
        Ok(if self.errors.is_empty() { 0 } else { 2 })
    }
}

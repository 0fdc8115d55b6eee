//! `proofread triage` and `proofread resolve`, and their part of `proofread ci`.

mod event;
mod resolve;
mod results;
mod triage;

pub use event::{EventArgs, on_event};
pub use resolve::{Args as ResolveArgs, run as resolve};
pub use triage::{Args as TriageArgs, run as triage};

use serde_json::Value;

use super::{Session, output};
use crate::finding::FileError;
use crate::issues::{Desk, Spent};
use crate::message::{self, Message};
use crate::report::OutputFormat;
use crate::report::github::defuse_log;
use crate::text::Language;

/// All output goes through here, to be masked and kept from commanding a workflow's runner.
struct Printer<'a> {
    desk: &'a Desk<'a>,
    language: Language,
}

impl<'a> Printer<'a> {
    fn new(session: &Session, desk: &'a Desk) -> Self {
        let configured = desk.config().language.filter(|_| !session.language_is_chosen);
        Self { desk, language: configured.unwrap_or(session.language) }
    }

    fn text(&self, message: &Message) -> String {
        self.desk.mask(message.text(self.language))
    }

    fn lines(&self, lines: &[Message]) -> Result<(), FileError> {
        lines.iter().try_for_each(|line| output::print_text(&self.text(line)))
    }

    fn json(&self, value: &Value) -> Result<(), FileError> {
        print(&format!("{value:#}\n"), OutputFormat::Json)
    }

    /// On standard error.
    fn note(&self, message: &Message) {
        output::say(&message.map(|text| self.desk.mask(text)), self.language);
    }

    fn error(&self, issue: u64, cause: &Message) {
        self.note(&message::issues_error(issue, cause));
    }

    fn close(&self, spent: Spent) {
        if spent.requests > 0 {
            self.note(&spent.describe());
        }
        if !self.desk.post {
            self.note(&message::issues_nothing_written());
        }
    }
}

/// Keeps tabs and line endings, which a patch needs.
fn print(text: &str, format: OutputFormat) -> Result<(), FileError> {
    output::to_stdout(|out| out.write_all(defuse_log(text, format).as_bytes()))
}

/// `12` or `#12`.
fn issue_number(text: &str) -> Result<u64, std::num::ParseIntError> {
    text.trim_start_matches('#').parse()
}

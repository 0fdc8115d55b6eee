//! `proofread resolve`

use super::{Printer, issue_number, print};
use crate::cli::{Outcome, Session, pull};
use crate::issues::resolve::{self, Run};
use crate::issues::{Desk, Thread};
use crate::message;
use crate::report::OutputFormat;

#[derive(clap::Args)]
pub struct Args {
    /// The issue
    #[arg(value_name = "N", value_parser = issue_number)]
    number: u64,
    /// Push a branch and open a pull request, instead of printing the diff
    #[arg(long)]
    post: bool,
    /// More instructions for the model
    #[arg(long, value_name = "TEXT", default_value_t, hide_default_value = true)]
    note: String,
}

pub fn run(session: &Session, args: &Args) -> Outcome {
    let desk = Desk::open(&session.workspace, pull::connect(session)?, args.post)?;
    let thread = Thread::numbered(&desk.github, args.number)?;
    resolve_thread(&Printer::new(session, &desk), &thread, &args.note)
}

pub(super) fn resolve_thread(printer: &Printer, thread: &Thread, note: &str) -> Outcome {
    let Run { outcome, spent, tracked } = resolve::resolve(printer.desk, thread, note)?;
    let number = thread.issue.number;
    match &outcome {
        Ok(resolve::Outcome::Published(pull)) => {
            printer.lines(&[message::issues_line(number, pull.describe())])?;
        }
        Ok(resolve::Outcome::Planned { proposal, patch }) => {
            print(patch, OutputFormat::Diff)?;
            printer.note(&message::resolve_planned(&proposal.title, &proposal.body));
        }
        Ok(resolve::Outcome::Unchanged(reason)) => {
            printer.lines(&[message::issues_line(number, message::resolve_unchanged(reason))])?;
        }
        Err(cause) => printer.error(number, cause),
    }
    if let Err(cause) = &tracked {
        printer.error(number, cause);
    }
    printer.close(spent);
    Ok(if outcome.is_ok() && tracked.is_ok() { 0 } else { 2 })
}

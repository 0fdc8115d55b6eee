//! `proofread triage`

use jiff::civil::Date;
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Span, Timestamp};
use serde_json::json;

use super::results::{Format, Results};
use super::{Printer, issue_number};
use crate::cli::{Outcome, Session, pull};
use crate::issues::triage::{self, Decision, Replay, Report};
use crate::issues::{Desk, Thread};

const REPORT_PERIOD: SignedDuration = SignedDuration::from_hours(30 * 24);
pub(super) const DEFAULT_LIMIT: usize = 50;

#[derive(clap::Args)]
pub struct Args {
    /// The issue [default: every open issue without a label]
    #[arg(value_name = "N", value_parser = issue_number)]
    number: Option<u64>,
    /// Add the labels and post the comment, instead of printing them
    #[arg(long)]
    post: bool,
    /// Only issues updated since a date or a time ago, such as 2027-01-31, 12h, 7d or 2w
    #[arg(long, value_name = "WHEN", value_parser = moment)]
    since: Option<Timestamp>,
    /// Ask the model about at most this many issues
    #[arg(long, value_name = "COUNT", default_value_t = DEFAULT_LIMIT)]
    limit: usize,
    /// List the verdicts that wait for a maintainer
    #[arg(long, group = "mode", conflicts_with = "number")]
    queue: bool,
    /// Approve the verdict on issue N
    #[arg(long, group = "mode", requires = "number")]
    approve: bool,
    /// Reject the verdict on issue N
    #[arg(long, group = "mode", requires = "number")]
    reject: bool,
    /// Score the model on issues that people have labelled
    #[arg(long, group = "mode")]
    eval: bool,
    /// Sum up the verdicts of a period [default: 30 days]
    #[arg(long, group = "mode", conflicts_with = "number")]
    report: bool,
    /// How results are written
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub fn run(session: &Session, args: &Args) -> Outcome {
    let desk = &Desk::open(&session.workspace, pull::connect(session)?, args.post)?;
    let printer = &Printer::new(session, desk);
    let mut results = Results::new(printer, args.format);
    let named = args.number.map(|number| Thread::numbered(&desk.github, number)).transpose()?;
    match named {
        _ if args.queue => results.queue(&triage::waiting(desk, args.since)?),
        _ if args.report => {
            let since = args.since.unwrap_or_else(|| Timestamp::now() - REPORT_PERIOD);
            let report = Report::gather(desk, since)?;
            results.summary(&report.lines(), json!(report))
        }
        Some(thread) if args.eval => results.replay(vec![thread.issue], args.limit),
        None if args.eval => results.replay(Replay::candidates(desk, args.since)?, args.limit),
        Some(thread) if args.approve => results.decide(&thread, Decision::Approve),
        Some(thread) if args.reject => results.decide(&thread, Decision::Reject),
        Some(thread) => results.triage(&thread),
        None => results.sweep(triage::unlabelled(desk, args.since)?, args.limit),
    }
}

/// A time, a date, a span back from now, or a bare number of days.
fn moment(text: &str) -> Result<Timestamp, String> {
    let day = || text.parse::<Date>().ok()?.to_zoned_datetime(TimeZone::UTC).ok();
    let ago = || {
        let span: Span = text.parse().or_else(|_| format!("{text}d").parse()).ok()?;
        Timestamp::now().to_zoned_datetime(TimeZone::UTC).checked_sub(span.abs()).ok()
    };
    let moment = text.parse().ok().or_else(|| Some(day().or_else(ago)?.timestamp()));
    moment.ok_or_else(|| "expected a date such as 2027-01-31, or a time ago such as 7d".to_owned())
}

//! What `proofread ci` does with an event that is not about a pull request.

use clap::builder::FalseyValueParser;

use super::Printer;
use super::resolve::resolve_thread;
use super::results::{Format, Results};
use super::triage::DEFAULT_LIMIT;
use crate::cli::{Outcome, Session, output, pull};
use crate::config::issues::Resolve;
use crate::github::{Client, Event, User};
use crate::issues::triage::{self, Decision};
use crate::issues::{Desk, Thread, resolve};
use crate::message::{self, Message};

#[derive(clap::Args)]
pub struct EventArgs {
    /// Triage new issues, obey /approve and /reject, and sweep on a schedule
    #[arg(long, env = "PROOFREAD_TRIAGE", value_parser = FalseyValueParser::new())]
    triage: bool,
    /// Obey /resolve, and the label or assignee that the settings name
    #[arg(long, env = "PROOFREAD_RESOLVE", value_parser = FalseyValueParser::new())]
    resolve: bool,
}

enum Job {
    Triage,
    Decide(Decision),
    /// With the maintainer's note.
    Resolve(String),
    /// Only the settings can tell whether this label or assignee is the one.
    MaybeResolve,
}

pub fn on_event(session: &Session, event: &Event, args: &EventArgs) -> Outcome {
    if args.triage && matches!(event.name.as_str(), "schedule" | "workflow_dispatch") {
        let desk = Desk::open(&session.workspace, pull::connect(session)?, true)?;
        let printer = Printer::new(session, &desk);
        let issues = triage::unlabelled(&desk, None)?;
        return Results::new(&printer, Format::Text).sweep(issues, DEFAULT_LIMIT);
    }
    let Some((job, number)) = job(event, args).zip(event.number()) else {
        return ignore(session, &message::issues_event_ignored());
    };
    let github = pull::connect(session)?;
    if !matches!(job, Job::Triage) && !admit(&github, event)? {
        return ignore(session, &message::issues_not_allowed());
    }
    let thread = Thread::at_event(&github, number, event)?;
    let desk = Desk::open(&session.workspace, github.clone(), true);
    if let (Err(error), Job::Resolve(_)) = (&desk, &job) {
        let cause = error.describe().map(|text| session.workspace.defaults().leaks.mask(text));
        // If this fails too, the first error is the one to show.
        _ = resolve::report_failure(&github, &thread, &cause);
    }
    let desk = &desk?;
    let printer = &Printer::new(session, desk);
    match job {
        Job::Triage => Results::new(printer, Format::Text).triage(&thread),
        Job::Decide(decision) => Results::new(printer, Format::Text).decide(&thread, decision),
        Job::Resolve(note) => resolve_thread(printer, &thread, &note),
        Job::MaybeResolve if is_trigger(event, &desk.config().resolve) => {
            resolve_thread(printer, &thread, "")
        }
        Job::MaybeResolve => ignore(session, &message::issues_event_ignored()),
    }
}

fn job(event: &Event, args: &EventArgs) -> Option<Job> {
    match (event.command(), event.name.as_str(), event.action()) {
        (Some(command), ..) if command.name == "resolve" => {
            args.resolve.then_some(Job::Resolve(command.argument))
        }
        (Some(command), ..) if args.triage => {
            Decision::in_comment(&command.comment.body).map(Job::Decide)
        }
        (_, "issues", "opened") => args.triage.then_some(Job::Triage),
        (_, "issues", "labeled" | "assigned") => args.resolve.then_some(Job::MaybeResolve),
        _ => None,
    }
}

/// Whether the event comes from a person with write permission. If so, a command gets its reaction.
fn admit(github: &Client, event: &Event) -> message::Result<bool> {
    let comment = event.command().map(|command| command.comment);
    let author: Option<User> =
        comment.as_ref().map_or_else(|| event.field("sender"), |comment| comment.user.clone());
    let may = github.may_command(&author.unwrap_or_default())?;
    if let Some(comment) = comment.filter(|_| may) {
        github.acknowledge(&comment);
    }
    Ok(may)
}

fn is_trigger(event: &Event, settings: &Resolve) -> bool {
    let (wanted, given) = match event.action() {
        "labeled" => (&settings.label, &event.payload["label"]["name"]),
        _ => (&settings.assignee, &event.payload["assignee"]["login"]),
    };
    let pair = wanted.as_ref().zip(given.as_str());
    pair.is_some_and(|(wanted, given)| wanted.trim_start_matches('@').eq_ignore_ascii_case(given))
}

fn ignore(session: &Session, reason: &Message) -> Outcome {
    output::say(reason, session.language);
    Ok(0)
}

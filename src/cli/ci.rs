//! `proofread ci`

use super::{Outcome, Session, issues, model, output, pull};
use crate::github::{Command, Event};
use crate::llm::UserSettings;
use crate::message::{self, Message};
use crate::pull::{Mode, Request};
use crate::report::Report;
use crate::reviewer::Options;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    output: output::Args,
    #[command(flatten)]
    model: model::Args,
    #[command(flatten)]
    issues: issues::EventArgs,
}

/// What an event asks of a pull request.
struct Task {
    mode: Mode,
    full: bool,
    note: Option<String>,
}

pub fn run(session: &Session, args: &Args) -> Outcome {
    let event = Event::from_environment()?;
    let pass = |why: Message| {
        output::say(&why, session.language);
        Ok(0)
    };
    let Some(number) = event.number().filter(|_| event.is_about_pull_request()) else {
        // Work on issues always asks a model and writes.
        if args.model.is_refused() || args.model.options().dry_run {
            return pass(message::pull_nothing_to_do());
        }
        return issues::on_event(session, &event, &args.issues);
    };
    let command = event.command();
    let Some(task) = command.as_ref().map_or_else(|| Task::of_event(&event), Task::of_command)
    else {
        return pass(message::pull_nothing_to_do());
    };
    let client = pull::connect(session)?;
    client.require_token()?;
    if let Some(Command { comment, .. }) = &command {
        let author = comment.user.clone().unwrap_or_default();
        if !client.may_command(&author).map_err(Message::from)? {
            return pass(message::pull_command_refused());
        }
        client.acknowledge(comment);
    }

    let options = args.model.options();
    let options = Options { note: task.note.or(options.note.clone()), ..options };
    let review = |report: &mut Report| pull::review_with_model(report, &options);
    let mode = if options.dry_run { Mode::Preview } else { task.mode };
    let mut request = Request {
        full: task.full,
        takes_commands: true,
        ..pull::request(session, &client, number, mode)
    };
    // Settings that cannot be read are for the review to explain.
    match UserSettings::load() {
        _ if args.model.is_refused() || task.mode == Mode::Preview => {}
        Ok(user) if !user.is_configured() || user.lacks_key() => {
            request.notes.push(message::pull_no_model())
        }
        _ => request.model = Some(pull::asking(&options, &review)),
    }
    pull::review_and_print(session, &request, &args.output)
}

impl Task {
    fn new(mode: Mode) -> Self {
        Self { mode, full: false, note: None }
    }

    fn of_event(event: &Event) -> Option<Self> {
        if !matches!(event.name.as_str(), "pull_request" | "pull_request_target") {
            return None;
        }
        Some(Self::new(match event.action() {
            "opened" | "reopened" | "ready_for_review" | "synchronize" => Mode::Post,
            // Another base branch means other changes, and other settings.
            "edited" if !event.payload["changes"]["base"].is_null() => Mode::PostAgain,
            // A new title may leak, or mend a leak. That is worth a status, but not another review.
            "edited" => Mode::Preview,
            _ => return None,
        }))
    }

    fn of_command(Command { name, argument, .. }: &Command) -> Option<Self> {
        match name.as_str() {
            "fix" => Some(Self::new(Mode::Fix)),
            "review" => {
                let (first, rest) =
                    argument.split_once(char::is_whitespace).unwrap_or((argument, ""));
                let full = first.eq_ignore_ascii_case("full");
                let note = if full { rest.trim() } else { argument };
                Some(Self {
                    mode: Mode::PostAgain,
                    full,
                    note: (!note.is_empty()).then(|| note.to_owned()),
                })
            }
            _ => None,
        }
    }
}

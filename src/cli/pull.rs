//! `proofread diff --pr`, and what it shares with `ci`.

use std::io::Write;

use super::{Outcome, Session, diff, model, output};
use crate::finding::FileError;
use crate::git::Repository;
use crate::github::{Client, Site};
use crate::message;
use crate::pull::{self, Mode, Model, Request};
use crate::report::{OutputFormat, Report};
use crate::reviewer::{self, Options};

#[derive(clap::Args)]
#[group(id = "pull")]
pub struct Args {
    /// Review this GitHub pull request, through the API
    #[arg(long, value_name = "N")]
    pub pr: Option<u64>,
    /// Post the review on the pull request
    #[arg(long, requires = "pr", conflicts_with = "dry_run")]
    post: bool,
}

pub fn run(session: &Session, number: u64, args: &diff::Args) -> Outcome {
    let client = match connect(session) {
        Ok(client) => client,
        Err(error) => return args.output.print(&Report::failed(error), session.language),
    };
    let review = |report: &mut Report| args.model.review(session, report);
    let mode = match args.output.format {
        _ if args.pull.post => Mode::Post,
        OutputFormat::Diff => Mode::PreviewFixes,
        _ => Mode::Preview,
    };
    let model = args.model.is_on().then(|| asking(&args.model.options(), &review));
    let request = Request { full: args.full, model, ..request(session, &client, number, mode) };
    review_and_print(session, &request, &args.output)
}

/// The client for the repository that the environment names, or else the git remote.
pub fn connect(session: &Session) -> Result<Client, FileError> {
    let remote = || {
        let repository = Repository::around(session.workspace.working_folder()).ok()?;
        let names = repository.text(&["remote"]).ok()?;
        // In the clone of a fork, pull requests and issues live upstream.
        let usual = ["upstream", "origin"]
            .into_iter()
            .find(|&usual| names.lines().any(|name| name == usual));
        repository.text(&["remote", "get-url", usual.or(names.lines().next())?]).ok()
    };
    Ok(Client::new(Site::from_environment(remote)?)?)
}

/// A review of what the pull request brings, by the rules alone.
pub fn request<'a>(
    session: &'a Session,
    client: &'a Client,
    number: u64,
    mode: Mode,
) -> Request<'a> {
    let (workspace, language) =
        (&session.workspace, session.language_is_chosen.then_some(session.language));
    Request {
        client,
        workspace,
        number,
        mode,
        language,
        full: false,
        model: None,
        notes: Vec::new(),
        takes_commands: false,
    }
}

pub fn asking<'a>(options: &Options, review: &'a dyn Fn(&mut Report)) -> Model<'a> {
    Model { review, question: format!("{:?} {:?}", options.passes, options.note) }
}

pub fn review_with_model(report: &mut Report, options: &Options) {
    model::block_on(reviewer::review(report, options, |_, _| ()));
}

pub fn review_and_print(session: &Session, request: &Request, output: &output::Args) -> Outcome {
    let pull::Outcome { mut report, summary, denied } = match pull::review(request) {
        Ok(outcome) => outcome,
        Err(error) => return output.print(&Report::failed(error), session.language),
    };
    let is_for_people = output.is_for_people();
    let mut output = output.clone();
    match denied {
        Some(_) if output::in_actions() => {
            output::say(&message::pull_read_only(), session.language);
            output.format = if is_for_people { OutputFormat::Github } else { output.format };
        }
        denied => report.errors.extend(denied.map(FileError::from)),
    }
    request.notes.iter().for_each(|note| output::say(note, session.language));
    if request.mode.posts() {
        report.errors.extend(append_step_summary(&summary).err());
    }
    let status = output.print(&report, session.language)?;
    if !request.mode.posts() && output.format == OutputFormat::Text {
        output::print_text(&format!("\n{summary}"))?;
    }
    Ok(status)
}

fn append_step_summary(summary: &str) -> Result<(), FileError> {
    let Some(path) = std::env::var_os("GITHUB_STEP_SUMMARY").filter(|path| !path.is_empty()) else {
        return Ok(());
    };
    let file = std::fs::File::options().create(true).append(true).open(path);
    let written = file.and_then(|mut file| writeln!(file, "{summary}"));
    written.map_err(|cause| message::pull_step_summary_failed(cause).into())
}

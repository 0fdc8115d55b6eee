//! Reviews a pull request through the API: inline comments, one summary, and a memory of both.

mod fix;
mod group;
mod inline;
mod marker;
mod memory;
mod patch;
mod post;
mod read;
mod source;
mod status;
mod suggestion;
mod summary;
mod trace;

use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::finding::FileError;
use crate::github::{self, ChangedFile, Client, PullRequest};
use crate::message::{self, Message};
use crate::report::{Report, digest};
use crate::text::Language;
use crate::workspace::Workspace;
use memory::Recall;
use read::Reading;
use status::Status;
use summary::Summary;

/// How often a review starts again because someone pushed meanwhile.
const MAX_READINGS: usize = 3;

pub struct Request<'a> {
    pub client: &'a Client,
    pub workspace: &'a Workspace,
    pub number: u64,
    /// Whether changed files are reviewed whole.
    pub full: bool,
    pub mode: Mode,
    pub model: Option<Model<'a>>,
    /// What the summary should say besides.
    pub notes: Vec<Message>,
    /// Whether comments can give commands here.
    pub takes_commands: bool,
    /// Instead of the documents' language.
    pub language: Option<Language>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    /// Writes nothing.
    Preview,
    /// Writes nothing, and gives the safe fixes as patches.
    PreviewFixes,
    /// Posts, unless it is a repeat of the last run.
    Post,
    /// A person asked for it, or chose another base branch, so it is never a mere repeat.
    PostAgain,
    /// Commits the safe fixes first.
    Fix,
}

impl Mode {
    pub fn posts(self) -> bool {
        !matches!(self, Mode::Preview | Mode::PreviewFixes)
    }
}

pub struct Model<'a> {
    /// Adds the model's findings to a report.
    pub review: &'a dyn Fn(&mut Report),
    /// Differs whenever the model is asked something else.
    pub question: String,
}

pub struct Outcome {
    /// Without the findings that people declined.
    pub report: Report,
    /// The text of the summary comment.
    pub summary: String,
    /// Why nothing was posted, if the token may not write.
    pub denied: Option<Message>,
}

/// A pull request and its files.
struct Head {
    pull: PullRequest,
    files: Vec<ChangedFile>,
}

pub fn review(request: &Request) -> Result<Outcome, FileError> {
    if request.mode.posts() {
        request.client.require_token()?;
    }
    // Without this pull request, its number may be an issue's: no place for a comment.
    let head = match request.head() {
        Err(error) if error.is_denied() || error.status == Some(401) => {
            return Err(Message::from(error).into());
        }
        head => head,
    };
    let files = head.as_ref().map_or(&[][..], |head| &head.files);
    let language = request.language.unwrap_or_else(|| read::language_of_patches(files));
    let status = Status::open(request, language);
    let mut summary = Summary::new(request, language);
    let head = head.map_err(Message::from);
    let result = catch_unwind(AssertUnwindSafe(|| run(request, head?, &status, &mut summary)));
    let result = result.unwrap_or_else(|_| Err(message::internal_error().into()));
    let mut report = result.unwrap_or_else(Report::failed);
    report.errors.extend(status.failure().map(FileError::from));
    summary.notes.extend(status.denial().map(|_| message::pull_read_only()));
    let leaks = &request.workspace.defaults().leaks;
    report.finish(leaks);

    let text = summary.text(&report);
    if let Err(error) = status.close(summary.run.filter(|_| report.errors.is_empty()), &text) {
        report.errors.push(Message::from(error).into());
        report.finish(leaks);
    }
    Ok(Outcome { report, summary: text, denied: status.denial() })
}

fn run(
    request: &Request,
    mut head: Head,
    status: &Status,
    summary: &mut Summary,
) -> Result<Report, FileError> {
    let mut errors = Vec::new();
    if request.mode == Mode::Fix {
        match fix::commit(request, &mut head) {
            Ok(note) => summary.notes.push(note),
            Err(error) => errors.push(error),
        }
    }
    let (mut reading, run) = read_steady_head(request, head)?;
    let mut recall = memory::recall(request, &reading).unwrap_or_else(|error| {
        errors.push(Message::from(error).into());
        Recall::unavailable(&reading)
    });
    if status.is_open() {
        // A model answers a little differently each time, which must not drip comments.
        let is_repeat = request.mode == Mode::Post && status.last_run() == Some(&run);
        if !is_repeat {
            errors.extend(post::review(request, &reading, &mut recall, status).err());
        }
        errors.extend(post::mark_fixed(request, &reading, &mut recall).err());
    }
    if request.mode == Mode::PreviewFixes {
        reading.report.patches = fix::patches(&reading, &recall)?;
    }
    summary.add(run, &request.client.site, &reading, &recall);
    recall.drop_declined(&mut reading.report);
    reading.report.errors.extend(errors);
    reading.report.notices.extend(recall.notice.map(FileError::from));
    Ok(reading.report)
}

/// Reviews a head that is still the newest afterwards, since the list of files names no commit.
/// Also gives a key that is the same for a repeat of this run.
fn read_steady_head(request: &Request, mut head: Head) -> Result<(Reading, String), FileError> {
    for _ in 0..MAX_READINGS {
        let mut reading = read::read(request, &head)?;
        let by_rules = reading.report.findings().count();
        let question = request.model.as_ref().map_or("", |model| {
            (model.review)(&mut reading.report);
            &model.question
        });
        match request.newer_head(&head).map_err(Message::from)? {
            Some(newer) => head = newer,
            None => {
                let scope = format!("{} {by_rules}", request.full);
                return Ok((reading, digest(&[&head.pull.head.sha, &scope, question])));
            }
        }
    }
    Err(message::pull_keeps_moving().into())
}

impl Request<'_> {
    fn head(&self) -> github::Result<Head> {
        self.with_files(self.client.pull_request(self.number)?)
    }

    fn newer_head(&self, known: &Head) -> github::Result<Option<Head>> {
        let pull = self.client.pull_request(self.number)?;
        (pull.head.sha != known.pull.head.sha).then(|| self.with_files(pull)).transpose()
    }

    fn with_files(&self, pull: PullRequest) -> github::Result<Head> {
        Ok(Head { files: self.client.changed_files(self.number)?, pull })
    }
}

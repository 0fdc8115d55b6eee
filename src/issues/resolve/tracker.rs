//! The one comment that shows how resolve is getting on, and how it ended.

use serde_json::{Value, json};

use super::Outcome;
use crate::github::Client;
use crate::github::markdown::{code, defuse_inline, marker};
use crate::issues::{Desk, Thread};
use crate::message::{self, Message, Result};
use crate::text::Language;

const MARKER: &str = "resolve:v1";

pub(super) struct Tracker<'a> {
    desk: &'a Desk<'a>,
    language: Language,
    /// None when posting is off.
    comment: Option<u64>,
}

impl<'a> Tracker<'a> {
    pub fn start(desk: &'a Desk, thread: &Thread) -> Result<Self> {
        let (github, language) = (&desk.github, thread.language(desk));
        let body = body(github, &message::resolve_working(), language);
        let comment = desk.post.then(|| post(github, thread, &body)).transpose()?;
        Ok(Self { desk, language, comment })
    }

    pub fn show(&self, status: &Message) -> Result<()> {
        let (github, Some(comment)) = (&self.desk.github, self.comment) else { return Ok(()) };
        Ok(github.edit_comment(comment, &body(github, status, self.language))?)
    }

    pub fn finish(&self, outcome: &Result<Outcome>) -> Result<()> {
        self.show(&match outcome {
            Ok(Outcome::Published(pull)) => {
                let page = self.desk.github.site.web_url(&format!("tree/{}", pull.branch));
                message::resolve_comment_done(pull.describe(), code(&pull.branch), page)
            }
            Ok(Outcome::Unchanged(reason)) => {
                message::resolve_comment_unchanged(reason.map(|it| it.replace('\n', "\n> ")))
            }
            Ok(Outcome::Planned { .. }) => return Ok(()),
            Err(cause) => failure(&self.desk.github, &cause.map(|text| self.desk.mask(text))),
        })
    }
}

/// Answers a command that could not even start, as with broken settings. `cause` is masked.
pub fn report_failure(github: &Client, thread: &Thread, cause: &Message) -> Result<()> {
    let body = body(github, &failure(github, cause), Language::of(&thread.text()));
    post(github, thread, &body).map(drop)
}

/// Takes over the comment of an earlier run, if there is one. Gives the comment's id.
fn post(github: &Client, thread: &Thread, body: &str) -> Result<u64> {
    Ok(match thread.marked::<Value>(github, MARKER)? {
        Some((earlier, _)) => github.edit_comment(earlier.id, body).map(|()| earlier.id)?,
        None => github.add_comment(thread.number(), body)?.id,
    })
}

/// A cause may quote a server, so only its links into this repository stay alive.
fn failure(github: &Client, cause: &Message) -> Message {
    let home = github.site.web_url("");
    let is_link = |word: &str| word.starts_with(&home) && !word.contains(['@', '<', '(', '[']);
    message::resolve_comment_failed(cause.map(|text| match text.rsplit_once(' ') {
        Some((rest, link)) if is_link(link) => format!("{} {link}", defuse_inline(rest)),
        _ => defuse_inline(text),
    }))
}

fn body(github: &Client, status: &Message, language: Language) -> String {
    let job = github.site.job_url().map(message::resolve_comment_job);
    let parts: Vec<&str> = [status].into_iter().chain(&job).map(|it| it.text(language)).collect();
    marker(MARKER, &json!({})) + &parts.join("\n\n")
}

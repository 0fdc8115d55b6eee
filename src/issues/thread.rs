//! An issue with its comments, and how a model is shown them.

use jiff::Timestamp;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::desk::{Desk, trusts};
use super::visible::visible;
use crate::github::issues::Issue;
use crate::github::markdown::{clip, read_marker};
use crate::github::{Client, Comment, Event};
use crate::message::{self, Result};
use crate::rules::leaks::Leaks;
use crate::text::Language;

const MAX_TITLE_CHARACTERS: usize = 256;
/// Of a long thread the start says what is wrong, and the end what was agreed.
const FIRST_COMMENTS: usize = 3;
const LAST_COMMENTS: usize = 7;

pub struct Thread {
    pub issue: Issue,
    pub(super) comments: Vec<Comment>,
    /// When the command was given. What was written or edited later is not shown.
    cutoff: Option<Timestamp>,
    command: Option<u64>,
}

impl Thread {
    pub fn numbered(github: &Client, number: u64) -> Result<Self> {
        match github.issue(number) {
            Err(error) if error.is_not_found() => Err(message::issues_not_found(number)),
            Ok(issue) if issue.is_pull_request() => Err(message::issues_is_pull_request(number)),
            issue => Self::of(github, issue?),
        }
    }

    pub fn of(github: &Client, issue: Issue) -> Result<Self> {
        Ok(Self { comments: github.comments(issue.number)?, ..Self::bare(issue) })
    }

    /// Without its comments.
    pub(super) fn bare(issue: Issue) -> Self {
        Self { issue, comments: Vec::new(), cutoff: None, command: None }
    }

    /// The thread as whoever caused `event` saw it.
    pub fn at_event(github: &Client, number: u64, event: &Event) -> Result<Self> {
        let mut thread = Self::numbered(github, number)?;
        let then: Issue = event.field("issue").unwrap_or_default();
        if !then.title.is_empty() {
            (thread.issue.title, thread.issue.body) = (then.title, then.body);
        }
        let command: Option<Comment> = event.field("comment");
        thread.command = command.as_ref().map(|comment| comment.id);
        let time = command.map(|comment| comment.created_at).or(then.updated_at);
        thread.cutoff = time.and_then(|time| time.parse().ok());
        Ok(thread)
    }

    pub(super) fn number(&self) -> u64 {
        self.issue.number
    }

    pub(super) fn language(&self, desk: &Desk) -> Language {
        desk.language(&self.text())
    }

    /// The visible title and body.
    pub(super) fn text(&self) -> String {
        format!("{}\n{}", visible(&self.issue.title), visible(&self.issue.body))
    }

    /// The comments that a model may be shown.
    pub(super) fn discussion(&self) -> Vec<&Comment> {
        let is_late = |time: &String| {
            self.cutoff.zip(time.parse::<Timestamp>().ok()).is_some_and(|(end, time)| time > end)
        };
        let counts = |comment: &&Comment| {
            !comment.user.as_ref().is_some_and(|user| user.is_bot())
                && !comment.body.starts_with("<!-- proofread:")
                && Some(comment.id) != self.command
                && !is_late(&comment.created_at)
                && !is_late(&comment.updated_at)
        };
        self.comments.iter().filter(counts).collect()
    }

    /// Our comment with a marker of this kind, and the marker's state.
    pub(super) fn marked<T: DeserializeOwned>(
        &self,
        github: &Client,
        kind: &str,
    ) -> Result<Option<(&Comment, T)>> {
        for comment in &self.comments {
            if let Some((state, _)) = read_marker(kind, &comment.body)
                && trusts(github, comment.user.as_ref())?
            {
                return Ok(Some((comment, state)));
            }
        }
        Ok(None)
    }

    /// JSON, so that no text in it can pose as a part of the prompt. The body gets `limit`
    /// characters, and the comments share as many.
    pub(super) fn shown(&self, limit: usize, leaks: &Leaks) -> Value {
        let mut discussion = self.discussion();
        let left_out = discussion.len().saturating_sub(FIRST_COMMENTS + LAST_COMMENTS);
        if left_out > 0 {
            discussion.drain(FIRST_COMMENTS..FIRST_COMMENTS + left_out);
        }
        let mut shown = shown_issue(&self.issue, limit, leaks);
        let reporter = self.issue.user.as_ref().map(|user| &user.login);
        let comment = |comment: &&Comment| {
            let by_reporter = comment.user.as_ref().map(|user| &user.login) == reporter;
            let text = shown_text(&comment.body, limit / discussion.len(), leaks);
            json!({ "by": if by_reporter { "the reporter" } else { "someone else" }, "text": text })
        };
        shown["comments"] = discussion.iter().map(comment).collect();
        if left_out > 0 {
            shown["comments_left_out"] = left_out.into();
        }
        shown
    }
}

pub(super) fn shown_issue(issue: &Issue, limit: usize, leaks: &Leaks) -> Value {
    let labels: Vec<String> = issue.labels.iter().map(|it| leaks.redact(&it.name)).collect();
    json!({
        "number": issue.number,
        "state": issue.state,
        "labels": labels,
        "title": shown_text(&issue.title, MAX_TITLE_CHARACTERS, leaks),
        "body": shown_text(&issue.body, limit, leaks),
    })
}

/// Clipping comes last, since half a secret would not be recognised.
pub(super) fn shown_text(markdown: &str, limit: usize, leaks: &Leaks) -> String {
    clip(&leaks.redact(&visible(markdown)), limit)
}

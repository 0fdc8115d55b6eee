//! Verdicts on GitHub: posting them, finding them again, and a maintainer's decision.

use jiff::Timestamp;

use super::record::{MARKER, Record, State};
use super::verdict::find_label;
use super::{Outcome, lessons};
use crate::github::Comment;
use crate::issues::{Desk, Thread};
use crate::message::{self, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decision {
    Approve,
    Reject,
}

impl Decision {
    /// The decision that a comment starts with: `/approve` or `/reject`, also after `/triage`.
    pub fn in_comment(body: &str) -> Option<Self> {
        let command = body.trim().strip_prefix('/')?.to_lowercase();
        match command.strip_prefix("triage ").unwrap_or(&command).split_whitespace().next()? {
            "approve" => Some(Self::Approve),
            "reject" => Some(Self::Reject),
            _ => None,
        }
    }
}

/// A record, and the comment that holds it.
pub(super) struct Posted<'a> {
    thread: &'a Thread,
    comment: u64,
    pub record: Record,
}

impl<'a> Posted<'a> {
    pub fn find(desk: &Desk, thread: &'a Thread) -> Result<Option<Self>> {
        let found = thread.marked(&desk.github, MARKER)?;
        Ok(found.map(|(comment, record)| Self { thread, comment: comment.id, record }))
    }

    /// The comment comes first: if the labels then fail, the next run finds it and adds them.
    pub fn publish(desk: &Desk, thread: &'a Thread, record: Record) -> Result<Outcome> {
        let mut comment = 0;
        if desk.post {
            // Another run may have finished while the model was at work.
            let fresh = Thread::of(&desk.github, thread.issue.clone())?;
            if let Some(Posted { record, .. }) = Posted::find(desk, &fresh)? {
                return Ok(Outcome::Unchanged(record));
            }
            let body = record.comment(thread.language(desk));
            comment = desk.github.add_comment(thread.number(), &body)?.id;
        }
        let posted = Self { thread, comment, record };
        match posted.record.state {
            State::Applying => posted.settle(desk, State::Applied),
            _ => Ok(Outcome::Changed(posted.record)),
        }
    }

    /// Does what an outage or a lost event left undone.
    pub fn catch_up(self, desk: &Desk) -> Result<Outcome> {
        let comments = self.thread.comments.iter();
        let later: Vec<&Comment> = comments.skip_while(|it| it.id != self.comment).collect();
        for comment in later.into_iter().rev() {
            if let Some((decision, user)) =
                Decision::in_comment(&comment.body).zip(comment.user.as_ref())
                && desk.github.may_command(user)?
            {
                return self.decide(desk, decision);
            }
        }
        match self.record.state {
            State::Applying => self.settle(desk, State::Applied),
            _ => Ok(Outcome::Unchanged(self.record)),
        }
    }

    fn decide(self, desk: &Desk, decision: Decision) -> Result<Outcome> {
        match (self.record.state, decision) {
            (State::Approved | State::Rejected, _) => Ok(Outcome::Unchanged(self.record)),
            (_, Decision::Approve) => self.settle(desk, State::Approved),
            (_, Decision::Reject) => self.settle(desk, State::Rejected),
        }
    }

    /// The comment changes last, and the steps before it can be repeated.
    fn settle(mut self, desk: &Desk, state: State) -> Result<Outcome> {
        if desk.post {
            let language = self.thread.language(desk);
            if state != State::Rejected && self.record.state != State::Applied {
                self.add_labels(desk)?;
            }
            if state == State::Approved {
                lessons::keep(desk, &self.record.verdict.lessons, language)?;
            }
            let settled = Record { state, ..self.record.clone() };
            desk.github.edit_comment(self.comment, &settled.comment(language))?;
        }
        Ok(Outcome::Changed(Record { state, ..self.record }))
    }

    fn add_labels(&mut self, desk: &Desk) -> Result<()> {
        // Adding a label that has been deleted since would create it again.
        let known = super::labels(desk)?;
        let labels = &mut self.record.verdict.labels;
        labels.retain(|name| find_label(&known, name).is_some());
        if !labels.is_empty() {
            desk.github.add_labels(self.thread.number(), labels)?;
        }
        Ok(())
    }
}

/// Approves or rejects an issue's verdict. The caller has checked who asks.
pub fn decide(desk: &Desk, thread: &Thread, decision: Decision) -> Result<Outcome> {
    match Posted::find(desk, thread)? {
        Some(posted) => posted.decide(desk, decision),
        None => Ok(Outcome::Skipped(message::triage_no_verdict())),
    }
}

/// The verdicts on open issues that wait for a maintainer, by issue.
pub fn waiting(desk: &Desk, since: Option<Timestamp>) -> Result<Vec<(u64, Record)>> {
    let mut records = records(desk, "open", since)?;
    records.retain(|(_, record)| record.state == State::Waiting);
    Ok(records)
}

/// The verdicts that were given since a time, by issue.
pub(super) fn records(
    desk: &Desk,
    state: &str,
    since: Option<Timestamp>,
) -> Result<Vec<(u64, Record)>> {
    let mut records = Vec::new();
    for issue in desk.github.issues(state, since)? {
        let thread = Thread::of(&desk.github, issue)?;
        if let Some((comment, record)) = thread.marked(&desk.github, MARKER)?
            && comment.created_at.parse().ok().is_none_or(|given| since <= Some(given))
        {
            records.push((thread.number(), record));
        }
    }
    Ok(records)
}

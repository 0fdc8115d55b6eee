//! The one comment that an issue gets. Its marker holds the verdict, so these comments are the queue.

use serde::{Deserialize, Serialize};

use super::verdict::{Verdict, word};
use crate::github::markdown::{clip, code, defuse, defuse_inline, defuse_plain, marker};
use crate::issues::{Desk, Spent};
use crate::message::{self, Message};
use crate::text::Language;

pub const MARKER: &str = "triage:v1";
const MAX_EXPLANATION_CHARACTERS: usize = 500;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum State {
    Waiting,
    /// The comment is posted, and the labels are still to come.
    Applying,
    Applied,
    Approved,
    Rejected,
}

/// Why a verdict waits for a person.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Hold {
    Duplicate,
    Unsure,
    OrderedLabel,
    Setting,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Record {
    pub state: State,
    pub hold: Option<Hold>,
    /// Its texts are masked and inert.
    #[serde(flatten)]
    pub verdict: Verdict,
    #[serde(default)]
    pub spent: Spent,
}

impl Record {
    pub(super) fn new(desk: &Desk, verdict: Verdict, hold: Option<Hold>, spent: Spent) -> Self {
        let plain = |text: &String| defuse_plain(&desk.mask(text));
        let verdict = Verdict {
            comment_draft: defuse(&desk.mask(&verdict.comment_draft)),
            explanation: clip(&plain(&verdict.explanation), MAX_EXPLANATION_CHARACTERS),
            lessons: verdict.lessons.iter().map(plain).collect(),
            ..verdict
        };
        let state = match hold {
            Some(_) => State::Waiting,
            None if verdict.labels.is_empty() => State::Applied,
            None => State::Applying,
        };
        Self { state, hold, verdict, spent }
    }

    pub(super) fn comment(&self, language: Language) -> String {
        let Verdict { comment_draft, explanation, duplicate_of, lessons, .. } = &self.verdict;
        let mut parts = Vec::new();
        match self.state {
            State::Waiting => {
                parts.push(message::triage_comment_waiting(self.status()));
                parts.push(self.describe());
                parts.push(Message::verbatim(defuse_inline(explanation)));
                if !comment_draft.is_empty() {
                    parts.push(message::triage_comment_draft(comment_draft.replace('\n', "\n> ")));
                }
                parts.extend(duplicate_of.map(message::triage_maybe_duplicate));
            }
            State::Rejected => parts.push(message::triage_comment_rejected()),
            State::Applying | State::Applied | State::Approved => {
                parts.push(Message::verbatim(comment_draft));
                parts.extend(duplicate_of.map(message::triage_comment_duplicate));
                parts.push(message::triage_comment_footer(self.status(), self.labels()));
            }
        }
        if !matches!(self.state, State::Approved | State::Rejected) {
            let offer = |lesson: &String| message::triage_comment_lesson(defuse_inline(lesson));
            parts.extend(lessons.iter().map(offer));
        }
        let texts = parts.iter().map(|part| part.text(language)).filter(|text| !text.is_empty());
        marker(MARKER, self) + &texts.collect::<Vec<_>>().join("\n\n")
    }

    /// The whole verdict, for a terminal.
    pub fn details(&self) -> Vec<Message> {
        let Verdict { comment_draft, explanation, duplicate_of, lessons, .. } = &self.verdict;
        let mut lines = vec![self.describe()];
        lines.extend(duplicate_of.map(message::triage_maybe_duplicate));
        lines.extend(explanation.lines().map(Message::verbatim));
        lines.extend(comment_draft.lines().map(|line| Message::verbatim(format!("> {line}"))));
        lines.extend(lessons.iter().map(message::triage_lesson));
        lines
    }

    fn describe(&self) -> Message {
        let Verdict { kind, priority, confidence, .. } = &self.verdict;
        message::triage_verdict(word(kind), word(priority), confidence, self.labels())
    }

    pub fn status(&self) -> Message {
        match (self.state, self.hold) {
            (State::Applying, _) => message::triage_applying(),
            (State::Applied, _) => message::triage_applied(),
            (State::Approved, _) => message::triage_approved(),
            (State::Rejected, _) => message::triage_rejected(),
            (State::Waiting, Some(Hold::Duplicate)) => message::triage_waits_duplicate(),
            (State::Waiting, Some(Hold::Unsure)) => message::triage_waits_unsure(),
            (State::Waiting, Some(Hold::OrderedLabel)) => message::triage_waits_ordered(),
            (State::Waiting, Some(Hold::Setting) | None) => message::triage_waits_setting(),
        }
    }

    fn labels(&self) -> Message {
        let names: Vec<String> = self.verdict.labels.iter().map(|name| code(name)).collect();
        if names.is_empty() { message::triage_none() } else { Message::verbatim(names.join(", ")) }
    }
}

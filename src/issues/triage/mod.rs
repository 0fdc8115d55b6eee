//! Triage: a model gives a verdict on an issue, and code applies it or holds it for a maintainer.

mod lessons;
mod queue;
mod record;
mod replay;
mod report;
mod tools;
mod verdict;

use jiff::Timestamp;

pub use queue::{Decision, decide, waiting};
pub use record::Record;
pub use replay::Replay;
pub use report::Report;

use super::agent::Agent;
use super::visible::visible;
use super::{Desk, Spent, Thread};
use crate::github::issues::{Issue, Label};
use crate::message::{self, Message, Result};
use queue::Posted;
use record::Hold;
use tools::Sorting;
use verdict::Verdict;

const SURE: f64 = 0.7;
/// Words with which a reporter asks for a label.
const LABELLING: &[&str] = &["label", "tag ", "tags", "tagged", "mark ", "ラベル", "タグ"];

pub enum Outcome {
    /// A new verdict, or a step further with an earlier one. Without posting, only a plan.
    Changed(Record),
    /// An earlier verdict stands.
    Unchanged(Record),
    Skipped(Message),
}

/// Sorts issues one after another.
pub struct Sorter<'a> {
    desk: &'a Desk<'a>,
    /// Set up for the first issue that needs the model.
    kit: Option<Kit>,
    could_not_start: bool,
    pub spent: Spent,
    /// How many issues the model was asked about.
    pub asked: usize,
}

struct Kit {
    agent: Agent,
    labels: Vec<Label>,
    lessons: Vec<String>,
}

impl Kit {
    fn new(desk: &Desk) -> Result<Self> {
        Ok(Self { agent: Agent::new(desk)?, labels: labels(desk)?, lessons: lessons::load(desk)? })
    }
}

impl<'a> Sorter<'a> {
    pub fn new(desk: &'a Desk) -> Self {
        Self { desk, kit: None, could_not_start: false, spent: Spent::default(), asked: 0 }
    }

    pub fn triage(&mut self, thread: &Thread) -> Result<Outcome> {
        if let Some(posted) = Posted::find(self.desk, thread)? {
            return posted.catch_up(self.desk);
        }
        if thread.issue.is_closed() {
            return Ok(Outcome::Skipped(message::issues_closed()));
        }
        if let Some(reason) = reason_to_skip(thread) {
            return Ok(Outcome::Skipped(reason));
        }
        let (verdict, spent) = self.judge(thread, u64::MAX)?;
        let hold = hold(self.desk, thread, &verdict);
        Posted::publish(self.desk, thread, Record::new(self.desk, verdict, hold, spent))
    }

    /// Whether the last failure would meet every further issue too.
    pub fn has_stopped(&self) -> bool {
        self.could_not_start || self.kit.as_ref().is_some_and(|kit| kit.agent.has_stopped())
    }

    /// The model's searches find only issues below `horizon`.
    fn judge(&mut self, thread: &Thread, horizon: u64) -> Result<(Verdict, Spent)> {
        let kit = self.kit.take().map_or_else(|| Kit::new(self.desk), Ok);
        self.could_not_start = kit.is_err();
        let Kit { agent, labels, lessons } = self.kit.insert(kit?);
        let mut sorting = Sorting::new(self.desk, thread, labels, lessons, horizon);
        let (verdict, spent) = agent.run(&mut sorting);
        self.spent += spent;
        self.asked += 1;
        Ok((verdict?, spent))
    }
}

/// What a sweep looks at.
pub fn unlabelled(desk: &Desk, since: Option<Timestamp>) -> Result<Vec<Issue>> {
    let mut issues = desk.github.issues("open", since)?;
    issues.retain(|issue| issue.labels.is_empty() && !lessons::is_marked(issue));
    Ok(issues)
}

fn reason_to_skip(thread: &Thread) -> Option<Message> {
    let issue = &thread.issue;
    if issue.user.as_ref().is_some_and(|user| user.is_bot()) || lessons::is_marked(issue) {
        return Some(message::triage_by_bot());
    }
    thread.text().trim().is_empty().then(message::issues_empty)
}

/// The labels that a verdict may add. The one that starts `resolve` is a maintainer's to give,
/// and one with a banned name could not be shown to the model.
fn labels(desk: &Desk) -> Result<Vec<Label>> {
    let (allowed, trigger) = (&desk.config().triage.labels, &desk.config().resolve.label);
    let mut labels = desk.github.labels()?;
    labels.retain(|Label { name, .. }| {
        let is_it = |other: &String| other.to_lowercase() == name.to_lowercase();
        (allowed.is_empty() || allowed.iter().any(is_it))
            && !trigger.iter().any(is_it)
            && desk.leaks.find(name).is_empty()
    });
    Ok(labels)
}

fn hold(desk: &Desk, thread: &Thread, verdict: &Verdict) -> Option<Hold> {
    let holds = [
        (verdict.duplicate_of.is_some(), Hold::Duplicate),
        (verdict.confidence < SURE, Hold::Unsure),
        (orders_a_label(thread, &verdict.labels), Hold::OrderedLabel),
        (desk.config().triage.require_approval, Hold::Setting),
    ];
    holds.into_iter().find_map(|(applies, hold)| applies.then_some(hold))
}

/// Whether a paragraph of the thread speaks of labelling and names one of `labels`. Code cannot
/// tell whether the model obeyed it or would have chosen the label anyway, so a person looks.
fn orders_a_label(thread: &Thread, labels: &[String]) -> bool {
    let comments = thread.discussion().into_iter().map(|comment| visible(&comment.body));
    comments.chain([thread.text()]).any(|text| {
        text.to_lowercase().split("\n\n").any(|paragraph| {
            LABELLING.iter().any(|word| paragraph.contains(word))
                && labels.iter().any(|label| paragraph.contains(&label.to_lowercase()))
        })
    })
}

//! `--eval`: triages issues that people have labelled, as they first arrived, and compares.

use std::collections::{BTreeMap, BTreeSet};

use jiff::Timestamp;
use serde::Serialize;
use serde_json::{Value, json};

use super::queue::Posted;
use super::record::State;
use super::report::{percent, ratio};
use super::verdict::{Kind, Verdict, marks_duplicate};
use super::{Sorter, reason_to_skip};
use crate::github::issues::Issue;
use crate::issues::{Desk, Thread};
use crate::message::{self, Message, Result};

/// Words in the names of labels that say an issue's type.
const KINDS: &[(Kind, &[&str])] = &[
    (Kind::Bug, &["bug", "defect", "バグ", "不具合"]),
    (Kind::Feature, &["feature", "enhancement", "機能追加", "要望"]),
    (Kind::Question, &["question", "質問"]),
];

#[derive(Default)]
pub struct Replay {
    cases: Vec<Case>,
}

#[derive(Serialize)]
struct Case {
    issue: u64,
    expected: Answer,
    given: Answer,
    duplicate_of: Option<u64>,
}

#[derive(Serialize)]
struct Answer {
    /// None if the labels name no type, or several.
    #[serde(rename = "type")]
    kind: Option<Kind>,
    labels: BTreeSet<String>,
    duplicate: bool,
}

/// How often something was expected, how often it was given, and how often both.
#[derive(Default, Serialize)]
struct Tally {
    expected: usize,
    given: usize,
    right: usize,
}

impl Tally {
    fn of(pairs: impl Iterator<Item = (bool, bool)>) -> Self {
        pairs.fold(Self::default(), |sum, (expected, given)| Self {
            expected: sum.expected + usize::from(expected),
            given: sum.given + usize::from(given),
            right: sum.right + usize::from(expected && given),
        })
    }

    fn precision(&self) -> Option<f64> {
        ratio(self.right, self.given)
    }

    fn recall(&self) -> Option<f64> {
        ratio(self.right, self.expected)
    }

    fn json(&self) -> Value {
        let mut json = json!(self);
        (json["precision"], json["recall"]) = (self.precision().into(), self.recall().into());
        json
    }
}

impl Replay {
    /// The labelled issues, newest first.
    pub fn candidates(desk: &Desk, since: Option<Timestamp>) -> Result<Vec<Issue>> {
        let issues = desk.github.issues("all", since)?.into_iter().rev();
        Ok(issues.filter(|issue| !issue.labels.is_empty()).collect())
    }

    /// Leaves out an issue whose labels triage gave without a person's approval.
    pub fn add(&mut self, sorter: &mut Sorter, thread: &Thread) -> Result<()> {
        let posted = Posted::find(sorter.desk, thread)?;
        if thread.issue.labels.is_empty()
            || reason_to_skip(thread).is_some()
            || posted.is_some_and(|it| matches!(it.record.state, State::Applied | State::Applying))
        {
            return Ok(());
        }
        let mut arrived = thread.issue.clone();
        (arrived.labels, arrived.state) = (Vec::new(), "open".to_owned());
        let (verdict, _) = sorter.judge(&Thread::bare(arrived), thread.number())?;
        let Verdict { kind, labels, duplicate_of, .. } = verdict;
        let (kind, labels) = (Some(kind), labels.into_iter().collect());
        self.cases.push(Case {
            issue: thread.number(),
            expected: expected(sorter.desk, &thread.issue),
            given: Answer { kind, labels, duplicate: duplicate_of.is_some() },
            duplicate_of,
        });
        Ok(())
    }

    fn types(&self) -> Tally {
        let pair =
            |case: &Case| (case.expected.kind.is_some(), case.expected.kind == case.given.kind);
        Tally::of(self.cases.iter().map(pair))
    }

    fn tally(&self, has: impl Fn(&Answer) -> bool) -> Tally {
        Tally::of(self.cases.iter().map(|case| (has(&case.expected), has(&case.given))))
    }

    fn labels(&self) -> BTreeMap<&String, Tally> {
        let all = self.cases.iter().flat_map(|it| it.expected.labels.union(&it.given.labels));
        let names: BTreeSet<&String> = all.collect();
        names.into_iter().map(|name| (name, self.tally(|it| it.labels.contains(name)))).collect()
    }

    pub fn json(&self) -> Value {
        let labels = self.labels().into_iter().map(|(name, tally)| (name.clone(), tally.json()));
        json!({
            "type_accuracy": self.types().recall(),
            "labels": labels.collect::<Value>(),
            "duplicates": self.tally(|answer| answer.duplicate).json(),
            "cases": self.cases,
        })
    }

    pub fn lines(&self) -> Vec<Message> {
        let (types, duplicates) = (self.types(), self.tally(|answer| answer.duplicate));
        let mut lines = vec![
            message::triage_eval_total(self.cases.len()),
            message::triage_eval_types(percent(types.recall()), types.right, types.expected),
            message::triage_eval_duplicates(
                duplicates.right,
                duplicates.expected,
                duplicates.given - duplicates.right,
            ),
        ];
        lines.extend(self.labels().into_iter().map(|(name, tally)| {
            let (precision, recall) = (percent(tally.precision()), percent(tally.recall()));
            message::triage_eval_label(name, precision, recall, tally.expected)
        }));
        lines
    }
}

fn expected(desk: &Desk, issue: &Issue) -> Answer {
    let labels: BTreeSet<String> = issue.labels.iter().map(|it| desk.mask(&it.name)).collect();
    let names = labels.iter().map(|label| label.to_lowercase()).collect::<Vec<_>>().join(" ");
    let is_named = |words: &[&str]| {
        names.split(|c: char| !c.is_alphanumeric()).any(|word| words.contains(&word))
    };
    let mut kinds = KINDS.iter().filter(|(_, words)| is_named(words)).map(|(kind, _)| *kind);
    Answer {
        kind: kinds.next().filter(|_| kinds.next().is_none()),
        duplicate: marks_duplicate(&names) || issue.state_reason.as_deref() == Some("duplicate"),
        labels,
    }
}

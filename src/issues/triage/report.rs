//! `--report`: a period's verdicts, how many were approved, and what they cost.

use std::collections::BTreeMap;

use jiff::Timestamp;
use serde::Serialize;

use super::queue;
use super::record::State;
use super::verdict::word;
use crate::issues::{Desk, Spent};
use crate::message::{self, Message, Result};

#[derive(Serialize)]
pub struct Report {
    since: String,
    verdicts: usize,
    types: BTreeMap<String, usize>,
    priorities: BTreeMap<String, usize>,
    duplicates: usize,
    applied: usize,
    waiting: usize,
    approved: usize,
    rejected: usize,
    /// Of the verdicts that a maintainer decided on.
    approval_rate: Option<f64>,
    spent: Spent,
}

impl Report {
    pub fn gather(desk: &Desk, since: Timestamp) -> Result<Self> {
        let records = queue::records(desk, "all", Some(since))?;
        let (mut types, mut priorities, mut spent) =
            (BTreeMap::new(), BTreeMap::new(), Spent::default());
        for (_, record) in &records {
            *types.entry(word(record.verdict.kind)).or_default() += 1;
            *priorities.entry(word(record.verdict.priority)).or_default() += 1;
            spent += record.spent;
        }
        let count = |state| records.iter().filter(|(_, record)| record.state == state).count();
        let (approved, rejected) = (count(State::Approved), count(State::Rejected));
        Ok(Self {
            since: since.strftime("%F").to_string(),
            verdicts: records.len(),
            duplicates: records.iter().filter_map(|(_, it)| it.verdict.duplicate_of).count(),
            applied: count(State::Applied) + count(State::Applying),
            waiting: count(State::Waiting),
            approval_rate: ratio(approved, approved + rejected),
            types,
            priorities,
            approved,
            rejected,
            spent,
        })
    }

    pub fn lines(&self) -> Vec<Message> {
        let list = |counts: &BTreeMap<String, usize>| {
            let items: Vec<String> = counts.iter().map(|(name, n)| format!("{n} {name}")).collect();
            items.join(", ")
        };
        let mut lines = vec![message::triage_report_total(&self.since, self.verdicts)];
        if self.verdicts > 0 {
            let Self { applied, waiting, approved, rejected, .. } = self;
            lines.extend([
                message::triage_report_kinds(
                    list(&self.types),
                    list(&self.priorities),
                    self.duplicates,
                ),
                message::triage_report_states(applied, waiting, approved, rejected),
                message::triage_report_rate(percent(self.approval_rate)),
                self.spent.describe(),
            ]);
        }
        lines
    }
}

pub(super) fn ratio(part: usize, whole: usize) -> Option<f64> {
    (whole > 0).then(|| part as f64 / whole as f64)
}

pub(super) fn percent(ratio: Option<f64>) -> String {
    ratio.map_or_else(|| "-".to_owned(), |ratio| format!("{:.0}%", ratio * 100.0))
}

//! Findings whose lines overlap. They share a comment, since a line takes one suggestion.

use std::ops::RangeInclusive;

use crate::check::Checked;
use crate::finding::{Finding, Severity};
use crate::text::SpanSet;

pub struct Group<'a> {
    /// The index of its file in the report.
    pub file: usize,
    pub lines: RangeInclusive<usize>,
    /// Each with its position among the file's findings.
    pub findings: Vec<(usize, &'a Finding)>,
}

impl<'a> Group<'a> {
    pub fn findings(&self) -> impl Iterator<Item = &'a Finding> {
        self.findings.iter().map(|&(_, finding)| finding)
    }

    pub fn severity(&self) -> Option<Severity> {
        self.findings().map(|finding| finding.severity).max()
    }

    /// The unsafe fixes to suggest: those that are no guess among several, and collide with none.
    pub fn offers(&self, file: &Checked) -> Vec<&'a Finding> {
        let safe: SpanSet =
            file.findings.iter().filter(|found| found.safe).map(|found| found.span).collect();
        let mut offers: Vec<&Finding> = Vec::new();
        for finding in self.findings() {
            let is_free = !safe.overlaps(finding.span)
                && offers.last().is_none_or(|last| last.span.end <= finding.span.start);
            if is_free && finding.suggestion.is_some() && finding.alternatives.is_empty() {
                offers.push(finding);
            }
        }
        offers
    }
}

/// Joins those of one file's ascending groups that share a line.
pub fn merge(groups: &mut Vec<Group>) {
    groups.dedup_by(|next, kept| {
        let overlaps = next.lines.start() <= kept.lines.end();
        if overlaps {
            kept.lines = *kept.lines.start()..=*kept.lines.end().max(next.lines.end());
            kept.findings.append(&mut next.findings);
        }
        overlaps
    });
}

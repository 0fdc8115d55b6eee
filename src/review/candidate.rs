//! Findings that are not yet final, and the choice between those that repeat each other.

use super::Remark;
use super::policy::{Kind, Pass};
use crate::finding::Finding;
use crate::fix::Edit;
use crate::message;
use crate::text::Span;

/// A remark that has a place and that code has no objection to.
pub struct Candidate<'a> {
    pub remark: Remark,
    pub(super) pass: &'a Pass,
    pub(super) quote: Span,
    /// What it proposes, even if that is not shown.
    pub(super) edits: Vec<Edit>,
    pub(super) finding: Finding,
}

impl Candidate<'_> {
    /// Says on the finding that its verification failed.
    pub fn mark_unverified(&mut self) {
        self.finding.message = message::review_unverified(&self.finding.message);
    }

    /// Whether both are about the same problem.
    pub fn repeats(&self, other: &Candidate) -> bool {
        let is_same_matter =
            self.pass.name == other.pass.name && self.remark.category == other.remark.category;
        let is_typo = |candidate: &Candidate| candidate.pass.kind == Kind::Typo;
        // A slip or a wrong fact also makes its sentence unclear.
        let explains = |cause: &Candidate, unclear: &Candidate| {
            let (evidence, quoted) = (cause.remark.evidence.trim(), &unclear.remark.original);
            let is_other_end =
                !evidence.is_empty() && (quoted.contains(evidence) || evidence.contains(quoted));
            unclear.pass.kind == Kind::Clarity
                && matches!(cause.pass.kind, Kind::Typo | Kind::Facts)
                && (cause.finding.span.overlaps(unclear.quote) || is_other_end)
        };
        match self.quote.is_empty() {
            false if explains(other, self) || explains(self, other) => true,
            true => self.finding == other.finding,
            false if is_same_matter => self.finding.span.overlaps(other.finding.span),
            false => {
                self.finding.span == other.finding.span
                    || (self.quote == other.quote && !is_typo(self) && !is_typo(other))
                    || (!self.edits.is_empty()
                        && self.edits.iter().all(|edit| other.edits.contains(edit)))
            }
        }
    }
}

/// One finding for each problem of a page. No two of their suggestions overlap.
pub fn distinct(mut candidates: Vec<Candidate>) -> Vec<Finding> {
    candidates
        .sort_by_key(|candidate| (candidate.pass.kind, &candidate.pass.name, candidate.quote));
    let mut kept: Vec<Candidate> = Vec::new();
    for mut candidate in candidates {
        if kept.iter().any(|earlier| candidate.repeats(earlier)) {
            continue;
        }
        let collides = |earlier: &Candidate| {
            earlier.finding.suggestion.is_some()
                && earlier.finding.span.overlaps(candidate.finding.span)
        };
        if kept.iter().any(collides) {
            candidate.finding.suggestion = None;
        }
        kept.push(candidate);
    }
    kept.into_iter().map(|candidate| candidate.finding).collect()
}

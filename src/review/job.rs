//! Divides the review of a page into requests.

use std::ops::Range;

use super::chunk::{self, Block};
use super::page::{Page, Sight, Unit};
use super::policy::{Kind, Pass};
use crate::message::{self, Result};
use crate::text::Span;

/// The most kilobytes of one block, and of a document that a pass must read whole.
const LARGEST_BLOCK: usize = 24;
const LARGEST_DOCUMENT: usize = 200;

/// One pass over one chunk, or over the whole document.
pub struct Job<'a> {
    pub(super) page: &'a Page<'a>,
    pub pass: &'a Pass,
    pub(super) runs: Vec<Run>,
    /// The bytes that are shown.
    size: usize,
}

/// Adjacent blocks under review, and the read-only text around them.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub before: Option<Span>,
    pub span: Span,
    pub after: Option<Span>,
}

impl Job<'_> {
    /// From the first block under review to the last.
    pub fn span(&self) -> Span {
        self.runs.iter().map(|run| run.span).reduce(Span::cover).unwrap_or_default()
    }

    pub fn verifies(&self) -> bool {
        self.page.policy.verify
    }

    pub(super) fn check_size(&self) -> Result<()> {
        match self.pass.reads_whole_document() {
            true if self.size > LARGEST_DOCUMENT << 10 => {
                Err(message::review_document_too_large(LARGEST_DOCUMENT))
            }
            false if self.size > LARGEST_BLOCK << 10 => {
                Err(message::review_block_too_large(LARGEST_BLOCK))
            }
            _ => Ok(()),
        }
    }
}

impl Page<'_> {
    /// The jobs of every pass that is on for this file.
    pub fn jobs(&self) -> Vec<Job<'_>> {
        let input = &self.checked.input;
        let passes = self
            .policy
            .passes
            .iter()
            .filter(|pass| input.settings.is_on(&pass.rule(), &input.path));
        passes.flat_map(|pass| self.jobs_of(pass)).collect()
    }

    fn jobs_of<'a>(&'a self, pass: &'a Pass) -> Vec<Job<'a>> {
        let (units, sight) = (self.units(pass.sight()), pass.sight());
        let changed: Vec<usize> =
            (0..units.len()).filter(|&at| self.is_changed(units[at].span)).collect();
        if changed.is_empty() {
            return Vec::new();
        }
        if pass.reads_whole_document() {
            let whole = Span::new(0, self.source().len());
            let size =
                units.iter().map(|unit| self.excerpt(unit.span, Sight::Prose).text.len()).sum();
            let runs = match pass.kind {
                Kind::Facts => in_whole_context(runs(&units, &changed), whole),
                _ => vec![Run { before: None, span: whole, after: None }],
            };
            return vec![Job { page: self, pass, runs, size }];
        }
        let texts: Vec<String> =
            changed.iter().map(|&at| self.excerpt(units[at].span, sight).text).collect();
        let blocks =
            texts.iter().zip(&changed).map(|(text, &at)| Block::new(text, units[at].is_heading));
        let job = |chunk: Range<usize>| {
            let size = texts[chunk.clone()].iter().map(String::len).sum();
            Job { page: self, pass, runs: runs(&units, &changed[chunk]), size }
        };
        chunk::pack(&blocks.collect::<Vec<_>>()).into_iter().map(job).collect()
    }
}

/// Joins adjacent units, and gives each run its two neighbours.
fn runs(units: &[Unit], selected: &[usize]) -> Vec<Run> {
    let run = |adjacent: &[usize]| {
        let (first, last) = (adjacent[0], adjacent[adjacent.len() - 1]);
        Run {
            before: first.checked_sub(1).map(|at| units[at].span),
            span: units[first].span.cover(units[last].span),
            after: units.get(last + 1).map(|unit| unit.span),
        }
    };
    selected.chunk_by(|a, b| a + 1 == *b).map(run).collect()
}

/// Makes all the rest of the document the context, each part of it once.
fn in_whole_context(mut runs: Vec<Run>, whole: Span) -> Vec<Run> {
    let (mut covered, count) = (whole.start, runs.len());
    for (index, run) in runs.iter_mut().enumerate() {
        run.before = run.before.map(|_| Span::new(covered, run.span.start));
        run.after =
            run.after.filter(|_| index + 1 == count).map(|_| Span::new(run.span.end, whole.end));
        covered = run.span.end;
    }
    runs
}

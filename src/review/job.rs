//! One request's share of a review: which blocks it shows, and with what around them.

use std::sync::Arc;

use super::page::{Page, Unit};
use super::pass_view::PassView;
use super::policy::{Kind, Pass};
use super::{Remark, relevance};
use crate::message::{self, Result};
use crate::text::Span;

/// The most kilobytes of one block, and of a document that a pass must read whole.
const LARGEST_BLOCK: usize = 24;
const LARGEST_DOCUMENT: usize = 200;
/// In bytes. Below this the prompt is most of a request, and dividing it gains little.
const SMALLEST_DIVIDED: usize = 1500;
/// The most bytes of other blocks that are shown because they bear on those under review.
const LARGEST_RELATED: usize = 4000;

/// One pass over some blocks of a page.
#[derive(Clone)]
pub struct Job<'a> {
    pub(super) page: &'a Page<'a>,
    pub pass: &'a Pass,
    pub(super) view: Arc<PassView<'a>>,
    /// Indexes into the view's blocks, ascending.
    pub(super) blocks: Vec<usize>,
    /// Blocks from elsewhere in the page, to be read and not reviewed.
    pub(super) related: Vec<Span>,
    /// Whether all the rest of the page is shown as context.
    sees_whole_page: bool,
    /// What the model said of these blocks in an earlier run. It is then not asked again.
    pub known: Option<Vec<Remark>>,
}

/// Adjacent blocks under review, and the read-only text around them.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub before: Option<Span>,
    pub span: Span,
    pub after: Option<Span>,
}

impl<'a> Job<'a> {
    pub(super) fn new(view: &Arc<PassView<'a>>, blocks: Vec<usize>) -> Self {
        let PassView { page, pass, .. } = **view;
        let (view, sees_whole_page) = (Arc::clone(view), pass.reads_whole_document());
        Self { page, pass, view, blocks, related: Vec::new(), sees_whole_page, known: None }
    }

    pub(super) fn known(
        view: &Arc<PassView<'a>>,
        blocks: Vec<usize>,
        remarks: Vec<Remark>,
    ) -> Self {
        Self { known: Some(remarks), ..Self::new(view, blocks) }
    }

    pub fn is_of(&self, view: &Arc<PassView<'a>>) -> bool {
        Arc::ptr_eq(&self.view, view)
    }

    /// With only those other blocks that bear most on its own and on `hint`.
    pub(super) fn with_related(mut self, hint: &str) -> Self {
        let PassView { units, texts, .. } = &*self.view;
        let own: String = self.blocks.iter().flat_map(|&at| [texts[at].as_str(), "\n"]).collect();
        let is_shown = |at: usize| {
            (at.saturating_sub(1)..=at + 1).any(|it| self.blocks.binary_search(&it).is_ok())
        };
        let holds_hint = (0..texts.len()).find(|&at| !hint.is_empty() && texts[at].contains(hint));
        let ranked = relevance::ranked(texts.iter().cloned(), &(own + hint));
        let mut room = LARGEST_RELATED;
        for at in holds_hint.into_iter().chain(ranked) {
            if !is_shown(at) && texts[at].len() <= room && !self.related.contains(&units[at].span) {
                room -= texts[at].len();
                self.related.push(units[at].span);
            }
        }
        self.related.sort();
        Self { sees_whole_page: false, ..self }
    }

    /// What a verification needs to see of a long page: the blocks of one remark's quote.
    pub(super) fn around(&self, quote: Span, remark: &Remark) -> Self {
        if self.view.is_short() || self.pass.kind == Kind::Structure {
            return Self { known: None, ..self.clone() };
        }
        let blocks = self.blocks.iter().copied();
        let job = Self::new(
            &self.view,
            blocks.filter(|&at| self.view.units[at].span.overlaps(quote)).collect(),
        );
        match self.pass.kind {
            Kind::Facts => job.with_related(&remark.evidence),
            Kind::Clarity => job.with_related(&remark.comment),
            _ => job,
        }
    }

    /// The two halves of a job that is too long for the model, if it can be divided.
    pub fn halves(&self) -> Option<[Self; 2]> {
        let (first, second) = self.blocks.split_at(self.blocks.len() / 2);
        let can_be_divided = !first.is_empty()
            && self.size() > SMALLEST_DIVIDED
            && !self.pass.reads_whole_document();
        can_be_divided.then(|| [first, second].map(|blocks| Self::new(&self.view, blocks.to_vec())))
    }

    /// From the first block under review to the last.
    pub fn span(&self) -> Span {
        self.runs().iter().map(|run| run.span).reduce(Span::cover).unwrap_or_default()
    }

    /// The bytes under review.
    pub fn size(&self) -> usize {
        self.view.size_of(&self.blocks)
    }

    pub fn verifies(&self) -> bool {
        self.page.policy.verify.unwrap_or_else(|| self.pass.is_worth_verifying())
    }

    pub(super) fn runs(&self) -> Vec<Run> {
        let whole = Span::new(0, self.page.source().len());
        match self.pass.kind {
            Kind::Structure => vec![Run { before: None, span: whole, after: None }],
            _ if self.sees_whole_page => {
                in_whole_context(runs(&self.view.units, &self.blocks), whole)
            }
            _ => runs(&self.view.units, &self.blocks),
        }
    }

    pub(super) fn check_size(&self) -> Result<()> {
        match self.sees_whole_page {
            _ if self.known.is_some() => Ok(()),
            true if self.view.size() > LARGEST_DOCUMENT << 10 => {
                Err(message::review_document_too_large(LARGEST_DOCUMENT))
            }
            false if self.size() > LARGEST_DOCUMENT << 10 && self.blocks.len() > 1 => {
                Err(message::review_document_too_large(LARGEST_DOCUMENT))
            }
            false if self.blocks.len() == 1 && self.size() > LARGEST_BLOCK << 10 => {
                Err(message::review_block_too_large(LARGEST_BLOCK))
            }
            _ => Ok(()),
        }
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

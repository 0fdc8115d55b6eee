//! A page as one pass sees it: which blocks the model must be asked about, and in which jobs.

use std::sync::Arc;

use super::chunk::{self, Block};
use super::page::{Page, Unit};
use super::policy::{Kind, Pass};
use super::{Brief, Job, Remark, Reviewed, prompt};
use crate::report::digest;

/// A page of up to this many bytes costs little more than its prompt, so it is always sent whole.
const SHORT_PAGE: usize = 3000;
/// `structure` reads a page again once this many bytes of it are new, or a quarter of it.
const LARGE_CHANGE: usize = 4000;
/// The key under which advice on the whole page is kept.
const WHOLE_PAGE: &str = "";

pub struct PassView<'a> {
    pub(super) page: &'a Page<'a>,
    pub(super) pass: &'a Pass,
    /// The blocks that this pass sees, and each as it is shown.
    pub(super) units: Vec<Unit>,
    pub(super) texts: Vec<String>,
    digests: Vec<String>,
}

impl Page<'_> {
    /// One for each pass that is on for this file.
    pub fn views(&self) -> Vec<Arc<PassView<'_>>> {
        let input = &self.checked.input;
        let passes = self.policy.passes_for(&input.settings, &input.path).into_iter();
        let passes =
            passes.filter(|pass| self.is_in_supported_language || pass.kind == Kind::Security);
        passes.map(|pass| Arc::new(PassView::new(self, pass))).collect()
    }
}

impl<'a> PassView<'a> {
    fn new(page: &'a Page<'a>, pass: &'a Pass) -> Self {
        let units = page.units(pass.sight());
        let texts: Vec<String> =
            units.iter().map(|unit| page.excerpt(unit.span, pass.sight()).text).collect();
        // A sentence may be unclear because of its neighbour, and be mended there.
        let reach = usize::from(pass.kind == Kind::Clarity);
        let digest_of = |at: usize| {
            let near = &texts[at.saturating_sub(reach)..texts.len().min(at + reach + 1)];
            digest(&near.iter().chain([&texts[at]]).map(String::as_str).collect::<Vec<_>>())
        };
        Self { digests: (0..texts.len()).map(digest_of).collect(), page, pass, units, texts }
    }

    /// Names what is known of this page under the same instructions. None for a short page.
    pub fn key(&self) -> Option<String> {
        let (page, policy) = (self.page, self.page.policy);
        let (system, authors) =
            (prompt::review_system(page, self.pass), page.public.authors().join(", "));
        let path = page.checked.input.settings.leaks.redact(&page.checked.input.path);
        let mut parts = vec![system.as_str(), &path, &page.title, &authors, &policy.note];
        parts.extend(policy.facts.texts().filter(|_| self.pass.kind == Kind::Facts));
        (!self.is_short()).then(|| format!("page-{}", digest(&parts)))
    }

    /// The jobs for the changed blocks. Those that `reviewed` has get their earlier remarks.
    pub fn jobs(self: &Arc<Self>, reviewed: &Reviewed) -> Vec<Job<'a>> {
        let changed = (0..self.units.len()).filter(|&at| self.page.is_changed(self.units[at].span));
        let (known, new): (Vec<usize>, Vec<usize>) =
            changed.partition(|&at| reviewed.has(&self.digests[at]));
        if self.pass.kind == Kind::Structure {
            return self.structure_job(reviewed, &known, &new).into_iter().collect();
        }
        let mut jobs = match self.pass.kind {
            _ if new.is_empty() => Vec::new(),
            Kind::Facts if self.is_short() || self.size_of(&new) * 2 > self.size() => {
                vec![Job::new(self, new)]
            }
            Kind::Facts => vec![Job::new(self, new).with_related("")],
            _ => {
                let block = |&at: &usize| Block {
                    size: self.texts[at].len(),
                    is_heading: self.units[at].is_heading,
                };
                let chunks = chunk::pack(
                    &new.iter().map(block).collect::<Vec<_>>(),
                    self.pass.largest_chunk(),
                );
                chunks.into_iter().map(|chunk| Job::new(self, new[chunk].to_vec())).collect()
            }
        };
        for adjacent in known.chunk_by(|a, b| a + 1 == *b && self.has_quote_across(reviewed, *a)) {
            let remarks: Vec<Remark> =
                adjacent.iter().flat_map(|&at| reviewed.remarks(&self.digests[at])).collect();
            if !remarks.is_empty() {
                jobs.push(Job::known(self, adjacent.to_vec(), remarks));
            }
        }
        jobs
    }

    /// Whether a remark on a block may quote the next one too.
    fn has_quote_across(&self, reviewed: &Reviewed, at: usize) -> bool {
        reviewed.remarks(&self.digests[at]).any(|remark| remark.original.contains('\n'))
    }

    /// Rewording changes no structure, so the page is read again only for new blocks or much new text.
    fn structure_job(
        self: &Arc<Self>,
        reviewed: &Reviewed,
        known: &[usize],
        new: &[usize],
    ) -> Option<Job<'a>> {
        let is_large = |size: usize| size > 0 && (size >= LARGE_CHANGE || size * 4 >= self.size());
        if !is_large(self.size_of(known) + self.size_of(new)) {
            return None;
        }
        let all: Vec<usize> = (0..self.units.len()).collect();
        if reviewed.whole_at != all.len() || is_large(self.size_of(new)) {
            return Some(Job::new(self, all));
        }
        let blocks = self.digests.iter().map(String::as_str).chain([WHOLE_PAGE]);
        Some(Job::known(self, all, blocks.flat_map(|block| reviewed.remarks(block)).collect()))
    }

    /// What is known after `answered`: the jobs that the model answered, each with its remarks.
    pub fn reviewed(&self, mut reviewed: Reviewed, answered: &[(&Job, &[Remark])]) -> Reviewed {
        for &(job, remarks) in answered {
            let Ok(brief) = Brief::new(job.clone()) else { continue };
            let starts: Vec<Option<usize>> =
                remarks.iter().map(|it| Some(brief.locate(it)?.start)).collect();
            for &at in &job.blocks {
                let is_here = |start: &Option<usize>| {
                    start.is_some_and(|it| self.units[at].span.range().contains(&it))
                };
                let here = remarks.iter().zip(&starts).filter(|(_, start)| is_here(start));
                reviewed.set(&self.digests[at], here.map(|(remark, _)| remark));
            }
            if self.pass.kind == Kind::Structure {
                reviewed.set(WHOLE_PAGE, remarks.iter().filter(|it| it.original.trim().is_empty()));
                reviewed.whole_at = self.units.len();
            }
        }
        reviewed.keep_only(&[&self.digests[..], &[WHOLE_PAGE.to_owned()]].concat());
        reviewed
    }

    pub(super) fn is_short(&self) -> bool {
        self.size() <= SHORT_PAGE
    }

    pub(super) fn size(&self) -> usize {
        self.texts.iter().map(String::len).sum()
    }

    pub(super) fn size_of(&self, blocks: &[usize]) -> usize {
        blocks.iter().map(|&at| self.texts[at].len()).sum()
    }
}

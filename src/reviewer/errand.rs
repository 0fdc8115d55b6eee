//! One job from start to end: the review, one repair of lost quotes, and the verifications.

use std::collections::{BTreeMap, BTreeSet};

use futures_util::future::join_all;

use super::Quotes;
use super::asker::Asker;
use crate::check::Checked;
use crate::finding::FileError;
use crate::message::{self, Message, Result};
use crate::report::planned;
use crate::review::{self, Brief, Candidate, Job, Miss, Refusal, Remark};
use crate::text::{ColumnUnit, LineIndex, SpanSet};

/// A dry run expects one finding to verify in this much text.
const BYTES_A_FINDING: usize = 5000;

pub struct Errand<'a> {
    pub file: usize,
    pub job: Job<'a>,
    /// What the model said, if it was asked and nothing is missing.
    pub answer: Option<Vec<Remark>>,
    pub kept: Vec<Candidate<'a>>,
    /// How many remarks the model made. Those that do not end as findings count as dropped.
    pub remarks: usize,
    /// For each quote, whether it anchored unrepaired.
    anchored: Vec<bool>,
    failures: Vec<(Stage, Message)>,
    planned: Option<planned::Request>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    Review,
    Repair,
    Verification,
}

impl<'a> Errand<'a> {
    /// One errand, or several if the job had to be divided to fit the model's context.
    pub async fn run(asker: &Asker<'_>, file: usize, job: Job<'a>) -> Vec<Self> {
        let (mut done, mut waiting) = (Vec::new(), vec![job]);
        while let Some(job) = waiting.pop() {
            let halves = || {
                let brief = Brief::new(job.clone()).ok()?;
                job.halves().filter(|_| asker.is_too_long(&brief.review()))
            };
            let errand = Self::attempt(asker, file, job.clone()).await;
            match errand.failures.iter().any(|it| it.0 == Stage::Review).then(halves).flatten() {
                Some([first, second]) => waiting.extend([second, first]),
                None => done.push(errand),
            }
        }
        done
    }

    async fn attempt(asker: &Asker<'_>, file: usize, job: Job<'a>) -> Self {
        let mut errand = Self {
            file,
            job,
            answer: None,
            kept: Vec::new(),
            remarks: 0,
            anchored: Vec::new(),
            failures: Vec::new(),
            planned: None,
        };
        if let Err(cause) = errand.review(asker).await {
            errand.failures.push((Stage::Review, cause));
        }
        errand
    }

    async fn review(&mut self, asker: &Asker<'_>) -> Result<()> {
        let brief = Brief::new(self.job.clone())?;
        match self.job.known.clone() {
            Some(_) if asker.is_dry_run() => {}
            Some(remarks) => {
                self.remarks = remarks.len();
                self.judge(&brief, remarks, usize::MAX);
            }
            None if asker.is_dry_run() => self.plan(asker, &brief),
            None => self.ask(asker, &brief).await?,
        }
        if self.job.verifies() {
            self.verify(asker, &brief).await;
        }
        Ok(())
    }

    async fn ask(&mut self, asker: &Asker<'_>, brief: &Brief<'a>) -> Result<()> {
        let mut remarks = asker.ask(&brief.review(), review::remarks).await?;
        self.remarks = remarks.len();
        self.anchored = remarks.iter().filter_map(|remark| brief.anchors(remark)).collect();
        let lost = self.judge(brief, remarks.clone(), usize::MAX);
        if !lost.is_empty() {
            match asker.ask(&brief.repair(&lost), review::remarks).await {
                Ok(repaired) => {
                    remarks.extend(repaired.iter().take(lost.len()).cloned());
                    self.judge(brief, repaired, self.kept.len() + lost.len());
                }
                Err(cause) => self.failures.push((Stage::Repair, cause)),
            }
        }
        self.answer = self.failures.is_empty().then_some(remarks);
        Ok(())
    }

    fn plan(&mut self, asker: &Asker<'_>, brief: &Brief<'a>) {
        self.planned = asker.preview(&brief.review());
        if let Some(planned) = self.planned.as_mut().filter(|_| self.job.verifies()) {
            let findings = self.job.size().div_ceil(BYTES_A_FINDING) as u64;
            planned.verifications =
                asker.preview(&brief.sample_verification()).map(|it| it.times(findings));
        }
    }

    /// Keeps up to `limit` candidates in all, and returns the remarks that have no place.
    fn judge(
        &mut self,
        brief: &Brief<'a>,
        remarks: Vec<Remark>,
        limit: usize,
    ) -> Vec<(Remark, Miss)> {
        let mut lost = Vec::new();
        for remark in remarks {
            match brief.judge(&remark) {
                Ok(new)
                    if self.kept.len() < limit && !self.kept.iter().any(|old| new.repeats(old)) =>
                {
                    self.kept.push(new)
                }
                Err(Refusal::Lost(miss)) => lost.push((remark, miss)),
                Ok(_) | Err(Refusal::Dropped) => {}
            }
        }
        lost
    }

    /// Without a verdict a finding is neither lost nor trusted: it is marked, and the run fails.
    async fn verify(&mut self, asker: &Asker<'_>, brief: &Brief<'a>) {
        let prompts: Vec<_> =
            self.kept.iter().map(|candidate| brief.verification(candidate)).collect();
        let asked: Vec<_> =
            prompts.iter().map(|prompt| asker.ask(prompt, review::decision)).collect();
        let decisions = join_all(asked).await;
        for (mut candidate, decision) in std::mem::take(&mut self.kept).into_iter().zip(decisions) {
            match decision {
                Ok(true) => self.kept.push(candidate),
                Ok(false) => {}
                Err(cause) => {
                    self.failures.push((Stage::Verification, cause));
                    candidate.mark_unverified();
                    self.kept.push(candidate);
                }
            }
        }
    }

    pub fn quotes(&self) -> Quotes {
        let anchored = self.anchored.iter().filter(|&&anchored| anchored).count();
        Quotes {
            file: self.file,
            pass: self.job.pass.name.clone(),
            given: self.anchored.len(),
            anchored,
        }
    }

    pub fn planned(&mut self, files: &[Checked]) -> Option<planned::Request> {
        let (path, pass) = (files[self.file].shown_path.clone(), self.job.pass.name.clone());
        self.planned.take().map(|request| planned::Request { path, pass, ..request })
    }
}

/// One error for each cause, with the passes and the lines that it cost.
pub fn failures(file: &Checked, errands: &[Errand]) -> Vec<FileError> {
    let mut by_cause = BTreeMap::<_, Vec<&Job>>::new();
    for errand in errands {
        errand
            .failures
            .iter()
            .for_each(|failure| by_cause.entry(failure).or_default().push(&errand.job));
    }
    let error = |((stage, cause), jobs): (&(Stage, Message), Vec<&Job>)| {
        let passes =
            Vec::from_iter(BTreeSet::from_iter(jobs.iter().map(|job| job.pass.name.as_str())))
                .join(", ");
        let lines = line_ranges(&file.input.source, &jobs.iter().map(|job| job.span()).collect());
        let message = match stage {
            Stage::Review => message::review_not_reviewed(passes, lines, cause),
            Stage::Repair => message::review_not_repaired(passes, lines, cause),
            Stage::Verification => message::review_not_verified(passes, lines, cause),
        };
        FileError::new(&file.shown_path, message.map(|text| file.input.settings.leaks.mask(text)))
    };
    by_cause.into_iter().map(error).collect()
}

fn line_ranges(source: &str, spans: &SpanSet) -> String {
    let lines = LineIndex::new(source, ColumnUnit::Bytes);
    let adjacent = spans.spans().chunk_by(|a, b| source[a.end..b.start].trim().is_empty());
    let ranges = adjacent.map(|spans| {
        match (lines.line(spans[0].start), lines.line(spans[spans.len() - 1].end - 1)) {
            (first, last) if first == last => first.to_string(),
            (first, last) => format!("{first}-{last}"),
        }
    });
    ranges.collect::<Vec<_>>().join(", ")
}

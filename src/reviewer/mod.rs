//! Runs the model review: concurrency and the cache. `review` decides what is asked and kept.

mod asker;
mod cache;
mod errand;
mod plan;
mod recording;

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicUsize, Ordering};

use futures_util::{StreamExt, stream};

pub use recording::Recording;

use crate::check::Checked;
use crate::finding::{FileError, Finding};
use crate::llm::{Model, UserSettings};
use crate::message::{self, Result};
use crate::report::{ModelUsage, Report};
use crate::review::{self, Job};
use asker::Asker;
use errand::Errand;
use plan::Plan;

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// These passes instead of those in the settings.
    pub passes: Option<Vec<String>>,
    /// The author's own request.
    pub note: Option<String>,
    pub no_cache: bool,
    /// Send nothing, and fill [`Report::planned`] instead.
    pub dry_run: bool,
    pub show_requests: bool,
    /// Instead of the settings' `verify`.
    pub verify: Option<bool>,
}

/// How many quotes one pass gave for one file, and how many of them anchored unrepaired.
pub struct Quotes {
    pub file: usize,
    pub pass: String,
    pub given: usize,
    pub anchored: usize,
}

/// Adds the model's findings to the report's files, with the usage and whatever was not reviewed.
/// `progress` is told how many jobs are done, and of how many. Dropping the future cancels the review.
pub async fn review(
    report: &mut Report,
    options: &Options,
    progress: impl Fn(usize, usize) + Sync,
) {
    review_recorded(report, options, None, progress).await;
}

/// The same, but replies go to, or come from, a recording.
pub async fn review_recorded(
    report: &mut Report,
    options: &Options,
    recording: Option<&Recording>,
    progress: impl Fn(usize, usize) + Sync,
) -> Vec<Quotes> {
    let asker = match asker(&report.files, options, recording) {
        Ok(asker) => asker,
        Err(cause) => {
            report.errors.push(message::review_not_run(cause).into());
            return Vec::new();
        }
    };
    let plan = Plan::new(&report.files, options);
    let pages = plan.pages(&report.files);
    let views =
        pages.iter().flat_map(|(file, page)| page.views().into_iter().map(|it| (*file, it)));
    let views: Vec<_> = views.map(|(file, it)| (file, asker.reviewed(&it), it)).collect();
    let jobs = views
        .iter()
        .flat_map(|(file, known, it)| it.jobs(known).into_iter().map(|job| (*file, job)));
    let mut errands = run_all(&asker, jobs.collect(), progress).await;
    if recording.is_some_and(Recording::is_replay) {
        report.notices.extend(drop_unrecorded_passes(&mut errands));
    }
    let mut of_views = errands.iter().peekable();
    for (_, known, view) in &views {
        let own = std::iter::from_fn(|| of_views.next_if(|errand| errand.job.is_of(view)));
        let answered = own.filter_map(|errand| Some((&errand.job, errand.answer.as_deref()?)));
        asker.store_reviewed(view, known, &answered.collect::<Vec<_>>());
    }
    let quotes = errands.iter().map(Errand::quotes).collect();
    report.planned.requests =
        errands.iter_mut().filter_map(|errand| errand.planned(&report.files)).collect();
    report.planned.shows_bodies = options.show_requests;
    let overrun = asker.overrun(&report.planned);
    report.planned.exceeds_budget = overrun.is_some();
    report.notices.extend(overrun.map(FileError::from));
    let (mut additions, mut dropped) = (Vec::new(), 0);
    for of_file in errands.chunk_by_mut(|a, b| a.file == b.file) {
        let file = of_file[0].file;
        report.errors.extend(errand::failures(&report.files[file], of_file));
        let findings = distinct(of_file);
        dropped += of_file.iter().map(|errand| errand.remarks).sum::<usize>() - findings.len();
        additions.push((file, findings));
    }
    report.errors.extend(plan.errors);
    report.llm = ModelUsage { dropped, ..asker.finish() };
    for (file, findings) in additions {
        report.files[file].add_model_findings(findings);
    }
    report.errors.sort();
    report.errors.dedup();
    quotes
}

fn asker<'a>(
    files: &[Checked],
    options: &Options,
    recording: Option<&'a Recording>,
) -> Result<Asker<'a>> {
    if let Some(recording) = recording.filter(|recording| recording.is_replay()) {
        return Ok(Asker::replaying(recording));
    }
    let user = UserSettings::load()?;
    let user = if options.dry_run { user.or_any_provider() } else { user };
    let wish = files.iter().find_map(|file| file.input.settings.config().llm.model.as_deref());
    Asker::new(Model::choose(&user, wish)?, &user, options, recording)
}

/// The errands, in the order of their jobs.
async fn run_all<'a>(
    asker: &Asker<'_>,
    jobs: Vec<(usize, Job<'a>)>,
    progress: impl Fn(usize, usize) + Sync,
) -> Vec<Errand<'a>> {
    let done = AtomicUsize::new(0);
    progress(0, jobs.len());
    let run = async |index: usize| {
        let (file, job) = &jobs[index];
        let errand = Errand::run(asker, *file, job.clone()).await;
        progress(done.fetch_add(1, Ordering::Relaxed) + 1, jobs.len());
        (index, errand)
    };
    // Only the jobs that are under way hold their prompts.
    let running = stream::iter(0..jobs.len()).map(&run).buffer_unordered(2 * asker.concurrency);
    let mut errands: Vec<(usize, Vec<Errand>)> = running.collect().await;
    errands.sort_by_key(|(index, _)| *index);
    errands.into_iter().flat_map(|(_, errands)| errands).collect()
}

/// A recording from before a pass was added still scores the others.
fn drop_unrecorded_passes(errands: &mut Vec<Errand>) -> Vec<FileError> {
    let passes = |is_answered: bool| -> BTreeSet<String> {
        let chosen = errands.iter().filter(|errand| errand.answer.is_some() == is_answered);
        chosen.map(|errand| errand.job.pass.name.clone()).collect()
    };
    let recorded = passes(true);
    let unrecorded = if recorded.is_empty() { BTreeSet::new() } else { &passes(false) - &recorded };
    errands.retain(|errand| !unrecorded.contains(&errand.job.pass.name));
    unrecorded.iter().map(|pass| message::recording_lacks_pass(pass).into()).collect()
}

fn distinct(errands: &mut [Errand]) -> Vec<Finding> {
    review::distinct(errands.iter_mut().flat_map(|errand| errand.kept.drain(..)).collect())
}

#[cfg(test)]
#[test]
fn a_review_can_move_to_another_thread() {
    fn needs_send(_: impl Send + 'static) {}
    needs_send(async { review(&mut Report::default(), &Options::default(), |_, _| ()).await });
}

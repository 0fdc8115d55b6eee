//! Searches what git publishes beside the newest files: commits, their messages, and ref names.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use rayon::prelude::*;

use super::versions::{Blobs, Head};
use super::{Run, disk, submodule};
use crate::change::{self, Change, Options};
use crate::check::{Checked, Input, check, load};
use crate::diff::EntryKind;
use crate::document::Format;
use crate::files::NoFiles;
use crate::finding::{FileError, Finding};
use crate::git::{Commit, Push, PushedRef, Version};
use crate::message::{self, Result};
use crate::report::{Metadata, Report, short_id};

impl Run<'_> {
    /// Checks the message in git's file. `is_edited` says that git will strip its comments.
    pub fn commit_message(&self, file: &Path, is_edited: bool) -> Report {
        self.in_repository(|repository| {
            let head = Head::new(self.workspace, repository, Version::Index)?;
            let settings = head.top_settings()?;
            let text =
                disk::open(file, EntryKind::File).and_then(|it| load(it, Format::Data, &settings));
            let (text, _) = text.map_err(|cause| FileError::new(file.to_string_lossy(), cause))?;
            let text = if is_edited { head.repository.without_comments(&text) } else { text };
            Ok(Metadata::CommitMessage.report(text, &settings))
        })
    }

    /// Checks the refs' names, and every commit of theirs that the remote is not known to have.
    pub fn push(&self, push: &Push) -> Report {
        self.in_repository(|repository| {
            let (mut report, mut known) = (Report::default(), repository.published(push));
            for PushedRef { name, new, .. } in &push.refs {
                // A tag may hold a single file, such as a key, and no commit.
                let tip = repository
                    .commit(new)
                    .map(Some)
                    .or_else(|it| if repository.is_blob(new) { Ok(None) } else { Err(it) })?;
                let version = tip.clone().map_or(Version::Index, Version::Commit);
                let head = Head::new(self.workspace, repository.clone(), version)?;
                let (settings, name) =
                    (head.top_settings()?, name.splitn(3, '/').last().unwrap_or(name));
                report = report.merge(Metadata::RefName.report(name.to_owned(), &settings));
                report = report.merge(Metadata::Tag.report(repository.tag_text(new), &settings));
                if let Some(tip) = tip {
                    report = report.merge(leaks_in_new_commits(&head, &tip, &known)?);
                    known.push(tip);
                }
            }
            Ok(report)
        })
    }
}

fn leaks_in_new_commits(head: &Head, tip: &str, known: &[String]) -> Result<Report, FileError> {
    let range: Vec<&str> =
        [tip, "--not"].into_iter().chain(known.iter().map(String::as_str)).collect();
    let commits = head.repository.commits(&range)?;
    // A submodule that has been removed since can no longer be read by anyone.
    let files = commits.iter().flat_map(|commit| &commit.files);
    let files =
        files.filter(|file| file.is_submodule() && head.files().kind(file.path()).is_some());
    Ok(leaks_in_commits(head, &commits)?.merge(submodule::review(
        &head.repository,
        &head.root.project,
        files,
    )))
}

/// The leaks that each commit brings, in its message and its files.
pub fn leaks_in_commits(head: &Head, commits: &[Commit]) -> Result<Report, FileError> {
    let settings = head.top_settings()?;
    let source = &Blobs { objects: &head.snapshot.objects, project: &head.root.project };
    let in_commit = |commit: &Commit| {
        let mut report = match head.repository.changes_of(commit) {
            Ok(parents) => change::review(
                parents.iter().map(|files| Change { source, files }),
                Options { leaks_only: true, ..Options::DEFAULT },
            ),
            Err(cause) => Report::failed(cause.into()),
        };
        report.files.iter_mut().for_each(|file| drop_accepted_secrets(head, file));
        let mut report =
            report.merge(Metadata::CommitMessage.report(commit.message.clone(), &settings));
        report.place_in_commit(&commit.id);
        Report { commits: 1, checked: 0, searched: 0, ..report }
    };
    let mut report = commits.par_iter().map(in_commit).reduce(Report::default, Report::merge);
    // Each later edit of a line would say the same again.
    let mut seen = HashSet::new();
    for file in report.files.iter_mut().filter(|file| file.input.is_file) {
        file.findings.retain(|finding| seen.insert(identity(&file.input, finding)));
    }
    report.files.retain(|file| !file.findings.is_empty());
    Ok(report)
}

/// Joins the two reports. A leak that is in both is shown once, where it is now.
pub fn merge_with_history(mut now: Report, mut history: Report) -> Report {
    for old in history.files.iter_mut().filter(|old| old.input.is_file) {
        let Some(file) = now.files.iter_mut().find(|file| file.input.path == old.input.path) else {
            continue;
        };
        let commit = old.commit.as_deref().map(short_id).unwrap_or_default();
        old.findings.retain(|earlier| {
            let key = identity(&old.input, earlier);
            let same = file.findings.iter_mut().find(|it| identity(&file.input, it) == key);
            same.map(|it| it.message = message::leak_in_commit(&it.message, commit)).is_none()
        });
    }
    now.merge(history)
}

fn identity(input: &Input, finding: &Finding) -> (String, String, String) {
    (input.path.clone(), finding.rule.to_string(), input.source[finding.span].to_owned())
}

/// A comment that a later commit put above a sample counts for the earlier commits too.
fn drop_accepted_secrets(head: &Head, file: &mut Checked) {
    let Checked { input, findings, .. } = file;
    let newest = || {
        let bytes = head.files().read(&input.path).ok()??;
        let (source, format) = load(bytes.as_slice(), Format::Data, &input.settings).ok()?;
        check(Input::new(&input.path, source, format, Arc::clone(&input.settings)), &NoFiles).ok()
    };
    if findings.iter().all(|finding| finding.rule != "secret") {
        return;
    }
    let Some(Checked { input: now, findings: reported, hidden, .. }) = newest() else { return };
    findings.retain(|finding| {
        let text = &input.source[finding.span];
        finding.rule != "secret"
            || !hidden.spans().iter().any(|&span| &now.source[span] == text)
            || reported.iter().any(|it| &now.source[it.span] == text)
    });
}

//! Searches what a submodule's new commit brings for leaks.

use super::Project;
use super::versions::Blobs;
use crate::change::{self, Change, Options};
use crate::diff::{Content, Entry, EntryKind, FileChange};
use crate::files;
use crate::finding::FileError;
use crate::git::{Objects, Repository, Version};
use crate::message;
use crate::report::Report;

/// A report on each submodule among `changes`. One that cannot be read is an error.
pub fn review<'a>(
    repository: &Repository,
    project: &Project,
    changes: impl IntoIterator<Item = &'a FileChange>,
) -> Report {
    review_below("", repository, project, changes)
}

/// `prefix` is the path of `repository` in the project.
fn review_below<'a>(
    prefix: &str,
    repository: &Repository,
    project: &Project,
    changes: impl IntoIterator<Item = &'a FileChange>,
) -> Report {
    let mut report = Report::default();
    for change in changes.into_iter().filter(|change| !change.has_same_content) {
        let Some(new) = change.new.as_ref().filter(|new| new.kind == EntryKind::Submodule) else {
            continue;
        };
        let path = files::join(prefix, &new.path);
        if project.settings(&path).is_ok_and(|settings| !settings.guards_folder(&path)) {
            continue;
        }
        let read = read(&path, repository, project, change.old.as_ref(), new);
        let unread = || Report::failed(FileError::new(&path, message::submodule_unread()));
        report = report.merge(read.unwrap_or_else(unread));
    }
    report
}

fn read(
    path: &str,
    outer: &Repository,
    project: &Project,
    old: Option<&Entry>,
    new: &Entry,
) -> Option<Report> {
    let inner = outer.submodule(&new.path)?;
    let commit = |entry: &Entry| match &entry.content {
        Content::Object(id) => inner.commit(id).ok(),
        Content::Disk(_) | Content::AtPath => inner.commit("HEAD").ok(),
    };
    let base = old.and_then(commit).or_else(|| inner.empty_tree().ok())?;
    let changes = inner.changes(Some(&base), &Version::Commit(commit(new)?)).ok()?;
    let mut files = changes.clone();
    for entry in files.iter_mut().flat_map(|file| file.old.iter_mut().chain(&mut file.new)) {
        entry.path = files::join(path, &entry.path);
    }
    let source = &Blobs { objects: &Objects::new(inner.clone()), project };
    let options = Options { leaks_only: true, ..Options::DEFAULT };
    let report = change::review([Change { source, files: &files }], options);
    Some(report.merge(review_below(path, &inner, project, &changes)))
}

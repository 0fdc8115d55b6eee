//! Checks what git says has changed.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::history::{leaks_in_commits, merge_with_history};
use super::versions::{Head, SinceCommit};
use super::{Fixing, Run, submodule};
use crate::change::{self, Change, Options};
use crate::diff::FileChange;
use crate::encoding::decode;
use crate::files;
use crate::finding::FileError;
use crate::git::{Push, Repository, Version};
use crate::message::{self, Result};
use crate::report::{Metadata, Report};

/// What is compared with what.
pub enum Comparison {
    /// The working tree, with the merge base of a revision.
    WorkingTree(Option<String>),
    /// The index, with the merge base of a revision or else with `HEAD`.
    Staged(Option<String>),
    /// The second commit, with its merge base with the first.
    Range(String, String),
    /// A commit, with the newest ones below it that the remote of a push has.
    Pushed(String, Arc<Push>),
}

pub struct DiffScope {
    pub comparison: Comparison,
    /// Whether changed files are reviewed whole.
    pub full: bool,
    /// Only findings at or below these paths. Empty for all.
    pub paths: Vec<PathBuf>,
    /// Whether the commits since the base, and the branch's name, are searched for leaks.
    pub with_history: bool,
}

impl Run<'_> {
    pub fn changes(&self, scope: &DiffScope) -> Report {
        let report = self.in_repository(|repository| Ok(self.compare(repository, scope)?.0));
        if report.fixed == 0 {
            return report;
        }
        // The fixes moved the findings, so the comparison is made again.
        let mut remaining = Run { fixing: Fixing::Off, ..*self }.changes(scope);
        remaining.errors.extend(report.errors);
        self.finish(Report { fixed: report.fixed, ..remaining })
    }

    /// Runs `review`, whose paths start at the repository's root, and shows them from here.
    pub(super) fn in_repository(
        &self,
        review: impl FnOnce(Repository) -> Result<Report, FileError>,
    ) -> Report {
        let repository = match Repository::around(self.workspace.working_folder()) {
            Ok(repository) => repository,
            Err(cause) => return self.finish(Report::failed(cause.into())),
        };
        let top = repository.root().to_owned();
        // The file of `--config` is named from here already.
        if let Err(error) = self.workspace.root(&top) {
            return self.finish(Report::failed(error));
        }
        let mut report = review(repository).unwrap_or_else(Report::failed);
        for file in report.files.iter_mut().filter(|file| file.input.is_file) {
            file.shown_path = file
                .input
                .settings
                .leaks
                .mask(&self.workspace.relative(&top.join(&file.input.path)));
        }
        // That of the private list is no path in the repository, and `finish` adds it again.
        report
            .errors
            .retain(|it| Some(it) != self.workspace.defaults().missing_private_terms.as_ref());
        for error in report.errors.iter_mut().filter(|error| !error.path.is_empty()) {
            error.path = self.workspace.relative(&top.join(&error.path));
        }
        self.finish(report)
    }

    /// Also gives the version under review, and the files that differ from every base.
    pub(super) fn compare(
        &self,
        repository: Repository,
        scope: &DiffScope,
    ) -> Result<(Report, Head, Vec<FileChange>), FileError> {
        let (mut bases, version) = resolve(&repository, &scope.comparison)?;
        if self.fixing == Fixing::Write && version != Version::WorkingTree {
            return Err(message::fix_needs_working_tree().into());
        }
        let head = Head::new(self.workspace, repository, version)?;
        let paths =
            scope.paths.iter().map(|path| head.root.disk.path_of(&self.workspace.absolute(path)));
        let paths: HashSet<String> = paths.collect();
        let is_all = paths.is_empty() || paths.contains("");
        let is_wanted = &|path: &str| is_all || files::ancestors(path).any(|it| paths.contains(it));

        let base = bases[0].clone();
        if !matches!(head.version, Version::Commit(_)) {
            bases.extend(head.repository.merge_heads().into_iter().map(Some));
        }
        let mut parents = Vec::new();
        for parent in bases.iter().map(Option::as_deref) {
            let files = self.changed_files(&head, parent)?;
            parents.push((
                SinceCommit::new(self.workspace, &head, parent.unwrap_or("HEAD"), &files),
                files,
            ));
        }
        let (keep_clean, progress) = (self.keep_clean, self.progress);
        let options =
            Options { full: scope.full, leaks_only: false, keep_clean, is_wanted, progress };
        let mut report =
            change::review(parents.iter().map(|(source, files)| Change { source, files }), options);
        self.fix_all(&head, &mut report);
        let changes =
            parents.into_iter().map(|(_, files)| files).reduce(changed_in_both).unwrap_or_default();

        let wanted = changes.iter().filter(|change| is_wanted(change.path()));
        report = report.merge(submodule::review(&head.repository, &head.root.project, wanted));
        if let Some(base) = base.filter(|_| scope.with_history) {
            let is_guessed = matches!(scope.comparison, Comparison::WorkingTree(None));
            if is_guessed && changes.is_empty() && head.repository.is_shallow() {
                return Err(message::no_default_base().into());
            }
            let mut history = since(&head, &base, &scope.comparison)?;
            history.files.retain(|file| !file.input.is_file || is_wanted(&file.input.path));
            report = merge_with_history(report, history);
        }
        Ok((report, head, changes))
    }

    fn changed_files(&self, head: &Head, base: Option<&str>) -> Result<Vec<FileChange>> {
        let mut changes = head.repository.changes(base, &head.version)?;
        if head.version == Version::WorkingTree {
            let private_list =
                self.workspace.private_list().map(|file| head.root.disk.path_of(&file));
            let mut untracked = head.repository.untracked()?;
            // git publishes nothing of a repository that merely lies inside this one.
            untracked.retain(|file| {
                !file.is_submodule() && Some(file.path()) != private_list.as_deref()
            });
            changes.extend(untracked);
        }
        Ok(changes)
    }

    fn fix_all(&self, head: &Head, report: &mut Report) {
        if self.fixing == Fixing::Off {
            return;
        }
        let mut files = std::mem::take(&mut report.files);
        for checked in files.iter_mut().filter(|file| file.findings.iter().any(|it| it.safe)) {
            let path = checked.input.path.clone();
            let file = head.root.disk.root().join(&path);
            checked.shown_path = checked.input.settings.leaks.mask(&self.workspace.relative(&file));
            let bytes =
                head.files().read(&path).and_then(|it| it.ok_or_else(message::no_such_file));
            let outcome = bytes.and_then(|bytes| {
                if decode(&bytes, checked.input.settings.encoding)? != checked.input.source {
                    return Err(message::changed_meanwhile());
                }
                let write = |new: &[u8]| head.root.disk.replace(&file, &bytes, new);
                self.fix(checked, head.files(), report, write, &bytes)
            });
            report.errors.extend(outcome.err().map(|cause| FileError::new(path, cause)));
        }
        report.files = files;
    }
}

fn changed_in_both(mut ours: Vec<FileChange>, theirs: Vec<FileChange>) -> Vec<FileChange> {
    let paths: HashSet<&str> = theirs.iter().map(FileChange::path).collect();
    ours.retain(|change| paths.contains(change.path()));
    ours
}

/// The bases, of which None is `HEAD` for the index, and the version under review.
fn resolve(
    repository: &Repository,
    comparison: &Comparison,
) -> Result<(Vec<Option<String>>, Version)> {
    let base_of = |revision: &str| {
        repository.merge_base(revision, "HEAD").map_err(|error| {
            let is_path = Path::new(revision).exists() && repository.commit(revision).is_err();
            if is_path { message::path_as_revision(revision) } else { error }
        })
    };
    let (base, version) = match comparison {
        Comparison::Pushed(tip, push) => {
            let bases = repository.published_parents(tip, push)?.into_iter().map(Some);
            return Ok((bases.collect(), Version::Commit(repository.commit(tip)?)));
        }
        Comparison::WorkingTree(None) => (Some(repository.default_base()?), Version::WorkingTree),
        Comparison::WorkingTree(Some(base)) => (Some(base_of(base)?), Version::WorkingTree),
        Comparison::Staged(base) => (base.as_deref().map(base_of).transpose()?, Version::Index),
        Comparison::Range(from, to) => {
            (Some(repository.merge_base(from, to)?), Version::Commit(repository.commit(to)?))
        }
    };
    Ok((vec![base], version))
}

/// The leaks in the commits since `base`, and in the name of their branch.
fn since(head: &Head, base: &str, comparison: &Comparison) -> Result<Report, FileError> {
    let revision = if let Comparison::Range(_, to) = comparison { to } else { "HEAD" };
    let Ok(tip) = head.repository.commit(revision) else { return Ok(Report::default()) };
    let commits =
        if tip == base { Vec::new() } else { head.repository.commits(&[&tip, "--not", base])? };
    let name = head.repository.branch(revision).unwrap_or_default();
    Ok(leaks_in_commits(head, &commits)?
        .merge(Metadata::RefName.report(name, &head.top_settings()?)))
}

//! Checks what git says has changed.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::history::{leaks_in_commits, merge_with_history};
use super::versions::{Head, SinceCommit};
use super::walk::Origin;
use super::{Fixing, Run, submodule};
use crate::change::{self, Change, Options};
use crate::diff::FileChange;
use crate::document::Format;
use crate::encoding::decode;
use crate::files;
use crate::finding::{FileError, Finding};
use crate::git::{Repository, Version};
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
        // What is old and what is new is told anew for the fixed text.
        let mut remaining = Run { fixing: Fixing::Off, ..*self }.changes(scope);
        remaining.errors.extend(report.errors);
        self.finish(Report { fixed: report.fixed, ..remaining })
    }

    /// For the pre-commit framework, which passes the files that its own filters leave.
    /// Those that did not change are checked whole, and with `scope.full` all Markdown.
    /// Of the changed files that it keeps back, only leaks count. `None` keeps none back.
    pub fn passed_files(&self, scope: &DiffScope, passed: Option<&[PathBuf]>) -> Report {
        let unfixed = Run { fixing: Fixing::Off, ..*self };
        let mut whole: Vec<PathBuf> = Vec::new();
        let report = self.in_repository(|repository| {
            let (mut report, head, changes) = unfixed.compare(repository, scope)?;
            let Some(passed) = passed else { return Ok(report) };
            let changed: HashSet<&str> = changes.iter().map(FileChange::path).collect();
            let passed =
                passed.iter().map(|file| head.root.disk.path_of(&self.workspace.absolute(file)));
            let passed: HashSet<String> = passed.collect();
            let is_whole = |path: &str| {
                passed.contains(path)
                    && (!changed.contains(path) || scope.full && Format::of(path).is_some())
            };
            let is_own = |path: &str| passed.contains(path) || !changed.contains(path);
            report.files.retain(|file| file.commit.is_some() || !is_whole(&file.input.path));
            for file in report.files.iter_mut().filter(|file| !is_own(&file.input.path)) {
                file.findings.retain(Finding::is_leak);
            }
            report.checked -= report.checked.min(changed.iter().filter(|it| is_whole(it)).count());
            whole.extend(
                passed.iter().filter(|it| is_whole(it)).map(|it| head.root.disk.root().join(it)),
            );
            Ok(report)
        });
        let whole = self.each(&whole, |file| match self.workspace.locate(file) {
            Ok((root, _)) => self.whole_file(
                &root,
                file,
                if file.is_symlink() { Origin::Link } else { Origin::Walked },
            ),
            Err(error) => Report::failed(error),
        });
        self.finish(report.merge(whole))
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

    fn compare(
        &self,
        repository: Repository,
        scope: &DiffScope,
    ) -> Result<(Report, Head, Vec<FileChange>), FileError> {
        let (base, version) = resolve(&repository, &scope.comparison)?;
        if self.fixing == Fixing::Write && version != Version::WorkingTree {
            return Err(message::fix_needs_working_tree().into());
        }
        let head = Head::new(self.workspace, repository, version)?;
        let paths =
            scope.paths.iter().map(|path| head.root.disk.path_of(&self.workspace.absolute(path)));
        let paths: HashSet<String> = paths.collect();
        let is_all = paths.is_empty() || paths.contains("");
        let is_wanted = &|path: &str| is_all || files::ancestors(path).any(|it| paths.contains(it));

        let merged = match head.version {
            Version::Commit(_) => Vec::new(),
            _ => head.repository.merge_heads(),
        };
        let mut parents = Vec::new();
        for parent in std::iter::once(base.as_deref()).chain(merged.iter().map(|id| Some(&**id))) {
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
        let (_, changes) = parents.remove(0);
        self.fix_all(&head, &mut report);

        let is_own = |change: &&FileChange| {
            let is_in = |files: &[FileChange]| files.iter().any(|it| it.path() == change.path());
            change.is_submodule()
                && is_wanted(change.path())
                && parents.iter().all(|(_, it)| is_in(it))
        };
        report = report.merge(submodule::review(
            &head.repository,
            &head.root.project,
            changes.iter().filter(is_own),
        ));
        if let Some(base) = base.filter(|_| scope.with_history) {
            let is_guessed = matches!(scope.comparison, Comparison::WorkingTree(None));
            if is_guessed && changes.is_empty() && head.repository.is_shallow() {
                return Err(message::no_default_base().into());
            }
            let mut history = since(&head, &base, &scope.comparison)?;
            history.files.retain(|file| !file.input.is_file || is_wanted(&file.input.path));
            report = merge_with_history(report, history);
        }
        drop(parents);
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

/// The base, which is None for the index and `HEAD`, and the version under review.
fn resolve(repository: &Repository, comparison: &Comparison) -> Result<(Option<String>, Version)> {
    let base_of = |revision: &str| {
        repository.merge_base(revision, "HEAD").map_err(|error| {
            let is_path = Path::new(revision).exists() && repository.commit(revision).is_err();
            if is_path { message::path_as_revision(revision) } else { error }
        })
    };
    Ok(match comparison {
        Comparison::WorkingTree(None) => (Some(repository.default_base()?), Version::WorkingTree),
        Comparison::WorkingTree(Some(base)) => (Some(base_of(base)?), Version::WorkingTree),
        Comparison::Staged(base) => (base.as_deref().map(base_of).transpose()?, Version::Index),
        Comparison::Range(from, to) => {
            (Some(repository.merge_base(from, to)?), Version::Commit(repository.commit(to)?))
        }
    })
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

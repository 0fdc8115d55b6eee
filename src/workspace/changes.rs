//! Checks what git says has changed.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::run::Job;
use super::walk::Origin;
use super::{Disk, Fixing, Root, Run, disk};
use crate::files::{Files, Kind};
use crate::finding::FileError;
use crate::git::{Change, Repository, Snapshot, Version};
use crate::message::{self, Result};
use crate::report::Report;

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
    /// Only changes at or below these paths. Empty for all.
    pub paths: Vec<PathBuf>,
    /// Whether those of `paths` that did not change are checked whole.
    pub unchanged_too: bool,
}

impl Run<'_> {
    pub fn changes(&self, scope: &DiffScope) -> Report {
        self.try_changes(scope).unwrap_or_else(|error| self.finish(Report::failed(error)))
    }

    fn try_changes(&self, scope: &DiffScope) -> Result<Report, FileError> {
        let repository = Repository::around(self.workspace.working_folder())?;
        let base_of = |revision: Option<&str>| {
            repository.base(revision).map_err(|error| match revision {
                Some(path) if Path::new(path).exists() && repository.commit(path).is_err() => {
                    message::path_as_revision(path)
                }
                _ => error,
            })
        };
        let (base, version) = match &scope.comparison {
            Comparison::WorkingTree(base) => {
                (Some(base_of(base.as_deref())?), Version::WorkingTree)
            }
            Comparison::Staged(base) => {
                (base.as_deref().map(|base| base_of(Some(base))).transpose()?, Version::Index)
            }
            Comparison::Range(from, to) => {
                (Some(repository.merge_base(from, to)?), Version::Commit(repository.commit(to)?))
            }
        };
        let disk = Arc::new(Disk::new(repository.root()));
        let snapshot = Arc::new(Snapshot::new(repository.clone(), version.clone()));
        let is_on_disk = version == Version::WorkingTree;
        if self.fixing == Fixing::Write && !is_on_disk {
            return Err(message::fix_needs_working_tree().into());
        }
        let files: Arc<dyn Files> = if is_on_disk { disk.clone() } else { snapshot.clone() };
        let settings_files = Arc::new(OrElse(files, disk.clone()));
        let root = Root::new(disk, self.workspace.project(settings_files)?);

        let mut paths: Vec<PathBuf> =
            scope.paths.iter().map(|path| self.workspace.absolute(path)).collect();
        paths.sort();
        let mut changes = repository.changes(base.as_deref(), &version)?;
        changes.retain(|change| {
            paths.is_empty()
                || change
                    .file
                    .ancestors()
                    .any(|path| paths.binary_search_by(|p| p.as_path().cmp(path)).is_ok())
        });
        let report = self.each(&changes, |Change { file, old, new, is_link, is_new_name }| {
            let read = || new.as_ref().map_or_else(|| disk::read(file), |blob| snapshot.blob(blob));
            let read_old = old.as_ref().filter(|_| !scope.full).map(|blob| || snapshot.blob(blob));
            self.job(Job {
                root: &root,
                file,
                origin: if *is_link { Origin::Link } else { Origin::Walked },
                files: if is_on_disk { &root.files } else { &*snapshot },
                read: &read,
                read_old: read_old.as_ref().map(|read| read as _),
                check_name: *is_new_name || scope.full,
            })
        });
        if !scope.unchanged_too {
            return Ok(self.finish(report));
        }
        changes.sort_by(|a, b| a.file.cmp(&b.file));
        paths.retain(|path| changes.binary_search_by(|change| change.file.cmp(path)).is_err());
        let unchanged = self.each(&paths, |file| {
            self.whole_file(
                &root,
                file,
                if file.is_symlink() { Origin::Link } else { Origin::Walked },
            )
        });
        Ok(self.finish(report.merge(unchanged)))
    }
}

/// Settings that were never added to git still guard a commit.
struct OrElse(Arc<dyn Files>, Arc<dyn Files>);

impl Files for OrElse {
    fn read(&self, path: &str) -> Result<Option<Vec<u8>>> {
        self.0.read(path)?.map_or_else(|| self.1.read(path), |bytes| Ok(Some(bytes)))
    }

    fn kind(&self, path: &str) -> Option<Kind> {
        self.0.kind(path).or_else(|| self.1.kind(path))
    }

    fn list(&self, folder: &str) -> Vec<String> {
        Some(self.0.list(folder))
            .filter(|names| !names.is_empty())
            .unwrap_or_else(|| self.1.list(folder))
    }
}

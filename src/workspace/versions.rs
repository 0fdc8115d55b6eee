//! A version of a git repository with its settings, and its comparison with an earlier one.

use std::io::Read;
use std::sync::Arc;

use super::settings_files::SettingsFiles;
use super::{Disk, Project, Root, Workspace, disk};
use crate::change::{Side, Source};
use crate::config;
use crate::diff::{Content, Entry, FileChange};
use crate::document::Format;
use crate::files::{self, Files, NoFiles};
use crate::finding::FileError;
use crate::git::{Objects, Repository, Snapshot, Version};
use crate::message::{self, Result};
use crate::settings::Settings;

/// The version under review. Its settings apply to everything in the run.
pub struct Head {
    pub repository: Repository,
    pub version: Version,
    pub root: Root,
    pub snapshot: Arc<Snapshot>,
    settings_files: Arc<SettingsFiles>,
}

impl Head {
    pub fn new(
        workspace: &Workspace,
        repository: Repository,
        version: Version,
    ) -> Result<Self, FileError> {
        let disk = Arc::new(Disk::new(repository.root()));
        let snapshot = Arc::new(Snapshot::new(repository.clone(), version.clone()));
        let files: Arc<dyn Files> =
            if version == Version::WorkingTree { disk.clone() } else { snapshot.clone() };
        // Settings that were never added to git still guard a commit.
        let settings_files = SettingsFiles::new(files, disk.clone());
        let root = Root::new(disk, workspace.project(settings_files.clone())?);
        Ok(Self { repository, version, root, snapshot, settings_files })
    }

    pub fn files(&self) -> &dyn Files {
        if self.version == Version::WorkingTree { &self.root.files } else { &*self.snapshot }
    }

    /// The settings for text that is in no folder, such as a commit message.
    pub fn top_settings(&self) -> Result<Arc<Settings>, FileError> {
        self.root.project.settings("")
    }

    /// Whether a settings file, or a file that one imports, was edited or removed.
    fn settings_are_among(&self, changes: &[FileChange]) -> bool {
        let is_settings = |path: &str| files::name_of(path) == config::FILE_NAME;
        let old = changes.iter().filter_map(|change| Some(change.old.as_ref()?.path.as_str()));
        let old: Vec<&str> = old.filter(|path| Format::of(path).is_none()).collect();
        if old.is_empty() {
            return false;
        }
        let tracked = self.snapshot.listing().paths().iter().map(String::as_str);
        for path in tracked.filter(|path| is_settings(path)).chain([""]) {
            _ = self.root.project.settings(path);
        }
        old.into_iter().any(|path| is_settings(path) || self.settings_files.depend_on(path))
    }
}

/// A head and one earlier commit.
pub struct SinceCommit<'a> {
    head: &'a Head,
    base: String,
    /// Only if the settings differ.
    old_project: Option<Project>,
}

impl<'a> SinceCommit<'a> {
    pub fn new(workspace: &Workspace, head: &'a Head, base: &str, changes: &[FileChange]) -> Self {
        let old_project = || {
            let old = Snapshot::new(head.repository.clone(), Version::Commit(base.to_owned()));
            // A new settings file counts for both sides, so that adopting it fails on no old text.
            workspace.project(SettingsFiles::new(Arc::new(old), head.settings_files.clone())).ok()
        };
        let old_project = head.settings_are_among(changes).then(old_project).flatten();
        Self { head, base: base.to_owned(), old_project }
    }
}

impl Source for SinceCommit<'_> {
    fn files(&self) -> &dyn Files {
        self.head.files()
    }

    fn open(&self, _: Side, entry: &Entry) -> Result<Box<dyn Read + '_>> {
        open(&self.head.snapshot.objects, entry)
    }

    fn settings(&self, side: Side, path: &str) -> Result<Arc<Settings>, FileError> {
        // The change may be what mends the old settings.
        let old = self.old_project.as_ref().filter(|_| side == Side::Old);
        let old = old.and_then(|project| project.settings(path).ok());
        old.map_or_else(|| self.head.root.project.settings(path), Ok)
    }

    fn has_other_settings(&self) -> bool {
        self.old_project.is_some()
    }

    fn entries(&self) -> Result<Vec<Entry>> {
        self.head.repository.entries(&self.base)
    }
}

/// Blobs that are only searched for leaks: those of earlier commits, or of a submodule.
pub struct Blobs<'a> {
    pub objects: &'a Objects,
    pub project: &'a Project,
}

impl Source for Blobs<'_> {
    fn files(&self) -> &dyn Files {
        &NoFiles
    }

    fn open(&self, _: Side, entry: &Entry) -> Result<Box<dyn Read + '_>> {
        open(self.objects, entry)
    }

    fn settings(&self, _: Side, path: &str) -> Result<Arc<Settings>, FileError> {
        self.project.settings(path)
    }

    fn entries(&self) -> Result<Vec<Entry>> {
        Ok(Vec::new())
    }
}

fn open(objects: &Objects, entry: &Entry) -> Result<Box<dyn Read>> {
    match &entry.content {
        Content::Disk(file) => disk::open(file, entry.kind),
        Content::AtPath => Err(message::no_such_file()),
        Content::Object(id) => objects.open(id)?.ok_or_else(|| message::git_failed("cat-file", id)),
    }
}

//! Turns the paths of a command line into the files to look at.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ignore::{DirEntry, WalkBuilder};
use rustc_hash::FxHashSet;

use super::{Root, Workspace};
use crate::finding::FileError;
use crate::git::Repository;
use crate::message;

const DEPENDENCIES: &str = "node_modules";

pub struct Target {
    pub root: Arc<Root>,
    pub file: PathBuf,
    pub origin: Origin,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    Named,
    Walked,
    /// A symbolic link that was walked. It is not followed, so only its target's name is read.
    Link,
    /// Tracked in `node_modules`: it is published, but is not the team's prose.
    Dependency,
}

impl Workspace {
    /// Each file once, in order, and what could not be listed.
    pub(super) fn targets(&self, paths: &[PathBuf]) -> (Vec<Target>, Vec<FileError>) {
        let (mut targets, mut errors) = (Vec::new(), Vec::new());
        for path in paths.iter().map(|path| self.absolute(path)) {
            let found = match path.is_dir() {
                true => {
                    self.root(&path).map(|root| self.walk(&root, &path, &mut targets, &mut errors))
                }
                false => self.locate(&path).map(|(root, _)| {
                    targets.push(Target { root, file: path, origin: Origin::Named })
                }),
            };
            errors.extend(found.err());
        }
        if paths.len() > 1 {
            targets.sort_by(|a, b| {
                (a.file.as_os_str(), a.origin).cmp(&(b.file.as_os_str(), b.origin))
            });
            targets.dedup_by(|a, b| a.file == b.file);
        }
        (targets, errors)
    }

    fn walk(
        &self,
        root: &Arc<Root>,
        folder: &Path,
        targets: &mut Vec<Target>,
        errors: &mut Vec<FileError>,
    ) {
        let top = root.disk.root();
        let is_repository = top.join(".git").exists();
        let tracked = || match is_repository {
            true => Repository::around(top)?.tracked_files(folder),
            false => Ok(Vec::new()),
        };
        let mut builder = WalkBuilder::new(folder);
        // Hidden files are published too, so only what git ignores is left out.
        builder
            .hidden(false)
            .ignore(false)
            .require_git(is_repository)
            .filter_entry(is_worth_entering);
        let (entries, tracked) = rayon::join(|| builder.build().collect::<Vec<_>>(), tracked);
        let (first, private_list) = (targets.len(), self.private_list());
        let target = |file, origin| Target { root: Arc::clone(root), file, origin };
        for entry in entries {
            match entry {
                Ok(entry) if entry.depth() == 0 || is_folder(&entry) => {}
                Ok(entry) if Some(entry.path()) == private_list.as_deref() => {}
                Ok(entry) if entry.path_is_symlink() => {
                    targets.push(target(entry.into_path(), Origin::Link))
                }
                Ok(entry) => targets.push(target(entry.into_path(), Origin::Walked)),
                // A bad line in a `.gitignore` hides nothing from us.
                Err(error) if error.io_error().is_none() => {}
                Err(error) => {
                    errors.push(FileError::new(self.relative(folder), message::cannot_read(error)))
                }
            }
        }
        // Without git's answer, the walk alone is what a folder that is no repository gets.
        let mut tracked = tracked.unwrap_or_default();
        let walked: FxHashSet<&OsStr> =
            targets[first..].iter().map(|it| it.file.as_os_str()).collect();
        tracked.retain(|file| !walked.contains(file.as_os_str()));
        tracked.dedup();
        for file in tracked {
            let is_dependency = file
                .strip_prefix(folder)
                .is_ok_and(|it| it.iter().any(|name| name == DEPENDENCIES));
            match file.symlink_metadata() {
                Ok(found) if found.is_symlink() => targets.push(target(file, Origin::Link)),
                Ok(found) if found.is_file() && is_dependency => {
                    targets.push(target(file, Origin::Dependency))
                }
                Ok(found) if found.is_file() => targets.push(target(file, Origin::Walked)),
                _ => {}
            }
        }
    }
}

fn is_folder(entry: &DirEntry) -> bool {
    entry.file_type().is_some_and(|kind| kind.is_dir())
}

fn is_worth_entering(entry: &DirEntry) -> bool {
    entry.file_name() != ".git" && !(is_folder(entry) && entry.file_name() == DEPENDENCIES)
}

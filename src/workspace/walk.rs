//! Turns the paths of a command line into the files to look at.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use ignore::{DirEntry, WalkBuilder};

use super::{Root, Workspace};
use crate::finding::FileError;
use crate::message;

pub struct Target {
    pub root: Arc<Root>,
    pub file: PathBuf,
    pub origin: Origin,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    Named,
    Walked,
    /// A symbolic link that was walked. It is not followed, so only its name is checked.
    Link,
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
        let filter_root = Arc::clone(root);
        // Hidden files are published too, so only what git ignores is left out.
        let mut builder = WalkBuilder::new(folder);
        builder.hidden(false).ignore(false).require_git(root.disk.root().join(".git").exists());
        for entry in
            builder.filter_entry(move |entry| is_worth_entering(&filter_root, entry)).build()
        {
            match entry {
                Ok(entry) if entry.depth() == 0 || is_folder(&entry) => {}
                Ok(entry) => {
                    let origin =
                        if entry.path_is_symlink() { Origin::Link } else { Origin::Walked };
                    targets.push(Target {
                        root: Arc::clone(root),
                        file: entry.into_path(),
                        origin,
                    });
                }
                // A bad line in a `.gitignore` hides nothing from us.
                Err(error) if error.io_error().is_none() => {}
                Err(error) => {
                    errors.push(FileError::new(self.relative(folder), message::cannot_read(error)))
                }
            }
        }
    }
}

fn is_folder(entry: &DirEntry) -> bool {
    entry.file_type().is_some_and(|kind| kind.is_dir())
}

fn is_worth_entering(root: &Root, entry: &DirEntry) -> bool {
    let is_excluded = || {
        let path = root.disk.path_of(entry.path());
        root.project.settings(&path).is_ok_and(|settings| settings.skips(&path, true))
    };
    entry.file_name() != ".git"
        && !(is_folder(entry) && (entry.file_name() == "node_modules" || is_excluded()))
}

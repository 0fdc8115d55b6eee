//! A project's files before a change, derived from its present files and the list of changes.

use std::collections::HashMap;

use super::{Side, Source};
use crate::diff::{Entry, EntryKind, FileChange};
use crate::files::{self, Files, Kind, Listing};
use crate::message::Result;

pub struct Earlier<'a> {
    source: &'a dyn Source,
    /// The old version of each file that changed.
    entries: HashMap<&'a str, &'a Entry>,
    old_paths: Listing,
    added_paths: Listing,
}

impl<'a> Earlier<'a> {
    pub fn new(source: &'a dyn Source, changes: &'a [FileChange]) -> Self {
        let old = || changes.iter().filter_map(|change| change.old.as_ref());
        let added = changes.iter().filter_map(FileChange::added_path);
        Self {
            source,
            entries: old().map(|entry| (entry.path.as_str(), entry)).collect(),
            old_paths: old().map(|entry| (entry.path.clone(), entry.kind)).collect(),
            added_paths: added.map(|path| (path.to_owned(), EntryKind::File)).collect(),
        }
    }
}

impl Files for Earlier<'_> {
    fn read(&self, path: &str) -> Result<Option<Vec<u8>>> {
        match self.entries.get(path) {
            Some(entry) if entry.kind == EntryKind::File => {
                files::read_whole(self.source.open(Side::Old, entry)?).map(Some)
            }
            None if self.added_paths.kind(path).is_none() => self.source.files().read(path),
            _ => Ok(None),
        }
    }

    fn kind(&self, path: &str) -> Option<Kind> {
        self.old_paths.kind(path).or_else(|| match self.added_paths.kind(path) {
            Some(Kind::File) => None,
            Some(Kind::Folder) => {
                let names = self.source.files().list(path);
                let was_there = |name: &String| self.kind(&files::join(path, name)).is_some();
                names.iter().any(was_there).then_some(Kind::Folder)
            }
            None => self.source.files().kind(path),
        })
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let (mut names, added) = (self.source.files().list(folder), self.added_paths.list(folder));
        names.retain(|name| {
            added.binary_search(name).is_err() || self.kind(&files::join(folder, name)).is_some()
        });
        names.extend(self.old_paths.list(folder));
        names.sort_unstable();
        names.dedup();
        names
    }
}

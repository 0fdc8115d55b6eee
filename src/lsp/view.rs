//! A project's files as the writer sees them: open buffers over the disk.
//!
//! A view remembers what it was asked, and so knows when what was made from it is out of date.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use ropey::Rope;

use super::buffer::BOM;
use super::state::Scope;
use crate::files::{Files, Kind};
use crate::message::Result;
use crate::workspace::Disk;

/// The text of each open file.
#[derive(Clone, Default)]
pub struct Buffers(Arc<Mutex<Texts>>);

#[derive(Default)]
struct Texts {
    by_file: HashMap<PathBuf, (u64, Rope)>,
    revisions: u64,
}

impl Buffers {
    pub fn set(&self, file: &Path, text: &Rope) {
        let mut texts = lock(&self.0);
        texts.revisions += 1;
        let entry = (texts.revisions, text.clone());
        texts.by_file.insert(file.to_owned(), entry);
    }

    pub fn remove(&self, file: &Path) {
        lock(&self.0).by_file.remove(file);
    }

    fn get(&self, file: &Path) -> Option<(u64, Rope)> {
        lock(&self.0).by_file.get(file).cloned()
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Stamp {
    Missing,
    Open { revision: u64 },
    Saved { kind: Kind, length: u64, modified: Option<SystemTime> },
}

pub struct View {
    disk: Disk,
    buffers: Buffers,
    seen: Mutex<HashMap<PathBuf, Stamp>>,
}

impl View {
    pub fn new(top: &Path, buffers: &Buffers) -> Self {
        Self { disk: Disk::new(top), buffers: buffers.clone(), seen: Mutex::default() }
    }

    /// Counts a file that is read in another way among those that were asked about.
    pub fn watch(&self, file: PathBuf) {
        self.see(file);
    }

    pub fn is_outdated(&self, scope: Scope) -> bool {
        lock(&self.seen).iter().any(|(file, &seen)| {
            let is_open = || matches!(seen, Stamp::Open { .. }) || self.buffers.get(file).is_some();
            (scope == Scope::Disk || is_open()) && self.stamp(file) != seen
        })
    }

    fn see(&self, file: PathBuf) -> Stamp {
        *lock(&self.seen).entry(file).or_insert_with_key(|file| self.stamp(file))
    }

    fn stamp(&self, file: &Path) -> Stamp {
        if let Some((revision, _)) = self.buffers.get(file) {
            return Stamp::Open { revision };
        }
        fs::metadata(file).map_or(Stamp::Missing, |metadata| Stamp::Saved {
            kind: if metadata.is_dir() { Kind::Folder } else { Kind::File },
            length: metadata.len(),
            modified: metadata.modified().ok(),
        })
    }
}

impl Files for View {
    fn read(&self, path: &str) -> Result<Option<Vec<u8>>> {
        let file = self.disk.root().join(path);
        let open = self.buffers.get(&file);
        self.see(file);
        let Some((_, text)) = open else { return self.disk.read(path) };
        // The BOM says UTF-8, whatever encoding the settings give to files on disk.
        let text = String::from(text);
        Ok(Some([BOM, text.strip_prefix(BOM).unwrap_or(&text)].concat().into_bytes()))
    }

    fn kind(&self, path: &str) -> Option<Kind> {
        match self.see(self.disk.root().join(path)) {
            Stamp::Missing => self.disk.not_checked_out().kind(path),
            Stamp::Open { .. } => Some(Kind::File),
            Stamp::Saved { kind, .. } => Some(kind),
        }
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let place = self.disk.root().join(folder);
        self.see(place.clone());
        let mut names = self.disk.list(folder);
        let texts = lock(&self.buffers.0);
        let open = texts.by_file.keys().filter(|file| file.parent() == Some(&place));
        names.extend(open.filter_map(|file| Some(file.file_name()?.to_str()?.to_owned())));
        names.sort_unstable();
        names.dedup();
        names
    }
}

/// A panic in one handler must not lock the others out.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

//! The disk for the length of one run, in which many pages link to the same files.

use std::sync::{Arc, RwLock};

use rustc_hash::FxHashMap;

use super::Disk;
use crate::files::{self, Files, Kind};
use crate::message::Result;

pub struct Remembered {
    disk: Arc<Disk>,
    names: Memo<Arc<Vec<String>>>,
    kinds: Memo<Option<Kind>>,
    contents: Memo<Result<Option<Vec<u8>>>>,
}

impl Remembered {
    pub fn new(disk: Arc<Disk>) -> Self {
        Self { disk, names: Memo::default(), kinds: Memo::default(), contents: Memo::default() }
    }

    fn names(&self, folder: &str) -> Arc<Vec<String>> {
        self.names.get(folder, || Arc::new(self.disk.list(folder)))
    }
}

impl Files for Remembered {
    fn read(&self, path: &str) -> Result<Option<Vec<u8>>> {
        self.contents.get(path, || self.disk.read(path))
    }

    /// Going by the listing also makes case matter, as it will on the server.
    fn kind(&self, path: &str) -> Option<Kind> {
        let (folder, name) = (files::folder_of(path), files::name_of(path));
        let is_listed = name.is_empty()
            || self.names(folder).binary_search_by(|known| known.as_str().cmp(name)).is_ok();
        is_listed.then(|| self.kinds.get(path, || self.disk.kind(path)))?
    }

    fn list(&self, folder: &str) -> Vec<String> {
        self.names(folder).to_vec()
    }
}

/// Answers by path, shared between threads.
pub struct Memo<T>(RwLock<FxHashMap<String, T>>);

impl<T> Default for Memo<T> {
    fn default() -> Self {
        Self(RwLock::default())
    }
}

impl<T: Clone> Memo<T> {
    /// If two threads compute an answer at once, both get the first.
    pub fn get(&self, key: &str, compute: impl FnOnce() -> T) -> T {
        if let Some(known) = self.0.read().expect("no panic while it is held").get(key) {
            return known.clone();
        }
        let answer = compute();
        self.0
            .write()
            .expect("no panic while it is held")
            .entry(key.to_owned())
            .or_insert(answer)
            .clone()
    }
}

//! Replies on disk, one file each. A file appears whole or not at all, so runs can share the folder.
//!
//! A cache that cannot be read or written only costs requests, so its errors are not reported.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::SystemTime;

use etcetera::BaseStrategy;
use serde_json::Value;
use tempfile::NamedTempFile;

/// A new format gets a new folder.
const FOLDER: &str = "replies-1";
const MAX_BYTES: u64 = 64 << 20;
/// What even the smallest file takes on disk.
const DISK_BLOCK: u64 = 4096;

pub struct Cache {
    folder: PathBuf,
    model: String,
    has_grown: AtomicBool,
}

impl Cache {
    /// `model` tells models and endpoints apart, and is part of each file's name.
    pub fn open(model: &str) -> Option<Self> {
        let usual = || Some(etcetera::choose_base_strategy().ok()?.cache_dir().join("proofread"));
        let chosen = std::env::var_os("PROOFREAD_CACHE_DIR").filter(|folder| !folder.is_empty());
        let folder = chosen.map(PathBuf::from).or_else(usual)?.join(FOLDER);
        Some(Self { folder, model: model.to_owned(), has_grown: AtomicBool::new(false) })
    }

    pub fn get(&self, key: &str) -> Option<Vec<Value>> {
        let path = self.path(key);
        let calls = serde_json::from_slice(&fs::read(&path).ok()?).ok()?;
        _ = File::options()
            .write(true)
            .open(path)
            .and_then(|file| file.set_modified(SystemTime::now()));
        Some(calls)
    }

    pub fn put(&self, key: &str, calls: &[Value]) {
        let write = || -> io::Result<File> {
            fs::create_dir_all(&self.folder)?;
            let mut file = NamedTempFile::new_in(&self.folder)?;
            file.write_all(&serde_json::to_vec(calls)?)?;
            Ok(file.persist(self.path(key))?)
        };
        self.has_grown.fetch_or(write().is_ok(), Ordering::Relaxed);
    }

    /// Removes the replies that were used longest ago, until the rest fit.
    pub fn prune(&self) {
        if !self.has_grown.load(Ordering::Relaxed) {
            return;
        }
        let entries = fs::read_dir(&self.folder).into_iter().flatten().filter_map(|entry| {
            let (path, about) =
                entry.and_then(|entry| Ok((entry.path(), entry.metadata()?))).ok()?;
            Some((about.modified().ok()?, about.len().next_multiple_of(DISK_BLOCK), path))
        });
        let (mut entries, mut total) = (entries.collect::<Vec<_>>(), 0);
        entries.sort();
        for (_, size, path) in entries.into_iter().rev() {
            total += size;
            if total > MAX_BYTES {
                _ = fs::remove_file(path);
            }
        }
    }

    fn path(&self, key: &str) -> PathBuf {
        self.folder.join(format!("{}-{key}.json", self.model))
    }
}

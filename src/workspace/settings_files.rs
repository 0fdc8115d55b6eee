//! The view through which settings are read when two versions are compared.

use std::collections::HashSet;
use std::sync::{Arc, Mutex};

use crate::files::{self, Files, Kind};
use crate::message::Result;

/// Reads from one view, and what is missing there from another. It remembers what was asked for.
pub struct SettingsFiles {
    first: Arc<dyn Files>,
    second: Arc<dyn Files>,
    /// Files that were read, and folders that were listed.
    asked: Mutex<HashSet<String>>,
}

impl SettingsFiles {
    pub fn new(first: Arc<dyn Files>, second: Arc<dyn Files>) -> Arc<Self> {
        Arc::new(Self { first, second, asked: Mutex::default() })
    }

    /// Whether the settings that were loaded so far depend on a file.
    pub fn depend_on(&self, path: &str) -> bool {
        let asked = self.asked.lock().expect("no panic while it is held");
        files::ancestors(path).any(|path| asked.contains(path))
    }

    fn note(&self, path: &str) {
        self.asked.lock().expect("no panic while it is held").insert(path.to_owned());
    }
}

impl Files for SettingsFiles {
    fn read(&self, path: &str) -> Result<Option<Vec<u8>>> {
        self.note(path);
        self.first.read(path)?.map_or_else(|| self.second.read(path), |bytes| Ok(Some(bytes)))
    }

    fn kind(&self, path: &str) -> Option<Kind> {
        self.first.kind(path).or_else(|| self.second.kind(path))
    }

    fn list(&self, folder: &str) -> Vec<String> {
        self.note(folder);
        Some(self.first.list(folder))
            .filter(|names| !names.is_empty())
            .unwrap_or_else(|| self.second.list(folder))
    }
}

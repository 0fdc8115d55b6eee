//! What a server needs, since it outlives the settings that it started with.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use super::{Workspace, private_terms};
use crate::finding::FileError;

impl Workspace {
    /// This workspace as seen from another absolute folder. It has read no settings yet.
    pub fn moved_to(&self, folder: &Path) -> Self {
        Self {
            working_folder: folder.to_owned(),
            defaults: Arc::clone(&self.defaults),
            config: self.config.clone(),
            roots: Mutex::default(),
        }
    }

    /// This workspace with everything read anew, the private terms included.
    pub fn reloaded(&self) -> Result<Self, FileError> {
        let defaults = private_terms::defaults()?;
        Ok(Self { defaults, ..self.moved_to(&self.working_folder) })
    }

    /// The top folder of the project that holds an absolute folder.
    pub fn top_of(&self, folder: &Path) -> PathBuf {
        self.root_of(folder).to_owned()
    }

    /// The file of `--config`.
    pub fn config_file(&self) -> Option<&Path> {
        self.config.as_deref()
    }

    /// The files that hold settings for every project.
    pub fn shared_files(&self) -> impl Iterator<Item = PathBuf> {
        self.config.clone().into_iter().chain(private_terms::file())
    }
}

//! Finds each document's project and settings, and keeps the last good ones while they are broken.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::state::Scope;
use super::view::{Buffers, View};
use crate::config;
use crate::files;
use crate::finding::FileError;
use crate::settings::Settings;
use crate::workspace::{Disk, Project, Workspace};

/// Where a document is, and the settings in force there.
pub struct Place {
    pub top: PathBuf,
    pub path: String,
    pub settings: Arc<Settings>,
    /// Why `settings` are not what their files now say.
    pub broken: Option<FileError>,
    /// The settings file that an accepted word goes into. It need not exist.
    pub settings_file: PathBuf,
}

pub struct Projects {
    /// The editor's workspace folders.
    pub folders: Vec<PathBuf>,
    pub buffers: Buffers,
    workspace: Workspace,
    /// By their top folders.
    loaded: HashMap<PathBuf, Loaded>,
    /// By the folder of their file.
    last_good: HashMap<PathBuf, Arc<Settings>>,
}

struct Loaded {
    view: Arc<View>,
    project: Result<Project, FileError>,
}

impl Projects {
    pub fn new(workspace: Workspace) -> Self {
        Self {
            folders: Vec::new(),
            buffers: Buffers::default(),
            workspace,
            loaded: HashMap::new(),
            last_good: HashMap::new(),
        }
    }

    /// Settings that hold the private terms.
    pub fn defaults(&self) -> &Settings {
        self.workspace.defaults()
    }

    pub fn are_outdated(&self) -> bool {
        self.loaded.values().any(|loaded| loaded.view.is_outdated(Scope::Disk))
    }

    pub fn forget(&mut self) {
        self.loaded.clear();
    }

    /// A document without a file is like standard input in the first workspace folder.
    pub fn place(&mut self, file: Option<&Path>) -> Place {
        let home = self.folders.first().map_or(self.workspace.working_folder(), PathBuf::as_path);
        let file = self.workspace.absolute(file.unwrap_or(&home.join("-")));
        let top = self.top_of(file.parent().unwrap_or(&file));
        let path = Disk::new(&top).path_of(&file);
        let (settings, broken) = match self.settings(&top, &path) {
            Ok(settings) => {
                let folder = top.join(files::folder_of(&settings.file.path));
                self.last_good.insert(folder, Arc::clone(&settings));
                (settings, None)
            }
            Err(error) => (self.stand_in(&top, &path), Some(error)),
        };
        let nearest = Some(settings.file.path.as_str()).filter(|path| !path.is_empty());
        let nearest = top.join(nearest.unwrap_or(config::FILE_NAME));
        let settings_file = self.workspace.config_file().map_or(nearest, Path::to_owned);
        Place { top, path, settings, broken, settings_file }
    }

    /// As for a command that is run in the outermost workspace folder that holds `folder`.
    fn top_of(&self, folder: &Path) -> PathBuf {
        let holders = self.folders.iter().filter(|holder| folder.starts_with(holder));
        self.workspace.moved_to(holders.min().map_or(folder, PathBuf::as_path)).top_of(folder)
    }

    fn settings(&mut self, top: &Path, path: &str) -> Result<Arc<Settings>, FileError> {
        let loaded = self.loaded.entry(top.to_owned()).or_insert_with(|| {
            let view = Arc::new(View::new(top, &self.buffers));
            self.workspace.shared_files().for_each(|file| view.watch(file));
            let workspace = self.workspace.moved_to(top).reloaded();
            Loaded { project: workspace.and_then(|it| it.project(view.clone())), view }
        });
        loaded.project.as_ref().map_err(Clone::clone)?.settings(path)
    }

    /// The nearest settings above `path` that are good, or once were.
    fn stand_in(&mut self, top: &Path, path: &str) -> Arc<Settings> {
        let folder = files::folder_of(path);
        let known = self.last_good.get(&top.join(folder)).cloned();
        match known.or_else(|| self.settings(top, path).ok()) {
            Some(settings) => settings,
            None if folder.is_empty() => Arc::clone(self.workspace.defaults()),
            None => self.stand_in(top, folder),
        }
    }
}

//! Finds projects, their settings and their files on disk, and runs the check over them.

mod changes;
mod contents;
mod disk;
mod history;
mod pre_commit;
mod private_terms;
mod project;
mod remembered;
mod reopen;
mod run;
mod settings_files;
mod submodule;
mod versions;
mod walk;

use std::collections::HashMap;
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex};

pub use changes::{Comparison, DiffScope};
pub use disk::Disk;
pub use project::Project;
pub use run::{Fixing, Run};

use crate::config::{self, ConfigFile};
use crate::encoding::decode_settings;
use crate::files::{self, Files};
use crate::finding::FileError;
use crate::message::{self, Result};
use crate::settings::Settings;
use remembered::Remembered;

/// What is the same for every file of a run: the working folder, the private terms and `--config`.
/// It remembers the settings and folders that it has read, so make a new one when they change.
pub struct Workspace {
    working_folder: PathBuf,
    defaults: Arc<Settings>,
    config: Option<PathBuf>,
    /// By each folder that was asked about.
    roots: Mutex<HashMap<PathBuf, Arc<Root>>>,
}

/// A project on disk.
pub struct Root {
    pub disk: Arc<Disk>,
    pub project: Project,
    files: Remembered,
}

impl Root {
    fn new(disk: Arc<Disk>, project: Project) -> Self {
        Self { files: Remembered::new(Arc::clone(&disk)), disk, project }
    }
}

impl Workspace {
    pub fn new(config: Option<&Path>) -> Result<Self, FileError> {
        let working_folder = std::env::current_dir().map_err(message::no_working_folder)?;
        let defaults = private_terms::defaults()?;
        let config = config.map(|path| normalize(&working_folder.join(path)));
        Ok(Self { working_folder, defaults, config, roots: Mutex::default() })
    }

    /// The settings of text that is in no project. They hold the private terms.
    pub fn defaults(&self) -> &Arc<Settings> {
        &self.defaults
    }

    pub fn working_folder(&self) -> &Path {
        &self.working_folder
    }

    /// A project whose settings are read through `files`.
    pub fn project(&self, files: Arc<dyn Files>) -> Result<Project, FileError> {
        self.project_at(self.root_of(&self.working_folder), files)
    }

    /// The project that holds a file, and the file's path in it. The file need not exist.
    pub fn locate(&self, file: &Path) -> Result<(Arc<Root>, String), FileError> {
        let file = self.absolute(file);
        let root = self.root(file.parent().unwrap_or(&file))?;
        let path = root.disk.path_of(&file);
        Ok((root, path))
    }

    /// The project that holds an absolute folder.
    pub fn root(&self, folder: &Path) -> Result<Arc<Root>, FileError> {
        let mut roots = self.roots.lock().expect("no panic while it is held");
        if let Some(known) = roots.get(folder) {
            return Ok(Arc::clone(known));
        }
        let top = self.root_of(folder);
        let root = match roots.get(top) {
            Some(known) => Arc::clone(known),
            None => {
                let disk = Arc::new(Disk::new(top));
                Arc::new(Root::new(disk.clone(), self.project_at(top, disk)?))
            }
        };
        roots.extend([top, folder].map(|key| (key.to_owned(), Arc::clone(&root))));
        Ok(root)
    }

    pub fn absolute(&self, path: &Path) -> PathBuf {
        normalize(&self.working_folder.join(path))
    }

    /// An absolute path as people are shown it: from the working folder, with `/`. Not yet masked.
    pub fn relative(&self, path: &Path) -> String {
        let shared = path
            .components()
            .zip(self.working_folder.components())
            .take_while(|(a, b)| a == b)
            .count();
        let ups = self.working_folder.components().skip(shared).map(|_| Component::ParentDir);
        slashed(&ups.chain(path.components().skip(shared)).collect::<PathBuf>())
    }

    /// The file of private terms. While it is not tracked, it is no leak of them.
    fn private_list(&self) -> Option<PathBuf> {
        private_terms::file().map(|file| self.absolute(&file))
    }

    /// The repository, or without one the outermost folder with settings, or the working folder.
    fn root_of<'a>(&'a self, folder: &'a Path) -> &'a Path {
        let repository = folder.ancestors().find(|above| above.join(".git").exists());
        repository
            .or_else(|| {
                folder.ancestors().filter(|above| above.join(config::FILE_NAME).exists()).last()
            })
            .unwrap_or(if folder.starts_with(&self.working_folder) {
                &self.working_folder
            } else {
                folder
            })
    }

    fn project_at(&self, top: &Path, files: Arc<dyn Files>) -> Result<Project, FileError> {
        let project = Project::new(files, Arc::clone(&self.defaults));
        let Some(config) = &self.config else { return Ok(project) };
        let unreadable = |cause| FileError::new(self.relative(config), cause);
        let text =
            disk::read(config).and_then(|bytes| decode_settings(&bytes)).map_err(unreadable)?;
        let is_inside = config.starts_with(top);
        let home = Disk::new(if is_inside {
            top
        } else {
            self.root_of(config.parent().unwrap_or(config))
        });
        let file = ConfigFile::parse(home.path_of(config), text, Arc::new(home))?;
        let folder = if is_inside { files::folder_of(&file.path) } else { "" }.to_owned();
        Ok(project.with_config(file, folder))
    }
}

/// Resolves `.` and `..` by name, so that no link is followed.
fn normalize(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for component in path.components() {
        match component {
            Component::ParentDir => _ = normal.pop(),
            other => normal.push(other),
        }
    }
    normal
}

fn slashed(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

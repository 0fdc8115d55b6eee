//! Finds the settings for each folder of a project, through any view of its files.

use std::sync::{Arc, OnceLock};

use super::remembered::Memo;
use crate::config::{self, ConfigFile};
use crate::encoding::decode_settings;
use crate::files::{self, Files};
use crate::finding::FileError;
use crate::settings::Settings;

type Found = Result<Arc<Settings>, FileError>;

pub struct Project {
    files: Arc<dyn Files>,
    defaults: Arc<Settings>,
    /// The file of `--config`, and the folder that its patterns are relative to.
    config: Option<(ConfigFile, String)>,
    discovered: Cache,
    /// With `config` in force, by the path of the file that it stands in for.
    replaced: Cache,
}

impl Project {
    pub(super) fn new(files: Arc<dyn Files>, defaults: Arc<Settings>) -> Self {
        Self {
            files,
            defaults,
            config: None,
            discovered: Cache::default(),
            replaced: Cache::default(),
        }
    }

    pub(super) fn with_config(self, file: ConfigFile, folder: String) -> Self {
        Self { config: Some((file, folder)), ..self }
    }

    /// The settings for the file at `path`. An error names the broken settings file.
    pub fn settings(&self, path: &str) -> Found {
        let discovered = self.discover(files::folder_of(path))?;
        let Some((file, folder)) = &self.config else { return Ok(discovered) };
        self.replaced.get(&discovered.file.path, || {
            discovered.replace(file.reread()?, folder.clone()).map(Arc::new)
        })
    }

    fn discover(&self, folder: &str) -> Found {
        self.discovered.get(folder, || {
            let outer = if folder.is_empty() {
                self.defaults.clone()
            } else {
                self.discover(files::folder_of(folder))?
            };
            let path = files::join(folder, config::FILE_NAME);
            if outer.excludes(&path) && self.config.is_none() {
                return Ok(outer);
            }
            let text = self
                .files
                .read(&path)
                .and_then(|bytes| bytes.map(|bytes| decode_settings(&bytes)).transpose());
            match text.map_err(|cause| FileError::new(&path, cause))? {
                Some(text) => outer
                    .nest(ConfigFile::parse(path, text, Arc::clone(&self.files))?)
                    .map(Arc::new),
                None => Ok(outer),
            }
        })
    }
}

/// Compiles each entry once, however many threads ask for it.
#[derive(Default)]
struct Cache(Memo<Arc<OnceLock<Found>>>);

impl Cache {
    fn get(&self, key: &str, compile: impl FnOnce() -> Found) -> Found {
        self.0.get(key, Arc::default).get_or_init(compile).clone()
    }
}

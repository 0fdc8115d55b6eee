//! Loads the banned terms that are kept out of the repository. No error may repeat them.

use std::env;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Deserialize;

use super::disk;
use crate::config::{self, Banned, parse_term_list};
use crate::encoding::decode_settings;
use crate::finding::FileError;
use crate::message;
use crate::settings::Settings;

const LIST_VARIABLE: &str = "PROOFREAD_BANNED";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PrivateFile {
    #[serde(default)]
    banned: Vec<Banned>,
}

pub fn file() -> Option<PathBuf> {
    env::var_os("PROOFREAD_BANNED_FILE").filter(|path| !path.is_empty()).map(PathBuf::from)
}

/// The settings that hold the private terms, and nothing else.
pub fn defaults() -> Result<Arc<Settings>, FileError> {
    let list = env::var_os(LIST_VARIABLE).unwrap_or_default().into_string();
    let list = list.map_err(|_| FileError::new(LIST_VARIABLE, message::not_utf8()))?;
    let mut lists = Vec::new();
    // GitHub Actions passes a secret that is not set as an empty string.
    if !list.trim().is_empty() {
        lists.push((LIST_VARIABLE.to_owned(), parse_term_list(LIST_VARIABLE, &list)?));
    }
    if let Some(path) = file() {
        let name = path.display().to_string();
        lists.push((name.clone(), read_file(&name, &path)?));
    }
    let terms: Vec<Banned> = lists.iter().flat_map(|(_, terms)| terms.clone()).collect();
    let mut settings = Settings::defaults(&terms)?;
    // Whoever names a list believes that it guards them.
    let empty = lists.into_iter().find(|(_, terms)| terms.is_empty());
    settings.missing_private_terms =
        empty.map(|(name, _)| FileError::new(name, message::private_terms_empty()));
    Ok(Arc::new(settings))
}

fn read_file(name: &str, path: &Path) -> Result<Vec<Banned>, FileError> {
    let text = disk::read(path).and_then(|bytes| decode_settings(&bytes));
    let text =
        text.map_err(|cause| FileError::new(name, message::private_terms_unreadable(cause)))?;
    if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml")) {
        return parse_term_list(name, &text);
    }
    match config::parse_toml::<PrivateFile>(name, &text) {
        Ok(file) => Ok(file.banned),
        Err(error) => Err(FileError { message: message::private_terms_invalid(), ..error }),
    }
}

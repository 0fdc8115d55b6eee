//! Loads the banned terms that are kept out of the repository. No error may repeat them.

use std::env;
use std::path::Path;

use serde::Deserialize;

use super::disk;
use crate::config::{self, Banned};
use crate::encoding::decode_settings;
use crate::finding::FileError;
use crate::message;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PrivateFile {
    #[serde(default)]
    banned: Vec<Banned>,
}

pub fn load() -> Result<Vec<Banned>, FileError> {
    // GitHub Actions passes a secret that is not set as an empty string.
    let variable = |name| env::var_os(name).filter(|value| !value.is_empty());
    let mut terms = Vec::new();
    if let Some(list) = variable("PROOFREAD_BANNED") {
        let list = list
            .into_string()
            .map_err(|_| FileError::new("PROOFREAD_BANNED", message::not_utf8()))?;
        terms.extend(one_a_line(&list));
    }
    if let Some(path) = variable("PROOFREAD_BANNED_FILE") {
        terms.extend(read_file(Path::new(&path))?);
    }
    Ok(terms)
}

fn read_file(path: &Path) -> Result<Vec<Banned>, FileError> {
    let name = path.display().to_string();
    let text = disk::read(path).and_then(|bytes| decode_settings(&bytes));
    let text =
        text.map_err(|cause| FileError::new(&name, message::private_terms_unreadable(cause)))?;
    if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml")) {
        return Ok(one_a_line(&text).collect());
    }
    match config::parse_toml::<PrivateFile>(&name, &text) {
        Ok(file) => Ok(file.banned),
        Err(error) => Err(FileError { message: message::private_terms_invalid(), ..error }),
    }
}

fn one_a_line(list: &str) -> impl Iterator<Item = Banned> {
    let lines = list.split(['\n', '\r']).map(str::trim);
    let terms = lines.filter(|line| !line.is_empty() && !line.starts_with("# ") && *line != "#");
    terms.map(|term| Banned { term: term.to_owned(), ..Banned::default() })
}

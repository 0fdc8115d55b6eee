//! Reads the rule files of other tools in place. A file's name and keys say which tool's it is.

mod prh;
mod vale;
mod word_lists;

use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::pattern::Origin;
use super::rulebook::Rulebook;
use crate::config::ConfigFile;
use crate::files::{self, Kind};
use crate::finding::FileError;
use crate::message::{self, Message, Result};

/// Adds the rules at `path`, which the settings name at `origin`.
pub fn read(
    settings: &ConfigFile,
    path: &str,
    origin: &Origin,
    book: &mut Rulebook,
) -> Result<(), FileError> {
    let folder = files::resolve(files::folder_of(&settings.path), path);
    if let Some(folder) = folder.filter(|path| settings.files().kind(path) == Some(Kind::Folder)) {
        return vale::folder(settings, &folder, origin, book);
    }
    let file = RuleFile::named_at(settings, path, origin)?;
    let name = files::name_of(&file.path).to_ascii_lowercase();
    match name.rsplit('.').next().unwrap_or_default() {
        "ini" => vale::settings(&file, book),
        "toml" => word_lists::typos(&file, book),
        "json" | "jsonc" => word_lists::cspell(&file, book),
        "yml" | "yaml" if file.has_key("extends") => vale::rule(&file, None, book),
        "yml" | "yaml" if name.contains("cspell") || file.has_key("words") => {
            word_lists::cspell(&file, book)
        }
        "yml" | "yaml" => prh::read(&file, book),
        _ if name == "accept.txt" || name == "reject.txt" => vale::vocabulary(&file, book),
        "txt" | "dic" | "words" => {
            word_lists::lines(&file, book);
            Ok(())
        }
        _ => Err(origin.error(message::import_unknown_format(path))),
    }
}

struct RuleFile<'a> {
    settings: &'a ConfigFile,
    path: String,
    text: String,
}

impl<'a> RuleFile<'a> {
    /// The file that `relative` names, on the line and from the folder of `origin`.
    fn named_at(
        settings: &'a ConfigFile,
        relative: &str,
        origin: &Origin,
    ) -> Result<Self, FileError> {
        Self::open(settings, files::folder_of(&origin.path), relative, origin)
    }

    fn open(
        settings: &'a ConfigFile,
        folder: &str,
        relative: &str,
        origin: &Origin,
    ) -> Result<Self, FileError> {
        let (path, text) =
            settings.read_from(folder, relative).map_err(|problem| origin.error(problem))?;
        Ok(Self { settings, path, text })
    }

    fn at(&self, line: usize) -> Origin {
        Origin { path: self.path.clone(), line }
    }

    /// The place of something that the YAML reader found.
    fn place<T>(&self, item: &serde_saphyr::Spanned<T>) -> Origin {
        self.at(item.referenced.line() as usize)
    }

    /// The first line that holds `text`.
    fn place_of(&self, text: &str) -> Origin {
        self.at(1 + self.text.lines().position(|line| line.contains(text)).unwrap_or(0))
    }

    fn has_key(&self, key: &str) -> bool {
        self.text.lines().any(|line| {
            line.strip_prefix(key).is_some_and(|rest| rest.trim_start().starts_with(':'))
        })
    }

    /// The lines of a list with their places, without blank lines and comments.
    fn entries(&self) -> impl Iterator<Item = (usize, &str)> {
        let lines = (1..).zip(self.text.lines().map(str::trim));
        lines.filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
    }

    fn yaml<T: DeserializeOwned>(&self, text: &str) -> Result<T, FileError> {
        let options = serde_saphyr::options! { strict_booleans: true, with_snippet: false, emit_comments: false };
        serde_saphyr::from_str_with_options(text, options).map_err(|error| {
            let line = error.location().map_or(1, |location| location.line() as usize);
            self.at(line).error(message::import_broken(
                error.render_with_formatter(&serde_saphyr::UserMessageFormatter),
            ))
        })
    }
}

/// A value that other tools let be one text or a list of them. YAML reads `404` as a number.
fn texts(value: Option<&Value>) -> Vec<String> {
    match value {
        Some(Value::Array(items)) => items.iter().filter_map(|item| text(Some(item))).collect(),
        other => text(other).into_iter().collect(),
    }
}

fn text(value: Option<&Value>) -> Option<String> {
    match value? {
        Value::String(text) => Some(text.clone()),
        scalar @ (Value::Number(_) | Value::Bool(_)) => Some(scalar.to_string()),
        _ => None,
    }
}

/// A notice for each key of `map` that is not one of those `known`.
fn unused_keys(map: &Map<String, Value>, known: &[&str]) -> impl Iterator<Item = Message> {
    map.keys().filter(|key| !known.contains(&key.as_str())).map(message::import_unused_key)
}

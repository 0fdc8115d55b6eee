//! `proofread.toml` as it is written. `settings` compiles it.
//!
//! The comments on fields become the JSON schema and the manual's reference.

pub mod issues;
pub mod llm;
mod parse;
mod term_list;
pub mod wording;

use std::collections::BTreeMap;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;
use toml::Spanned;

pub use parse::{parse_toml, with_hint};
pub use term_list::parse_term_list;

use crate::encoding::decode_settings;
use crate::files::{self, Files};
use crate::finding::FileError;
use crate::message::{self, Message, Result};
use crate::rule::Level;
use crate::text::Language;

pub const FILE_NAME: &str = "proofread.toml";

pub type Levels = BTreeMap<Spanned<String>, Level>;

/// Settings of proofread. The nearest `proofread.toml` above a file applies to it.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    /// Accepted spellings.
    pub words: Vec<String>,
    /// Files that are read only for private terms and secrets, as `.gitignore` patterns.
    #[schemars(with = "Vec<String>")]
    pub exclude: Vec<Spanned<String>>,
    /// Other files that `check` reads for secrets even when no term is banned, as `.gitignore` patterns.
    #[schemars(with = "Vec<String>")]
    pub include: Vec<Spanned<String>>,
    /// Rule files of prh, Vale, cspell and typos, read in place.
    #[schemars(with = "Vec<String>")]
    pub import: Vec<Spanned<String>>,
    /// Domains whose hosts must not be published.
    pub internal_domains: Vec<String>,
    /// Without the private list of banned terms, exit with 2 and send nothing to a model.
    pub require_private_terms: bool,
    /// The encoding of documents that have no BOM, such as `shift_jis`. The default is `utf-8`.
    #[schemars(with = "Option<String>")]
    pub encoding: Option<Spanned<String>>,
    /// The language of messages. The default follows the locale.
    pub language: Option<Language>,
    /// Codenames and phrases that must not be published.
    pub banned: Vec<Banned>,
    /// Product and company names.
    pub name: Vec<wording::Name>,
    /// Preferred wording.
    pub term: Vec<wording::Term>,
    /// The team's own regular expressions.
    pub pattern: Vec<wording::Pattern>,
    /// The level of each rule, by its name.
    #[schemars(with = "BTreeMap<String, Level>")]
    pub rules: Levels,
    /// Other levels and model passes for some paths. The last match wins.
    #[serde(rename = "override")]
    pub overrides: Vec<Override>,
    /// The model review.
    pub llm: llm::Llm,
    /// Sorting of incoming issues.
    pub triage: issues::Triage,
    /// Turning issues into pull requests.
    pub resolve: issues::Resolve,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Banned {
    /// The codename or phrase. Case, width, spacing and markup do not matter.
    pub term: String,
    /// Other names for the same thing.
    #[serde(default)]
    pub aliases: Vec<String>,
    /// What to write instead, offered in prose only.
    pub replacement: Option<String>,
    /// Longer phrases in which the term is harmless.
    #[serde(default)]
    pub allowed_within: Vec<String>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Override {
    /// The files that it applies to, as `.gitignore` patterns.
    #[serde(alias = "files")]
    #[schemars(with = "Vec<String>")]
    pub paths: Vec<Spanned<String>>,
    /// The level of each rule in those files.
    #[serde(default)]
    #[schemars(with = "BTreeMap<String, Level>")]
    pub rules: Levels,
    /// The model's passes for those files, instead of `llm.passes`. With none, they are not sent.
    #[schemars(with = "Option<Vec<String>>")]
    pub passes: Option<Spanned<Vec<String>>>,
}

/// A settings file: where it is, what it says, and the files that it may name.
pub struct ConfigFile {
    pub path: String,
    pub text: String,
    pub config: Config,
    files: Arc<dyn Files>,
}

impl ConfigFile {
    pub fn parse(path: String, text: String, files: Arc<dyn Files>) -> Result<Self, FileError> {
        Ok(Self { config: parse_toml(&path, &text)?, path, text, files })
    }

    pub fn reread(&self) -> Result<Self, FileError> {
        Self::parse(self.path.clone(), self.text.clone(), Arc::clone(&self.files))
    }

    /// An error on the line that holds a byte offset of this file.
    pub fn error(&self, offset: usize, message: Message) -> FileError {
        FileError::at(&self.path, &self.text, offset, message)
    }

    /// The project that the settings come from, which for a pull request is its base branch.
    pub fn files(&self) -> &dyn Files {
        &*self.files
    }

    /// The path and text of a file that these settings name.
    pub fn read(&self, relative: &str) -> Result<(String, String)> {
        self.read_from(files::folder_of(&self.path), relative)
    }

    /// The same, for a file that is named by another one in `folder`.
    pub fn read_from(&self, folder: &str, relative: &str) -> Result<(String, String)> {
        let in_git_folder =
            |path: &String| path.split('/').any(|part| part.eq_ignore_ascii_case(".git"));
        let path = files::resolve(folder, relative).filter(|path| !in_git_folder(path));
        let path = path.ok_or_else(|| message::path_leaves_project(relative))?;
        let unreadable = |cause| message::named_file_unreadable(&path, cause);
        let bytes =
            self.files.read(&path).and_then(|bytes| bytes.ok_or_else(message::no_such_file));
        let text = bytes.and_then(|bytes| decode_settings(&bytes)).map_err(unreadable)?;
        Ok((path, text))
    }
}

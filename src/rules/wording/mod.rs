//! Names, terms and the team's own patterns.

use super::Check;
use crate::config::ConfigFile;
use crate::finding::FileError;
use crate::message::Result;

pub const CHECKS: &[Check] = &[];

pub struct Wording {
    words: Vec<String>,
    /// Imported rules that cannot be used. They are shown, but do not fail a run.
    pub notices: Vec<FileError>,
}

impl Wording {
    pub fn new(file: &ConfigFile) -> Result<Self, FileError> {
        Ok(Self { words: file.config.words.clone(), notices: Vec::new() })
    }

    pub fn accepts(&self, word: &str) -> bool {
        self.words.iter().any(|accepted| accepted.eq_ignore_ascii_case(word))
    }

    /// The names of the team's own rules, which `[rules]` may name.
    pub fn rule_names(&self) -> Vec<String> {
        Vec::new()
    }
}

//! Reports on text that is published with a change and is in no file.

use std::sync::Arc;

use super::Report;
use crate::check::{Input, check};
use crate::document::Format;
use crate::files::NoFiles;
use crate::finding::FileError;
use crate::message;
use crate::settings::Settings;

#[derive(Clone, Copy)]
pub enum Metadata {
    CommitMessage,
    RefName,
    Tag,
    PullTitle,
    PullDescription,
}

impl Metadata {
    /// What stands in place of a path. Scripts may rely on it.
    fn label(self) -> &'static str {
        match self {
            Self::CommitMessage => "(commit message)",
            Self::RefName => "(ref name)",
            Self::Tag => "(tag)",
            Self::PullTitle => "(pull request title)",
            Self::PullDescription => "(pull request description)",
        }
    }

    /// The leaks in `text`.
    pub fn report(self, text: String, settings: &Arc<Settings>) -> Report {
        let input = Input::new(self.label(), text, Format::Data, Arc::clone(settings));
        let mut report = Report::default();
        match check(Input { check_name: false, is_file: false, ..input }, &NoFiles) {
            Ok(checked) => report.add(checked, false, false),
            Err(cause) => report.errors.push(FileError::new(self.label(), cause)),
        }
        report.notices.clear();
        report
    }
}

impl Report {
    /// Says of each finding that it is in a commit, and how to remove it from there.
    pub fn place_in_commit(&mut self, id: &str) {
        for file in &mut self.files {
            file.commit = Some(id.to_owned());
            for finding in &mut file.findings {
                finding.message = message::leak_in_commit(&finding.message, short_id(id));
                finding.suggestion = None;
            }
        }
    }
}

pub fn short_id(commit: &str) -> &str {
    commit.get(..7).unwrap_or(commit)
}

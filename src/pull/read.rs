//! Reads and checks the changed files at one head commit, under the base branch's settings.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::patch::Patch;
use super::source::{BOM, PullSource};
use super::{Head, Request};
use crate::change::{self, Options, Source};
use crate::check::Checked;
use crate::diff::{EntryKind, FileChange};
use crate::document::{Document, Format};
use crate::finding::FileError;
use crate::github::{ChangedFile, FileStatus, PullRequest, Snapshot};
use crate::message::{self, Message, Result};
use crate::report::{Metadata, Report};
use crate::settings::Settings;
use crate::text::Language;
use crate::{config, files};

/// Up to this many files are read one by one. GraphQL reads more in one request, but trying it
/// wastes a request if the token has no access to it.
const MAX_READ_SINGLY: usize = 10;
const IMAGE_TYPES: &[&str] =
    &["avif", "bmp", "gif", "heic", "ico", "jpeg", "jpg", "png", "svg", "tif", "tiff", "webp"];

pub struct Reading {
    pub head: Snapshot,
    /// It keeps every file that was read, clean or not.
    pub report: Report,
    /// By path, every file that the pull request changes and does not remove.
    pub changes: HashMap<String, Change>,
    /// Whether `changes` is all of them.
    pub is_complete: bool,
    /// The masked paths whose prose was not reviewed.
    pub skipped: Vec<(Skip, String)>,
}

#[derive(Default)]
pub struct Change {
    pub previous_path: Option<String>,
    pub has_new_name: bool,
    pub is_read: bool,
    pub has_bom: bool,
    /// Empty where no comment can go.
    pub patch: Patch,
    pub language: Language,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Skip {
    Image,
    Settings,
    Excluded,
    Link,
    NotMarkdown,
    Removed,
}

pub fn read(request: &Request, head: &Head) -> Result<Reading, FileError> {
    let (Head { pull, files }, source) = (head, PullSource::new(request, head)?);
    let changes = files.iter().map(|file| source.change(file)).collect::<Result<Vec<_>>>()?;
    if files.len() > MAX_READ_SINGLY || files.iter().any(may_break_links) {
        source
            .prefetch(&changes.iter().filter_map(|change| change.new.clone()).collect::<Vec<_>>());
    }
    let options = Options { full: request.full, keep_clean: true, ..Options::DEFAULT };
    let mut report = change::review([change::Change { source: &source, files: &changes }], options);

    let mut skipped = Vec::new();
    for change in &changes {
        let Ok(settings) = source.project.settings(change.path()) else { continue };
        skipped
            .extend(skip(change, &settings).map(|why| (why, settings.leaks.mask(change.path()))));
        if change.is_submodule()
            && !change.has_same_content
            && settings.guards_folder(change.path())
        {
            report.errors.push(FileError::new(change.path(), message::pull_submodule_unread()));
        }
    }
    let unread = |file: &Checked| report.errors.iter().any(|error| error.path == file.input.path);
    let read = report.files.iter().filter(|file| !unread(file));
    let read: HashMap<&str, &Checked> = read.map(|file| (file.input.path.as_str(), file)).collect();
    let kept = files.iter().filter(|file| file.status != FileStatus::Removed);
    let describe = |file: &ChangedFile| {
        (
            file.filename.clone(),
            Change::of(request, &source, file, read.get(&*file.filename).copied()),
        )
    };
    let changes = kept.map(describe).collect();

    let unlisted = pull.changed_files.unwrap_or(0).saturating_sub(files.len());
    report.errors.extend(source.head.failures());
    report.errors.extend((unlisted > 0).then(|| message::pull_unlisted_files(unlisted).into()));
    let mut report =
        report.merge(leaks_in_metadata(request, pull, &source).unwrap_or_else(Report::failed));
    report.finish(&request.workspace.defaults().leaks);
    Ok(Reading { head: source.head, report, changes, is_complete: unlisted == 0, skipped })
}

/// The title, the description, the branch's name and the commit messages are published too.
fn leaks_in_metadata(
    request: &Request,
    pull: &PullRequest,
    source: &PullSource,
) -> Result<Report, FileError> {
    let settings = &source.project.settings("")?;
    let texts = [
        (Metadata::PullTitle, &pull.title),
        (Metadata::PullDescription, &pull.body),
        (Metadata::RefName, &pull.head.name),
    ];
    let reports = texts.into_iter().map(|(kind, text)| kind.report(text.clone(), settings));
    let mut report = reports.fold(Report::default(), Report::merge);
    let commits = request.client.commit_messages(request.number).unwrap_or_else(|error| {
        report.errors.push(Message::from(error).into());
        Vec::new()
    });
    let unlisted = pull.commits.unwrap_or(0).saturating_sub(commits.len());
    report.errors.extend((unlisted > 0).then(|| message::pull_unlisted_commits(unlisted).into()));
    for (id, text) in commits {
        let mut found = Metadata::CommitMessage.report(text, settings);
        found.place_in_commit(&id);
        report = report.merge(found);
    }
    Ok(report)
}

impl Change {
    fn of(
        request: &Request,
        source: &PullSource,
        file: &ChangedFile,
        checked: Option<&Checked>,
    ) -> Self {
        let (patch, text) = checked.and_then(|_| source.patch(file)).unwrap_or_default();
        let language = || checked.map(|file| Language::of(&sample(file)));
        Self {
            previous_path: file.previous_filename.clone(),
            has_new_name: file.status != FileStatus::Modified,
            is_read: checked.is_some(),
            has_bom: text.starts_with(BOM),
            language: request.language.or_else(language).unwrap_or_default(),
            patch,
        }
    }
}

/// Whether other pages will probably be read too, so that requests are worth saving.
fn may_break_links(file: &ChangedFile) -> bool {
    matches!(file.status, FileStatus::Removed | FileStatus::Renamed)
        || file
            .patch
            .as_ref()
            .is_some_and(|patch| patch.contains("\n-#") || patch.contains("\n-title"))
}

fn skip(change: &FileChange, settings: &Settings) -> Option<Skip> {
    let Some(new) = &change.new else { return Some(Skip::Removed) };
    Some(match new.path.as_str() {
        _ if new.kind != EntryKind::File => Skip::Link,
        path if settings.format(path, false).has_prose() => return None,
        path if files::name_of(path) == config::FILE_NAME => Skip::Settings,
        path if is_image(path) => Skip::Image,
        path if Format::of(path).is_some() => Skip::Excluded,
        _ => Skip::NotMarkdown,
    })
}

fn is_image(path: &str) -> bool {
    path.rsplit_once('.').is_some_and(|(_, end)| IMAGE_TYPES.contains(&end.to_lowercase().as_str()))
}

/// Enough of a document's prose to tell its language.
fn sample(file: &Checked) -> String {
    const BYTES: usize = 20_000;
    let source = &file.input.source;
    Document::parse(&source[..source.floor_char_boundary(BYTES)], file.input.format).prose
}

/// A first guess at the documents' language, before they are read.
pub fn language_of_patches(files: &[ChangedFile]) -> Language {
    let documents = files.iter().filter(|file| Format::of(&file.filename).is_some());
    Language::of(&documents.filter_map(|file| file.patch.as_deref()).collect::<String>())
}

impl Reading {
    /// An empty one for what is no changed file: a page whose link broke, or the title.
    pub fn change(&self, file: &Checked) -> &Change {
        static UNCHANGED: LazyLock<Change> = LazyLock::new(Change::default);
        self.changes.get(&file.input.path).filter(|_| file.input.is_file).unwrap_or(&UNCHANGED)
    }

    /// The language of most of the changed documents, if any were read.
    pub fn language(&self) -> Option<Language> {
        let documents = self
            .report
            .files
            .iter()
            .filter(|file| file.input.format.has_prose() && self.change(file).is_read);
        let (japanese, english): (Vec<_>, Vec<_>) =
            documents.partition(|file| self.change(file).language == Language::Japanese);
        match (japanese.len(), english.len()) {
            (0, 0) => None,
            (japanese, english) if japanese >= english => Some(Language::Japanese),
            _ => Some(Language::English),
        }
    }
}

impl Skip {
    pub fn reason(self) -> Message {
        match self {
            Skip::Image => message::pull_skipped_image(),
            Skip::Settings => message::pull_skipped_settings(),
            Skip::Excluded => message::pull_skipped_excluded(),
            Skip::Link => message::pull_skipped_link(),
            Skip::NotMarkdown => message::pull_skipped_other(),
            Skip::Removed => message::pull_skipped_removed(),
        }
    }
}

//! Reads and checks the changed files at one head commit, under the base branch's settings.

use std::cell::LazyCell;
use std::collections::HashMap;
use std::sync::Arc;

use super::patch::Patch;
use super::{Head, Request};
use crate::check::{Checked, Input, check};
use crate::diff::changed_lines;
use crate::document::{Document, Format};
use crate::encoding::decode;
use crate::finding::FileError;
use crate::github::{ChangedFile, FileStatus, Snapshot};
use crate::message::{self, Message, Result};
use crate::report::Report;
use crate::settings::{Settings, Treatment};
use crate::text::{Language, SpanSet};
use crate::{config, files};

const BOM: &str = "\u{FEFF}";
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
    /// The masked paths that were not reviewed.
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

struct Reader<'a> {
    request: &'a Request<'a>,
    reading: Reading,
    /// The files at the merge base, for a change that comes without a patch.
    before: &'a dyn Fn(&str) -> Result<Option<Vec<u8>>>,
}

pub fn read(request: &Request, Head { pull, files }: &Head) -> Result<Reading, FileError> {
    let client = request.client;
    let project = request.workspace.project(Arc::new(client.snapshot(&pull.base.sha)))?;
    let merge_base = LazyCell::new(|| {
        client.snapshot(client.merge_base(pull).ok().flatten().as_ref().unwrap_or(&pull.base.sha))
    });
    let unlisted = pull.changed_files.unwrap_or(0).saturating_sub(files.len());
    let reading = Reading {
        head: client.snapshot(&pull.head.sha),
        report: Report::default(),
        changes: HashMap::new(),
        is_complete: unlisted == 0,
        skipped: Vec::new(),
    };
    let mut reader = Reader { request, reading, before: &|path| Ok(merge_base.read(path)?) };
    for file in files {
        let mut change = Change {
            previous_path: file.previous_filename.clone(),
            has_new_name: file.status != FileStatus::Modified,
            ..Change::default()
        };
        let settings = project.settings(&file.filename);
        let failure = settings.and_then(|settings| reader.add(file, settings, &mut change)).err();
        reader.reading.report.errors.extend(failure);
        if file.status != FileStatus::Removed {
            reader.reading.changes.insert(file.filename.clone(), change);
        }
    }
    let mut reading = reader.reading;
    let report = &mut reading.report;
    report.errors.extend(reading.head.failures());
    report.errors.extend((unlisted > 0).then(|| message::pull_unlisted_files(unlisted).into()));
    report.finish(&request.workspace.defaults().leaks);
    Ok(reading)
}

impl Reader<'_> {
    fn add(
        &mut self,
        file: &ChangedFile,
        settings: Arc<Settings>,
        change: &mut Change,
    ) -> Result<(), FileError> {
        let path = &file.filename;
        let failed = |cause| FileError::new(path, cause);
        let mut input = Input::new(path, String::new(), Format::Data, Arc::clone(&settings));
        input.check_name = change.has_new_name || self.request.full;
        let skip = match settings.treatment(path, false) {
            _ if file.status == FileStatus::Removed => Some(Skip::Removed),
            Treatment::Skip if files::name_of(path) == config::FILE_NAME => Some(Skip::Settings),
            Treatment::Skip => Some(Skip::Excluded),
            Treatment::NameOnly if is_image(path) => Some(Skip::Image),
            Treatment::NameOnly => Some(Skip::NotMarkdown),
            // The name of a file that cannot be read may still leak.
            Treatment::Read(format) => {
                self.fill(file, format, &mut input, change).unwrap_or_else(|cause| {
                    self.reading.report.errors.push(failed(cause));
                    None
                })
            }
        };
        self.reading.skipped.extend(skip.map(|why| (why, settings.leaks.mask(path))));
        if matches!(skip, Some(Skip::Removed | Skip::Settings | Skip::Excluded)) {
            return Ok(());
        }
        let checked = check(input, &self.reading.head).map_err(failed)?;
        change.language = self.request.language.unwrap_or_else(|| Language::of(&sample(&checked)));
        self.reading.report.add(checked, change.is_read, true);
        Ok(())
    }

    /// Gives `input` the file's text and its changed lines, unless the file is a link.
    fn fill(
        &self,
        file: &ChangedFile,
        format: Format,
        input: &mut Input,
        change: &mut Change,
    ) -> Result<Option<Skip>> {
        let head = &self.reading.head;
        let patch = file.patch.as_deref().filter(|patch| !patch.is_empty()).map(Patch::parse);
        let bytes = head.read(&file.filename)?;
        let source = bytes.as_ref().map(|bytes| decode(bytes, input.settings.encoding));
        // GitHub serves a link's target in its place, but the patch is the link's own.
        let may_be_link = match (&source, &patch) {
            (Some(Ok(source)), Some(patch)) => !patch.fits(source),
            (source, _) => source.is_none(),
        };
        if may_be_link && !head.is_writable(&file.filename)? {
            return Ok(Some(Skip::Link));
        }
        let (bytes, source) = bytes.zip(source).ok_or_else(message::no_such_file)?;
        let source = source?;
        // The patch of text in another encoding is garbled, and a suggestion would garble the file.
        let is_utf8 = bytes.strip_prefix(BOM.as_bytes()).unwrap_or(&bytes) == source.as_bytes();
        let patch = patch.filter(|_| is_utf8);
        input.changed = match &patch {
            _ if self.request.full || file.status == FileStatus::Added => None,
            Some(patch) => Some(patch.changed_lines(&source)),
            None => self.compare(file, &source, &input.settings)?,
        };
        (change.is_read, change.has_bom) = (true, bytes.starts_with(BOM.as_bytes()));
        change.patch = patch.unwrap_or_default();
        (input.source, input.format) = (source, format);
        Ok(None)
    }

    /// The changed lines by our own diff. None, which is all, if there was no such text before.
    fn compare(
        &self,
        file: &ChangedFile,
        source: &str,
        settings: &Settings,
    ) -> Result<Option<SpanSet>> {
        let old = (self.before)(file.previous_filename.as_ref().unwrap_or(&file.filename))?;
        let old = old.and_then(|bytes| decode(&bytes, settings.encoding).ok());
        Ok(old.map(|old| changed_lines(&old, source)))
    }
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
    pub fn change(&self, file: &Checked) -> &Change {
        &self.changes[&file.input.path]
    }

    /// The language of most of the changed documents, if any were read.
    pub fn language(&self) -> Option<Language> {
        let documents = self.report.files.iter().filter(|file| file.input.format != Format::Data);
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

//! A pull request as a change between two versions, read in as few requests as it takes.

use std::collections::HashMap;
use std::io::{Cursor, Read};
use std::sync::{Arc, OnceLock};

use super::patch::Patch;
use super::{Head, Request};
use crate::change::{Side, Source};
use crate::diff::{Content, Entry, EntryKind, FileChange};
use crate::files::Files;
use crate::finding::FileError;
use crate::github::{ChangedFile, Client, FileStatus, PullRequest, Snapshot};
use crate::message::{self, Message, Result};
use crate::settings::Settings;
use crate::workspace::Project;

pub const BOM: &str = "\u{FEFF}";

pub struct PullSource<'a> {
    pub head: Snapshot,
    /// The base branch's settings, which hold for both sides.
    pub project: Project,
    client: &'a Client,
    pull: &'a PullRequest,
    base: Arc<Snapshot>,
    /// Only for a change that comes without a patch.
    merge_base: OnceLock<Snapshot>,
    by_old_path: HashMap<&'a str, &'a ChangedFile>,
}

impl<'a> PullSource<'a> {
    pub fn new(request: &Request<'a>, Head { pull, files }: &'a Head) -> Result<Self, FileError> {
        let client = request.client;
        let base = Arc::new(client.snapshot_of_base(&pull.base).map_err(Message::from)?);
        Ok(Self {
            head: client.snapshot(&pull.head.sha),
            project: request.workspace.project(base.clone())?,
            merge_base: OnceLock::new(),
            by_old_path: files.iter().filter_map(|file| Some((old_path(file)?, file))).collect(),
            client,
            pull,
            base,
        })
    }

    pub fn change(&self, file: &ChangedFile) -> Result<FileChange> {
        let is_removed = file.status == FileStatus::Removed;
        // The patch of a link is its target with no newline. Others need no request for the mode.
        let may_be_special = file.patch.as_ref().is_none_or(|patch| {
            patch.contains("\n\\ No newline") || patch.contains("\n+Subproject commit ")
        });
        let new =
            if may_be_special && !is_removed { self.head.entry(&file.filename)? } else { None };
        let old = file.previous_filename.as_ref().filter(|_| file.patch.is_none());
        let old = old.map(|path| self.base.entry(path)).transpose()?.flatten();
        let kind = new.as_ref().map_or(EntryKind::File, |new| EntryKind::of_mode(&new.mode));
        Ok(FileChange {
            old: old_path(file).map(|path| entry(path, kind)),
            new: (!is_removed).then(|| entry(&file.filename, kind)),
            has_same_content: old
                .zip(new)
                .is_some_and(|(old, new)| !old.sha.is_empty() && old.sha == new.sha),
        })
    }

    /// A file's patch, and its text with any BOM, if the one leads to the other. The patch of text
    /// in another encoding is garbled.
    pub fn patch(&self, file: &ChangedFile) -> Option<(Patch, String)> {
        let patch = Patch::parse(file.patch.as_deref().filter(|patch| !patch.is_empty())?);
        let text = match file.status {
            FileStatus::Removed => String::new(),
            _ => String::from_utf8(self.head.read(&file.filename).ok()??).ok()?,
        };
        patch.fits(text.trim_start_matches(BOM)).then_some((patch, text))
    }

    fn read_old(&self, path: &str) -> Result<Option<Vec<u8>>> {
        let Some(file) = self.by_old_path.get(path) else { return Ok(None) };
        if let Some((patch, text)) = self.patch(file) {
            let source = text.trim_start_matches(BOM);
            return Ok(Some(
                [&text[..text.len() - source.len()], &patch.old_text(source)].concat().into(),
            ));
        }
        if self.change(file)?.has_same_content {
            return Ok(self.head.read(&file.filename)?);
        }
        let merge_base = self.merge_base.get_or_init(|| {
            let commit = self.client.merge_base(self.pull).ok().flatten();
            self.client.snapshot(commit.as_ref().unwrap_or(&self.pull.base.sha))
        });
        Ok(merge_base.read(path)?)
    }
}

impl Source for PullSource<'_> {
    fn files(&self) -> &dyn Files {
        &self.head
    }

    fn open(&self, side: Side, entry: &Entry) -> Result<Box<dyn Read + '_>> {
        let bytes = match (side, entry.kind) {
            (Side::New, EntryKind::Link) => Some(self.head.link_target(&entry.path)?),
            (Side::New, _) => self.head.read(&entry.path)?,
            (Side::Old, _) => self.read_old(&entry.path)?,
        };
        Ok(Box::new(Cursor::new(bytes.ok_or_else(message::no_such_file)?)))
    }

    fn settings(&self, _: Side, path: &str) -> Result<Arc<Settings>, FileError> {
        self.project.settings(path)
    }

    fn entries(&self) -> Result<Vec<Entry>> {
        let listing = self.head.listing().ok_or_else(message::pull_links_unchecked)?;
        let plain = listing.iter().filter(|(_, listed)| listed.mode.starts_with("100"));
        Ok(plain.map(|(path, _)| entry(path, EntryKind::File)).collect())
    }

    /// GitHub asks for one request at a time.
    fn is_parallel(&self) -> bool {
        false
    }

    fn prefetch(&self, entries: &[Entry]) {
        let plain = entries.iter().filter(|entry| entry.kind == EntryKind::File);
        self.head.prefetch(plain.map(|entry| entry.path.as_str()));
    }
}

fn entry(path: &str, kind: EntryKind) -> Entry {
    Entry { path: path.to_owned(), kind, content: Content::AtPath }
}

fn old_path(file: &ChangedFile) -> Option<&str> {
    match file.status {
        FileStatus::Added | FileStatus::Copied => None,
        _ => Some(file.previous_filename.as_ref().unwrap_or(&file.filename)),
    }
}

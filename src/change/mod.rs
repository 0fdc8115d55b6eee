//! Reports what a change brings about, by checking the files before it and after it.
//!
//! `diff`, the hooks, MCP and pull requests all come here. They differ only in their [`Source`].

mod backlinks;
mod compare;
mod earlier;
mod merge;
mod symlinks;
mod unchanged;

use std::io::Read;
use std::sync::Arc;

use rayon::prelude::*;

pub use compare::{Versions, keep_what_is_new};

use crate::check::{Checked, Input, check_all, load};
use crate::diff::{Entry, EntryKind, FileChange};
use crate::document::Format;
use crate::files::Files;
use crate::finding::FileError;
use crate::message::{Message, Result};
use crate::report::Report;
use crate::rules::loses_anchors;
use crate::settings::Settings;
use earlier::Earlier;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Old,
    New,
}

/// The two versions of a project.
pub trait Source: Sync {
    /// The files after the change.
    fn files(&self) -> &dyn Files;

    fn open(&self, side: Side, entry: &Entry) -> Result<Box<dyn Read + '_>>;

    fn settings(&self, side: Side, path: &str) -> Result<Arc<Settings>, FileError>;

    /// Whether the change is to the settings too.
    fn has_other_settings(&self) -> bool {
        false
    }

    /// Every file that was there before the change. Those that it leaves alone can be opened.
    fn entries(&self) -> Result<Vec<Entry>>;

    /// Whether files may be opened in any order, on several threads.
    fn is_parallel(&self) -> bool {
        true
    }

    /// Says which files will be opened next, for a source that fetches many at once faster.
    fn prefetch(&self, _: &[Entry]) {}
}

/// What differs from one earlier version. A merge has one for each parent.
pub struct Change<'a> {
    pub source: &'a dyn Source,
    pub files: &'a [FileChange],
}

#[derive(Clone, Copy)]
pub struct Options<'a> {
    /// Whether changed files count as wholly new.
    pub full: bool,
    pub leaks_only: bool,
    /// Whether the report keeps files without findings.
    pub keep_clean: bool,
    /// Whether a path is to be reported on.
    pub is_wanted: &'a (dyn Fn(&str) -> bool + Sync),
    /// Told after each file how many there are in all.
    pub progress: &'a (dyn Fn(usize) + Sync),
}

impl Options<'_> {
    pub const DEFAULT: Self = Self {
        full: false,
        leaks_only: false,
        keep_clean: false,
        is_wanted: &|_| true,
        progress: &|_| {},
    };
}

/// The findings that no parent has. Paths start at the project's root.
pub fn review<'a>(parents: impl IntoIterator<Item = Change<'a>>, options: Options) -> Report {
    let reports = parents.into_iter().map(|Change { source, files }| {
        Review { source, earlier: Earlier::new(source, files), options }.run(files)
    });
    let mut report = reports.reduce(merge::in_both).unwrap_or_default();
    report.files.iter_mut().for_each(Checked::apply_caps);
    report
}

struct Review<'a> {
    source: &'a dyn Source,
    earlier: Earlier<'a>,
    options: Options<'a>,
}

/// One file, checked on both sides.
#[derive(Default)]
struct Outcome {
    versions: Versions,
    /// Whether its text counts as read, and not only its name.
    is_read: bool,
    /// Whether links to it may no longer work.
    breaks_links: bool,
    errors: Vec<FileError>,
}

impl Review<'_> {
    fn run(&self, changes: &[FileChange]) -> Report {
        let mut report = Report::default();
        let mut outcomes = self.each(changes, |change| self.changed_file(change));
        if !self.options.leaks_only {
            match self.unchanged_files(changes, &outcomes) {
                Ok(more) => outcomes.extend(more),
                Err(cause) => report.errors.push(cause.into()),
            }
        }
        let mut files: Vec<_> =
            outcomes.iter_mut().map(|it| std::mem::take(&mut it.versions)).collect();
        keep_what_is_new(&mut files);
        for (Outcome { is_read, errors, .. }, versions) in outcomes.into_iter().zip(files) {
            report.errors.extend(errors);
            if let Some(new) = versions.new.filter(|new| (self.options.is_wanted)(&new.input.path))
            {
                let is_read = is_read || !new.findings.is_empty() && !new.input.source.is_empty();
                report.add(new, is_read, self.options.keep_clean);
            }
        }
        report
    }

    fn each<T: Sync>(&self, items: &[T], run: impl Fn(&T) -> Outcome + Sync) -> Vec<Outcome> {
        let run = |item| {
            let outcome = run(item);
            (self.options.progress)(items.len());
            outcome
        };
        // One file is done before a second thread has started.
        match items.len() > 1 && self.source.is_parallel() {
            true => items.par_iter().map(run).collect(),
            false => items.iter().map(run).collect(),
        }
    }

    fn changed_file(&self, change: &FileChange) -> Outcome {
        let mut outcome = Outcome::default();
        let is_wanted = (self.options.is_wanted)(change.path());
        let failure = match &change.new {
            Some(_) if !is_wanted && Format::of(change.path()).is_none() => None,
            Some(new) => self.compare(change, new, &mut outcome).err(),
            None if self.options.full || self.options.leaks_only => None,
            None => {
                // Its text may have moved to another file, with its findings.
                let old = change.old.as_ref().and_then(|old| self.input(Side::Old, old).ok());
                let old = old.filter(|old| old.format.has_prose()).zip(change.old.as_ref());
                outcome.versions.old = old.and_then(|(input, old)| self.check_old(input, old));
                None
            }
        };
        outcome.errors.extend(failure);
        outcome.errors.retain(|_| is_wanted);
        outcome
    }

    fn compare(
        &self,
        change: &FileChange,
        entry: &Entry,
        outcome: &mut Outcome,
    ) -> Result<(), FileError> {
        let failed = |cause: Message| FileError::new(&entry.path, cause);
        let mut input = self.input(Side::New, entry)?;
        let old = change.old.as_ref().and_then(|old| Some((self.input(Side::Old, old).ok()?, old)));
        let is_comparable = !self.options.full
            && old.as_ref().is_some_and(|(earlier, old)| {
                old.kind == entry.kind && was_read_alike(earlier, &input)
            });
        input.check_name = !is_comparable || change.added_path().is_some();
        // The name of a file that cannot be read may still leak.
        match self.load(Side::New, entry, &mut input) {
            Ok(()) => outcome.is_read = entry.kind == EntryKind::File,
            Err(cause) => outcome.errors.push(failed(cause)),
        }
        let new = check_all(input, self.source.files()).map_err(failed)?;
        let page = Format::of(&entry.path).filter(|_| !self.options.leaks_only);
        let old = old.filter(|_| page.is_some() || !new.findings.is_empty());
        let old = old.and_then(|(input, old)| self.check_old(input, old));
        outcome.breaks_links = change
            .old
            .as_ref()
            .is_some_and(|old| old.kind != entry.kind || old.kind == EntryKind::Link)
            || page.zip(old.as_ref()).is_some_and(|(format, old)| {
                loses_anchors(&old.input.source, &new.input.source, format)
            });
        // Excerpts have no lines to compare, so any edit publishes them anew.
        let has_lines = new.input.format != Format::Excerpts || change.has_same_content;
        outcome.versions = match old.filter(|_| is_comparable && has_lines) {
            Some(old) => Versions::of(old, new),
            None => Versions::only(None, Some(new)),
        };
        Ok(())
    }

    /// A file's settings and format, without its text yet.
    fn input(&self, side: Side, entry: &Entry) -> Result<Input, FileError> {
        let settings = self.source.settings(side, &entry.path)?;
        let format = match entry.kind {
            EntryKind::File => settings.format(&entry.path, false),
            EntryKind::Link | EntryKind::Submodule => Format::Data,
        };
        Ok(Input { check_name: false, ..Input::new(&entry.path, String::new(), format, settings) })
    }

    fn load(&self, side: Side, entry: &Entry, input: &mut Input) -> Result<()> {
        let format = std::mem::replace(&mut input.format, Format::Data);
        let format = if self.options.leaks_only { Format::Data } else { format };
        if entry.kind != EntryKind::Submodule {
            (input.source, input.format) =
                load(self.source.open(side, entry)?, format, &input.settings)?;
        }
        Ok(())
    }

    /// None if the earlier text cannot be checked, which makes the later one wholly new.
    fn check_old(&self, mut input: Input, entry: &Entry) -> Option<Checked> {
        self.load(Side::Old, entry, &mut input).ok()?;
        check_all(input, &self.earlier).ok()
    }
}

/// False for a file that leaves an excluded folder or becomes a document, and so is published.
fn was_read_alike(old: &Input, new: &Input) -> bool {
    (old.format.has_prose() || !new.format.has_prose())
        && (!old.settings.excludes(&old.path) || new.settings.excludes(&new.path))
}

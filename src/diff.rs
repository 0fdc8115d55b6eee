//! What differs between two versions: which files, and which lines of a text.

use std::path::PathBuf;

use similar::{Algorithm, DiffOp, DiffTag};

use crate::text::{ColumnUnit, LineIndex, Span, SpanSet};

/// A file that was added, deleted, edited or renamed.
#[derive(Clone)]
pub struct FileChange {
    pub old: Option<Entry>,
    pub new: Option<Entry>,
    /// Whether only its name or mode changed.
    pub has_same_content: bool,
}

/// One version of a file.
#[derive(Clone)]
pub struct Entry {
    pub path: String,
    pub kind: EntryKind,
    pub content: Content,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum EntryKind {
    File,
    /// Its content is the path that it leads to.
    Link,
    Submodule,
}

/// Where the bytes of an entry are.
#[derive(Clone, PartialEq, Eq)]
pub enum Content {
    /// A git object, by its id.
    Object(String),
    Disk(PathBuf),
    /// At its path, for a source that finds files by their path.
    AtPath,
}

impl EntryKind {
    pub fn of_mode(git_mode: &str) -> Self {
        match git_mode {
            "120000" => Self::Link,
            "160000" => Self::Submodule,
            _ => Self::File,
        }
    }
}

impl FileChange {
    /// The new path, or for a deleted file the old one.
    pub fn path(&self) -> &str {
        self.new.as_ref().or(self.old.as_ref()).map_or("", |entry| &entry.path)
    }

    pub fn is_submodule(&self) -> bool {
        self.new.as_ref().is_some_and(|new| new.kind == EntryKind::Submodule)
    }

    /// The old path, if nothing is there any more.
    pub fn vacated_path(&self) -> Option<&str> {
        only_in(&self.old, &self.new)
    }

    /// The new path, if nothing was there before.
    pub fn added_path(&self) -> Option<&str> {
        only_in(&self.new, &self.old)
    }
}

fn only_in<'a>(one: &'a Option<Entry>, other: &Option<Entry>) -> Option<&'a str> {
    let path = &one.as_ref()?.path;
    other.as_ref().is_none_or(|other| other.path != *path).then_some(path)
}

/// Two texts compared by their lines. A change of line endings alone is none.
pub struct LineDiff(Vec<DiffOp>);

/// Where a line stands in a comparison. It is the same for the two sides of a line or a hunk.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum LinePlace {
    /// Unchanged, with its index in the old text.
    Kept(usize),
    /// In the hunk with this number.
    Edited(usize),
}

impl LineDiff {
    pub fn new(old: &str, new: &str) -> Self {
        let (old, new): (Vec<&str>, Vec<&str>) = (old.lines().collect(), new.lines().collect());
        Self(similar::capture_diff_slices(Algorithm::Myers, &old, &new))
    }

    /// The lines of `new` that were added or changed, each with its ending.
    pub fn changed_lines(&self, new: &str) -> SpanSet {
        let index = LineIndex::for_git(new, ColumnUnit::Bytes);
        let added =
            self.0.iter().filter(|it| matches!(it.tag(), DiffTag::Insert | DiffTag::Replace));
        added
            .map(DiffOp::new_range)
            .map(|lines| {
                Span::new(index.full_line(lines.start + 1).start, index.full_line(lines.end).end)
            })
            .collect()
    }

    /// The place of the old text's line with this index.
    pub fn place_of_old(&self, line: usize) -> LinePlace {
        self.place(line, DiffOp::old_range)
    }

    pub fn place_of_new(&self, line: usize) -> LinePlace {
        self.place(line, DiffOp::new_range)
    }

    fn place(&self, line: usize, side: fn(&DiffOp) -> std::ops::Range<usize>) -> LinePlace {
        let hunk = self.0.partition_point(|operation| side(operation).end <= line);
        match self.0.get(hunk).filter(|operation| operation.tag() == DiffTag::Equal) {
            Some(equal) => LinePlace::Kept(equal.old_range().start + line - side(equal).start),
            None => LinePlace::Edited(hunk),
        }
    }
}

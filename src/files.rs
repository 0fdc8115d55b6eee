//! A read-only view of a project's files, whether on disk, in git, on GitHub or in an editor.
//!
//! Paths are relative to the project's root and use `/`. The root itself is the empty path.

use std::borrow::Cow;
use std::collections::HashSet;
use std::io::Read;

use unicode_normalization::UnicodeNormalization;

use crate::diff::EntryKind;
use crate::message::{self, Result};

/// No file is read past this size.
pub const MAX_FILE_BYTES: usize = 64 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    File,
    Folder,
}

pub trait Files: Send + Sync {
    /// `None` if there is no such file.
    fn read(&self, path: &str) -> Result<Option<Vec<u8>>>;

    fn kind(&self, path: &str) -> Option<Kind>;

    /// The names in a folder, sorted.
    fn list(&self, folder: &str) -> Vec<String>;
}

/// The view for text that belongs to no project.
pub struct NoFiles;

impl Files for NoFiles {
    fn read(&self, _: &str) -> Result<Option<Vec<u8>>> {
        Ok(None)
    }

    fn kind(&self, _: &str) -> Option<Kind> {
        None
    }

    fn list(&self, _: &str) -> Vec<String> {
        Vec::new()
    }
}

/// Answers `kind` and `list` for a view that knows the paths of all its files.
#[derive(Debug, Default)]
pub struct Listing {
    paths: Vec<String>,
    /// Symbolic links and submodules: git does not list what is inside them.
    opaque: HashSet<String>,
}

impl FromIterator<(String, EntryKind)> for Listing {
    fn from_iter<I: IntoIterator<Item = (String, EntryKind)>>(entries: I) -> Self {
        let mut listing = Self::default();
        for (path, kind) in entries {
            listing.opaque.extend((kind != EntryKind::File).then(|| path.clone()));
            listing.paths.push(path);
        }
        listing.paths.sort_unstable();
        listing
    }
}

impl Listing {
    pub fn paths(&self) -> &[String] {
        &self.paths
    }

    /// Whether a path is a link or a submodule, or leads through one.
    pub fn is_opaque(&self, path: &str) -> bool {
        !self.opaque.is_empty() && ancestors(path).any(|above| self.opaque.contains(above))
    }

    /// What may be behind a link or in a submodule gets the benefit of the doubt.
    pub fn kind(&self, path: &str) -> Option<Kind> {
        if self.is_opaque(path) || self.paths.binary_search_by(|it| it.as_str().cmp(path)).is_ok() {
            return Some(Kind::File);
        }
        self.below(path).next().map(|_| Kind::Folder)
    }

    pub fn list(&self, folder: &str) -> Vec<String> {
        let mut names: Vec<&str> =
            self.below(folder).filter_map(|path| path.split('/').next()).collect();
        names.sort_unstable();
        names.dedup();
        names.into_iter().map(str::to_owned).collect()
    }

    fn below(&self, folder: &str) -> impl Iterator<Item = &str> {
        let prefix = join(folder, "");
        let first = self.paths.partition_point(|path| *path < prefix);
        self.paths[first..].iter().map_while(move |path| path.strip_prefix(&prefix))
    }
}

pub fn folder_of(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

/// A path and the folders above it, the nearest first, without the root.
pub fn ancestors(path: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(path), |path| Some(folder_of(path))).take_while(|it| !it.is_empty())
}

pub fn name_of(path: &str) -> &str {
    path.rsplit_once('/').map_or(path, |(_, name)| name)
}

pub fn join(folder: &str, name: &str) -> String {
    if folder.is_empty() { name.to_owned() } else { [folder, "/", name].concat() }
}

/// A path as people type it (NFC). macOS lists `ガ` as `カ` and a combining mark (NFD).
pub fn composed(path: &str) -> Cow<'_, str> {
    if path.is_ascii() { path.into() } else { path.nfc().collect() }
}

/// Where a relative path leads from `folder`. `None` if it is absolute or leaves the project.
pub fn resolve(folder: &str, relative: &str) -> Option<String> {
    if relative.starts_with(['/', '\\']) || relative.get(1..2) == Some(":") {
        return None;
    }
    let mut parts = Vec::new();
    for part in folder.split('/').chain(relative.split(['/', '\\'])) {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop()?,
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}

pub fn check_size(bytes: usize) -> Result<()> {
    if bytes > MAX_FILE_BYTES { Err(message::file_too_large(MAX_FILE_BYTES >> 20)) } else { Ok(()) }
}

/// All that a reader gives, unless that is past the limit.
pub fn read_whole(file: impl Read) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let size = file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes);
    check_size(size.map_err(message::cannot_read)?).map(|()| bytes)
}

//! A read-only view of a project's files, whether on disk, in git, on GitHub or in an editor.
//!
//! Paths are relative to the project's root and use `/`. The root itself is the empty path.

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
pub struct Listing(Vec<String>);

impl Listing {
    pub fn new(mut paths: Vec<String>) -> Self {
        paths.sort_unstable();
        Self(paths)
    }

    pub fn kind(&self, path: &str) -> Option<Kind> {
        if self.0.binary_search_by(|known| known.as_str().cmp(path)).is_ok() {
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
        let first = self.0.partition_point(|path| *path < prefix);
        self.0[first..].iter().map_while(move |path| path.strip_prefix(&prefix))
    }
}

pub fn folder_of(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

pub fn name_of(path: &str) -> &str {
    path.rsplit_once('/').map_or(path, |(_, name)| name)
}

pub fn join(folder: &str, name: &str) -> String {
    if folder.is_empty() { name.to_owned() } else { [folder, "/", name].concat() }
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

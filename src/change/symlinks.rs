//! Follows symbolic links within a view of a project. git lists only the links themselves.

use std::collections::HashMap;
use std::io::Read;

use crate::diff::{Entry, EntryKind};
use crate::files::{self, Files, Kind};
use crate::message::Result;

/// Links may form a circle.
const MAX_HOPS: usize = 8;

pub struct Symlinks<'a> {
    files: &'a dyn Files,
    /// Where each link leads, if that is in the project.
    targets: HashMap<String, String>,
}

impl<'a> Symlinks<'a> {
    pub fn over<'e, R: Read>(
        files: &'a dyn Files,
        entries: impl Iterator<Item = &'e Entry>,
        open: impl Fn(&Entry) -> Result<R>,
    ) -> Self {
        let target = |link: &Entry| {
            let written = String::from_utf8(open(link).and_then(files::read_whole).ok()?).ok()?;
            Some((link.path.clone(), files::resolve(files::folder_of(&link.path), &written)?))
        };
        Self {
            files,
            targets: entries.filter(|it| it.kind == EntryKind::Link).filter_map(target).collect(),
        }
    }

    /// The links that are other names for any of `paths`.
    pub fn leading_to(&self, paths: &[&str]) -> Vec<&str> {
        let links = self.targets.keys().map(String::as_str);
        links.filter(|link| paths.contains(&self.follow(link).as_str())).collect()
    }

    fn follow(&self, path: &str) -> String {
        let hop = |path: &String| {
            let (link, target) =
                files::ancestors(path).find_map(|it| self.targets.get_key_value(it))?;
            Some([target, &path[link.len()..]].concat().trim_start_matches('/').to_owned())
        };
        std::iter::successors(Some(path.to_owned()), hop).take(MAX_HOPS).last().unwrap_or_default()
    }
}

impl Files for Symlinks<'_> {
    fn read(&self, path: &str) -> Result<Option<Vec<u8>>> {
        self.files.read(&self.follow(path))
    }

    fn kind(&self, path: &str) -> Option<Kind> {
        self.files.kind(&self.follow(path))
    }

    fn list(&self, folder: &str) -> Vec<String> {
        self.files.list(&self.follow(folder))
    }
}

//! Changed files laid over committed ones, so that the rules can follow a link to a new page.

use std::collections::BTreeMap;

use crate::files::{self, Files, Kind};
use crate::message::Result;

pub struct Overlay<'a> {
    pub committed: &'a dyn Files,
    pub changed: &'a BTreeMap<String, Vec<u8>>,
}

impl Overlay<'_> {
    /// The rest of the path of each changed file in a folder.
    fn below(&self, folder: &str) -> impl Iterator<Item = &str> {
        let prefix = files::join(folder, "");
        self.changed.keys().filter_map(move |path| path.strip_prefix(&prefix))
    }
}

impl Files for Overlay<'_> {
    fn read(&self, path: &str) -> Result<Option<Vec<u8>>> {
        self.changed.get(path).map_or_else(|| self.committed.read(path), |it| Ok(Some(it.clone())))
    }

    fn kind(&self, path: &str) -> Option<Kind> {
        let changed = self.changed.contains_key(path).then_some(Kind::File);
        let folder = || self.below(path).next().map(|_| Kind::Folder);
        changed.or_else(folder).or_else(|| self.committed.kind(path))
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let mut names = self.committed.list(folder);
        names.extend(self.below(folder).filter_map(|it| it.split('/').next()).map(String::from));
        names.sort_unstable();
        names.dedup();
        names
    }
}

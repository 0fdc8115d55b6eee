//! A view in which a file answers to its name as people type it.
//!
//! macOS lists decomposed names. Links have composed ones, and so has what git publishes from there.

use std::borrow::Cow;

use unicode_normalization::{UnicodeNormalization, is_nfd};

use crate::files::{self, Files, Kind};
use crate::message::Result;

#[derive(Clone, Copy)]
pub struct Composed<'a>(pub &'a dyn Files);

impl Composed<'_> {
    /// The path with each name in the form that exists.
    fn as_stored<'p>(&self, path: &'p str) -> Cow<'p, str> {
        if path.is_ascii() || is_nfd(path) {
            return path.into();
        }
        let step = |folder: String, name: &str| {
            let written = files::join(&folder, name);
            match is_nfd(name) || self.0.kind(&written).is_some() {
                true => written,
                false => files::join(&folder, &name.nfd().collect::<String>()),
            }
        };
        path.split('/').fold(String::new(), step).into()
    }
}

impl Files for Composed<'_> {
    fn read(&self, path: &str) -> Result<Option<Vec<u8>>> {
        self.0.read(&self.as_stored(path))
    }

    fn kind(&self, path: &str) -> Option<Kind> {
        self.0.kind(path).or_else(|| {
            let stored = self.as_stored(path);
            (stored != path).then(|| self.0.kind(&stored))?
        })
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let stored = self.0.list(&self.as_stored(folder));
        let mut names: Vec<String> = stored.iter().map(|it| files::composed(it).into()).collect();
        names.sort_unstable();
        names
    }
}

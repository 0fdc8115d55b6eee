//! A prefilter that picks the pages that may link to some files.

use std::collections::BTreeSet;

use aho_corasick::AhoCorasick;

use crate::files::{self, Files};
use crate::text::percent_encode;

/// A folder's address leads to the page with such a name.
const INDEX_PAGES: [&str; 3] = ["index", "_index", "README"];
/// How a link to a folder's page ends when it names no folder: `../#setup`.
const UNNAMED_FOLDERS: [&str; 4] = ["./#", ".#", "(/#", "\"/#"];

pub struct Backlinks(AhoCorasick);

impl Backlinks {
    /// For links to `paths`, and to the folders that went with them. None if there are no paths.
    pub fn to<'a>(paths: impl IntoIterator<Item = &'a str>, files: &dyn Files) -> Option<Self> {
        let needles = needles(paths, files);
        let searcher = (!needles.is_empty()).then(|| AhoCorasick::new(needles))?;
        Some(Self(searcher.expect("file names are far below its limits")))
    }

    pub fn may_be_in(&self, page: &str) -> bool {
        self.0.is_match(page)
    }
}

/// Texts of which each such link holds at least one.
fn needles<'a>(paths: impl IntoIterator<Item = &'a str>, files: &dyn Files) -> Vec<String> {
    let mut needles = BTreeSet::new();
    for path in paths {
        let (folder, name) = (files::folder_of(path), files::name_of(path));
        let stem = name.rsplit_once('.').map(|(stem, _)| stem).filter(|stem| !stem.is_empty());
        let stem = stem.unwrap_or(name);
        needles.extend(spellings(stem));
        if INDEX_PAGES.contains(&stem) {
            needles.extend(spellings(files::name_of(folder)));
            needles.extend(UNNAMED_FOLDERS.map(str::to_owned));
        }
        let gone = files::ancestors(folder).take_while(|folder| files.kind(folder).is_none());
        needles.extend(gone.flat_map(|folder| spellings(files::name_of(folder))));
    }
    needles.into_iter().filter(|needle| !needle.is_empty()).collect()
}

/// The longest part of a name that a link has whole: plain, or percent-encoded in either case.
fn spellings(name: &str) -> [String; 3] {
    let parts = name.split(|c: char| !c.is_alphanumeric() && !"-.".contains(c));
    let part = parts.max_by_key(|part| part.len()).filter(|part| !part.is_empty()).unwrap_or(name);
    let encoded = percent_encode(part);
    let lower = if encoded == part { encoded.clone() } else { encoded.to_lowercase() };
    [part.to_owned(), encoded, lower]
}

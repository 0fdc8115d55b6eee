//! A prefilter that picks the pages that may link to some files.

use std::collections::BTreeSet;

use aho_corasick::AhoCorasick;

use crate::check::MAX_NESTING;
use crate::document::{self, Document, Format};
use crate::files::{self, Files};
use crate::text::percent_encode;

/// A folder's address leads to the page with such a name.
const INDEX_PAGES: [&str; 3] = ["index", "_index", "README"];
/// How a link to a folder's page ends when it names no folder: `../#setup`.
const UNNAMED_FOLDERS: [&str; 2] = ["/#", ".#"];

pub struct Backlinks(AhoCorasick);

impl Backlinks {
    /// For links to `paths`, and to the folders that went with them. None if there are no paths.
    pub fn to<'a>(paths: impl IntoIterator<Item = &'a str>, files: &dyn Files) -> Option<Self> {
        let needles = needles(paths, files);
        let searcher = (!needles.is_empty()).then(|| AhoCorasick::new(needles))?;
        Some(Self(searcher.expect("file names are far below its limits")))
    }

    /// Parsing costs a fraction of a check, and a name such as `setup` is also a word.
    pub fn may_be_in(&self, page: &str, format: Format) -> bool {
        let is_parsed = || !document::nests_deeper_than(page, MAX_NESTING);
        let links = || Document::parse(page, format).links.into_iter();
        self.has_name(page) && is_parsed() && links().any(|link| self.has_name(&link.target))
    }

    /// Whether a needle is in `text`, and is not the start of a longer name.
    fn has_name(&self, text: &str) -> bool {
        self.0.find_overlapping_iter(text).any(|found| {
            text[found.range()].ends_with('#')
                || !text[found.end()..].starts_with(char::is_alphanumeric)
        })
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

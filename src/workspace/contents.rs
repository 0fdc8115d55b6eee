//! Decides how `check` reads a file that it meets, and reads it.

use std::io::Read;
use std::path::Path;

use super::disk;
use super::walk::Origin;
use crate::check::{Input, load};
use crate::diff::EntryKind;
use crate::document::Format;
use crate::encoding::{decode, is_binary};
use crate::message::Result;

/// How many bytes tell a binary file, as in git.
const BINARY_PROBE: u64 = 8000;

pub struct Contents<'a> {
    pub file: &'a Path,
    pub origin: Origin,
    /// Bytes that stand for the file, which is then not read.
    pub given: Option<&'a [u8]>,
}

impl Contents<'_> {
    /// Gives `input` the text and its format, unless nothing is to be looked for in the file.
    /// Returns None if so, and else the bytes of a document, which a fix needs.
    pub fn read_into(&self, input: &mut Input) -> Result<Option<Vec<u8>>> {
        let Input { path, settings, .. } = input;
        let is_named = self.origin == Origin::Named;
        let format = match settings.format(path, is_named) {
            _ if matches!(self.origin, Origin::Link | Origin::Dependency) => Format::Data,
            // A `.txt` with zeros is UTF-16 without a BOM, which its author should hear of.
            Format::Plain if !path.ends_with(".txt") && self.is_binary() => Format::Data,
            format => format,
        };
        if format.has_prose() {
            let bytes = self.given.map_or_else(|| disk::read(self.file), |it| Ok(it.to_vec()))?;
            (input.source, input.format) = (decode(&bytes, settings.encoding)?, format);
            return Ok(Some(bytes));
        }
        let is_wanted =
            Format::of(path).is_some() || settings.includes(path) || settings.has_terms_for(path);
        // git publishes no pipe or socket.
        if !(is_named || is_wanted && (self.origin == Origin::Link || self.file.is_file())) {
            return Ok(None);
        }
        (input.source, input.format) = load(self.open()?, format, settings)?;
        Ok(Some(Vec::new()))
    }

    fn open(&self) -> Result<Box<dyn Read + '_>> {
        match (self.given, self.origin) {
            (Some(bytes), _) => Ok(Box::new(bytes)),
            (None, Origin::Link) => disk::open(self.file, EntryKind::Link),
            (None, _) => disk::open(self.file, EntryKind::File),
        }
    }

    fn is_binary(&self) -> bool {
        let mut start = Vec::new();
        let read = self.open().map(|file| file.take(BINARY_PROBE).read_to_end(&mut start));
        read.is_ok() && is_binary(&start)
    }
}

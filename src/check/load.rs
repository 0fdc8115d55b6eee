//! Reads a file's bytes into the text that is checked.

use std::cmp::Reverse;
use std::io::Read;

use encoding_rs::UTF_8;

use crate::document::Format;
use crate::encoding::{LEGACY_ENCODINGS, decode, is_binary};
use crate::files;
use crate::message::{self, Result};
use crate::rules::leaks::embedded;
use crate::settings::Settings;

/// A larger file that is read only for leaks is not held in memory, and so gives no line numbers.
const MAX_DATA_BYTES: usize = 4 << 20;

/// The text of a file, and the format to check it in. Only prose can be too large or undecodable.
pub fn load(mut file: impl Read, format: Format, settings: &Settings) -> Result<(String, Format)> {
    if format.has_prose() {
        return Ok((decode(&files::read_whole(file)?, settings.encoding)?, format));
    }
    let mut bytes = Vec::new();
    let mut start = (&mut file).take(MAX_DATA_BYTES as u64 + 1);
    start.read_to_end(&mut bytes).map_err(message::cannot_read)?;
    if bytes.len() > MAX_DATA_BYTES || is_binary(&bytes) {
        let excerpts = embedded::excerpts(&settings.leaks, bytes.chain(file));
        return Ok((excerpts.map_err(message::cannot_read)?, Format::Excerpts));
    }
    Ok((reading_with_most_leaks(&bytes, settings), Format::Data))
}

/// The `encoding` setting is for documents. Other files are in any, and a term must not hide there.
fn reading_with_most_leaks(bytes: &[u8], settings: &Settings) -> String {
    decode(bytes, UTF_8).unwrap_or_else(|_| {
        let encodings = [settings.encoding, UTF_8].into_iter().chain(LEGACY_ENCODINGS);
        let readings = encodings.map(|encoding| encoding.decode(bytes).0);
        let best = readings.min_by_key(|text| Reverse(settings.leaks.find(text).len()));
        best.unwrap_or_default().into_owned()
    })
}

//! Finds the comments in fenced code.

use memchr::{memchr_iter, memchr2, memrchr2};

use crate::document::Document;
use crate::embedded_table;
use crate::text::{Span, Table};

static MARKERS: Table = embedded_table!("comment-markers");

/// The text of each comment, in blocks whose language we know.
pub fn comments(document: &Document) -> Vec<Span> {
    let mut comments = Vec::new();
    for code in &document.code {
        let language = code.info.as_ref().and_then(|info| info.split([' ', ',', ':', '{']).next());
        let Some(markers) = language.and_then(|name| MARKERS.get(name)) else { continue };
        let block = &document.source[code.source];
        let body = block.find(['\n', '\r']).unwrap_or(block.len());
        for marker in markers.split(' ') {
            comments.extend(
                marked(&block[body..], marker).map(|span| span.shifted(code.source.start + body)),
            );
        }
    }
    comments
}

fn marked<'a>(code: &'a str, marker: &'a str) -> impl Iterator<Item = Span> + 'a {
    let (mut read, mut open_quote) = (0, None);
    memchr_iter(marker.as_bytes()[0], code.as_bytes()).filter_map(move |at| {
        let rest = code[at..].strip_prefix(marker)?;
        // `#fff`, `#!/bin/sh` and `--flag` are code.
        let is_spaced =
            || rest.trim_start_matches(['/', '*', '#', ';', '!']).starts_with(char::is_whitespace);
        if at < read || !code[..at].ends_with([' ', '\t', '\n', '\r', '{']) || !is_spaced() {
            return None;
        }
        let line_start =
            memrchr2(b'\n', b'\r', &code.as_bytes()[read..at]).map_or(read, |end| read + end);
        open_quote = code[line_start..at].bytes().fold(open_quote, quote_after);
        read = at;
        if open_quote.is_some() {
            return None;
        }
        let len = match marker {
            "/*" => rest.find("*/"),
            "<!--" => rest.find("-->"),
            _ => memchr2(b'\n', b'\r', rest.as_bytes()),
        };
        read = at + marker.len() + len.unwrap_or(rest.len());
        len.map(|len| Span::new(read - len, read))
    })
}

/// The quote that is open after one more byte of a line.
fn quote_after(open: Option<u8>, byte: u8) -> Option<u8> {
    match byte {
        b'\n' | b'\r' => None,
        b'"' | b'\'' | b'`' if open.is_none() => Some(byte),
        _ => open.filter(|&quote| quote != byte),
    }
}

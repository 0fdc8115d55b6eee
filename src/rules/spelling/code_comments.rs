//! Finds the comments in fenced code.

use crate::document::Document;
use crate::embedded_table;
use crate::text::{Span, Table};

static MARKERS: Table = embedded_table!("comment-markers");

/// The text of each comment, in blocks whose language we know.
pub fn comments(document: &Document) -> Vec<Span> {
    let mut comments = Vec::new();
    for code in &document.code {
        let language = code.info.as_ref().and_then(|info| info.split([' ', ',', ':', '{']).next());
        let block = &document.source[code.source];
        let Some((markers, body)) =
            language.and_then(|name| MARKERS.get(name)).zip(block.find(['\n', '\r']))
        else {
            continue;
        };
        for marker in markers.split(' ') {
            comments.extend(
                marked(&block[body..], marker).map(|span| span.shifted(code.source.start + body)),
            );
        }
    }
    comments
}

fn marked<'a>(code: &'a str, marker: &'a str) -> impl Iterator<Item = Span> + 'a {
    let mut read = 0;
    memchr::memchr_iter(marker.as_bytes()[0], code.as_bytes()).filter_map(move |at| {
        if at < read
            || !code[at..].starts_with(marker)
            || !code[..at].ends_with([' ', '\t', '\n', '\r', '{'])
        {
            return None;
        }
        let start = at + marker.len();
        let rest = &code[start..];
        let len = match marker {
            "/*" => rest.find("*/"),
            "<!--" => rest.find("-->"),
            _ => rest.find(['\n', '\r']),
        };
        let before = code[read..at].rsplit(['\n', '\r']).next().unwrap_or_default();
        read = start + len.unwrap_or(rest.len());
        let is_in_string =
            ['"', '\'', '`'].into_iter().any(|quote| before.matches(quote).count() % 2 == 1);
        // `#fff`, `#!/bin/sh` and `--flag` are code.
        let is_spaced =
            rest.trim_start_matches(['/', '*', '#', ';', '!']).starts_with(char::is_whitespace);
        (len.is_some() && is_spaced && !is_in_string).then_some(Span::new(start, read))
    })
}

//! GitHub's patch of one file: what the file was before, and where a comment may go.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use crate::check::Checked;
use crate::rules::leaks::{self, Leaks};
use crate::text::{ColumnUnit, LineIndex, Span, SpanSet};

#[derive(Default)]
pub struct Patch(Vec<Hunk>);

struct Hunk {
    /// What git quotes after the `@@`: the start of some earlier line.
    heading: String,
    rows: Vec<Row>,
}

struct Row {
    sign: char,
    /// In the new text. A removed row has the number of the line that follows it.
    line: usize,
    /// With its ending, and without a BOM.
    text: String,
}

impl Row {
    fn content(&self) -> &str {
        self.text.trim_end_matches(['\r', '\n'])
    }
}

impl Patch {
    pub fn parse(patch: &str) -> Self {
        let (mut hunks, mut line) = (Vec::<Hunk>::new(), 0);
        for row in patch.split_terminator('\n') {
            if let Some((first_line, heading)) = parse_header(row) {
                hunks.push(Hunk { heading: heading.to_owned(), rows: Vec::new() });
                line = first_line;
                continue;
            }
            let Some(Hunk { rows, .. }) = hunks.last_mut() else { continue };
            let mut characters = row.chars();
            match (characters.next().unwrap_or(' '), rows.last_mut()) {
                // "No newline at end of file"
                ('\\', Some(last)) => _ = last.text.pop(),
                (sign, _) => {
                    let text = characters.as_str();
                    let text = text.strip_prefix('\u{FEFF}').filter(|_| line == 1).unwrap_or(text);
                    rows.push(Row { sign, line, text: format!("{text}\n") });
                    line += usize::from(sign != '-');
                }
            }
        }
        Self(hunks)
    }

    fn rows(&self) -> impl Iterator<Item = &Row> {
        self.0.iter().flat_map(|hunk| &hunk.rows)
    }

    /// The text that this patch turns into `source`.
    pub fn old_text(&self, source: &str) -> String {
        self.reverse(source, &LineIndex::for_git(source, ColumnUnit::Bytes)).0
    }

    /// Whether this is a patch that leads to `source`.
    pub fn fits(&self, source: &str) -> bool {
        let lines = LineIndex::for_git(source, ColumnUnit::Bytes);
        self.rows()
            .all(|row| row.sign == '-' || row.content() == &source[lines.line_span(row.line)])
    }

    /// Where comments may go. GitHub keeps the hunk above a comment for ever, removed lines
    /// included, so a hunk is closed from its first secret or private term on.
    pub fn open_lines(&self, file: &Checked) -> OpenLines {
        let (source, leaks) = (&file.input.source, &file.input.settings.leaks);
        let lines = LineIndex::for_git(source, ColumnUnit::Bytes);
        let (old, old_spans) = self.reverse(source, &lines);
        let old_hidden = leaks::hidden(&leaks.find(&old));
        let mut old_spans = old_spans.into_iter();
        let mut open = HashMap::new();
        for (index, hunk) in self.0.iter().enumerate() {
            let mut is_closed = quotes_a_leak(&hunk.heading, &old, &old_hidden, leaks);
            for (row, old_span) in hunk.rows.iter().zip(old_spans.by_ref()) {
                let span = lines.line_span(row.line);
                is_closed |= row.sign != '+' && old_hidden.overlaps(old_span);
                is_closed |= row.sign != '-' && file.hidden.overlaps(span);
                if !is_closed && row.sign != '-' && row.content() == &source[span] {
                    open.insert(row.line, index);
                }
            }
        }
        OpenLines(open)
    }

    /// The old text, and the span of each row in it. A secret may begin above its hunk.
    fn reverse(&self, source: &str, lines: &LineIndex) -> (String, Vec<Span>) {
        let (mut old, mut spans, mut copied) = (String::new(), Vec::new(), 0);
        for row in self.rows() {
            let line = lines.full_line(row.line);
            old += &source[copied.min(line.start)..line.start];
            copied = if row.sign == '-' { line.start } else { line.end };
            let text = if row.sign == '+' { "" } else { &row.text };
            spans.push(Span::at(old.len(), text.len()));
            old += text;
        }
        (old + &source[copied..], spans)
    }
}

/// The hunk of each line that a comment may go on.
pub struct OpenLines(HashMap<usize, usize>);

impl OpenLines {
    pub fn hold(&self, mut lines: RangeInclusive<usize>) -> bool {
        let hunk = self.0.get(lines.start());
        hunk.is_some() && lines.all(|line| self.0.get(&line) == hunk)
    }
}

/// The first new line and the heading of `@@ -1,2 +3,4 @@ heading`.
fn parse_header(row: &str) -> Option<(usize, &str)> {
    let (ranges, heading) = row.strip_prefix("@@ -")?.split_once(" @@")?;
    let new = ranges.split_once('+')?.1;
    let (start, count) = new.split_once(',').unwrap_or((new, "1"));
    // An empty range is named after the line before it.
    Some((start.parse::<usize>().ok()? + usize::from(count == "0"), heading.trim()))
}

/// git cuts a heading short, so that it may hold a part of a secret, which no search would find.
fn quotes_a_leak(heading: &str, old: &str, hidden: &SpanSet, leaks: &Leaks) -> bool {
    let heading = heading.trim_end_matches(char::REPLACEMENT_CHARACTER);
    let is_cut_by = |leak: &Span| {
        let line_start = old[..leak.start].rfind('\n').map_or(0, |end| end + 1);
        let line_starts = old[*leak].match_indices('\n').map(|(at, _)| leak.start + at + 1);
        std::iter::once(line_start)
            .chain(line_starts)
            .any(|start| start + heading.len() > leak.start && old[start..].starts_with(heading))
    };
    !heading.is_empty() && (leaks.mask(heading) != heading || hidden.spans().iter().any(is_cut_by))
}

use std::cell::Cell;

use super::{Span, byte_positions};

/// What a column counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColumnUnit {
    Bytes,
    Utf16,
    CodePoints,
}

impl ColumnUnit {
    pub fn count(self, text: &str) -> usize {
        match self {
            ColumnUnit::Bytes => text.len(),
            ColumnUnit::Utf16 => text.encode_utf16().count(),
            ColumnUnit::CodePoints => text.chars().count(),
        }
    }
}

/// A line and a column, both from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

/// Turns byte offsets into positions.
pub struct LineIndex<'a> {
    text: &'a str,
    starts: Vec<usize>,
    unit: ColumnUnit,
    /// The last answer. Counting on from it keeps many findings on one long line linear.
    last: Cell<(usize, Position)>,
}

impl<'a> LineIndex<'a> {
    /// Lines end as in Markdown and in editors: at LF, CRLF or a lone CR.
    pub fn new(text: &'a str, unit: ColumnUnit) -> Self {
        let bytes = text.as_bytes();
        let ends = byte_positions(text, *b"\n\r")
            .into_iter()
            .filter(|&at| bytes[at] == b'\n' || bytes.get(at + 1) != Some(&b'\n'));
        Self::with_line_ends(text, unit, ends)
    }

    /// Lines end as git counts them: at LF only.
    pub fn for_git(text: &'a str, unit: ColumnUnit) -> Self {
        Self::with_line_ends(text, unit, memchr::memchr_iter(b'\n', text.as_bytes()))
    }

    fn with_line_ends(text: &'a str, unit: ColumnUnit, ends: impl Iterator<Item = usize>) -> Self {
        let starts = std::iter::once(0).chain(ends.map(|end| end + 1)).collect();
        Self { text, starts, unit, last: Cell::new((0, Position { line: 1, column: 1 })) }
    }

    pub fn line(&self, offset: usize) -> usize {
        self.starts.partition_point(|&start| start <= offset)
    }

    pub fn position(&self, offset: usize) -> Position {
        let line = self.line(offset);
        let count = |start: usize, end: usize| self.unit.count(&self.text[start..end]);
        let column = match self.last.get() {
            (at, last) if last.line == line && at <= offset => last.column + count(at, offset),
            (at, last) if last.line == line => last.column - count(offset, at),
            _ => 1 + count(self.starts[line - 1], offset),
        };
        self.last.set((offset, Position { line, column }));
        Position { line, column }
    }

    /// A line with its ending. Past the last line, the empty span at the end of the text.
    pub fn full_line(&self, line: usize) -> Span {
        let start_of = |index: usize| self.starts.get(index).copied().unwrap_or(self.text.len());
        Span::new(start_of(line.saturating_sub(1)), start_of(line))
    }

    /// A line without its ending.
    pub fn line_span(&self, line: usize) -> Span {
        let full = self.full_line(line);
        Span::at(full.start, self.text[full].trim_end_matches(['\r', '\n']).len())
    }
}

/// The line ending that `text` uses first, for lines that we insert.
pub fn line_ending(text: &str) -> &'static str {
    match text.find(['\r', '\n']).map(|at| &text[at..]) {
        Some(rest) if rest.starts_with("\r\n") => "\r\n",
        Some(rest) if rest.starts_with('\r') => "\r",
        _ => "\n",
    }
}

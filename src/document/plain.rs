//! Reads text that is not Markdown: plain files, front matter values and attributes.

use super::cursor::{Cursor, Reach};
use super::reader::Reader;
use crate::text::Span;

impl Reader<'_> {
    /// Paragraphs between blank lines.
    pub fn plain_text(&mut self, span: Span) {
        self.plain_lines(span);
        self.end_block();
    }

    pub fn plain_lines(&mut self, span: Span) {
        let mut cursor = Cursor::new(&self.source[..span.end], span.start);
        let mut start = span.start;
        while let Some(line) = cursor.line() {
            let end = start + line.trim_end().len();
            if end > start {
                self.plain_line(Span::new(start + line.len() - line.trim_start().len(), end));
            } else if start > span.start && start >= self.position {
                self.end_block();
            }
            if cursor.offset() > start + line.len() && end >= self.position {
                self.wrap_line(Span::new(end, cursor.offset()));
            }
            start = cursor.offset();
        }
    }

    /// Backticks mark code by habit, also where nothing renders them.
    fn plain_line(&mut self, line: Span) {
        let mut start = line.start;
        while let Some(tick) = self.source[start..line.end].find('`').map(|at| start + at) {
            let mut cursor = Cursor::new(&self.source[..line.end], tick + 1);
            if cursor.through("`", Reach::Line).is_none() {
                break;
            }
            self.text(Span::new(start, tick));
            if tick >= self.position {
                self.opaque(Span::new(tick, cursor.offset()));
            }
            start = cursor.offset();
        }
        self.text(Span::new(start, line.end));
    }
}

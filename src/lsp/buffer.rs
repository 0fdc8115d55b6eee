//! The text of an open document, and its positions as the editor counts them.

use ropey::Rope;
use tower_lsp_server::ls_types::{Position, Range, TextDocumentContentChangeEvent};

use crate::text::{ColumnUnit, LineIndex, Span};

pub const BOM: &str = "\u{FEFF}";

/// Spans are in [`Buffer::source`], which has no BOM. An editor that sends one counts it.
pub struct Buffer {
    pub rope: Rope,
    pub version: i32,
    unit: ColumnUnit,
}

impl Buffer {
    pub fn new(text: &str, version: i32, unit: ColumnUnit) -> Self {
        Self { rope: Rope::from_str(text), version, unit }
    }

    /// Returns whether the range was in the text. One that is not is cut to fit.
    pub fn apply(&mut self, change: &TextDocumentContentChangeEvent) -> bool {
        let Some(range) = change.range else {
            self.rope = Rope::from_str(&change.text);
            return true;
        };
        // The start of the line after the last is a usual way to say "the end".
        let fits = range.start <= range.end && range.end.line as usize <= self.rope.len_lines();
        let characters = self.characters(range);
        self.rope.remove(characters.clone());
        self.rope.insert(characters.start, &change.text);
        fits
    }

    pub fn source(&self) -> String {
        self.rope.byte_slice(self.bom().len()..).into()
    }

    pub fn span(&self, range: Range) -> Span {
        let offset = |index| self.rope.char_to_byte(index).saturating_sub(self.bom().len());
        let characters = self.characters(range);
        Span::new(offset(characters.start), offset(characters.end))
    }

    /// Turns spans of `source`, which is this buffer's, into ranges.
    pub fn ranges<'a>(&self, source: &'a str) -> impl Fn(Span) -> Range + use<'a> {
        let (lines, bom) = (LineIndex::new(source, self.unit), self.unit.count(self.bom()));
        move |span| {
            let [start, end] = [span.start, span.end].map(|offset| {
                let place = lines.position(offset);
                let column = place.column - 1 + if place.line == 1 { bom } else { 0 };
                Position::new(place.line as u32 - 1, column as u32)
            });
            Range::new(start, end)
        }
    }

    fn bom(&self) -> &'static str {
        if self.rope.get_char(0) == BOM.chars().next() { BOM } else { "" }
    }

    fn characters(&self, range: Range) -> std::ops::Range<usize> {
        let (start, end) = (self.character(range.start), self.character(range.end));
        start.min(end)..start.max(end)
    }

    /// A column past the end of its line means that end, and one inside a character its start.
    fn character(&self, position: Position) -> usize {
        let Some(line) = self.rope.get_line(position.line as usize) else {
            return self.rope.len_chars();
        };
        let backwards = line.chars_at(line.len_chars()).reversed();
        let ending = backwards.take_while(|c| matches!(c, '\r' | '\n')).count();
        let (text, column) = (line.slice(..line.len_chars() - ending), position.character as usize);
        self.rope.line_to_char(position.line as usize)
            + match self.unit {
                ColumnUnit::Bytes => text.byte_to_char(column.min(text.len_bytes())),
                ColumnUnit::Utf16 => text.utf16_cu_to_char(column.min(text.len_utf16_cu())),
                ColumnUnit::CodePoints => column.min(text.len_chars()),
            }
    }
}

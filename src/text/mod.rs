//! Byte spans, lines, scripts and words. Knows nothing of Markdown or rules.

pub mod cues;
mod lines;
mod percent;
pub mod script;
mod sift;
mod span;
pub mod surroundings;
mod table;
mod words;

pub use lines::{ColumnUnit, LineIndex, Position, line_ending};
pub use percent::percent_encode;
pub use script::Language;
pub use sift::{byte_positions, positions};
pub use span::{Span, SpanSet};
pub use table::{Table, bytes_hash, word_hash};
pub use words::{Shape, Word, match_case, words};

/// Stands in prose for what is not prose: code, math, a URL, a template tag.
pub const OPAQUE: char = '\u{FFFC}';

/// `code` as a Markdown code block that nothing in it can close.
pub fn fenced(info: &str, code: &str) -> String {
    let longest_run = code.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run.max(2) + 1);
    format!("{fence}{info}\n{code}\n{fence}")
}

/// The [`Table`] that the build script made under this name, usually from `rules/NAME.tsv`.
#[macro_export]
macro_rules! embedded_table {
    ($name:literal) => {
        $crate::text::Table(include_bytes!(concat!(env!("OUT_DIR"), "/", $name, ".table")))
    };
}

/// A name on the left and cells on the right of columns that are `width` wide in a terminal.
pub fn table_row(name: &str, cells: &[String], width: usize) -> String {
    let gap =
        |text: &str| " ".repeat(width.saturating_sub(unicode_width::UnicodeWidthStr::width(text)));
    let cells: String = cells.iter().map(|cell| gap(cell) + cell).collect();
    format!("{name}{}{cells}", gap(name))
}

//! Keeps an aligned table aligned when a fix makes one of its cells wider or narrower.

use unicode_width::UnicodeWidthStr;

use crate::document::{Document, Table};
use crate::fix::Edit;
use crate::text::Span;

/// The edits to the padding of the cells that `edits` change. Both ascend.
pub fn padding(document: &Document, edits: &[Edit]) -> Vec<Edit> {
    let cell = |edit: &Edit| document.cell_at(edit.span);
    let span = |edit: &Edit| cell(edit).map(|(table, index)| table.cells[index]);
    let by_cell = edits.chunk_by(|a, b| span(a) == span(b));
    let pad = |edits: &[Edit]| {
        let (table, index) =
            cell(&edits[0]).filter(|&(table, at)| is_aligned(document.source, table, at))?;
        let growth =
            |edit: &Edit| edit.text.width() as isize - document.source[edit.span].width() as isize;
        repad(document.source, table.cells[index], edits.iter().map(growth).sum())
    };
    by_cell.filter_map(pad).collect()
}

/// Whether a cell has a bar after it, and is as wide as a cell above or below it that is padded
/// otherwise. Two cells that just hold words of one length show no wish to align.
fn is_aligned(source: &str, table: &Table, index: usize) -> bool {
    let cell = table.cells[index];
    let is_padded = |text: &str| text.len() > text.trim().len() + 2;
    source[cell.end..].starts_with('|')
        && table.neighbours(index).any(|&other| {
            let texts = [&source[cell], &source[other]];
            texts[0].width() == texts[1].width() && texts.into_iter().any(is_padded)
        })
}

/// Takes spaces from the side that has more, or adds them there. One always stays.
fn repad(source: &str, cell: Span, growth: isize) -> Option<Edit> {
    let text = &source[cell];
    let left = Span::at(cell.start, text.len() - text.trim_start_matches(' ').len());
    let right = Span::new(cell.start + text.trim_end_matches(' ').len(), cell.end);
    let span = if left.len() > right.len() { left } else { right };
    let spaces = span.len().saturating_add_signed(-growth).max(1);
    (spaces != span.len() && !span.is_empty()).then(|| Edit { span, text: " ".repeat(spaces) })
}

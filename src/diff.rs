//! Which lines of a text are new.

use similar::{Algorithm, DiffTag};

use crate::text::{ColumnUnit, LineIndex, Span, SpanSet};

/// The lines of `new` that were added or changed, each with its ending.
/// A change of line endings alone is none.
pub fn changed_lines(old: &str, new: &str) -> SpanSet {
    let (old_lines, new_lines): (Vec<&str>, Vec<&str>) =
        (old.lines().collect(), new.lines().collect());
    let index = LineIndex::for_git(new, ColumnUnit::Bytes);
    let operations = similar::capture_diff_slices(Algorithm::Myers, &old_lines, &new_lines);
    let added = operations
        .iter()
        .filter(|operation| matches!(operation.tag(), DiffTag::Insert | DiffTag::Replace));
    added
        .map(|operation| operation.new_range())
        .map(|lines| {
            Span::new(index.full_line(lines.start + 1).start, index.full_line(lines.end).end)
        })
        .collect()
}

//! The `diff` format: what `--fix` would change.

use similar::TextDiff;

use super::printable;
use crate::check::Checked;
use crate::text::Span;

/// A patch for `git apply`, unless it had to be masked.
pub fn patch(before: &Checked, after: &Checked, has_bom: bool) -> String {
    let text = |file: &Checked| {
        let shown = file.shown(Span::new(0, file.input.source.len()));
        let is_harmless = |c: char| !c.is_control() || matches!(c, '\n' | '\r' | '\t');
        let bom = has_bom.then_some('\u{FEFF}');
        bom.into_iter()
            .chain(shown.chars().map(|c| if is_harmless(c) { c } else { '\u{FFFD}' }))
            .collect::<String>()
    };
    let (old, new, path) = (text(before), text(after), printable(&before.shown_path));
    TextDiff::from_lines(&old, &new)
        .unified_diff()
        .header(&format!("a/{path}"), &format!("b/{path}"))
        .to_string()
}

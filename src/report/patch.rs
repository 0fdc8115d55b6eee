//! The `diff` format: what `--fix` would change.

use encoding_rs::{Encoding, UTF_8};
use similar::TextDiff;

use super::printable;
use crate::check::Checked;
use crate::message::{self, Result};
use crate::text::Span;

/// Git refuses a hunk with no context.
const CONTEXT_LINES: [usize; 3] = [3, 2, 1];

/// A patch that `git apply` takes, or why there can be none.
pub fn exact_patch(
    before: &Checked,
    after: &Checked,
    has_bom: bool,
    encoding: &'static Encoding,
) -> Result<String> {
    if before.input.source == after.input.source {
        return Ok(String::new());
    } else if encoding != UTF_8 {
        return Err(message::patch_not_utf8(encoding.name()));
    }
    let path = &before.shown_path;
    if path.starts_with(['/', '\\']) || path.split('/').any(|part| part == "..") {
        return Err(message::patch_outside_folder());
    }
    let leaks = &before.input.settings.leaks;
    let is_name_shown =
        leaks.mask(&before.input.path) == before.input.path && printable(path) == *path;
    let exact = [before, after].map(|file| with_bom(file.input.source.clone(), has_bom));
    let shown = [before, after].map(|file| shown(file, has_bom));
    // With less context, a hunk may miss the line that has to be masked.
    let mut patches = CONTEXT_LINES
        .into_iter()
        .map(|lines| [&exact, &shown].map(|texts| unified(texts, path, lines)));
    let found = patches.find(|[exact, shown]| exact == shown).filter(|_| is_name_shown);
    found.map(|[patch, _]| patch).ok_or_else(message::patch_masked)
}

/// A patch to read. Where it had to be masked, it does not apply.
pub fn masked_patch(before: &Checked, after: &Checked, has_bom: bool) -> String {
    let texts = [before, after].map(|file| shown(file, has_bom));
    unified(&texts, &printable(&before.shown_path), CONTEXT_LINES[0])
}

fn shown(file: &Checked, has_bom: bool) -> String {
    let masked = file.shown(Span::new(0, file.input.source.len()));
    let is_harmful = |c: char| c.is_control() && !matches!(c, '\n' | '\r' | '\t');
    with_bom(masked.replace(is_harmful, "\u{FFFD}"), has_bom)
}

fn with_bom(text: String, has_bom: bool) -> String {
    if has_bom { format!("\u{FEFF}{text}") } else { text }
}

fn unified(texts: &[String; 2], path: &str, context: usize) -> String {
    // To git, a carriage return alone ends no line.
    let [old, new] = texts.each_ref().map(|text| Vec::from_iter(text.split_inclusive('\n')));
    let (diff, mut hunks) = (TextDiff::from_slices(&old, &new), String::new());
    for hunk in diff.unified_diff().context_radius(context).iter_hunks() {
        hunks += &format!("{}\n", hunk.header());
        for change in hunk.iter_changes() {
            let end = if change.value().ends_with('\n') {
                ""
            } else {
                "\n\\ No newline at end of file\n"
            };
            hunks += &format!("{}{}{end}", change.tag(), change.value());
        }
    }
    // A tab tells git where a name with spaces ends.
    let tab = if path.contains(' ') { "\t" } else { "" };
    if hunks.is_empty() { hunks } else { format!("--- a/{path}{tab}\n+++ b/{path}{tab}\n{hunks}") }
}

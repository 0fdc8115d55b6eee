//! The lines of suggestion blocks. Safe fixes go through the same code as `--fix`.

use std::collections::HashSet;

use crate::check::{Checked, Input, check, mend};
use crate::files::Files;
use crate::finding::Finding;
use crate::fix::{self, Edit};
use crate::text::{Span, SpanSet};

/// Whole lines, without the last one's ending, and the unsafe fixes to make in them.
pub struct Block<'a> {
    pub lines: Span,
    pub offered: Vec<&'a Finding>,
}

impl<'a> Block<'a> {
    /// Of `findings`, it offers those that have one suggestion and collide with no other fix.
    pub fn new(lines: Span, findings: &[&'a Finding], file: &Checked) -> Self {
        let safe: SpanSet =
            file.findings.iter().filter(|found| found.safe).map(|found| found.span).collect();
        let mut offered: Vec<&Finding> = Vec::new();
        for &finding in findings {
            let is_free = !safe.overlaps(finding.span)
                && offered.last().is_none_or(|last| last.span.end <= finding.span.start);
            if is_free && finding.suggestion.is_some() && finding.alternatives.is_empty() {
                offered.push(finding);
            }
        }
        Self { lines, offered }
    }

    fn edits(&self) -> impl Iterator<Item = Edit> {
        let edit = |finding: &&Finding| {
            Some(Edit { span: finding.span, text: finding.suggestion.clone()? })
        };
        self.offered.iter().filter_map(edit)
    }
}

/// The new text of each of the ascending blocks, with LF between its lines. None where nothing
/// changes, or where a suggestion could not say it.
pub fn fixed_lines(
    file: &Checked,
    blocks: &[Block],
    declined: &[&Finding],
    files: &dyn Files,
) -> Vec<Option<String>> {
    let source = &file.input.source;
    let edits: Vec<Edit> = blocks.iter().flat_map(Block::edits).collect();
    let lines = blocks.iter().map(|block| block.lines).collect();
    let changed = Some(fix::follow(&lines, &edits));
    let input = Input { source: fix::apply(source, &edits), changed, ..file.input.clone() };
    let declined: HashSet<(&str, &str)> =
        declined.iter().map(|finding| (&*finding.rule, &source[finding.span])).collect();
    let wanted = |now: &Checked, finding: &Finding| {
        now.input.changed.as_ref().is_some_and(|lines| lines.contains(finding.span))
            && !declined.contains(&(&*finding.rule, &now.input.source[finding.span]))
    };
    let Ok(mended) = check(input, files).and_then(|checked| mend(checked, files, wanted)) else {
        return vec![None; blocks.len()];
    };
    let Checked { input: fixed, hidden, .. } = &mended.checked;
    let text = |(block, &lines): (&Block, &Span)| {
        let text = fixed.source[lines].replace("\r\n", "\n");
        // Markdown would end a line at a lone CR. A fix may also have spelt out a private term.
        let can_be_shown = !text.contains(['\r', '\0']) && !hidden.overlaps(lines);
        (can_be_shown && fixed.source[lines] != source[block.lines]).then_some(text)
    };
    blocks.iter().zip(fixed.changed.iter().flat_map(SpanSet::spans)).map(text).collect()
}

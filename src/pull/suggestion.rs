//! The lines of suggestion blocks. Safe fixes go through the same code as `--fix`.

use std::cell::RefCell;
use std::collections::HashSet;

use super::group::{self, Group};
use super::patch::OpenLines;
use crate::check::{Checked, Input, check, mend};
use crate::files::Files;
use crate::finding::Finding;
use crate::fix::{self, Edit};
use crate::message::Result;
use crate::text::{ColumnUnit, LineIndex, Span, SpanSet};

pub struct Suggester<'a> {
    pub file: &'a Checked,
    pub open: &'a OpenLines,
    /// The rule and the text of each finding that stays as it is.
    pub declined: HashSet<(&'a str, &'a str)>,
    pub files: &'a dyn Files,
}

/// A safe fix that leaves the lines of the group with this index.
enum Crossing {
    Above(usize),
    Below(usize),
}

impl Suggester<'_> {
    /// The new text of each of the ascending groups, with LF between its lines. None where nothing
    /// changes, or where a suggestion could not say it. One fix can bring about another that
    /// crosses a line break, and then groups grow and join.
    pub fn suggest(&self, groups: &mut Vec<Group>) -> Vec<Option<String>> {
        let source = &self.file.input.source;
        let index = LineIndex::for_git(source, ColumnUnit::Bytes);
        let span = |group: &Group| {
            index.line_span(*group.lines.start()).cover(index.line_span(*group.lines.end()))
        };
        loop {
            let old: SpanSet = groups.iter().map(span).collect();
            let Ok((fixed, crossings)) = self.fix(groups, &old) else {
                return vec![None; groups.len()];
            };
            if self.widen(groups, &crossings) {
                continue;
            }
            let text = |(&old, &new): (&Span, &Span)| {
                let text = fixed.input.source[new].replace("\r\n", "\n");
                // Markdown would end a line at a lone CR. A fix may also spell out a private term.
                let can_be_shown = !text.contains(['\r', '\0']) && !fixed.hidden.overlaps(new);
                (can_be_shown && fixed.input.source[new] != source[old]).then_some(text)
            };
            return old.spans().iter().zip(lines_under_review(&fixed)).map(text).collect();
        }
    }

    /// The file with the offers and the safe fixes made within `lines`.
    fn fix(&self, groups: &[Group], lines: &SpanSet) -> Result<(Checked, Vec<Crossing>)> {
        let edit = |finding: &Finding| {
            Some(Edit { span: finding.span, text: finding.suggestion.clone()? })
        };
        let edits: Vec<Edit> =
            groups.iter().flat_map(|group| group.offers(self.file)).filter_map(edit).collect();
        let (source, changed) =
            (fix::apply(&self.file.input.source, &edits), Some(fix::follow(lines, &edits)));
        let crossings = RefCell::new(Vec::new());
        let wanted = |now: &Checked, Finding { rule, span, .. }: &Finding| {
            let blocks = lines_under_review(now);
            let at = blocks.partition_point(|block| block.end <= span.start);
            let Some(block) = blocks.get(at) else { return false };
            if self.declined.contains(&(&**rule, &now.input.source[*span])) {
                return false;
            }
            crossings
                .borrow_mut()
                .extend((span.start < block.start).then_some(Crossing::Above(at)));
            crossings.borrow_mut().extend((span.end > block.end).then_some(Crossing::Below(at)));
            block.contains(*span)
        };
        let offered = check(Input { source, changed, ..self.file.input.clone() }, self.files)?;
        Ok((mend(offered, self.files, wanted)?.checked, crossings.into_inner()))
    }

    /// Gives the first group that needs another line, and may have it, that line.
    fn widen(&self, groups: &mut Vec<Group>, crossings: &[Crossing]) -> bool {
        let wider = |crossing: &Crossing| match *crossing {
            Crossing::Above(at) => (at, groups[at].lines.start() - 1..=*groups[at].lines.end()),
            Crossing::Below(at) => (at, *groups[at].lines.start()..=groups[at].lines.end() + 1),
        };
        let possible = crossings.iter().map(wider).find(|(_, lines)| self.open.hold(lines.clone()));
        let Some((at, lines)) = possible else { return false };
        groups[at].lines = lines;
        group::merge(groups);
        true
    }
}

fn lines_under_review(file: &Checked) -> &[Span] {
    file.input.changed.as_ref().map_or(&[], SpanSet::spans)
}

//! Edits of a text, and which of them keep its Markdown structure.

use crate::document::structure;
use crate::text::{Span, SpanSet};

/// How often one text is parsed again in search of the edits that harm it.
const MAX_TRIALS: usize = 100;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    pub span: Span,
    pub text: String,
}

/// Applies edits that ascend and do not overlap.
pub fn apply(source: &str, edits: &[Edit]) -> String {
    let (mut result, mut copied) = (String::with_capacity(source.len()), 0);
    for edit in edits {
        result.push_str(&source[copied..edit.span.start]);
        result.push_str(&edit.text);
        copied = edit.span.end;
    }
    result + &source[copied..]
}

/// Where `spans` lie after the edits. One that an edit touches grows to hold its new text.
pub fn follow(spans: &SpanSet, edits: &[Edit]) -> SpanSet {
    let mut growth = vec![0_isize];
    for edit in edits {
        growth.push(growth[growth.len() - 1] + edit.text.len() as isize - edit.span.len() as isize);
    }
    let moved = |span: &Span| {
        let before = edits.partition_point(|edit| edit.span.end <= span.start);
        let through = edits.partition_point(|edit| edit.span.start < span.end).max(before);
        let whole = edits[before..through].iter().fold(*span, |whole, edit| whole.cover(edit.span));
        Span::new(
            whole.start.saturating_add_signed(growth[before]),
            whole.end.saturating_add_signed(growth[through]),
        )
    };
    spans.spans().iter().map(moved).collect()
}

/// Those of the ascending edits that can be applied together without a change of structure.
pub fn keeping_structure(source: &str, edits: &[Edit]) -> Vec<Edit> {
    let (mut kept, mut untried) = (Vec::new(), vec![edits]);
    if edits.is_empty() {
        return kept;
    }
    let before = structure(source);
    for _ in 0..MAX_TRIALS {
        let Some(group) = untried.pop() else { break };
        kept.extend_from_slice(group);
        if structure(&apply(source, &kept)) != before {
            kept.truncate(kept.len() - group.len());
            if group.len() > 1 {
                let (first, second) = group.split_at(group.len() / 2);
                untried.extend([second, first]);
            }
        }
    }
    kept
}

//! Keeps the findings that a merge itself adds: those that none of its parents has.

use std::collections::HashMap;

use crate::report::Report;
use crate::text::{Span, SpanSet};

/// What two reports on the same files, each against one parent, have in common.
pub fn in_both(mut ours: Report, theirs: Report) -> Report {
    let others: HashMap<_, _> = theirs.files.iter().map(|file| (&file.input.path, file)).collect();
    ours.files.retain_mut(|file| {
        let Some(other) = others.get(&file.input.path) else { return false };
        let same: HashMap<_, _> =
            other.findings.iter().map(|it| ((it.span, &it.rule), it)).collect();
        file.findings.retain_mut(|finding| {
            let same = same.get(&(finding.span, &finding.rule)).copied();
            if let Some(old) = same.filter(|same| same.is_old) {
                *finding = old.clone();
            }
            same.is_some()
        });
        file.input.changed = match (file.input.changed.take(), &other.input.changed) {
            (Some(ours), Some(theirs)) => Some(intersection(&ours, theirs)),
            (ours, theirs) => ours.or_else(|| theirs.clone()),
        };
        true
    });
    ours.errors.retain(|error| theirs.errors.contains(error));
    ours
}

fn intersection(one: &SpanSet, other: &SpanSet) -> SpanSet {
    let shared = |&span: &Span| {
        let clip = move |it: &Span| Span::new(it.start.max(span.start), it.end.min(span.end));
        other.overlapping(span).iter().map(clip)
    };
    one.spans().iter().flat_map(shared).collect()
}

//! Puts placeholders where secrets and banned terms are, before any text is sent.

use super::mapped::Mapped;
use crate::rules::leaks::{LeakKind, Leaks};
use crate::text::Span;

/// Every placeholder starts with this.
pub const OPENER: char = '⟦';

/// A part of a text that the model is not shown, and what it sees instead.
#[derive(Clone, Copy)]
pub struct Cut {
    pub span: Span,
    pub placeholder: &'static str,
}

impl Leaks {
    /// `text` as it may be sent to a model.
    pub fn redact(&self, text: &str) -> String {
        let (mut redacted, mut copied) = (String::new(), 0);
        for Cut { span, placeholder } in disjoint(self.cuts(text)) {
            redacted.extend([&text[copied..span.start], placeholder]);
            copied = span.end;
        }
        redacted + &text[copied..]
    }

    pub(super) fn cuts(&self, text: &str) -> Vec<Cut> {
        let placeholder =
            |kind| if matches!(kind, LeakKind::Secret(..)) { "⟦hidden⟧" } else { "⟦name⟧" };
        let leaks = self.find(text).into_iter();
        leaks.map(|leak| Cut { span: leak.span, placeholder: placeholder(leak.kind) }).collect()
    }
}

/// Sorts cuts, and joins those that overlap.
pub fn disjoint(mut cuts: Vec<Cut>) -> Vec<Cut> {
    cuts.sort_by_key(|cut| (cut.span.start, std::cmp::Reverse(cut.span.end)));
    cuts.dedup_by(|next, kept| {
        let overlaps = kept.span.overlaps(next.span);
        if overlaps {
            kept.span = kept.span.cover(next.span);
        }
        overlaps
    });
    cuts
}

pub fn overlapping(cuts: &[Cut], span: Span) -> impl Iterator<Item = &Cut> {
    let first = cuts.partition_point(|cut| cut.span.end <= span.start);
    cuts[first..].iter().take_while(move |cut| cut.span.start < span.end)
}

/// A span of `source`, with a placeholder for each of these disjoint cuts.
pub fn excerpt(source: &str, span: Span, cuts: &[Cut]) -> Mapped {
    let (mut shown, mut copied) = (Mapped::default(), span.start);
    for cut in overlapping(cuts, span) {
        shown.copy(source, Span::new(copied, cut.span.start.max(copied)));
        shown.push(cut.placeholder, cut.span);
        copied = cut.span.end.min(span.end);
    }
    shown.copy(source, Span::new(copied, span.end));
    shown
}

//! Follows a finding from the commit of its comment to the head.

use std::cell::OnceCell;
use std::collections::HashMap;

use similar::{Algorithm, DiffOp, DiffTag};

use super::marker::Point;
use crate::finding::Finding;
use crate::report::digest;
use crate::text::{ColumnUnit, LineIndex, Span};

const CONTEXT_BYTES: usize = 6;

/// A file at the head.
pub struct Text<'a> {
    pub source: &'a str,
    pub lines: LineIndex<'a>,
    /// The numbers of the lines with each digest.
    by_digest: OnceCell<HashMap<String, Vec<usize>>>,
}

/// Where a point is now.
pub enum Place {
    /// Its line is as it was.
    Same(Span),
    Edited(Edited),
}

#[derive(Default)]
pub struct Edited {
    /// What the point quoted, without white space.
    quote: String,
    /// The same with a few characters on each side.
    in_context: String,
    /// The lines that replaced its line. Empty if that was deleted, or moved.
    replacement: Span,
    /// All the lines that are new since.
    new_lines: Vec<Span>,
}

/// A file at an earlier commit, compared with the head.
pub struct History {
    old: String,
    operations: Vec<DiffOp>,
}

impl<'a> Text<'a> {
    pub fn new(source: &'a str) -> Self {
        let lines = LineIndex::for_git(source, ColumnUnit::Bytes);
        Self { source, lines, by_digest: OnceCell::new() }
    }

    pub fn point(&self, finding: &Finding) -> Point {
        let line = self.lines.line(finding.span.start);
        let line_text = self.line_digest(line);
        Point {
            rule: finding.rule.to_string(),
            text: self.text_digest(finding.span),
            repeated: self.lines_like(&line_text).len() > 1,
            offset: finding.span.start - self.lines.full_line(line).start,
            length: finding.span.len(),
            line,
            line_text,
        }
    }

    pub fn text_digest(&self, span: Span) -> String {
        digest(&[&squeeze(self.source, span)])
    }

    fn line_digest(&self, line: usize) -> String {
        digest(&[&self.source[self.lines.line_span(line)]])
    }

    pub fn lines_like(&self, digest: &str) -> &[usize] {
        let index = self.by_digest.get_or_init(|| {
            let mut index = HashMap::<_, Vec<_>>::new();
            for line in 1..=self.lines.line(self.source.len()) {
                index.entry(self.line_digest(line)).or_default().push(line);
            }
            index
        });
        index.get(digest).map_or(&[], Vec::as_slice)
    }

    /// The span that a point would have on `line`.
    pub fn span_on(&self, line: usize, point: &Point) -> Span {
        Span::at(self.lines.full_line(line).start + point.offset, point.length)
    }

    /// Whether the point's line, and all that it quoted, are still somewhere in the file.
    pub fn still_has(&self, point: &Point) -> bool {
        let mut lines = self.lines_like(&point.line_text).iter();
        lines.any(|&line| self.text_digest(self.span_on(line, point)) == point.text)
    }

    /// Where a point is, if its line alone tells.
    pub fn find(&self, point: &Point) -> Option<Place> {
        match self.lines_like(&point.line_text) {
            &[line] if !point.repeated => Some(Place::Same(self.span_on(line, point))),
            _ => None,
        }
    }

    pub fn history(&self, old: String) -> History {
        let (before, after): (Vec<_>, Vec<_>) =
            (old.lines().collect(), self.source.lines().collect());
        History {
            operations: similar::capture_diff_slices(Algorithm::Patience, &before, &after),
            old,
        }
    }

    pub fn follow(&self, point: &Point, history: Option<&History>) -> Place {
        let span_of = |operation: &DiffOp| {
            let start_of = |index: usize| self.lines.full_line(index + 1).start;
            Span::new(start_of(operation.new_range().start), start_of(operation.new_range().end))
        };
        let index = point.line.saturating_sub(1);
        let operation = history.and_then(|history| {
            history.operations.iter().find(|operation| operation.old_range().contains(&index))
        });
        let Some((History { old, operations }, operation)) = history.zip(operation) else {
            // It may be anywhere, and saying it twice is the worse mistake.
            let replacement = Span::new(0, self.source.len());
            return Place::Edited(Edited { replacement, ..Edited::default() });
        };
        if operation.tag() == DiffTag::Equal {
            let line = point.line - operation.old_range().start + operation.new_range().start;
            return Place::Same(self.span_on(line, point));
        }
        let changes = operations.iter().filter(|operation| operation.tag() != DiffTag::Equal);
        let old = Text::new(old);
        let (span, line) = (old.span_on(point.line, point), old.lines.line_span(point.line));
        let start = old
            .source
            .floor_char_boundary(span.start.saturating_sub(CONTEXT_BYTES).max(line.start));
        let end =
            old.source.floor_char_boundary((span.end + CONTEXT_BYTES).min(line.end).max(span.end));
        Place::Edited(Edited {
            quote: squeeze(old.source, span),
            in_context: squeeze(old.source, Span::new(start, end)),
            replacement: span_of(operation),
            new_lines: changes.map(span_of).collect(),
        })
    }

    /// Whether an edit left a point's quote alone, and with `beside` also the text next to it.
    pub fn keeps(&self, edited: &Edited, beside: bool) -> bool {
        squeeze(self.source, edited.replacement).contains(if beside {
            &edited.in_context
        } else {
            &edited.quote
        })
    }

    /// Whether a finding of the point's rule, on an edited line, is that point once more.
    pub fn continues(
        &self,
        finding: &Finding,
        point: &Point,
        edited: &Edited,
        resolved: bool,
    ) -> bool {
        let (span, quote) = (finding.span, squeeze(self.source, finding.span));
        // A model quotes more of a sentence one time, and less the next.
        let is_requoted = finding.is_from_model()
            && !edited.quote.is_empty()
            && (quote.contains(&edited.quote) || edited.quote.contains(&quote));
        let has_moved = || {
            edited.new_lines.iter().any(|lines| lines.overlaps(span))
                && (resolved && edited.replacement.is_empty()
                    || self.line_digest(self.lines.line(span.start)) == point.line_text)
        };
        (is_requoted || self.text_digest(span) == point.text)
            && (edited.replacement.overlaps(span) || has_moved())
    }
}

/// A span without its white space, which wrapping changes. A stored span may not fit the text.
fn squeeze(text: &str, span: Span) -> String {
    text.get(span.range()).unwrap_or_default().split_whitespace().collect()
}

//! Maps between a document's prose and its source.

use super::Document;
use crate::text::{OPAQUE, Span};

/// A run of prose and where it came from. Both ascend from one piece to the next.
#[derive(Clone, Copy, Debug)]
pub(super) struct Piece {
    pub prose: Span,
    pub source: Span,
    /// Copied byte for byte. Any other piece, such as an entity, maps only as a whole.
    pub verbatim: bool,
}

impl Document<'_> {
    /// The source that a span of the prose came from, with any markup inside it.
    pub fn source_span(&self, prose: Span) -> Span {
        let offset = |at: usize, index: usize, edge: fn(Span) -> usize| match self.pieces.get(index)
        {
            Some(piece) if piece.verbatim => piece.source.start + at - piece.prose.start,
            Some(piece) => edge(piece.source),
            None => self.source.len(),
        };
        let first = self.pieces.partition_point(|piece| piece.prose.end <= prose.start);
        let start = offset(prose.start, first, |source| source.start);
        if prose.is_empty() {
            return Span::at(start, 0);
        }
        let last = self.pieces.partition_point(|piece| piece.prose.end < prose.end);
        Span::new(start, offset(prose.end, last, |source| source.end))
    }

    /// The prose that came from a span of the source, if any did.
    pub fn prose_span(&self, source: Span) -> Option<Span> {
        let rest =
            &self.pieces[self.pieces.partition_point(|piece| piece.source.end <= source.start)..];
        let pieces = &rest[..rest.partition_point(|piece| piece.source.start < source.end)];
        let (first, last) = (pieces.first()?, pieces.last()?);
        let cut = |piece: &Piece, bytes: usize| if piece.verbatim { bytes } else { 0 };
        Some(Span::new(
            first.prose.start + cut(first, source.start.saturating_sub(first.source.start)),
            last.prose.end - cut(last, last.source.end.saturating_sub(source.end)),
        ))
    }

    /// What to write over `source_span(prose)` so that it reads as `replacement`, with its markup
    /// and wrapping kept. `None` if the change itself crosses markup.
    pub fn rewrite(&self, prose: Span, replacement: &str) -> Option<String> {
        let (original, whole) = (&self.prose[prose], self.source_span(prose));
        if self.source[whole] == *original && !original.contains(OPAQUE) {
            return Some(replacement.to_owned());
        }
        // Of a doubled word either half can go, and only one of them may be free of markup.
        let prefix = common_prefix(original, replacement);
        let suffix = common_suffix(original, replacement);
        let kept = [
            (prefix, common_suffix(&original[prefix..], &replacement[prefix..])),
            (
                common_prefix(
                    &original[..original.len() - suffix],
                    &replacement[..replacement.len() - suffix],
                ),
                suffix,
            ),
        ];
        kept.into_iter().find_map(|(prefix, suffix)| {
            let changed = Span::new(prose.start + prefix, prose.end - suffix);
            let inserted = &replacement[prefix..replacement.len() - suffix];
            let target = match changed.is_empty() && prefix > 0 {
                true => Span::at(self.source_span(Span::new(prose.start, changed.start)).end, 0),
                false => self.source_span(changed),
            };
            (self.is_unmarked(changed, target) && !inserted.contains(OPAQUE)).then(|| {
                [
                    &self.source[whole.start..target.start],
                    inserted,
                    &self.source[target.end..whole.end],
                ]
                .concat()
            })
        })
    }

    /// A span of the prose as a reader sees it, with the text of inline code put back.
    pub fn plain_text(&self, prose: Span) -> String {
        let mut text = String::new();
        for (at, c) in self.prose[prose].char_indices() {
            if c != OPAQUE {
                text.push(c);
                continue;
            }
            let hidden = &self.source[self.source_span(Span::at(prose.start + at, c.len_utf8()))];
            if hidden.starts_with('`') {
                text.push_str(hidden.trim_matches('`').trim());
            }
        }
        text
    }

    fn is_unmarked(&self, prose: Span, source: Span) -> bool {
        let letters = |text: &str| text.replace(|c: char| c.is_whitespace() || c == '>', "");
        let decoded = html_escape::decode_html_entities(&self.source[source]);
        letters(&decoded) == letters(&self.prose[prose])
    }
}

fn common_prefix(a: &str, b: &str) -> usize {
    a.chars().zip(b.chars()).take_while(|(a, b)| a == b).map(|(c, _)| c.len_utf8()).sum()
}

fn common_suffix(a: &str, b: &str) -> usize {
    a.chars()
        .rev()
        .zip(b.chars().rev())
        .take_while(|(a, b)| a == b)
        .map(|(c, _)| c.len_utf8())
        .sum()
}

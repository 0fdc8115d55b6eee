//! Text that remembers where each of its bytes came from.

use crate::text::Span;

#[derive(Default)]
pub struct Mapped {
    pub text: String,
    /// One for each byte of `text`, ascending.
    origins: Vec<Span>,
}

impl Mapped {
    /// A text that is its own origin.
    pub fn of(text: &str) -> Self {
        let mut mapped = Self::default();
        mapped.copy(text, Span::new(0, text.len()));
        mapped
    }

    /// Adds text that stands, as a whole, for `origin`.
    pub fn push(&mut self, text: &str, origin: Span) {
        self.text.push_str(text);
        self.origins.resize(self.text.len(), origin);
    }

    /// Adds a span of `source`, with every line ending as LF.
    pub fn copy(&mut self, source: &str, span: Span) {
        for (at, c) in source[span].char_indices().map(|(at, c)| (span.start + at, c)) {
            let origin = Span::at(at, c.len_utf8());
            match c {
                '\n' if source[..at].ends_with('\r') => {}
                '\r' if source[at..].starts_with("\r\n") => self.push("\n", Span::at(at, 2)),
                '\r' => self.push("\n", origin),
                _ => self.push(&source[origin], origin),
            }
        }
    }

    /// Where a span that is not empty came from.
    pub fn origin(&self, span: Span) -> Span {
        self.origins[span.start].cover(self.origins[span.end - 1])
    }

    /// The part of the text that came from inside `origin`.
    pub fn within(&self, origin: Span) -> Span {
        let start = self.origins.partition_point(|from| from.start < origin.start);
        let end = self.origins.partition_point(|from| from.end <= origin.end);
        Span::new(start, end.max(start))
    }

    /// Whether the bytes on both sides of `at` stand for one thing, such as an entity.
    pub fn splits(&self, at: usize) -> bool {
        at > 0 && self.origins.get(at) == Some(&self.origins[at - 1])
    }
}

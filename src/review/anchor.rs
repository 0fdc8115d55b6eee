//! Looks for a quote in the text that was shown: exactly, then folded. Never by similarity.

use super::fold::Folded;
use super::mapped::Mapped;
use crate::text::Span;
use crate::text::script::is_cjk;

/// Why a finding has no place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Miss {
    Absent,
    Ambiguous,
    /// Its evidence is not where it says.
    Evidence,
}

/// A piece of text that the model was shown.
pub struct Shown {
    written: Mapped,
    pub folded: Folded,
}

impl Shown {
    pub fn new(written: Mapped) -> Self {
        Self { folded: Folded::new(&written), written }
    }

    pub fn of(text: &str) -> Self {
        Self::new(Mapped::of(text))
    }
}

#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub shown: &'a Shown,
    /// In the source.
    pub span: Span,
    /// The model put quotation marks, an ellipsis or a full stop around its quote.
    pub was_dressed: bool,
}

impl<'a> Place<'a> {
    pub fn text(&self) -> &'a str {
        let written = &self.shown.written;
        &written.text[written.within(self.span)]
    }
}

/// The places of a quote, by the strictest way of looking that finds any.
pub fn places<'a>(quote: &str, texts: &'a [Shown]) -> Vec<Place<'a>> {
    let folded = Folded::of(quote);
    let search = |needle: &str, haystack: fn(&Shown) -> &Mapped, was_dressed| {
        let in_text = |shown| {
            let found = occurrences(&haystack(shown).text, needle);
            found.map(move |span| Place { shown, span: haystack(shown).origin(span), was_dressed })
        };
        Some(texts.iter().flat_map(in_text).collect::<Vec<_>>()).filter(|places| !places.is_empty())
    };
    search(quote.trim(), |shown| &shown.written, false)
        .or_else(|| search(folded.text(), |shown| &shown.folded.letters, false))
        .or_else(|| {
            search(&folded.text()[undressed(folded.text())], |shown| &shown.folded.letters, true)
        })
        .unwrap_or_default()
}

/// A folded quote without what models put around a fragment.
pub fn undressed(quote: &str) -> Span {
    let pairs = [("'", "'"), ("「", "」")];
    let pair = pairs.iter().find_map(|(open, close)| {
        Some((open.len(), quote.strip_prefix(open)?.strip_suffix(close)?))
    });
    let (opener, inside) = pair.unwrap_or((0, quote));
    let rest = inside.trim_start_matches("...").trim_start();
    Span::at(opener + inside.len() - rest.len(), rest.trim_end_matches(['.', '。', ' ']).len())
}

/// Where `needle` stands in `text` without beginning or ending inside a word.
pub fn occurrences<'a>(text: &'a str, needle: &'a str) -> impl Iterator<Item = Span> + 'a {
    let is_edge = |at: usize| {
        !(text[..at].ends_with(is_word_letter) && text[at..].starts_with(is_word_letter))
    };
    let mut from = 0;
    let all = std::iter::from_fn(move || {
        let start = from + text[from..].find(needle)?;
        // Occurrences may overlap, and then the quote is ambiguous too.
        from = start + needle.chars().next()?.len_utf8();
        Some(Span::at(start, needle.len()))
    });
    all.filter(move |span| is_edge(span.start) && is_edge(span.end))
}

/// A letter or digit of a script that puts spaces between words.
pub fn is_word_letter(c: char) -> bool {
    c.is_alphanumeric() && !is_cjk(c)
}

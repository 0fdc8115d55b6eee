//! Narrows a model's rewrite to the smallest edits of the source, so that markup and wrapping survive.

use std::ops::Range;

use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::anchor::{Place, is_word_letter, undressed};
use super::fold::Folded;
use super::redact::OPENER;
use crate::fix::Edit;
use crate::text::Span;
use crate::text::script::is_cjk;

const LONGEST_REWRITE: usize = 8000;
const STOPS: [char; 2] = ['.', '。'];

/// The edits that make `place` read as `suggestion`: none if it does already, and `None` if the
/// rewrite adds markup, or cannot be made without cutting through some.
pub fn narrow(source: &str, place: &Place, original: &str, suggestion: &str) -> Option<Vec<Edit>> {
    let (before, after, quoted) =
        (&place.shown.folded, Folded::of(suggestion), Folded::of(original));
    let mut old = before.letters.within(place.span);
    let undress =
        |text: &str| if place.was_dressed { undressed(text) } else { Span::new(0, text.len()) };
    // Otherwise the quote is inside markup, such as a link's target.
    let is_text = before.text()[old] == quoted.text()[undress(quoted.text())];
    let is_known = |mark: &Span| {
        original.contains(&suggestion[*mark])
            || around(source, place.span).contains(&suggestion[*mark])
    };
    if !is_text || suggestion.len() > LONGEST_REWRITE || !after.marks.iter().all(is_known) {
        return None;
    }
    let mut new = undress(after.text());
    let (quote, following) = (&before.text()[old], &before.text()[old.end..]);
    if !quote.ends_with(STOPS) && sentence_goes_on(following) {
        new = Span::at(new.start, after.text()[new].trim_end_matches(STOPS).len());
    }
    if reads_so_already(before.text(), old, &after.text()[new]) {
        return Some(Vec::new());
    }
    if new.is_empty() {
        old = with_a_space(before.text(), old);
    }
    let rewrite = Rewrite {
        source,
        suggestion,
        old: Tokens::new(before, old),
        new: Tokens::new(&after, new),
    };
    let changes = capture_diff_slices(Algorithm::Myers, &rewrite.old.texts, &rewrite.new.texts);
    let changes = changes
        .iter()
        .map(|change| change.as_tag_tuple())
        .filter(|(tag, ..)| *tag != DiffTag::Equal);
    let edits: Vec<Edit> =
        changes.map(|(_, old, new)| rewrite.edit(old, new)).collect::<Option<_>>()?;
    edits.is_sorted_by(|a, b| a.span.end <= b.span.start).then_some(edits)
}

/// The whole lines that `span` is on.
fn around(source: &str, span: Span) -> &str {
    let start = source[..span.start].rfind('\n').map_or(0, |at| at + 1);
    &source[start..source[span.end..].find('\n').map_or(source.len(), |at| span.end + at)]
}

/// Then a full stop after the suggestion only rounds a fragment off.
fn sentence_goes_on(following: &str) -> bool {
    following.trim_start().starts_with(|c: char| c.is_lowercase() || ",.;:!?、。".contains(c))
}

/// True also if the model quoted only a part of what it then suggests.
fn reads_so_already(text: &str, old: Span, new: &str) -> bool {
    let mut starts =
        new.match_indices(&text[old]).filter_map(|(lead, _)| old.start.checked_sub(lead));
    starts.any(|start| text.get(start..start + new.len()) == Some(new))
}

/// Deleting whole words leaves one space too many.
fn with_a_space(text: &str, span: Span) -> Span {
    let (before, after) = (&text[..span.start], &text[span.end..]);
    match (before.is_empty() || before.ends_with(' '), after.starts_with(' ')) {
        (true, true) => Span::new(span.start, span.end + 1),
        (true, false) if !before.is_empty() && !after.starts_with(is_word_letter) => {
            Span::new(span.start - 1, span.end)
        }
        _ => span,
    }
}

/// Words, and every other character on its own.
struct Tokens<'a> {
    folded: &'a Folded,
    texts: Vec<&'a str>,
    /// Where each token starts in the folded text, and where the last ends.
    edges: Vec<usize>,
}

impl<'a> Tokens<'a> {
    fn new(folded: &'a Folded, span: Span) -> Self {
        let text = folded.text();
        let starts_token = |&(at, c): &(usize, char)| {
            at == span.start || !(is_word_letter(c) && text[..at].ends_with(is_word_letter))
        };
        let letters = text[span].char_indices().map(|(at, c)| (span.start + at, c));
        let edges: Vec<usize> =
            letters.filter(starts_token).map(|(at, _)| at).chain([span.end]).collect();
        Self {
            folded,
            texts: edges.windows(2).map(|edge| &text[edge[0]..edge[1]]).collect(),
            edges,
        }
    }

    /// Where some tokens were written, if that is one piece of plain text.
    fn origin(&self, tokens: Range<usize>) -> Option<Span> {
        let (letters, span) =
            (&self.folded.letters, Span::new(self.edges[tokens.start], self.edges[tokens.end]));
        let origin = letters.origin(span);
        (!letters.splits(span.start) && !letters.splits(span.end) && !self.folded.has_mark(origin))
            .then_some(origin)
    }
}

struct Rewrite<'a> {
    source: &'a str,
    suggestion: &'a str,
    old: Tokens<'a>,
    new: Tokens<'a>,
}

impl Rewrite<'_> {
    fn edit(&self, old: Range<usize>, new: Range<usize>) -> Option<Edit> {
        if new.is_empty() {
            return Some(Edit { span: self.deletion(old)?, text: String::new() });
        }
        let span =
            if old.is_empty() { self.insertion(old.start)? } else { self.old.origin(old)? };
        Some(Edit { span, text: self.new_text(new)? })
    }

    /// The tokens as the model wrote them, on one line.
    fn new_text(&self, tokens: Range<usize>) -> Option<String> {
        let space = |index: usize| if self.new.texts[index] == " " { " " } else { "" };
        let (lead, trail) =
            (space(tokens.start), if tokens.len() > 1 { space(tokens.end - 1) } else { "" });
        let words = tokens.start + lead.len()..tokens.end - trail.len();
        let written =
            if words.is_empty() { "" } else { &self.suggestion[self.new.origin(words)?] };
        (!written.contains(['\n', '\r', '<', '{', '|', OPENER]))
            .then(|| [lead, written, trail].concat())
    }

    /// Of a doubled word either half can go. The best is free of markup and of line breaks.
    fn deletion(&self, tokens: Range<usize>) -> Option<Span> {
        let (texts, len) = (&self.old.texts, tokens.len());
        let earlier =
            (0..tokens.start).rev().take_while(|&start| texts[start] == texts[start + len]);
        let later = (tokens.start + 1..=texts.len() - len)
            .take_while(|&start| texts[start - 1] == texts[start - 1 + len]);
        let starts = std::iter::once(tokens.start).chain(earlier).chain(later);
        let spans = starts.filter_map(|start| self.old.origin(start..start + len));
        spans.min_by_key(|&span| self.source[span].contains(['\n', '\r']))
    }

    /// The place before a token, outside any markup that opens or closes there.
    fn insertion(&self, token: usize) -> Option<Span> {
        let (letters, at) = (&self.old.folded.letters, self.old.edges[token]);
        let previous = at.checked_sub(1).map(|before| letters.origin(Span::at(before, 1)).end);
        let next = (at < letters.text.len()).then(|| letters.origin(Span::at(at, 1)).start);
        let offset = match (previous, next) {
            _ if letters.splits(at) => None,
            (Some(previous), Some(next)) if self.only_closes(Span::new(previous, next)) => {
                Some(next)
            }
            _ => previous.or(next),
        };
        offset.map(|offset| Span::at(offset, 0))
    }

    /// Whether what was folded away between two letters belongs to the first of them.
    fn only_closes(&self, gap: Span) -> bool {
        let (before, written) = (&self.source[..gap.start], &self.source[gap]);
        let line = before.rsplit('\n').next().unwrap_or(before);
        match written.trim() {
            _ if written.contains(['\n', '\r']) => false,
            "" => self.source[gap.end..].starts_with(is_cjk),
            mark => {
                mark.starts_with(']')
                    || mark.starts_with("</")
                    || line.matches(mark).count() % 2 == 1
            }
        }
    }
}

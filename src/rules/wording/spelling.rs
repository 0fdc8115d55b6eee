//! Judges one spelling of a name: right, innocent, or a slip.

use super::name_index::is_spacing;
use crate::text::Span;
use crate::text::surroundings::is_in_compound;
use crate::violation::Confidence;

/// Which other spellings of a name are innocent. `rules/names.txt` explains each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mark {
    Unique,
    Phrase,
    Command,
    Word,
}

#[derive(Clone, Copy, Debug)]
pub struct Name<'a> {
    pub spelling: &'a str,
    pub mark: Mark,
    /// A team means what it lists, so its names are held to more strictly than ours.
    pub configured: bool,
}

impl<'a> Name<'a> {
    pub fn parse(line: &'a str, configured: bool) -> Self {
        let marks =
            [("\tword", Mark::Word), ("\tcommand", Mark::Command), ("\tphrase", Mark::Phrase)];
        let marked = |(suffix, mark)| Some((line.strip_suffix(suffix)?, mark));
        let (spelling, mark) = marks.into_iter().find_map(marked).unwrap_or((line, Mark::Unique));
        Self { spelling, mark, configured }
    }

    /// Whether `span`, which has the name's letters, may well mean something else.
    pub fn excuses(self, prose: &str, span: Span) -> bool {
        let found = &prose[span];
        let is_in_compound = || is_in_compound(&prose[..span.start], &prose[span.end..]);
        if is_lower(found) && (self.mark >= Mark::Command || is_in_compound()) {
            return true;
        }
        if is_upper(found) && !is_upper(self.spelling) && self.excuses_capitals(prose, span) {
            return true;
        }
        self.excuses_spacing(found) || self.mark == Mark::Word && pieces(found).all(has_plain_case)
    }

    /// Capitals may be a constant, or a run of emphasis.
    fn excuses_capitals(self, prose: &str, span: Span) -> bool {
        let before =
            prose[..span.start].strip_suffix(' ').map(|text| text.rsplit([' ', '\n']).next());
        let after = prose[span.end..].strip_prefix(' ').map(|text| text.split([' ', '\n']).next());
        let mut neighbours = [before, after].into_iter().flatten().flatten();
        self.mark >= Mark::Command
            || is_in_compound(&prose[..span.start], &prose[span.end..])
            || neighbours.any(|word| word.len() > 1 && word.is_ascii() && is_upper(word))
    }

    fn excuses_spacing(self, found: &str) -> bool {
        let adds = |mark| found.contains(mark) && !self.spelling.contains(mark);
        if adds('.') || adds('-') && (is_lower(found) || self.spelling.contains(is_spacing)) {
            return true;
        }
        if !found.contains([' ', '-']) {
            return false;
        }
        let is_lowered = |piece: &str| {
            piece.starts_with(char::is_lowercase)
                && !self.spelling.starts_with(piece)
                && !pieces(self.spelling).any(|own| own == piece)
        };
        // `Elastic Search` is a slip, but `Red Is` and `Sales force` are not.
        (self.mark >= Mark::Phrase || self.is_solid()) && pieces(found).any(is_lowered)
            || self.is_solid() && pieces(found).any(|piece| piece.len() < 3)
    }

    /// How sure it is that `found`, which nothing excuses, is a slip for this name.
    pub fn confidence(self, found: &str) -> Confidence {
        let is_respaced = !found.eq_ignore_ascii_case(self.spelling)
            && (self.mark >= Mark::Phrase || self.is_solid())
            && !self.spelling.contains('.');
        let is_split = pieces(found).count() > pieces(self.spelling).count();
        match () {
            () if self.configured => Confidence::Certain,
            // Capitals are a logo's or a constant's, and the words apart may be an ordinary phrase.
            () if is_upper(found) && !is_upper(self.spelling) => Confidence::Doubtful,
            () if is_respaced && (is_split || is_lower(found)) => Confidence::Doubtful,
            () if is_respaced => Confidence::Likely,
            () => Confidence::Certain,
        }
    }

    /// Whether the name shows no seam at which it could be broken.
    fn is_solid(self) -> bool {
        has_plain_case(self.spelling) && !self.spelling.contains(is_spacing)
    }
}

pub fn pieces(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_spacing)
}

pub fn is_lower(text: &str) -> bool {
    !text.contains(char::is_uppercase)
}

fn is_upper(text: &str) -> bool {
    text.contains(char::is_uppercase) && !text.contains(char::is_lowercase)
}

/// `word`, `Word` or `WORD`.
fn has_plain_case(word: &str) -> bool {
    is_upper(word) || !word.chars().skip(1).any(char::is_uppercase)
}

//! Judges one spelling of a name: right, innocent, or a slip.

use super::edges::is_in_compound;
use super::name_index::{SHORTEST_MISSPELT, fold, is_spacing};
use crate::text::Span;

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
        let (spelling, mark) = match line.split_once('\t') {
            Some((spelling, "phrase")) => (spelling, Mark::Phrase),
            Some((spelling, "command")) => (spelling, Mark::Command),
            Some((spelling, "word")) => (spelling, Mark::Word),
            _ => (line, Mark::Unique),
        };
        Self { spelling, mark, configured }
    }

    /// Whether `span`, which has the name's letters, may well mean something else.
    pub fn excuses(self, prose: &str, span: Span) -> bool {
        let found = &prose[span];
        if is_lower(found) && (self.mark >= Mark::Command || is_in_compound(prose, span)) {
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
            || is_in_compound(prose, span)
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
        // `Elastic Search` is a slip, but `Red Is` and `Net work` break a name where it has no seam.
        let is_solid = has_plain_case(self.spelling) && !self.spelling.contains(is_spacing);
        (self.mark >= Mark::Phrase || is_solid) && pieces(found).any(is_lowered)
            || is_solid && pieces(found).any(|piece| piece.len() < 3)
    }

    /// Whether `found`, which nothing excuses, can only mean this name.
    pub fn is_certain(self, found: &str) -> bool {
        let respaced = !found.eq_ignore_ascii_case(self.spelling);
        let doubtful = respaced && self.mark >= Mark::Phrase && !self.spelling.contains('.');
        self.configured || !doubtful && (!is_upper(found) || is_upper(self.spelling))
    }

    /// Whether `found`, which is no word, is this name with one slip of the fingers.
    pub fn is_misspelt_as(self, found: &str) -> bool {
        let (typed, meant) = (fold(found), fold(self.spelling));
        let is_plural = typed.strip_suffix('s') == Some(&meant);
        if is_plural || strsim::osa_distance(&typed, &meant) != 1 {
            return false;
        }
        self.configured || self.is_unlike_another_name(found, &typed, &meant)
    }

    /// Names are often one letter apart: `OpenAL`, `RPython`, `MySQLi`, `Dockers`.
    fn is_unlike_another_name(self, found: &str, typed: &str, meant: &str) -> bool {
        let (typed, meant) = (typed.as_bytes(), meant.as_bytes());
        let at = typed.iter().zip(meant).take_while(|(a, b)| a == b).count();
        let is_doubled = typed.len() > meant.len() && at > 0 && typed[at] == typed[at - 1];
        let is_swap = typed.len() == meant.len() && typed.get(at + 1) != meant.get(at + 1);
        let is_capital = |text: &str| {
            text.chars().filter(|&c| !is_spacing(c)).nth(at).is_some_and(char::is_uppercase)
        };
        let shortest = match (is_swap, typed.len() == meant.len(), is_lower(found)) {
            (true, _, false) => SHORTEST_MISSPELT,
            (_, false, false) => SHORTEST_MISSPELT + usize::from(self.mark == Mark::Word),
            _ => SHORTEST_MISSPELT + 2,
        };
        let changes_ending = at + 1 >= meant.len() && !is_doubled && meant.len() < 9;
        at > 0
            && meant.len() >= shortest
            && !changes_ending
            && !is_capital(found)
            && !(is_capital(self.spelling) && !is_swap)
            && !(is_lower(found) && self.mark >= Mark::Command)
    }
}

pub fn pieces(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_spacing)
}

fn is_lower(text: &str) -> bool {
    !text.contains(char::is_uppercase)
}

fn is_upper(text: &str) -> bool {
    text.contains(char::is_uppercase) && !text.contains(char::is_lowercase)
}

/// `word`, `Word` or `WORD`.
fn has_plain_case(word: &str) -> bool {
    is_upper(word) || !word.chars().skip(1).any(char::is_uppercase)
}

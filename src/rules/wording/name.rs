//! Finds product and company names in the wrong case, with the wrong spacing, or one slip away.

use super::Slip;
use super::edges::{is_bare, without_possessive};
use super::name_index::{self, SEPARATOR, SHORTEST_MISSPELT, fold, halves, unspaced};
use super::near_miss::{is_near_miss, is_slip_of_fingers};
use super::rulebook::Accepted;
use super::spelling::{Mark, Name, is_lower, pieces};
use crate::document::Document;
use crate::language::english::is_word;
use crate::language::english::lexicon::LEXICON;
use crate::place::Vocabulary;
use crate::rule::Subject;
use crate::rules::Context;
use crate::text::{Shape, Span, Table, Word, positions};
use crate::violation::Confidence;
use crate::{embedded_table, message};

const BUILT_IN: Table = embedded_table!("names");
const MOST_WORDS: usize = 6;

/// The built-in names, and a team's, which come first.
#[derive(Debug, Default)]
pub struct Names {
    configured: Option<Vec<u8>>,
}

impl Names {
    /// Each name must be one that [`Names::can_hold`].
    pub fn new(names: &[String]) -> Self {
        let entries = name_index::entries(names.iter().map(String::as_str));
        Self { configured: (!names.is_empty()).then(|| Table::build(&entries)) }
    }

    /// Whether a name is made of alphabetic words alone, unlike `C++` and `LINEヤフー`.
    pub fn can_hold(name: &str) -> bool {
        let is_letter = |c: char| c.is_alphanumeric() && c < '\u{530}';
        pieces(name).all(|piece| !piece.is_empty() && piece.chars().all(is_letter))
    }

    pub fn find(&self, context: &Context, accepted: &Accepted) -> Vec<Slip> {
        let (document, vocabulary) = (context.document, &context.places.vocabulary);
        let configured = self.configured.as_deref().map(Table);
        let search = Search { configured, accepted, document, vocabulary };
        let hashes = document.words.iter().map(|word| word.hash);
        let is_unknown = Vec::from_iter(LEXICON.rows(hashes).map(|row| row.is_none()));
        let is_notable = |at: usize| {
            let word = document.words[at];
            search.is_listed(word) | (word.shape != Shape::Lower) | is_unknown[at]
        };
        let (mut slips, mut read_until) = (Vec::new(), 0);
        for at in positions(0..document.words.len(), is_notable) {
            if at < read_until {
                continue;
            }
            let word = document.words[at];
            if (search.is_listed(word) || search.may_be_broken(at))
                && let Some((words, slip)) = search.name_at(at)
            {
                slips.extend(slip);
                read_until = at + words;
            } else if word.shape == Shape::Technical {
                slips.extend(search.alternatives(word).into_iter().flatten().flatten());
            } else if is_unknown[at] && may_be_misspelt(word) {
                slips.extend(search.near_miss(at));
            }
        }
        slips
    }
}

/// Whether a word, in any case, is one of the names that we know.
pub fn is_built_in_name(word: &str) -> bool {
    BUILT_IN.get(word).is_some_and(|names| !names.is_empty())
}

struct Search<'a> {
    configured: Option<Table<'a>>,
    accepted: &'a Accepted,
    document: &'a Document<'a>,
    vocabulary: &'a Vocabulary<'a>,
}

impl<'a> Search<'a> {
    #[inline]
    fn is_listed(&self, word: Word) -> bool {
        BUILT_IN.may_hold(word.hash)
            | self.configured.is_some_and(|table| table.may_hold(word.hash))
    }

    /// Two capitalised words may be one name, broken anywhere.
    #[inline]
    fn may_be_broken(&self, at: usize) -> bool {
        let words = &self.document.words;
        words[at].shape != Shape::Lower
            && words.get(at + 1).is_some_and(|next| {
                next.shape != Shape::Lower && next.span().start == words[at].span().end + 1
            })
    }

    /// The names under a key, or `None` if no name even begins so.
    fn names(&self, key: &str) -> Option<impl Iterator<Item = Name<'a>> + use<'a>> {
        let configured = self.configured.and_then(|table| table.get(key));
        let built_in = BUILT_IN.get(key);
        let parse = |lines: Option<&'a str>, configured| {
            let lines = lines.unwrap_or_default().split_terminator(SEPARATOR);
            lines.map(move |line| Name::parse(line, configured))
        };
        configured.or(built_in).map(|_| parse(configured, true).chain(parse(built_in, false)))
    }

    /// The word at `at`, if it is prose, and only spacing parts it from a phrase that starts at `first`.
    #[inline]
    fn word_of_phrase(&self, first: usize, at: usize) -> Option<Word> {
        let Document { prose, words, .. } = self.document;
        let word = *words.get(at)?;
        let is_joined = at == first
            || matches!(&prose[words[at - 1].span().end..word.span().start], " " | "-" | "\u{A0}");
        (is_joined && is_bare(prose, word)).then_some(word)
    }

    /// The phrases that start at a word, each one word longer than the last.
    #[inline]
    fn phrases(&self, first: usize) -> impl Iterator<Item = Span> {
        let start = self.document.words[first].span().start;
        let words = (first..first + MOST_WORDS).map_while(move |at| self.word_of_phrase(first, at));
        words.map(move |word| Span::new(start, without_possessive(&self.document.prose, word).end))
    }

    /// The longest name that starts at a word: how many words it takes, and its slip.
    fn name_at(&self, at: usize) -> Option<(usize, Option<Slip>)> {
        let mut longest = None;
        for (words, span) in (1..).zip(self.phrases(at)) {
            match self.names(&unspaced(&self.document.prose[span])) {
                Some(names) => {
                    longest = self.judge(span, names).map(|slip| (words, slip)).or(longest)
                }
                None if words == 1 && self.may_be_broken(at) => {}
                None => break,
            }
        }
        longest
    }

    /// `None` if the words may mean something else. Otherwise their slip, if they have one.
    fn judge(&self, span: Span, mut names: impl Iterator<Item = Name<'a>>) -> Option<Option<Slip>> {
        let prose = &self.document.prose;
        let (found, mut name, rival) = (&prose[span], names.next()?, names.next());
        let has_twin = rival.is_some_and(|rival| rival.configured == name.configured);
        let is_right = found == name.spelling
            || !found.is_ascii() && found.replace('\u{A0}', " ") == name.spelling;
        if is_right || has_twin || self.accepted.as_written(found) {
            return Some(None);
        }
        if name.configured {
            name.mark = configured_mark(&prose[..span.start], found, rival);
        }
        (!name.excuses(prose, span)).then(|| Some(slip(prose, span, name, name.confidence(found))))
    }

    /// `Javascript/Typescript` looks like a path, but each of its parts is a name.
    fn alternatives(&self, word: Word) -> Option<Vec<Option<Slip>>> {
        let (prose, text) = (&self.document.prose, self.document.word(word));
        if !text.contains('/') || !is_bare(prose, word) {
            return None;
        }
        let mut start = word.span().start;
        let judge = |part: &str| {
            let span = Span::at(start, part.len());
            start = span.end + 1;
            self.judge(span, self.names(&unspaced(part)).filter(|_| !is_lower(part))?)
        };
        text.split('/').map(judge).collect()
    }

    fn near_miss(&self, at: usize) -> Option<Slip> {
        let pairs = (at.saturating_sub(1)..=at).filter(|&first| self.may_be_broken(first));
        let mut spans =
            self.phrases(at).take(1).chain(pairs.filter_map(|first| self.phrases(first).nth(1)));
        spans.find_map(|span| self.misspelt(span))
    }

    fn misspelt(&self, span: Span) -> Option<Slip> {
        let prose = &self.document.prose;
        let (found, typed) = (&prose[span], fold(&prose[span]));
        if !typed.is_ascii() || typed.len() < SHORTEST_MISSPELT - 1 {
            return None;
        }
        let keys = (typed.len() - 1..=typed.len() + 1).flat_map(|length| halves(&typed, length));
        let mut names = keys.filter_map(|key| self.names(&key)).flatten();
        let name = names.find(|name| is_near_miss(found, *name))?;
        let is_known = self.names(&typed).is_some_and(|mut names| names.next().is_some())
            || pieces(found).all(is_word)
            || self.accepted.in_any_case(found);
        // Without the name itself nearby, all but the commonest slips may be another name.
        let is_used = || pieces(name.spelling).all(|piece| self.vocabulary.count(piece) > 0);
        let is_likely = name.configured || is_slip_of_fingers(found, name, is_used);
        let confidence = if is_likely { Confidence::Likely } else { Confidence::Doubtful };
        (!is_known).then(|| slip(prose, span, name, confidence))
    }
}

#[inline]
fn may_be_misspelt(word: Word) -> bool {
    let shortest = SHORTEST_MISSPELT - usize::from(word.shape != Shape::Lower);
    word.span().len() >= shortest && (word.is_plain() || word.shape == Shape::Mixed)
}

/// A team does not mark its names, so the dictionary does, unless we know the name ourselves.
fn configured_mark(before: &str, found: &str, built_in: Option<Name>) -> Mark {
    let opens_sentence =
        !before.trim_end_matches(' ').ends_with(|c: char| c.is_alphanumeric() || c == ',');
    let has_prose_case = !found.chars().skip(usize::from(opens_sentence)).any(char::is_uppercase);
    if is_word(&fold(found)) {
        built_in.map_or(Mark::Word, |name| name.mark)
    } else if has_prose_case && pieces(found).all(is_word) {
        Mark::Phrase
    } else {
        Mark::Unique
    }
}

/// A slip on only the words that are wrong: `Github` of `Github Actions`.
fn slip(prose: &str, span: Span, name: Name, confidence: Confidence) -> Slip {
    let (mut found, mut right, mut start) = (&prose[span], name.spelling, span.start);
    while let (Some((same, rest)), Some((word, right_rest))) =
        (found.split_once(' '), right.split_once(' '))
        && same == word
    {
        (found, right, start) = (rest, right_rest, start + same.len() + 1);
    }
    while let (Some((rest, same)), Some((right_rest, word))) =
        (found.rsplit_once(' '), right.rsplit_once(' '))
        && same == word
    {
        (found, right) = (rest, right_rest);
    }
    let message = message::name_spelling(&prose[span], name.spelling);
    let subject = if name.configured { Subject::TeamName } else { Subject::Name };
    let (span, suggestion) = (Span::at(start, found.len()), Some(right.to_owned()));
    Slip { span, suggestion, subject, confidence, message }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_list_is_sorted_and_well_formed() {
        let list = include_str!("../../../rules/names.txt");
        let lines = list.lines().filter(|line| !line.starts_with('#'));
        let names: Vec<_> = lines.map(|line| Name::parse(line, false).spelling).collect();
        assert!(names.len() > 1000);
        for [a, b] in names.array_windows() {
            assert!(
                (a.to_lowercase(), a) < (b.to_lowercase(), b),
                "{b} must come before {a}, once"
            );
            assert!(Names::can_hold(b), "{b:?} has an unknown mark, or more than words");
        }
    }
}

//! Finds the slips of grammar and usage that `grammar.txt` spells out, and what it says is right.

use std::ops::Range;
use std::sync::LazyLock;

use super::correction::Correction;
use super::edit::Edit;
use super::forms::Form;
use super::lexicon::Mark;
use super::sieve::Sieve;
use super::slot::{Classes, Slot};
use super::tokens::{Case, Text, Token};

const LIST: &str = include_str!("../../../rules/english/grammar.txt");

/// The patterns for slips, and those for what is right.
static PATTERNS: LazyLock<(Vec<Pattern>, Vec<Pattern>)> =
    LazyLock::new(|| read_list().into_iter().partition(|pattern| pattern.fix != "RIGHT"));
static SIEVE: LazyLock<Sieve> =
    LazyLock::new(|| Sieve::new(PATTERNS.0.iter().map(|pattern| &pattern.slots[..])));

struct Pattern {
    slots: Vec<Slot>,
    /// The slots that the fix is about.
    bracketed: Range<usize>,
    fix: &'static str,
}

pub fn find(text: &Text) -> Vec<Correction> {
    let candidates = SIEVE.candidates(&text.tokens).into_iter();
    candidates.filter_map(|(pattern, start)| PATTERNS.0[pattern].correction(text, start)).collect()
}

/// Whether the list vouches for the token at `at`.
pub fn is_right(text: &Text, at: usize) -> bool {
    PATTERNS.1.iter().any(|pattern| {
        let mut starts = pattern.bracketed.clone().filter_map(|place| at.checked_sub(place));
        starts.any(|start| pattern.fits(text, start))
    })
}

fn read_list() -> Vec<Pattern> {
    let (mut classes, mut patterns) = (Classes::default(), Vec::new());
    for line in LIST.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let parsed = match line.split_once(" = ") {
            Some((name, slot)) => {
                Slot::parse(slot, &classes).map(|slot| drop(classes.insert(name, slot)))
            }
            None => Pattern::parse(line, &classes).map(|pattern| patterns.push(pattern)),
        };
        parsed.unwrap_or_else(|| panic!("cannot read this line of grammar.txt: {line}"));
    }
    patterns
}

impl Pattern {
    fn parse(line: &'static str, classes: &Classes) -> Option<Self> {
        let mut fields = line.split('\t');
        let parts = Vec::from_iter(fields.next()?.split(' '));
        let start = parts.iter().position(|part| part.starts_with('['))?;
        let end = parts.iter().position(|part| part.ends_with(']'))? + 1;
        let slots = parts.iter().map(|part| Slot::parse(part.trim_matches(['[', ']']), classes));
        Some(Self {
            slots: slots.collect::<Option<_>>()?,
            bracketed: start..end,
            fix: fields.next()?,
        })
    }

    fn fits(&self, text: &Text, start: usize) -> bool {
        start + self.slots.len() < text.tokens.len()
            && self.slots.iter().zip(start..).all(|(slot, at)| slot.fits(text, at))
    }

    fn correction(&self, text: &Text, start: usize) -> Option<Correction> {
        let is_plain = |(slot, at)| matches!(slot, &Slot::Not(_)) || is_ordinary_use(text, at);
        (self.fits(text, start) && self.slots.iter().zip(start..).all(is_plain)).then_some(())?;
        let (at, removed) = (start + self.bracketed.start, self.bracketed.len());
        let edit = match self.fix {
            "DELETE" => Edit::Delete,
            "JOIN" => Edit::Join,
            "BASE" => Edit::Inflect(Form::Base),
            "S" => Edit::Inflect(Form::S),
            "PAST" => Edit::Inflect(Form::Past),
            "ING" => Edit::Inflect(Form::Ing),
            _ if self.fix.starts_with('+') => Edit::InsertBefore(&self.fix[1..]),
            _ => {
                let words = Vec::from_iter(self.fix.split(' ').map(str::to_owned));
                let edit = match (removed, words.len()) {
                    (1, 2) if text.plain_word(at)? == words.concat() => Edit::Split,
                    _ => Edit::Respell,
                };
                return Some(Correction { edit, at, removed, words });
            }
        };
        // Of the two past forms, the participle comes last.
        Correction::all(text, at, edit).pop()
    }
}

/// Not so for a name, an acronym or a part of a compound.
fn is_ordinary_use(text: &Text, at: usize) -> bool {
    let token = text.tokens[at];
    if !token.is_word() {
        return true;
    }
    let before = text.tokens[at - 1];
    let opens = [Token::EDGE, Token::mark(Mark::Stop), Token::mark(Mark::Colon)].contains(&before);
    !text.is_tied(at) && (token.case == Case::Lower || token.case == Case::Capital && opens)
}

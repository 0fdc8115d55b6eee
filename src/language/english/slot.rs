//! What a token must be, to fill one place in a pattern of `grammar.txt`.

use rustc_hash::FxHashMap;

use super::company::Bounds;
use super::lexicon::{FIRST_WORD, LEXICON, Mark, Row};
use super::phrases::{self, SPLIT_WORD};
use super::tokens::{Case, Text};

#[derive(Clone)]
pub enum Slot {
    /// Marks and common words.
    Rows(Vec<Row>),
    RareWord(Row, &'static str),
    Ending(&'static str),
    Capital,
    /// Makes, with the next word, one that is nearly always written without the space.
    Half,
    /// Within these bounds, and all of the others.
    Company(Bounds, Vec<Slot>),
    Not(Box<Slot>),
    All(Vec<Slot>),
    Any(Vec<Slot>),
}

pub type Classes = FxHashMap<&'static str, Slot>;

impl Slot {
    pub fn parse(text: &'static str, classes: &Classes) -> Option<Slot> {
        let parts = |mark| text.split(mark).map(|part| Slot::parse(part, classes));
        Some(match text.as_bytes() {
            [b'!', ..] => Slot::Not(Box::new(Slot::parse(&text[1..], classes)?)),
            _ if text.contains('|') => Slot::any(parts('|').collect::<Option<_>>()?),
            _ if text.contains('&') => Slot::all(parts('&').collect::<Option<_>>()?),
            [b'-', ..] => Slot::Not(Box::new(Slot::parse(&text[1..], classes)?)),
            [b'@', ..] => classes.get(text)?.clone(),
            [b'*', ..] => Slot::Ending(&text[1..]),
            b"CAPITAL" => Slot::Capital,
            b"HALF" => Slot::Half,
            [b'A'..=b'Z', ..] => Slot::Rows(vec![mark(text)? as Row]),
            _ if text.contains(['<', '>']) => Slot::Company(Bounds::parse(text)?, Vec::new()),
            _ => match LEXICON.row_of(text) {
                row @ FIRST_WORD.. => Slot::Rows(vec![row]),
                row => Slot::RareWord(row, text),
            },
        })
    }

    /// Joins the bounds, which are quick to test and fail most often.
    fn all(conditions: Vec<Slot>) -> Slot {
        let (mut bounds, mut others) = (Vec::new(), Vec::new());
        for condition in conditions {
            match condition {
                Slot::Company(more, rest) => {
                    bounds.push(more);
                    others.extend(rest);
                }
                other => others.push(other),
            }
        }
        match bounds.into_iter().reduce(Bounds::and) {
            Some(bounds) => Slot::Company(bounds, others),
            None => Slot::All(others),
        }
    }

    /// Joins the choices that are rows, so that one search tests them all.
    fn any(choices: Vec<Slot>) -> Slot {
        let (mut rows, mut others) = (Vec::new(), Vec::new());
        for choice in choices {
            match choice {
                Slot::Rows(more) => rows.extend(more),
                other => others.push(other),
            }
        }
        if others.is_empty() {
            return Slot::Rows(rows);
        }
        others.push(Slot::Rows(rows));
        Slot::Any(others)
    }

    /// What a token's row must be to fill it: one of these, or within any of these bounds.
    /// `None` if any row may do.
    pub fn outline(&self) -> Option<(Vec<Row>, Vec<Bounds>)> {
        match self {
            Slot::Rows(rows) => Some((rows.clone(), Vec::new())),
            Slot::RareWord(row, _) => Some((vec![*row], Vec::new())),
            Slot::Company(bounds, _) => Some((Vec::new(), vec![*bounds])),
            Slot::All(slots) => slots.iter().find_map(Slot::outline),
            Slot::Any(slots) => {
                let outlines: Vec<_> = slots.iter().map(Slot::outline).collect::<Option<_>>()?;
                let (rows, bounds): (Vec<_>, Vec<_>) = outlines.into_iter().unzip();
                Some((rows.concat(), bounds.concat()))
            }
            Slot::Ending(_) | Slot::Capital | Slot::Half | Slot::Not(_) => None,
        }
    }

    pub fn fits(&self, text: &Text, at: usize) -> bool {
        let token = text.tokens[at];
        let all_fit = |slots: &[Slot]| slots.iter().all(|slot| slot.fits(text, at));
        match self {
            Slot::Rows(rows) => rows.contains(&token.row),
            Slot::RareWord(row, word) => {
                token.row == *row && text.spelling(at).eq_ignore_ascii_case(word)
            }
            Slot::Ending(ending) => token.is_word() && text.spelling(at).ends_with(ending),
            Slot::Capital => token.case != Case::Lower,
            Slot::Half => phrases::level(&[token.row, text.tokens[at + 1].row]) == SPLIT_WORD,
            Slot::Company(bounds, slots) => bounds.hold_for(token.row) && all_fit(slots),
            Slot::Not(slot) => !slot.fits(text, at),
            Slot::All(slots) => all_fit(slots),
            Slot::Any(slots) => slots.iter().any(|slot| slot.fits(text, at)),
        }
    }
}

fn mark(name: &str) -> Option<Mark> {
    Some(match name {
        "EDGE" => Mark::Edge,
        "CODE" => Mark::Code,
        "NUMBER" => Mark::Number,
        "COMMA" => Mark::Comma,
        "STOP" => Mark::Stop,
        "COLON" => Mark::Colon,
        "OPEN" => Mark::Open,
        "CLOSE" => Mark::Close,
        "QUOTE" => Mark::Quote,
        _ => return None,
    })
}

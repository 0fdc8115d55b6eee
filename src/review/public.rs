//! Tells a finding that is about a public name from one that merely stands beside it.

use super::anchor::occurrences;
use super::fold::Folded;
use crate::document::Document;
use crate::rules::leaks::Leaks;
use crate::text::script::{is_kanji, is_katakana};
use crate::text::{Span, SpanSet};

const AUTHOR_KEYS: [&str; 4] = ["author", "authors", "author_name", "author-name"];
/// English words this long carry meaning; shorter ones mostly join others.
const CONTENT_WORD: usize = 5;
/// What "written by NAME, an engineer at COMPANY" has besides its names.
const INTRODUCTION_WORDS: usize = 2;

/// What `[llm] public` lists, and the document's authors.
pub struct PublicNames {
    /// Redacted.
    authors: Vec<String>,
    /// Folded and in lower case. An author is also known by each part of their name.
    names: Vec<String>,
}

/// What a quote says apart from its public names.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rest {
    Nothing,
    /// A few ordinary words, as in an introduction.
    Little,
    OrdinaryWords,
    /// A number, an address or another name.
    Specifics,
}

impl PublicNames {
    pub fn new(public: &[String], document: &Document, leaks: &Leaks) -> Self {
        let fields = AUTHOR_KEYS.iter().filter_map(|key| document.front_matter.as_ref()?.get(key));
        // Taking a field apart first could cut a banned term in two, and half is not recognised.
        let redacted = fields.clone().flat_map(|field| authors(&leaks.redact(field))).collect();
        let authors: Vec<String> = fields.flat_map(authors).collect();
        let parts =
            authors.iter().flat_map(|author| author.split([' ', '　', '・', '(', ')', '（', '）']));
        let whole = public.iter().chain(&authors).map(String::as_str);
        let names = whole
            .chain(parts.filter(|part| part.len() > 2))
            .map(|name| Folded::of(name).text().to_ascii_lowercase());
        Self { names: names.collect(), authors: redacted }
    }

    pub fn authors(&self) -> &[String] {
        &self.authors
    }

    pub fn are_in(&self, text: &str) -> bool {
        self.rest_of(text).is_some()
    }

    /// `None` if `text` holds no public name.
    pub fn rest_of(&self, text: &str) -> Option<Rest> {
        let folded = Folded::of(text);
        let (mut rest, lower) = (folded.text().to_owned(), folded.text().to_ascii_lowercase());
        let found: SpanSet = self.names.iter().flat_map(|name| occurrences(&lower, name)).collect();
        for &span in found.spans().iter().rev().filter(|span| !is_in_address(&lower, **span)) {
            rest.replace_range(span.range(), " ");
        }
        (rest != folded.text()).then(|| weigh(&rest))
    }
}

/// `db1.company.internal` and `author@home.example` are not public for holding a public name.
fn is_in_address(text: &str, name: Span) -> bool {
    let joins = |mut side: std::str::Chars| {
        side.next().is_some_and(|c| ".@/-".contains(c))
            && side.next().is_some_and(|c| c.is_ascii_alphanumeric())
    };
    let before: String = text[..name.start].chars().rev().take(2).collect();
    joins(before.chars()) || joins(text[name.end..].chars())
}

fn weigh(rest: &str) -> Rest {
    let words: Vec<&str> =
        rest.split(|c: char| !c.is_ascii_alphabetic()).filter(|word| word.len() > 1).collect();
    let opens_with_word = rest.starts_with(|c: char| c.is_ascii_alphabetic());
    let has_name =
        words.iter().skip(opens_with_word.into()).any(|word| word.starts_with(char::is_uppercase));
    let has_person = ["さん", "氏"]
        .iter()
        .flat_map(|title| rest.match_indices(title))
        .any(|(at, _)| rest[..at].ends_with(is_kanji));
    let japanese = rest
        .split(|c| !is_kanji(c) && !is_katakana(c))
        .filter(|run| run.chars().count() > 1)
        .count();
    match japanese + words.iter().filter(|word| word.len() >= CONTENT_WORD).count() {
        _ if has_name
            || has_person
            || rest.contains(|c: char| c.is_ascii_digit() || "/=".contains(c)) =>
        {
            Rest::Specifics
        }
        0 if words.len() <= 2 => Rest::Nothing,
        ..=INTRODUCTION_WORDS => Rest::Little,
        _ => Rest::OrdinaryWords,
    }
}

/// The names in a front matter value: one, a list, or tables with a `name`.
fn authors(value: &str) -> Vec<String> {
    let name = |entry: &str| {
        let entry = entry.trim().trim_start_matches("- ");
        let name = match entry.split_once([':', '=']) {
            Some((key, name)) => (key.trim() == "name").then_some(name)?,
            None => entry.split('<').next()?,
        };
        Some(name.trim().trim_matches(['"', '\'']).to_owned()).filter(|name| !name.is_empty())
    };
    value.split([',', '\n', '[', ']', '{', '}', '、']).filter_map(name).collect()
}

//! Reads the notation that `rules/japanese/grammar.txt` explains.

use std::ops::RangeInclusive;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::classes::feature;
use super::phrases::Key;

/// `*` takes no more words than this, which keeps the time linear.
const MOST_REPEATS: usize = 8;

pub struct Rule {
    /// From the nearest word outwards.
    pub before: Vec<Element>,
    /// The words that were typed, and those after them.
    pub onwards: Vec<Element>,
    /// How many of `onwards` were typed for `meant`.
    pub typed: usize,
    pub meant: Vec<char>,
}

pub struct Element {
    pub set: Set,
    pub times: RangeInclusive<usize>,
}

/// The features of a word, and above them a bit that depends on its spelling.
pub type Marks = u128;

#[inline]
pub fn marks(word: Key, features: u64) -> Marks {
    Marks::from(1_u64 << word.bucket(64)) << 64 | Marks::from(features)
}

#[derive(Default)]
pub struct Set {
    /// Every member has one of these, which rules most other words out at a glance.
    pub marks: Marks,
    /// Each with the features that its class must have.
    words: Vec<(Key, u64)>,
    /// Any word whose class has all the features of one of these.
    classes: Vec<u64>,
    named: Vec<Arc<Set>>,
    excepted: Option<Box<Set>>,
}

impl Set {
    #[inline]
    pub fn holds(&self, word: Key, marks: Marks) -> bool {
        self.marks & marks != 0 && self.lists(word, marks)
    }

    fn lists(&self, word: Key, marks: Marks) -> bool {
        let has = |wanted: u64| marks as u64 & wanted == wanted;
        let is_member = self.classes.iter().any(|&wanted| has(wanted))
            || self.words.iter().any(|&(key, wanted)| key == word && has(wanted))
            || self.named.iter().any(|set| set.holds(word, marks));
        is_member && !self.excepted.as_ref().is_some_and(|set| set.holds(word, marks))
    }

    /// All the words that it may hold, unless it holds whole classes.
    pub fn words(&self) -> Option<Vec<Key>> {
        let mut words = self.classes.is_empty().then(Vec::new)?;
        words.extend(self.words.iter().map(|&(key, _)| key));
        for set in &self.named {
            words.extend(set.words()?);
        }
        words.sort_unstable();
        words.dedup();
        Some(words)
    }
}

/// Panics on a line that is not in the notation.
pub fn rules(text: &str) -> Vec<Rule> {
    let (mut names, mut rules) = (Names::default(), Vec::new());
    for line in text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let read = match line.split_once(" = ") {
            Some((name, set)) => names.set(set).map(|set| drop(names.0.insert(name, set.into()))),
            None => names.rule(line).map(|rule| rules.push(rule)),
        };
        assert!(read.is_some(), "cannot read the rule {line}");
    }
    rules
}

#[derive(Default)]
struct Names<'a>(FxHashMap<&'a str, Arc<Set>>);

impl Names<'_> {
    fn rule(&self, line: &str) -> Option<Rule> {
        let (before, rest) = line.split_once('[')?;
        let (typed, rest) = rest.split_once('>')?;
        let (meant, after) = rest.split_once(']')?;
        let (before, typed) = (before.split_whitespace().rev(), typed.split_whitespace());
        let onwards = typed.clone().chain(after.split_whitespace());
        Some(Rule {
            before: before.map(|text| self.element(text)).collect::<Option<_>>()?,
            onwards: onwards.map(|text| self.element(text)).collect::<Option<_>>()?,
            typed: typed.count(),
            meant: meant.chars().collect(),
        })
    }

    fn element(&self, text: &str) -> Option<Element> {
        let times = match text.as_bytes().last() {
            Some(b'?') => 0..=1,
            Some(b'*') => 0..=MOST_REPEATS,
            _ => 1..=1,
        };
        Some(Element { set: self.set(text.trim_end_matches(['?', '*']))?, times })
    }

    fn set(&self, text: &str) -> Option<Set> {
        let mut set = Set::default();
        let mut members = text;
        if let Some((first, excepted)) = text.split_once('-') {
            (members, set.excepted) = (first, Some(self.set(excepted)?.into()));
        }
        for member in members.split('|') {
            let mut parts = member.split('@');
            let (word, features) = (parts.next()?, parts.map(feature).sum::<Option<u64>>()?);
            if word.starts_with(|c: char| c.is_ascii_lowercase()) {
                let named = self.0.get(member)?;
                set.marks |= named.marks;
                set.named.push(named.clone());
            } else if ["", "."].contains(&word) {
                // The later a feature is listed, the fewer words have it.
                set.marks |= features.checked_ilog2().map_or(Marks::MAX, |last| 1 << last);
                set.classes.push(features);
            } else {
                let key = Key::word(&Vec::from_iter(word.chars()));
                set.marks |= marks(key, 0);
                set.words.push((key, features));
            }
        }
        Some(set)
    }
}

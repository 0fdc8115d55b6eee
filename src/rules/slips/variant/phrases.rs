//! The Japanese words of `variants-japanese.txt`: kanji or kana, and okurigana.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::Use;
use crate::text::{Span, word_hash};

const LIST: &str = include_str!("../../../../rules/slips/variants-japanese.txt");

/// Built when Japanese is first met.
static INDEX: LazyLock<Index> = LazyLock::new(Index::new);

#[derive(Clone, Copy)]
struct Entry {
    thing: u64,
    spelling: &'static str,
    conditions: &'static [Condition],
}

/// What must or must not stand beside a spelling. The list's first lines explain the signs.
struct Condition {
    is_wanted: bool,
    sign: u8,
    choices: Vec<&'static str>,
}

impl Condition {
    fn parse(text: &'static str) -> Self {
        let rest = text.trim_start_matches('!');
        let choices = rest[1..].split(',').collect();
        Self { is_wanted: rest == text, sign: rest.as_bytes()[0], choices }
    }
}

/// The entries by their first two characters.
struct Index {
    entries: FxHashMap<[char; 2], Vec<Entry>>,
    /// True for every pair that is a key, and for few others.
    filter: Vec<bool>,
}

impl Index {
    fn new() -> Self {
        let mut index = Index { entries: FxHashMap::default(), filter: vec![false; 1 << 14] };
        for line in LIST.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
            let (spellings, conditions) = line.split_once('\t').unwrap_or((line, ""));
            let conditions =
                &*Vec::from_iter(conditions.split_whitespace().map(Condition::parse)).leak();
            let thing = word_hash(spellings.split(' ').next().unwrap_or_default());
            spellings
                .split(' ')
                .for_each(|spelling| index.add(Entry { thing, spelling, conditions }));
        }
        index
    }

    /// A spelling of one character is found by what must follow it.
    fn add(&mut self, entry: Entry) {
        let mut characters = entry.spelling.chars();
        let Some(first) = characters.next() else { return };
        let following = entry.conditions.iter().filter(|next| next.is_wanted && next.sign != b'<');
        let following =
            following.flat_map(|next| &next.choices).filter_map(|text| text.chars().next());
        let seconds: Vec<char> =
            characters.next().map_or_else(|| following.collect(), |second| vec![second]);
        for second in seconds {
            self.filter[slot([first, second])] = true;
            self.entries.entry([first, second]).or_default().push(entry);
        }
    }

    fn longest_at<'a>(&self, prose: &'a str, at: usize, pair: [char; 2]) -> Option<Use<'a>> {
        let entries = self.filter[slot(pair)].then(|| self.entries.get(&pair))??;
        entries
            .iter()
            .filter_map(|entry| entry.use_at(prose, at))
            .max_by_key(|one| one.spelling.len())
    }
}

fn slot([first, second]: [char; 2]) -> usize {
    ((u32::from(first) << 16 ^ u32::from(second)).wrapping_mul(0x9E37_79B9) >> 18) as usize
}

impl Entry {
    fn use_at(self, prose: &str, at: usize) -> Option<Use<'_>> {
        let (before, after) = (&prose[..at], prose[at..].strip_prefix(self.spelling)?);
        let mut span = Span::at(at, self.spelling.len());
        for Condition { is_wanted, sign, choices } in self.conditions {
            let found = choices.iter().find(|&choice| match sign {
                b'<' => before.ends_with(choice),
                _ => after.starts_with(choice),
            });
            if found.is_some() != *is_wanted {
                return None;
            }
            span.end += found.filter(|_| *sign == b'+').map_or(0, |ending| ending.len());
        }
        Some(Use { thing: self.thing, span, spelling: self.spelling })
    }
}

pub fn uses(prose: &str) -> Vec<Use<'_>> {
    let (index, mut uses) = (&*INDEX, Vec::<Use>::new());
    let (mut previous, mut read_until) = ((0, '\n'), 0);
    for (at, c) in prose.char_indices() {
        let (start, first) = std::mem::replace(&mut previous, (at, c));
        if start >= read_until
            && let Some(one) = index.longest_at(prose, start, [first, c])
        {
            read_until = start + one.spelling.len();
            uses.push(one);
        }
    }
    uses
}

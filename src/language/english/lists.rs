//! The word lists in `rules/english/`. Each is split when it is first needed.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

macro_rules! list {
    ($name:literal) => {
        LazyLock::new(|| List::parse(include_str!(concat!("../../../rules/english/", $name))))
    };
}

pub static AFFIXES: LazyLock<List> = list!("affixes.txt");
pub static COMPANY: LazyLock<List> = list!("company.txt");
pub static CONFUSED: LazyLock<List> = list!("confused-words.txt");
pub static IRREGULAR_VERBS: LazyLock<List> = list!("irregular-verbs.txt");
pub static MISSING: LazyLock<List> = list!("missing-words.txt");
pub static SMALL: LazyLock<List> = list!("small-words.txt");

/// Groups of words, one a line.
pub struct List {
    groups: Vec<Vec<&'static str>>,
    groups_of: FxHashMap<&'static str, Vec<usize>>,
}

impl List {
    fn parse(text: &'static str) -> Self {
        let lines = text.lines().filter(|line| !line.starts_with('#'));
        let groups: Vec<Vec<_>> = lines.map(|line| line.split(' ').collect()).collect();
        let mut groups_of = FxHashMap::<_, Vec<_>>::default();
        for (index, group) in groups.iter().enumerate() {
            group.iter().for_each(|&word| groups_of.entry(word).or_default().push(index));
        }
        Self { groups, groups_of }
    }

    pub fn groups(&self) -> impl Iterator<Item = &[&'static str]> {
        self.groups.iter().map(Vec::as_slice)
    }

    pub fn words(&self) -> impl Iterator<Item = &'static str> {
        self.groups.iter().flatten().copied()
    }

    pub fn has(&self, word: &str) -> bool {
        self.groups_of.contains_key(word)
    }

    pub fn groups_with(&self, word: &str) -> impl Iterator<Item = &[&'static str]> {
        self.groups_of.get(word).into_iter().flatten().map(|&index| &self.groups[index][..])
    }
}

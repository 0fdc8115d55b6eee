//! The word lists in `rules/english/`.

pub const AFFIXES: &str = include_str!("../../../rules/english/affixes.txt");
pub const CONFUSED: &str = include_str!("../../../rules/english/confused-words.txt");
pub const IRREGULAR_VERBS: &str = include_str!("../../../rules/english/irregular-verbs.txt");
pub const MISSING: &str = include_str!("../../../rules/english/missing-words.txt");
pub const SMALL: &str = include_str!("../../../rules/english/small-words.txt");

pub fn words(list: &'static str) -> impl Iterator<Item = &'static str> {
    lines(list).flat_map(|line| line.split(' '))
}

/// The words of each line that has `word`.
pub fn groups_with(list: &'static str, word: &str) -> impl Iterator<Item = Vec<&'static str>> {
    let groups = lines(list).filter(move |line| line.contains(word));
    groups
        .map(|line| line.split(' ').collect::<Vec<_>>())
        .filter(move |group| group.contains(&word))
}

fn lines(list: &'static str) -> impl Iterator<Item = &'static str> {
    list.lines().filter(|line| !line.starts_with('#'))
}

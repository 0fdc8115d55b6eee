//! Picks the parts of a team's `facts` files that bear on a text.

use std::collections::{BTreeMap, BTreeSet};

use crate::text::script::{is_kanji, is_katakana};

/// The most bytes of facts in one request. Files that fit together are sent whole.
const BUDGET: usize = 8000;
/// A longer paragraph, such as a table, is taken line by line.
const LONGEST_PASSAGE: usize = 600;

pub struct Facts {
    passages: Vec<Passage>,
}

struct Passage {
    path: String,
    /// The heading above it and the head of its table, without which it may mean nothing.
    lead: String,
    text: String,
}

impl Facts {
    /// Takes the path and the text of each file.
    pub fn new(files: &[(String, String)]) -> Self {
        Self { passages: files.iter().flat_map(|(path, text)| passages(path, text)).collect() }
    }

    /// The path of each file with a part that bears on `text`, and those parts in their order.
    pub fn relevant_to(&self, text: &str) -> Vec<(&str, String)> {
        let (mut chosen, mut size) = (Vec::new(), 0);
        for index in self.ranked(text) {
            let passage = &self.passages[index];
            if size + passage.size() <= BUDGET {
                size += passage.size();
                chosen.push(index);
            }
        }
        chosen.sort_unstable();
        let chosen: Vec<&Passage> = chosen.iter().map(|&index| &self.passages[index]).collect();
        let section = |passages: &[&Passage]| {
            let texts: Vec<&str> = passages.iter().map(|passage| passage.text.as_str()).collect();
            format!("{}{}\n\n", passages[0].lead, texts.join("\n"))
        };
        let file = |passages: &[&Passage]| {
            passages.chunk_by(|a, b| a.lead == b.lead).map(section).collect()
        };
        chosen
            .chunk_by(|a, b| a.path == b.path)
            .map(|passages| (&*passages[0].path, file(passages)))
            .collect()
    }

    /// The passages that share the most, and the rarest, terms with `text` come first.
    fn ranked(&self, text: &str) -> Vec<usize> {
        let count = self.passages.len();
        if self.passages.iter().map(Passage::size).sum::<usize>() <= BUDGET {
            return (0..count).collect();
        }
        let wanted = terms(text);
        let shared = |passage: &Passage| {
            let own = terms(&format!("{}{}", passage.lead, passage.text));
            own.into_iter().filter(|term| wanted.contains(term)).collect::<Vec<_>>()
        };
        let shared: Vec<Vec<String>> = self.passages.iter().map(shared).collect();
        let mut holders = BTreeMap::<&str, f64>::new();
        shared.iter().flatten().for_each(|term| *holders.entry(term).or_default() += 1.0);
        let rarity = |term: &String| (count as f64 / holders[term.as_str()]).ln().powi(2);
        let scores: Vec<f64> = shared.iter().map(|terms| terms.iter().map(rarity).sum()).collect();
        let mut ranked: Vec<usize> = (0..count).filter(|&index| scores[index] > 0.0).collect();
        ranked.sort_by(|&a, &b| scores[b].total_cmp(&scores[a]));
        ranked
    }
}

impl Passage {
    fn size(&self) -> usize {
        self.lead.len() + self.text.len()
    }
}

fn passages(path: &str, text: &str) -> Vec<Passage> {
    let (mut passages, mut heading) = (Vec::new(), String::new());
    let lines: Vec<&str> = text.lines().map(str::trim_end).collect();
    for paragraph in lines.chunk_by(|a, b| {
        !a.is_empty() && !a.starts_with('#') && !b.is_empty() && !b.starts_with('#')
    }) {
        let mut add = |lead: &str, text: &str| {
            let pieces = text.split_inclusive(['。', '.']).filter(|_| text.len() > BUDGET / 2);
            let texts = pieces.chain((text.len() <= BUDGET / 2).then_some(text));
            passages.extend(texts.map(|text| Passage {
                path: path.into(),
                lead: lead.into(),
                text: text.into(),
            }));
        };
        let whole = paragraph.join("\n");
        match paragraph {
            [""] => {}
            [line] if line.starts_with('#') => heading = format!("{line}\n"),
            _ if whole.len() <= LONGEST_PASSAGE => add(&heading, &whole),
            [head, rows @ ..] if head.starts_with('|') => {
                rows.iter().for_each(|row| add(&format!("{heading}{head}\n"), row));
            }
            lines => lines.iter().for_each(|line| add(&heading, line)),
        }
    }
    passages
}

/// Words, numbers, and pairs of kanji or katakana.
fn terms(text: &str) -> BTreeSet<String> {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| word.len() > 1);
    let letters: Vec<char> = text.chars().collect();
    let pairs =
        letters.windows(2).filter(|pair| pair.iter().all(|&c| is_kanji(c) || is_katakana(c)));
    words.map(str::to_ascii_lowercase).chain(pairs.map(String::from_iter)).collect()
}

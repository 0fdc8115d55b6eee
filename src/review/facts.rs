//! Picks the parts of a team's `facts` files that bear on a text.

use super::relevance;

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

    fn ranked(&self, text: &str) -> Vec<usize> {
        if self.passages.iter().map(Passage::size).sum::<usize>() <= BUDGET {
            return (0..self.passages.len()).collect();
        }
        relevance::ranked(self.passages.iter().map(|it| format!("{}{}", it.lead, it.text)), text)
    }

    /// All the text of the files.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.passages.iter().flat_map(|it| [it.lead.as_str(), &it.text])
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

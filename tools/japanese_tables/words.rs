//! Chooses the words of the lexicon and their homophones, and lays out the trie.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, VecDeque};

use proofread::language::japanese::evidence::RANKS;
use proofread::language::japanese::lexicon::{Entry, Node, UNKNOWN, UNKNOWN_KATAKANA};
use proofread::language::japanese::phrases::Key;
use proofread::language::japanese::symbols::{FOREIGN, MARK, NUMBER, Symbols, is_japanese};
use proofread::text::script::{is_hiragana, is_kanji, is_katakana};

use crate::Source;
use crate::counts::Counts;
use crate::ipadic::{Ipadic, Row};

const NOUN: u16 = 1285;
/// A noun that する can follow.
const VERBAL_NOUN: u16 = 1283;
const STAND_INS: [(char, u16, i16); 9] = [
    (FOREIGN, NOUN, 30),
    (FOREIGN, VERBAL_NOUN, 50),
    (NUMBER, 1295, 20),
    (MARK, 5, 30),
    ('：', 5, 10),
    (UNKNOWN, NOUN, 100),
    (UNKNOWN_KATAKANA, NOUN, 60),
    (UNKNOWN_KATAKANA, VERBAL_NOUN, 70),
    (UNKNOWN_KATAKANA, 1287, 80),
];
/// A homophone is offered only if it has this weight in the training text.
const COMMON: u32 = 6;
const MAX_HOMOPHONES: usize = 6;

pub struct Words(BTreeMap<Vec<char>, Vec<Entry>>);

impl Words {
    pub fn choose(ipadic: &Ipadic, sources: &[Source]) -> Words {
        let mut words = Words(BTreeMap::new());
        for row in ipadic.rows.iter().filter(|row| is_wanted(row)) {
            words.add(row.surface.chars().collect(), row.class, row.cost);
        }
        for (symbol, class, cost) in STAND_INS {
            words.add(vec![symbol], class, cost);
        }
        for loanword in loanwords(sources) {
            let stand_ins = STAND_INS.iter().filter(|(symbol, ..)| *symbol == UNKNOWN_KATAKANA);
            for &(_, class, cost) in stand_ins {
                words.add(loanword.into(), class, cost);
            }
        }
        words
    }

    fn add(&mut self, word: Vec<char>, class: u16, cost: i16) {
        let entries = self.0.entry(word).or_default();
        match entries.iter_mut().find(|entry| entry.class == class) {
            Some(entry) => entry.cost = entry.cost.min(cost),
            None => entries.push(Entry { class, cost, rank: 0 }),
        }
    }

    /// Numbers the most widely used words.
    pub fn rank(&mut self, counts: &Counts) {
        let keys: BTreeSet<_> = self.0.keys().map(|word| Key::word(word)).collect();
        let mut keys = Vec::from_iter(keys);
        keys.sort_by_cached_key(|&key| Reverse(counts.weight(key)));
        let ranks: BTreeMap<Key, u16> = keys.into_iter().zip(1..RANKS).collect();
        for (word, entries) in &mut self.0 {
            let rank = ranks.get(&Key::word(word)).copied().unwrap_or(0);
            entries.iter_mut().for_each(|entry| entry.rank = rank);
        }
    }

    /// The table that `Lexicon` reads.
    pub fn table(&self, joins: &[u8]) -> Vec<u8> {
        let words = Vec::from_iter(&self.0);
        let (mut array, mut entries) = (DoubleArray::default(), Vec::new());
        // Each node's place, its depth and the words below it. The root's place holds no character.
        let mut queue = VecDeque::from([(0, 0, &words[..])]);
        while let Some((place, depth, group)) = queue.pop_front() {
            let (ended, longer) = group.split_at(group.partition_point(|w| w.0.len() == depth));
            let mut own = Vec::from_iter(ended.iter().flat_map(|word| word.1));
            // The analyser drops more paths when it meets the cheap ones first.
            own.sort_by_key(|entry| entry.cost);
            let children = Vec::from_iter(longer.chunk_by(|a, b| a.0[depth] == b.0[depth]));
            let labels = Vec::from_iter(children.iter().map(|group| group[0].0[depth] as usize));
            let base = array.reserve(&labels);
            let label = group[0].0[..depth].last().copied().unwrap_or_default();
            array.nodes[place] =
                Some(Node::new(label, base, entries.len()..entries.len() + own.len()));
            entries.extend(own.iter().map(|entry| entry.pack()));
            queue
                .extend(labels.iter().zip(children).map(|(c, group)| (base + c, depth + 1, group)));
        }
        let nodes = array.nodes.iter().map(|node| node.unwrap_or_default().0);
        let nodes = [array.nodes.len() as u64].into_iter().chain(nodes).flat_map(u64::to_le_bytes);
        [&Vec::from_iter(nodes), joins, entries.as_flattened()].concat()
    }
}

#[derive(Default)]
struct DoubleArray {
    nodes: Vec<Option<Node>>,
    bases: BTreeSet<usize>,
    /// For each number of children, the last base that it took. Smaller families fill the gaps.
    cursors: BTreeMap<usize, usize>,
}

impl DoubleArray {
    /// Finds a base with room for these children, which are in order. The first base is 0.
    fn reserve(&mut self, labels: &[usize]) -> usize {
        let Some(last) = labels.last() else { return 0 };
        let base = self.cursors.entry(labels.len()).or_default();
        let is_taken = |place: usize| self.nodes.get(place).is_some_and(Option::is_some);
        while labels.iter().any(|label| is_taken(*base + label)) || !self.bases.insert(*base) {
            *base += 1;
        }
        self.nodes.resize(self.nodes.len().max(*base + last + 1), None);
        labels.iter().for_each(|label| self.nodes[*base + label] = Some(Node::default()));
        *base
    }
}

/// Leaves out old inflections and most names: they would explain slips away.
pub fn is_wanted(row: &Row) -> bool {
    let chars = Vec::from_iter(row.surface.chars());
    let is_name = row.part_of_speech.contains("固有名詞");
    let is_likely_name = chars.iter().all(|&c| is_katakana(c))
        || (chars.len() == 2 && row.cost < 66 && chars.iter().all(|&c| is_kanji(c)));
    let is_old = ["体言接続特殊", "仮定縮約２", "文語基本形", "命令ｙｏ"]
        .iter()
        .any(|form| row.form.starts_with(form));
    let is_symbol = chars.len() == 1 && "、。（）「」・　".contains(chars[0]);
    (is_symbol || chars.iter().all(|&c| is_japanese(c))) && !is_old && (!is_name || is_likely_name)
}

/// The runs of katakana that several documents use.
fn loanwords(sources: &[Source]) -> Vec<&[char]> {
    let mut documents = BTreeMap::<&[char], u32>::new();
    for document in sources.iter().flatten() {
        let runs = document.iter().flat_map(|line| line.split(|&c| !is_katakana(c)));
        for run in BTreeSet::from_iter(runs.filter(|run| (2..=12).contains(&run.len()))) {
            *documents.entry(run).or_default() += 1;
        }
    }
    documents.into_iter().filter(|&(_, count)| count >= 3).map(|(run, _)| run).collect()
}

/// For each word with a kanji, the common words that an input method could have meant.
pub fn homophones<'a>(ipadic: &'a Ipadic, counts: &Counts) -> BTreeMap<&'a str, Vec<&'a str>> {
    let weight = |word: &str| counts.weight(Key::word(&Symbols::of(word).chars));
    let mut sounds = BTreeMap::<(&str, &str), BTreeSet<&Row>>::new();
    for row in ipadic.rows.iter().filter(|row| is_wanted(row)) {
        if row.surface.starts_with(is_kanji) && !row.part_of_speech.contains("固有名詞") {
            let stem = row.surface.trim_end_matches(is_hiragana);
            sounds.entry((&row.reading, &row.surface[stem.len()..])).or_default().insert(row);
        }
    }
    let mut homophones = BTreeMap::<&str, Vec<&str>>::new();
    for rows in sounds.values() {
        for meant in rows.iter().filter(|row| weight(&row.surface) >= COMMON) {
            for typed in rows.iter().filter(|typed| !are_variants(typed, meant)) {
                homophones.entry(&typed.surface).or_default().push(&meant.surface);
            }
        }
    }
    for meant in homophones.values_mut() {
        meant.sort_by_key(|&word| (Reverse(weight(word)), word));
        meant.dedup();
        meant.truncate(MAX_HOMOPHONES);
    }
    homophones
}

/// Whether two spellings of one sound are both right, such as 分かる and 判る.
fn are_variants(a: &Row, b: &Row) -> bool {
    let kanji = |row: &Row| BTreeSet::from_iter(row.surface.chars().filter(|&c| is_kanji(c)));
    let (a, b) = (kanji(a), kanji(b));
    let mut groups = include_str!("variants.txt").lines().filter(|line| !line.starts_with('#'));
    a.is_subset(&b)
        || b.is_subset(&a)
        || groups.any(|group| a.symmetric_difference(&b).all(|&c| group.contains(c)))
}

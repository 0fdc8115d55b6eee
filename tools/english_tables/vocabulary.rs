//! Decides which words are known, which of them get a row of their own, and the class of each.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::{fs, io};

use proofread::language::english::forms::{Form, Inflector};
use proofread::language::english::lexicon::{
    self, Entry, FIRST_WORD, Lexicon, ROW_BITS, Row, SLOTS,
};
use proofread::language::english::typing;
use proofread::text::{self, Shape, word_hash};
use rustc_hash::FxHashMap;

/// SCOWL's sizes: up to the first its words are ordinary, and up to the second they are known.
const ORDINARY_SIZE: u8 = 60;
const KNOWN_SIZE: u8 = 70;

#[derive(Clone, Copy, Default)]
struct Usage {
    count: u32,
    /// One bit for each source that has the word.
    sources: u32,
}

impl Usage {
    /// Used too widely to be a slip.
    fn is_known(self) -> bool {
        self.sources.count_ones() >= 3 || self.sources.count_ones() == 2 && self.count >= 8
    }

    fn is_common(self) -> bool {
        self.sources.count_ones() >= 4 && self.count >= 20
    }
}

pub struct Vocabulary {
    pub index: Vec<u8>,
    pub words: Vec<u8>,
    /// The words with a row of their own, from `FIRST_WORD` on, and their counts.
    pub common: Vec<(String, u32)>,
    /// The class of each row. Marks and classes are their own.
    pub classes: Vec<Row>,
}

impl Vocabulary {
    pub fn new(sources: &[String], scowl: &Path, terms: &Path) -> io::Result<Self> {
        let usage = count(sources);
        let usage_of = |word: &str| usage.get(word).copied().unwrap_or_default();
        let (ordinary, mut known) = read_scowl(scowl)?;
        known.extend(read_terms(terms)?);
        known.extend(usage.iter().filter(|(_, u)| u.is_known()).map(|(word, _)| word.clone()));
        known.retain(|word| !word.ends_with("'s") || usage_of(word).is_known());
        // The most frequent first, so that they are found at the first probe.
        let mut by_count: Vec<&String> = known.iter().collect();
        by_count.sort_by_key(|word| u32::MAX - usage_of(word).count);

        let mut slots = vec![0_u32; SLOTS];
        let (mut common, mut classes) = (Vec::new(), Vec::from_iter(0..FIRST_WORD));
        for word in by_count {
            let mut row = class(word, &ordinary);
            if usage_of(word).is_common() {
                classes.push(row);
                common.push((word.clone(), usage_of(word).count));
                row = (classes.len() - 1) as Row;
            }
            let hash = word_hash(word);
            let free = (hash as usize % SLOTS..).map(|at| at % SLOTS).find(|&at| slots[at] == 0);
            slots[free.expect("the range is endless")] =
                lexicon::fingerprint(hash) << ROW_BITS | u32::from(row);
        }
        assert!(classes.len() <= 1 << ROW_BITS && known.len() < SLOTS * 3 / 4, "too many words");

        let entries = known.iter().map(|word| {
            let frequency = (u32::BITS - usage_of(word).count.leading_zeros()) as u8;
            (word, Entry { is_ordinary: ordinary.contains(word), frequency }.to_bits())
        });
        let words = fst::Map::from_iter(entries).map_err(io::Error::other)?.into_fst().into_inner();
        let index = slots.into_iter().flat_map(u32::to_le_bytes).collect();
        Ok(Vocabulary { index, words, common, classes })
    }

    /// The ways to cut an ordinary word into two common ones.
    pub fn halves(&self, word: &str) -> Vec<[Row; 2]> {
        let lexicon = self.lexicon();
        let cuts = typing::halves(word).filter(|_| lexicon.is_ordinary(word));
        cuts.filter_map(|[a, b]| Some([lexicon.common_row(a)?, lexicon.common_row(b)?])).collect()
    }

    pub fn lexicon(&self) -> Lexicon<'_> {
        Lexicon { index: &self.index, words: &self.words }
    }
}

fn count(sources: &[String]) -> BTreeMap<String, Usage> {
    let mut usage = FxHashMap::<String, Usage>::default();
    for (index, source) in sources.iter().enumerate() {
        for word in text::words(source) {
            let spelling = source[word.span()].replace('’', "'").to_ascii_lowercase();
            if (word.is_plain() || word.shape == Shape::Mixed) && spelling.is_ascii() {
                let usage = usage.entry(spelling).or_default();
                usage.count += 1;
                usage.sources |= 1 << index;
            }
        }
    }
    usage.into_iter().collect()
}

/// The ordinary words, and all known ones.
fn read_scowl(folder: &Path) -> io::Result<(BTreeSet<String>, BTreeSet<String>)> {
    let (mut ordinary, mut known) = (BTreeSet::new(), BTreeSet::new());
    for entry in fs::read_dir(folder)? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        let Some((list, Ok(size))) = name.rsplit_once('.').map(|(a, b)| (a, b.parse::<u8>()))
        else {
            continue;
        };
        // The third variants are spellings that dictionaries seldom accept.
        if size <= KNOWN_SIZE && !list.contains("variant_3") {
            let text = fs::read_to_string(folder.join(&name))?;
            let words = text.lines().filter(|word| word.is_ascii()).map(str::to_ascii_lowercase);
            if size <= ORDINARY_SIZE && (list.ends_with("words") || list.ends_with("tions")) {
                ordinary.extend(words.clone().filter(|_| !list.ends_with("abbreviations")));
            }
            known.extend(words);
        }
    }
    Ok((ordinary, known))
}

/// The plain words of every list in a folder, which has one term a line.
fn read_terms(folder: &Path) -> io::Result<Vec<String>> {
    let mut terms = Vec::new();
    for text in crate::read_folder(folder)? {
        let plain = text.lines().filter(|line| line.bytes().all(|b| b.is_ascii_alphabetic()));
        terms.extend(plain.filter(|line| !line.is_empty()).map(str::to_ascii_lowercase));
    }
    Ok(terms)
}

/// The dictionary gives no parts of speech, but a word's other forms betray them.
fn class(word: &str, ordinary: &BTreeSet<String>) -> Row {
    let inflector = Inflector { exists: |word: &str| ordinary.contains(word) };
    let (base, _) = inflector.analyse(word);
    let has = |form| inflector.inflect(&base, form).iter().any(|word| ordinary.contains(word));
    let is_adjective = has(Form::Adverb)
        || ["able", "ible", "al", "ic", "ous", "less"].iter().any(|ending| word.ends_with(ending));
    let parts = [has(Form::Possessive), has(Form::Ing), is_adjective];
    lexicon::class(word, parts.into_iter().fold(0, |bits, part| bits << 1 | Row::from(part)))
}

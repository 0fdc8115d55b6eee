//! Counts words and phrases source by source, and packs the table that `Phrases` reads.

use std::cmp::Reverse;

use proofread::language::japanese::analyser::analyse;
use proofread::language::japanese::lexicon::Lexicon;
use proofread::language::japanese::patterns::{constructions, spellings};
use proofread::language::japanese::phrases::{BUCKET_SLOTS, Familiarity, Key};
use proofread::text::script::is_hiragana;
use rustc_hash::FxHashMap;

/// The least weight of each level above 0.
const LEVEL_WEIGHTS: [u32; 7] = [1, 2, 3, 5, 9, 17, 40];
/// How many of a bucket's slots are asked for, on average. The lightest keys of a full one are lost.
const BUCKET_LOAD: usize = 14;

#[derive(Clone, Copy, Default)]
struct Tally {
    weight: u32,
    /// There are too many long runs to keep those that were seen only once.
    is_long: bool,
}

impl Tally {
    fn level(self) -> u16 {
        let level = LEVEL_WEIGHTS.partition_point(|&least| least <= self.weight) as u16;
        if self.is_long && level == 1 { 0 } else { level }
    }
}

/// A source adds the logarithm of its count to a weight, so wide use outweighs repetition.
#[derive(Clone, Default)]
pub struct Counts(FxHashMap<Key, Tally>);

impl Counts {
    pub fn of_phrases(lines: &[Vec<char>], lexicon: &Lexicon) -> Counts {
        let mut counts = Counts::default();
        for line in lines {
            for three in analyse(lexicon, line).windows(3) {
                let (before, word, after) = (three[0].key, three[1].key, three[2].key);
                counts.count(word, false);
                counts.count(word.then(after), false);
                counts.count(before.then(word).then(after), true);
                if before == Key::default() {
                    counts.count(before.then(word), false);
                }
                if matches!(line[three[1].range()], [c] if is_hiragana(c)) {
                    counts.count(before.then(Key::PARTICLE).then(after), false);
                }
            }
        }
        counts.damped()
    }

    pub fn of_patterns(lines: &[Vec<char>], lexicon: &Lexicon) -> Counts {
        let mut counts = Counts::default();
        for line in lines {
            let constructions = constructions(line, &analyse(lexicon, line));
            spellings(line).chain(constructions).for_each(|key| counts.count(key, true));
        }
        counts.damped()
    }

    /// Leaves out the keys of the lowest levels, which take much room and tell little.
    pub fn prune(&mut self) {
        self.0.retain(|_, tally| tally.level() > 2);
    }

    /// Adds words that are known from a list, with enough weight to survive a full bucket.
    pub fn list<'a>(&mut self, words: impl Iterator<Item = &'a str>) {
        let keys = words.map(|word| Key::word(&Vec::from_iter(word.chars())));
        self.0.extend(keys.map(|key| (key, Tally { weight: 9, is_long: false })));
    }

    fn count(&mut self, key: Key, is_long: bool) {
        self.0.entry(key).or_insert(Tally { weight: 0, is_long }).weight += 1;
    }

    fn damped(mut self) -> Counts {
        self.0.values_mut().for_each(|tally| tally.weight = 1 + tally.weight.ilog2());
        self
    }

    pub fn sum(parts: &[Counts]) -> Counts {
        let mut sum = Counts::default();
        for (&key, &tally) in parts.iter().flat_map(|part| &part.0) {
            sum.0.entry(key).or_insert(Tally { weight: 0, ..tally }).weight += tally.weight;
        }
        sum
    }

    /// What the other sources know: to them, the text of `part` is as new as a user's is to us.
    pub fn without(&self, part: &Counts) -> Counts {
        let mut rest = self.clone();
        for (key, tally) in &part.0 {
            rest.0.entry(*key).or_default().weight -= tally.weight;
        }
        rest
    }

    pub fn weight(&self, key: Key) -> u32 {
        self.0.get(&key).map_or(0, |tally| tally.weight)
    }

    pub fn table(&self) -> Vec<u8> {
        let mut kept = Vec::from_iter(self.0.iter().filter(|(_, tally)| tally.level() > 0));
        kept.sort_unstable_by_key(|&(key, tally)| (Reverse(tally.weight), *key));
        let mut buckets = vec![Vec::new(); kept.len().div_ceil(BUCKET_LOAD)];
        for (key, tally) in kept {
            let index = key.bucket(buckets.len());
            buckets[index].push(key.tag() | tally.level());
        }
        buckets.iter_mut().for_each(|bucket| bucket.resize(BUCKET_SLOTS, 0));
        buckets.iter().flatten().flat_map(|slot| slot.to_le_bytes()).collect()
    }
}

impl Familiarity for Counts {
    fn level(&self, key: Key) -> u16 {
        self.0.get(&key).map_or(0, |tally| tally.level())
    }
}

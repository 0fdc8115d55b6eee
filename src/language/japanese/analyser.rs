//! Splits symbols into words: the cheapest path through the lexicon, by Viterbi search.
//! A run of katakana is never split.

use std::ops::Range;

use super::lexicon::{CLASSES, Entry, Lexicon, Node, UNKNOWN, UNKNOWN_KATAKANA};
use super::phrases::Key;
use crate::text::script::is_katakana;

/// Paths that cost this much more than the best one to the same place are given up.
const BEAM: i32 = 36;
/// So are those that cost this much more than a path that is already further on.
const LEAD: i32 = 10;

#[derive(Clone, Copy, Debug, Default)]
pub struct Token {
    pub start: usize,
    pub end: usize,
    pub entry: Entry,
    pub key: Key,
}

impl Token {
    pub fn range(&self) -> Range<usize> {
        self.start..self.end
    }
}

/// A word in the lattice, with the cheapest path that it ends. Step 0 starts the text.
#[derive(Clone, Copy, Default)]
struct Step {
    entry: Entry,
    cost: i32,
    end: u32,
    previous: u32,
    /// Another step that ends at the same place, or 0.
    rival: u32,
}

struct Lattice<'a> {
    lexicon: &'a Lexicon<'a>,
    steps: Vec<Step>,
    /// For each place, the cheapest step that ends there, or 0.
    ending: Vec<u32>,
    /// The costs of joining, the cost and the index of each step that the next word may follow.
    open: Vec<(&'a [u8; CLASSES], i32, u32)>,
}

/// The words, between two empty tokens that stand for the ends of the text.
pub fn analyse(lexicon: &Lexicon, text: &[char]) -> Vec<Token> {
    let mut steps = Vec::with_capacity(text.len() * 4);
    steps.push(Step::default());
    let mut lattice = Lattice {
        lexicon,
        steps,
        ending: vec![0; text.len() + 1],
        open: vec![(lexicon.joins(0), 0, 0)],
    };
    let mut start = 0;
    while start < text.len() {
        let katakana = text[start..].iter().take_while(|&&c| is_katakana(c)).count();
        let shortest = start + katakana.max(1);
        for (node, end) in lexicon.walk(&text[start..]).zip(start + 1..) {
            if !(is_katakana(text[end - 1]) && text.get(end).is_some_and(|&c| is_katakana(c))) {
                lattice.add(node, end);
            }
        }
        if lattice.ending[shortest] == 0 {
            let unknown = if katakana > 0 { UNKNOWN_KATAKANA } else { UNKNOWN };
            lattice.add(lexicon.first(unknown).expect("a stand-in"), shortest);
        }
        start = shortest;
        while lattice.is_outdone(start) {
            start += 1;
        }
        lattice.open_at(start);
    }
    lattice.finish(text)
}

impl Lattice<'_> {
    #[inline(always)]
    fn add(&mut self, node: Node, end: usize) {
        for entry in self.lexicon.entries(node) {
            let (cost, previous) = self.cheapest_way_to(entry.class);
            let cost = cost + i32::from(entry.cost);
            let (index, best) = (self.steps.len() as u32, self.ending[end]);
            let mut rival = best;
            match &mut self.steps[best as usize] {
                leader if best == 0 || cost < leader.cost => self.ending[end] = index,
                leader if cost > leader.cost + BEAM => continue,
                leader => rival = std::mem::replace(&mut leader.rival, index),
            }
            self.steps.push(Step { entry, cost, end: end as u32, previous, rival });
        }
    }

    #[inline]
    fn cheapest_way_to(&self, class: u16) -> (i32, u32) {
        let ways = self.open.iter().map(|&(joins, cost, index)| {
            i64::from(cost + i32::from(joins[usize::from(class)] as i8)) << 32 | i64::from(index)
        });
        let cheapest = ways.fold(i64::MAX, i64::min);
        ((cheapest >> 32) as i32, cheapest as u32)
    }

    /// Whether no word need start here, since a word across this place costs less.
    fn is_outdone(&self, place: usize) -> bool {
        let cost = |&index: &u32| (index != 0).then(|| self.steps[index as usize].cost);
        let mut later = self.ending[place + 1..].iter().take(3).filter_map(cost);
        cost(&self.ending[place]).is_none_or(|here| later.any(|cost| cost + LEAD < here))
    }

    fn open_at(&mut self, place: usize) {
        self.open.clear();
        let mut index = self.ending[place];
        let limit = self.steps[index as usize].cost + BEAM;
        while index != 0 {
            let step = self.steps[index as usize];
            if step.cost <= limit {
                self.open.push((self.lexicon.joins(step.entry.class), step.cost, index));
            }
            index = step.rival;
        }
    }

    fn finish(self, text: &[char]) -> Vec<Token> {
        let (_, mut index) = self.cheapest_way_to(0);
        let mut tokens = Vec::with_capacity(text.len() + 2);
        tokens.push(Token { start: text.len(), end: text.len(), ..Token::default() });
        while index != 0 {
            let Step { entry, end, previous, .. } = self.steps[index as usize];
            let (start, end) = (self.steps[previous as usize].end as usize, end as usize);
            tokens.push(Token { start, end, entry, key: Key::word(&text[start..end]) });
            index = previous;
        }
        tokens.push(Token::default());
        tokens.reverse();
        tokens
    }
}

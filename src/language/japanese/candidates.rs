//! Finds the edits worth weighing in one line, and measures what speaks for each.

use std::cell::LazyCell;
use std::ops::Range;

use super::Model;
use super::accepted::is_accepted;
use super::analyser::{Analysis, Token, analyse};
use super::evidence::clues;
use super::patterns::{constructions, spellings, strangeness};
use super::repair::{Edit, Repair};

/// Log odds above which the gate hands a word to the reader.
const GATE: f32 = 0.0;
/// Log odds that a repair is needed and right, above which it is tried.
const READER: f32 = -1.5;
/// How many words on either side of an edit are analysed again.
const REACH: usize = 5;
const MOST_REPAIRS: usize = 4;
/// How many edits of one word are measured in full.
const MOST_EDITS: usize = 3;
const CASE_PARTICLES: &str = "をのにがで";
/// Kana that can be added almost anywhere to shade the meaning.
const SHADING: &str = "はもとかやしへねよなぁぇ";

pub struct Candidate {
    pub repair: Repair,
    pub edit: Edit,
    /// The edit with the words on either side.
    pub context: Range<usize>,
    pub measures: Measures,
}

/// What the ranker weighs.
pub struct Measures {
    /// The reader's log odds that there is a slip at or next to the word.
    slip: f32,
    /// Its log probability of this repair.
    repair: f32,
    /// What the edit takes from the analyser's cost and from the strangeness of the patterns.
    cost: f32,
    spelling: f32,
    construction: f32,
    /// The length of the dictionary word that the edit breaks into.
    broken: f32,
    kind: usize,
}

impl Measures {
    const KINDS: usize = 14;

    pub fn values(&self) -> impl Iterator<Item = f32> {
        let Measures { slip, repair, cost, spelling, construction, broken, kind } = *self;
        let kinds = (0..Self::KINDS).map(move |index| f32::from(index == kind));
        [1.0, slip, repair, cost, spelling, construction, broken].into_iter().chain(kinds)
    }
}

pub fn candidates(model: &Model, text: &[char]) -> Vec<Candidate> {
    let tokens = analyse(&model.lexicon, text).tokens;
    let words = clues(text, &tokens, &model.phrases, model.homophones);
    let gate = model.networks.gate(&words);
    let passed = Vec::from_iter((1..tokens.len() - 1).filter(|&index| gate[index] > GATE));
    let mut found = Vec::new();
    for cluster in passed.chunk_by(|a, b| b - a <= 2) {
        let focus = cluster[0] - 1..cluster[cluster.len() - 1] + 2;
        let readings = model.networks.read(&words, focus.clone());
        for &index in cluster {
            let three = &readings[index - 1 - focus.start..][..3];
            if three[1].slip > READER {
                let mut repairs = model.networks.repairs(&three[1], MOST_REPAIRS);
                repairs.retain(|(_, odds)| three[1].slip + odds > READER);
                let slip = log_sum(three.iter().map(|reading| reading.slip));
                found.extend(Spot { model, text, tokens: &tokens, index, slip }.measure(&repairs));
            }
        }
    }
    found
}

/// A word that the reader suspects.
struct Spot<'a> {
    model: &'a Model<'a>,
    text: &'a [char],
    tokens: &'a [Token],
    index: usize,
    slip: f32,
}

impl Spot<'_> {
    fn measure(&self, repairs: &[(Repair, f32)]) -> Vec<Candidate> {
        let Spot { model, text, .. } = *self;
        let word = self.tokens[self.index];
        let mut edits = Vec::new();
        for &(repair, odds) in repairs {
            for edit in repair.edits(text, word.range(), model.homophones) {
                edits.push((repair, odds, self.spelling_gain(&edit), edit));
            }
        }
        edits.retain(|(repair, _, spelling, edit)| {
            *spelling >= 0.0 && !is_accepted(text, *repair, edit)
        });
        edits.sort_by(|a, b| (b.1 + b.2 / 8.0).total_cmp(&(a.1 + a.2 / 8.0)));
        edits.truncate(MOST_EDITS);
        let window = self.reach(REACH);
        let before = LazyCell::new(|| awkwardness(model, &text[window.clone()]));
        let measure = |(repair, odds, spelling, edit): (Repair, f32, f32, Edit)| {
            let after = awkwardness(model, &edit.apply(text, window.clone()));
            let is_between = edit.range == (word.start..word.start);
            let is_broken = !is_between && repair != Repair::Homophone;
            let measures = Measures {
                slip: self.slip,
                repair: odds,
                cost: before.0 - after.0,
                spelling,
                construction: before.1 - after.1,
                broken: if is_broken { word.range().len().min(4) as f32 } else { 0.0 },
                kind: kind(repair, text, edit.range.start),
            };
            let around = self.reach(1);
            let context = around.start..if is_between { word.end } else { around.end };
            Candidate { repair, edit, context, measures }
        };
        edits.into_iter().map(measure).collect()
    }

    /// The text from this many words before the word to as many after it.
    fn reach(&self, words: usize) -> Range<usize> {
        let last = (self.index + words).min(self.tokens.len() - 1);
        self.tokens[self.index.saturating_sub(words)].start..self.tokens[last].end
    }

    fn spelling_gain(&self, edit: &Edit) -> f32 {
        let near = edit.range.start.saturating_sub(3)..self.text.len().min(edit.range.end + 3);
        let strangeness = |text: &[char]| strangeness(&self.model.patterns, spellings(text));
        strangeness(&self.text[near.clone()]) - strangeness(&edit.apply(self.text, near))
    }
}

/// The analyser's cost for a few words on their own, and the strangeness of their construction.
fn awkwardness(model: &Model, text: &[char]) -> (f32, f32) {
    let Analysis { tokens, cost } = analyse(&model.lexicon, text);
    (cost as f32, strangeness(&model.patterns, constructions(text, &tokens)))
}

fn log_sum(logarithms: impl Iterator<Item = f32>) -> f32 {
    logarithms.map(f32::exp).sum::<f32>().ln()
}

/// Sorts edits into [`Measures::KINDS`] groups, of which people need some more often than others.
fn kind(repair: Repair, text: &[char], at: usize) -> usize {
    let group = || [CASE_PARTICLES, SHADING].iter().position(|kana| kana.contains(text[at]));
    let is_doubled =
        || text[..at].ends_with(&[text[at]]) || text[at + 1..].starts_with(&[text[at]]);
    match repair {
        Repair::Homophone => 0,
        Repair::Swap => 1,
        Repair::Insert('を') => 2,
        Repair::Insert('の') => 3,
        Repair::Insert('が' | 'は') => 4,
        Repair::Insert('に' | 'と' | 'で' | 'な') => 5,
        Repair::Insert(_) => 6,
        Repair::DropKana if is_doubled() => 7,
        Repair::DropKana => 8 + group().unwrap_or(2),
        Repair::Replace(_) => 11 + group().unwrap_or(2),
    }
}

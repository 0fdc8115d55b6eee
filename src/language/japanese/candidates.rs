//! Finds the edits worth weighing in one line, and measures what speaks for each.

use std::cell::LazyCell;
use std::ops::Range;

use super::accepted::is_accepted;
use super::analyser::{Token, analyse};
use super::gate::suspicious;
use super::networks::Reading;
use super::patterns::{constructions, spellings, strangeness};
use super::repair::{Edit, Repair};
use super::symbols::{is_doubled, is_noun};
use super::{Line, Model};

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

impl Candidate {
    /// The symbols that would show the author to mean this, if they stood elsewhere too.
    pub fn habit(&self, text: &[char]) -> Range<usize> {
        let context = self.context.clone();
        if self.repair == Repair::Homophone && self.edit.range.len() > 1 {
            self.edit.range.clone()
        } else if text[context.clone()].iter().any(|&c| is_noun(c)) {
            context
        } else {
            // A few hiragana alone stand anywhere.
            context.start.saturating_sub(1)..text.len().min(context.end + 1)
        }
    }
}

/// What the ranker weighs.
pub struct Measures {
    /// The reader's log odds of a slip at or next to the word.
    near: f32,
    /// The reader's log probability of this repair.
    likelihood: f32,
    /// What the edit takes from the strangeness of either kind of pattern.
    spelling: f32,
    construction: f32,
    /// The length of the dictionary word that the edit breaks into.
    broken: f32,
    kind: usize,
}

impl Measures {
    const KINDS: usize = 15;

    pub fn values(&self) -> impl Iterator<Item = f32> {
        let Measures { near, likelihood, spelling, construction, broken, kind } = *self;
        let kinds = (0..Self::KINDS).map(move |index| f32::from(index == kind));
        [1.0, near, likelihood, spelling, construction, broken].into_iter().chain(kinds)
    }
}

pub fn candidates(model: &Model, line: &Line) -> Vec<Candidate> {
    let (text, tokens, passed) = (line.text, line.tokens, suspicious(model, line));
    let mut found = Vec::new();
    for cluster in passed.chunk_by(|a, b| b - a <= 2) {
        let focus = cluster[0]..cluster[cluster.len() - 1] + 1;
        for (index, reading) in focus.clone().zip(model.networks.read(line, focus)) {
            if blame(&reading) > READER {
                found.extend(Spot { model, text, tokens, index, reading }.candidates());
            }
        }
    }
    found
}

/// Where a slip is sure to be near, even a word with little of the blame is worth a try.
fn blame(reading: &Reading) -> f32 {
    reading.slip + reading.near.max(0.0) / 2.0
}

/// A word that the reader suspects.
struct Spot<'a> {
    model: &'a Model<'a>,
    text: &'a [char],
    tokens: &'a [Token],
    index: usize,
    reading: Reading,
}

/// An edit with the two measures that are quick to take.
struct Proposal {
    repair: Repair,
    edit: Edit,
    likelihood: f32,
    spelling: f32,
}

impl Spot<'_> {
    fn proposals(&self) -> Vec<Proposal> {
        let Spot { model, text, .. } = *self;
        let mut proposals = Vec::new();
        for (repair, likelihood) in model.networks.repairs(&self.reading, MOST_REPAIRS) {
            if blame(&self.reading) + likelihood > READER {
                for edit in repair.edits(text, self.tokens[self.index].range(), model.homophones) {
                    let spelling = self.spelling_gain(&edit);
                    if spelling >= 0.0 && !is_accepted(text, repair, &edit) {
                        proposals.push(Proposal { repair, edit, likelihood, spelling });
                    }
                }
            }
        }
        let promise = |proposal: &Proposal| proposal.likelihood + proposal.spelling / 8.0;
        proposals.sort_by(|a, b| promise(b).total_cmp(&promise(a)));
        proposals.truncate(MOST_EDITS);
        proposals
    }

    fn candidates(&self) -> Vec<Candidate> {
        let Spot { model, text, .. } = *self;
        let (word, around, window) = (self.tokens[self.index], self.reach(1), self.reach(REACH));
        let before = LazyCell::new(|| awkwardness(model, &text[window.clone()]));
        let measure = |Proposal { repair, edit, likelihood, spelling }| {
            let after = awkwardness(model, &edit.apply(text, window.clone()));
            let is_between = edit.range == (word.start..word.start);
            let is_broken = !is_between && repair != Repair::Homophone;
            let measures = Measures {
                near: self.reading.near,
                likelihood,
                spelling,
                construction: *before - after,
                broken: if is_broken { word.range().len().min(4) as f32 } else { 0.0 },
                kind: kind(repair, text, edit.range.start),
            };
            let context = around.start..if is_between { word.end } else { around.end };
            Candidate { repair, edit, context, measures }
        };
        self.proposals().into_iter().map(measure).collect()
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

/// The strangeness of the construction of a few words, analysed on their own.
fn awkwardness(model: &Model, text: &[char]) -> f32 {
    strangeness(&model.patterns, constructions(text, &analyse(&model.lexicon, text)))
}

/// Sorts edits into [`Measures::KINDS`] groups, of which people need some more often than others.
fn kind(repair: Repair, text: &[char], at: usize) -> usize {
    let group = || [CASE_PARTICLES, SHADING].iter().position(|kana| kana.contains(text[at]));
    match repair {
        Repair::Homophone => 0,
        Repair::Swap => 1,
        Repair::Insert('を') => 2,
        Repair::Insert('の') => 3,
        Repair::Insert('が' | 'は') => 4,
        Repair::Insert('に' | 'と' | 'で' | 'な') => 5,
        Repair::Insert(_) => 6,
        Repair::DropKana if is_doubled(text, at) => 7,
        Repair::DropKana => 8 + group().unwrap_or(2),
        Repair::Replace(_) if text[at] == 'の' => 11,
        Repair::Replace(_) => 12 + group().unwrap_or(2),
    }
}

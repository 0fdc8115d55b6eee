//! Finds runs of words that the grammar does not allow, and well-known wrong kanji, by the rules
//! in `rules/japanese/`. The networks see too little of the sentence, or too few examples, for these.

use std::ops::Range;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::Model;
use super::accepted::{is_casual_omission, is_in_list};
use super::analyser::Token;
use super::notation::{Element, Marks, Rule, Set, marks, rules};
use super::phrases::Key;
use super::repair::Edit;

const RULES: &str = concat!(
    include_str!("../../../rules/japanese/grammar.txt"),
    include_str!("../../../rules/japanese/misconversions.txt"),
);
static GRAMMAR: LazyLock<Grammar> = LazyLock::new(|| Grammar::new(RULES));
/// The last kana of a plain verb, and of its stems before ます and ば.
const ENDINGS: [&str; 3] = ["うくぐすつぬぶむる", "いきぎしちにびみり", "えけげせてねべめれ"];
/// The most frequent words, from the top. They make poor triggers.
const FREQUENT: &str = "Aの、。をにはしがてでとたな";

pub struct Fault {
    pub edit: Edit,
    /// The tokens that the edit replaces.
    pub words: Range<usize>,
}

struct Grammar {
    rules: Vec<Rule>,
    /// The rules that each word sets off.
    triggers: FxHashMap<Key, Vec<Trigger>>,
}

#[derive(Clone, Copy)]
struct Trigger {
    rule: usize,
    /// How far after the word the edit starts.
    distance: isize,
    /// The word before it and the next two each need one of these marks.
    glance: [Marks; 3],
}

impl Grammar {
    fn new(text: &str) -> Grammar {
        let (rules, mut triggers) = (rules(text), FxHashMap::<_, Vec<_>>::default());
        for (index, rule) in rules.iter().enumerate() {
            let listed = fixed(rule).filter_map(|(set, place)| Some((set.words()?, place)));
            let rarest = listed.min_by_key(|(words, _)| frequency(words));
            let (words, place) = rarest.expect("each rule lists some words");
            let glance = [-1, 1, 2].map(|step| {
                fixed(rule).find(|&(_, at)| at == place + step).map_or(Marks::MAX, |(s, _)| s.marks)
            });
            let trigger = Trigger { rule: index, distance: -place, glance };
            words.into_iter().for_each(|word| triggers.entry(word).or_default().push(trigger));
        }
        Grammar { rules, triggers }
    }
}

/// The sets that stand at a fixed place, counted from the start of the edit.
fn fixed(rule: &Rule) -> impl Iterator<Item = (&Set, isize)> {
    let is_fixed = |(element, _): &(&Element, isize)| element.times == (1..=1);
    let onwards = rule.onwards.iter().zip(0..).take_while(is_fixed);
    let before = rule.before.iter().zip((1..).map(|at| -at)).take_while(is_fixed);
    onwards.chain(before).map(|(element, place)| (&element.set, place))
}

fn frequency(words: &[Key]) -> usize {
    let ranks = FREQUENT.chars().rev().zip(1..);
    ranks.filter(|&(c, _)| words.contains(&Key::word(&[c]))).map(|(_, rank)| rank).sum()
}

pub fn faults(model: &Model, text: &[char], tokens: &[Token]) -> Vec<Fault> {
    let (grammar, mut faults) = (&*GRAMMAR, Vec::new());
    let word =
        |token: &Token| (token.key, marks(token.key, model.classes.features(token.entry.class)));
    // The last word needs two more after it.
    let words = Vec::from_iter(tokens.iter().chain(tokens.last()).map(word));
    for (&[(_, a), (key, _), (_, b), (_, c)], index) in words.array_windows().zip(1_usize..) {
        for trigger in grammar.triggers.get(&key).into_iter().flatten() {
            let [x, y, z] = trigger.glance;
            if (a & x != 0) & (b & y != 0) & (c & z != 0) {
                let rule = &grammar.rules[trigger.rule];
                let first = index.wrapping_add_signed(trigger.distance);
                if (1..tokens.len()).contains(&first)
                    && fits(&rule.onwards, words[first..].iter())
                    && fits(&rule.before, words[..first].iter().rev())
                {
                    faults.extend(fault(text, tokens, rule, first));
                }
            }
        }
    }
    faults
}

/// Whether `words` start with the elements.
fn fits<'a>(
    elements: &[Element],
    mut words: impl Iterator<Item = &'a (Key, Marks)> + Clone,
) -> bool {
    let Some((Element { set, times }, rest)) = elements.split_first() else { return true };
    for taken in 0..*times.end() {
        if taken >= *times.start() && fits(rest, words.clone()) {
            return true;
        }
        if !words.next().is_some_and(|&(key, marks)| set.holds(key, marks)) {
            return false;
        }
    }
    fits(rest, words)
}

fn fault(text: &[char], tokens: &[Token], rule: &Rule, first: usize) -> Option<Fault> {
    let words = first..first + rule.typed;
    let range = tokens[first].start..tokens.get(words.end)?.start;
    let edit = match rule.meant[..] {
        ['~'] => Edit { range: range.end - 1..range.end, with: Vec::new() },
        ['~', row] => {
            let last = range.end - 1;
            let column = ENDINGS[0].chars().position(|kana| kana == text[last])?;
            let row = ENDINGS.iter().find(|endings| endings.starts_with(row))?;
            Edit { range: last..range.end, with: vec![row.chars().nth(column)?] }
        }
        _ => Edit { range, with: rule.meant.clone() },
    };
    let is_spared = is_in_list(text, &edit) || is_casual_omission(text, &edit);
    (!is_spared).then_some(Fault { edit, words })
}

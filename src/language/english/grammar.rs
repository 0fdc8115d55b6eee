//! Finds slips that leave only real words: a wrong, missing, extra or misplaced word or ending.

use rustc_hash::FxHashMap;

use super::correction::Correction;
use super::edit::{EDITS, Edit};
use super::forms::Form;
use super::judge::{JUDGE, OUTPUTS};
use super::lexicon::{FIRST_WORD, Mark, ROW_BITS, Row};
use super::tokens::{Case, Text, Token};
use super::{gate, phrases, window};
use crate::text::{Language, positions};

/// Lets about one word in 250 through to the judge, which sets the speed of the whole rule.
const GATE_ODDS: f32 = 1.5;
/// This sets how many findings there are, and how many of them are real.
const JUDGE_ODDS: f32 = 4.3;
/// How much higher the odds must be to undo a pair of words that the document repeats.
const HABIT: f32 = 2.0;
/// Words up to this rank are the small ones of any text. Later ones say what it is about.
const SMALL_WORDS: Row = 130;
/// Suspects within this many tokens are one slip.
const SAME_SLIP: usize = 2;
const LONGEST_QUESTION: usize = 20;

pub fn find(text: &Text, language_at: impl Fn(usize) -> Option<Language>) -> Vec<Correction> {
    let doubted = gate::doubted(&text.tokens, GATE_ODDS).into_iter();
    let judged = doubted.filter(|&(at, _)| is_running_text(text, at)).filter_map(|(at, odds)| {
        let doubt = place_doubt(text, at);
        (odds - doubt > GATE_ODDS).then(|| best_correction(text, at, doubt))?
    });
    let mut judged: Vec<_> = judged.collect();
    judged.retain(|judged| language_at(judged.correction.at) == Some(Language::English));
    let uses = count_uses(text, judged.iter().flat_map(|judged| undone(text, &judged.correction)));
    judged.retain(|judged| {
        let rarest = undone(text, &judged.correction).min_by_key(|pair| phrases::level(pair));
        let is_habit = rarest.is_some_and(|pair| uses[&pair] > 1);
        !is_habit || judged.odds > JUDGE_ODDS + HABIT
    });
    judged.dedup_by(|next, kept| {
        let is_same = next.correction.at - kept.correction.at <= SAME_SLIP;
        if is_same && next.rank > kept.rank {
            std::mem::swap(next, kept);
        }
        is_same
    });
    judged.into_iter().map(|judged| judged.correction).collect()
}

struct Judged {
    correction: Correction,
    odds: f32,
    /// Decides between corrections of one slip.
    rank: f32,
}

/// The pairs of tokens that the correction would do away with.
fn undone(text: &Text, correction: &Correction) -> impl Iterator<Item = [Row; 2]> {
    let tokens = &text.tokens[correction.at - 1..=correction.at + correction.removed];
    tokens.array_windows().map(|[first, second]| [first.row, second.row])
}

fn count_uses(text: &Text, pairs: impl Iterator<Item = [Row; 2]>) -> FxHashMap<[Row; 2], usize> {
    let mut uses: FxHashMap<_, _> = pairs.map(|pair| (pair, 0)).collect();
    if !uses.is_empty() {
        let mut is_first = vec![false; 1 << ROW_BITS];
        uses.keys().for_each(|&[first, _]| is_first[usize::from(first)] = true);
        let row = |at: usize| text.tokens[at].row;
        for at in positions(0..text.tokens.len() - 1, |at| is_first[usize::from(row(at))]) {
            uses.entry([row(at), row(at + 1)]).and_modify(|uses| *uses += 1);
        }
    }
    uses
}

/// Not so for a name, a part of a compound, a quoted word or a fragment.
pub fn is_running_text(text: &Text, at: usize) -> bool {
    let [before, token, after] = [at - 1, at, at + 1].map(|at| text.tokens[at]);
    let is_name = token.case == Case::Capital && before.is_word();
    let is_alone = !before.is_word() && !after.is_word();
    !is_name && !is_alone && !text.is_tied(at)
}

/// What the judge makes of each edit at `at`.
pub fn odds(text: &Text, at: usize) -> [f32; OUTPUTS] {
    let window = window::around(&text.tokens, at);
    JUDGE.odds(&window, window::all_traits(&window, phrases::level))
}

fn best_correction(text: &Text, at: usize, doubt: f32) -> Option<Judged> {
    let odds = odds(text, at);
    // No edit's doubt is below -1.
    let is_hopeful = |odds: f32| odds - doubt + 1.0 > JUDGE_ODDS;
    if !odds.into_iter().any(is_hopeful) {
        return None;
    }
    let hopeful = EDITS.iter().zip(odds).filter(|&(_, odds)| is_hopeful(odds));
    let weighed = hopeful.map(|(&edit, odds)| (edit, odds - edit_doubt(text, at, edit) - doubt));
    let likely = weighed.filter(|&(_, odds)| odds > JUDGE_ODDS);
    let corrections = likely.flat_map(|(edit, odds)| {
        Correction::all(text, at, edit).into_iter().map(move |correction| (odds, correction))
    });
    let scored = corrections.map(|(odds, correction)| Judged {
        odds,
        rank: odds + 0.2 * phrases::fluency(&correction.rows_after(&text.tokens)),
        correction,
    });
    scored.max_by(|a, b| a.rank.total_cmp(&b.rank))
}

/// Real slips are not spread as those in training were, and some rare grammar looks like one.
fn edit_doubt(text: &Text, at: usize, edit: Edit) -> f32 {
    let is_article = |at| ["the", "a", "an"].contains(&text.spelling(at));
    match (text.spelling(at), edit) {
        // "requires that it be"
        ("be", Edit::Replace("is" | "are") | Edit::InsertBefore(_)) => 2.5,
        ("that" | "to", Edit::Replace("the")) => 1.5,
        // Which preposition a word takes, if any, is more a matter of usage than of grammar.
        ("in" | "on" | "at" | "for", Edit::Replace("in" | "on" | "at" | "of" | "to")) => 1.2,
        (_, Edit::InsertBefore("on" | "in" | "with" | "for")) => 1.2,
        // The judge knows a rare word only by its class.
        (_, Edit::Respell) if text.tokens[at].row < FIRST_WORD => 3.0,
        (word, Edit::Replace(meant)) if word.contains(['\'', '’']) || meant.contains('\'') => {
            -1.0
        }
        ("the" | "a" | "an", Edit::Delete) if is_article(at - 1) || is_article(at + 1) => -1.0,
        (_, Edit::Swap) => 1.0,
        (_, Edit::InsertBefore("the" | "a" | "to" | "of" | "be" | "is" | "are")) => 0.0,
        (_, Edit::InsertBefore(_) | Edit::Respell) => 0.6,
        (_, Edit::Delete) if text.tokens[at].row > FIRST_WORD + SMALL_WORDS / 2 => 1.5,
        (_, Edit::Delete | Edit::Join) => 0.5,
        (_, Edit::Inflect(Form::Base | Form::S)) => -0.3,
        _ => 0.0,
    }
}

/// A document uses the terms of its subject in its own ways, the training text has few
/// questions, and a label may end anyhow.
pub fn place_doubt(text: &Text, at: usize) -> f32 {
    let is_term = |token: &&Token| token.row > FIRST_WORD + SMALL_WORDS && text.uses(token.row) > 2;
    let terms = text.tokens[at - 1..=at].iter().filter(is_term).count();
    let ends = [Token::EDGE, Token::mark(Mark::Stop), Token::mark(Mark::Colon)];
    let end = (at..).take(LONGEST_QUESTION).find(|&at| ends.contains(&text.tokens[at]));
    let is_question = end.is_some_and(|end| text.spelling(end) == "?");
    let is_cut_short = text.tokens[at + 1] == Token::EDGE;
    0.8 * terms as f32 + 1.5 * f32::from(is_question || is_cut_short)
}

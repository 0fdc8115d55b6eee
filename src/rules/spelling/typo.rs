//! `typo`: misspellings that are on a list.

use crate::embedded_table;
use crate::finding::Finding;
use crate::message::{self, Message};
use crate::rules::Context;
use crate::text::{Shape, Table, Word, match_case};

static TYPOS: Table = embedded_table!("typos");

pub fn check(context: &Context, findings: &mut Vec<Finding>) {
    let document = context.document;
    for &word in document.words.iter().filter(|word| TYPOS.may_hold(word.hash)) {
        let text = document.word(word);
        let corrections = corrections(context, word, text);
        if let Some((first, others)) = corrections.split_first() {
            let finding = context.replace("typo", word.span(), first, describe(text, &corrections));
            let alternatives =
                others.iter().filter_map(|other| document.rewrite(word.span(), other)).collect();
            findings.push(Finding { alternatives, ..finding.safe_if(others.is_empty()) });
        }
    }
}

fn corrections(context: &Context, word: Word, text: &str) -> Vec<String> {
    // Short words are mostly abbreviations.
    let shortest = if word.shape == Shape::Upper { 5 } else { 3 };
    let listed = TYPOS
        .get(text)
        .filter(|_| word.is_plain() && text.len() >= shortest && !context.accepts(text));
    listed
        .into_iter()
        .flat_map(|list| list.split_terminator(','))
        .map(|right| match_case(text, right))
        .collect()
}

fn describe(word: &str, corrections: &[String]) -> Message {
    let quoted: Vec<Message> =
        corrections.iter().map(|right| Message::verbatim(format!("`{right}`"))).collect();
    message::typo(word, Message::join(&quoted, &message::or()))
}

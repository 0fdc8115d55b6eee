//! `placeholder`: a note to oneself, or filler, left in the prose.

use memchr::memmem;

use crate::document::{BlockKind, Document};
use crate::embedded_table;
use crate::finding::Cap;
use crate::message;
use crate::rules::Context;
use crate::text::cues::{after_cue, cues};
use crate::text::script::{is_cjk, is_kana};
use crate::text::surroundings::{around, ends_sentence, is_cited, may_be_japanese};
use crate::text::{Shape, Span, Table, Word};
use crate::violation::Violation;

/// The word that a placeholder starts with, and its kind.
const WORDS: Table = embedded_table!("placeholders");

/// 後で書く and its like, which count only at the end of a clause.
const LATER: [&str; 5] = ["あとで", "後で", "後ほど", "のちほど", "後日"];
const LOREM_IPSUM: &str = "lorem ipsum";

pub fn check(context: &Context, violations: &mut Vec<Violation>) {
    let (document, prose) = (context.document, &context.document.prose);
    let candidates = document.words.iter().filter(|word| WORDS.may_hold(word.hash));
    let mut spans: Vec<Span> = candidates.filter_map(|&word| english(document, word)).collect();
    if may_be_japanese(prose) {
        spans.extend(japanese(prose));
    }
    spans.retain(|&span| !is_cited(prose, span) && !context.accepts(&prose[span]));
    spans.sort_unstable();
    // Filler is reported once, and not at all where it is the result of a code sample.
    let mut has_filler = false;
    spans.retain(|&span| {
        !prose[span].eq_ignore_ascii_case(LOREM_IPSUM)
            || !(std::mem::replace(&mut has_filler, true) || has_filler_in_code(document))
    });
    // "TODO: あとで書く" is one note.
    spans.dedup_by(|next, kept| {
        next.start <= kept.end + 4 && !prose[kept.start..next.start].contains('\n')
    });
    let violation =
        |&span: &Span| context.flag("placeholder", span, message::placeholder(&prose[span]));
    let cap = Cap { most: 10, ..Cap::USUAL };
    violations.extend(spans.iter().map(|span| violation(span).capped(cap)));
}

fn has_filler_in_code(document: &Document) -> bool {
    let mut samples = document.code.iter().map(|code| &document.source[code.source]);
    samples.any(|sample| sample.to_ascii_lowercase().contains(LOREM_IPSUM))
}

fn english(document: &Document, word: Word) -> Option<Span> {
    let span = word.span();
    let (before, after) = around(&document.prose, span);
    let is_upper = word.shape == Shape::Upper;
    let is_label = after.starts_with([':', '：']);
    let is_bracketed = before.ends_with(['(', '[', '（', '【', '［', '<']);
    let is_alone = (ends_sentence(before) || is_bracketed)
        && (after.is_empty() || after.starts_with(['.', '。', ')', ']', '）', '】', '］', '>']));
    let is_placeholder = match WORDS.get(document.word(word))? {
        "note" if is_title(document, span) => false,
        "label" | "blank" if is_bracketed && abbreviates(document.word(word), before) => false,
        "note" if is_upper || word.shape == Shape::Technical => {
            is_label || is_alone || is_note(before, after)
        }
        "note" => is_label && (ends_sentence(before) || is_bracketed),
        "label" => is_upper && (is_alone || (is_label && (ends_sentence(before) || is_bracketed))),
        "blank" => is_upper && !before.ends_with('-') && !after.starts_with('-'),
        "figure" => {
            word.shape != Shape::Capital && stands_for_figure(before, after)
                || is_upper && is_label && ends_sentence(before)
        }
        "instruction" => return is_bracketed.then(|| instruction(span, after)).flatten(),
        rest => return phrase(document, span, after, rest),
    };
    is_placeholder.then_some(span)
}

fn is_title(document: &Document, span: Span) -> bool {
    let block = document.block_at(span.start);
    block.kind == BlockKind::Heading && block.prose == span
}

/// "a work in progress (WIP)"
fn abbreviates(initials: &str, before: &str) -> bool {
    let words = before.rsplit(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    let firsts = words.map(|word| word.as_bytes()[0].to_ascii_uppercase());
    firsts.take(initials.len()).eq(initials.bytes().rev())
}

/// `first` and the `rest` of its phrase, unless that is the subject of the text.
fn phrase(document: &Document, first: Span, after: &str, rest: &str) -> Option<Span> {
    after.get(1..=rest.len()).filter(|next| next.eq_ignore_ascii_case(rest))?;
    let span = Span::at(first.start, first.len() + 1 + rest.len());
    let is_noun = after_cue(after[1 + rest.len()..].trim_start(), "after-filler-as-noun").is_some();
    (!is_noun && !is_title(document, span)).then_some(span)
}

/// Whether TODO gives an order, and is not a noun as in "a TODO list" or "TODOアプリ".
fn is_note(before: &str, after: &str) -> bool {
    let next = after.trim_start().to_lowercase();
    let is_noun = after_cue(&next, "after-todo-as-noun").is_some();
    let starts = ends_sentence(before) || before.ends_with(['(', '[', '（', '【']);
    let has_owner = after.starts_with('(') && after.contains("):");
    has_owner
        || (starts
            && !is_noun
            && after.starts_with([' ', '　'])
            && !next.starts_with(|c| is_kana(c) && c > 'ァ'))
}

/// XX% and XX月
fn stands_for_figure(before: &str, after: &str) -> bool {
    let unit = after.trim_start();
    before.ends_with(['$', '¥'])
        || unit.starts_with(['%', '％', '件', '円', '倍', '名', '人', '月', '万'])
}

/// `[insert screenshot here]`
fn instruction(verb: Span, after: &str) -> Option<Span> {
    let rest = &after[..after.find([']', ')', '>'])?];
    let lower = rest.to_ascii_lowercase();
    let is_square = after[rest.len()..].starts_with(']');
    let is_instruction = lower.ends_with(" here")
        || lower.ends_with(" later")
        || (is_square
            && cues("things-to-insert").any(|thing| lower.ends_with(thing))
            && rest.starts_with(' ')
            && lower == rest);
    is_instruction.then(|| Span::at(verb.start, verb.len() + rest.len()))
}

fn japanese(prose: &str) -> Vec<Span> {
    let mut spans = Vec::new();
    for (at, c) in prose.char_indices() {
        let rest = &prose[at..];
        let length = match c {
            // 保存した後で削除する is a step, not a note.
            'あ' | '後' | 'の' if !prose[..at].ends_with(['た', 'だ', 'の', 'ら', '直', '最']) => {
                chore(rest)
            }
            'こ' if rest.starts_with("ここに") => gap(prose, at),
            '(' | '[' | '（' | '【' | '※' | '★' => {
                spans.extend(note(prose, at + c.len_utf8()));
                None
            }
            _ => None,
        };
        spans.extend(length.map(|length| Span::at(at, length)));
    }
    let first_use = |filler: &str| {
        Some(Span::at(memmem::find(prose.as_bytes(), filler.as_bytes())?, filler.len()))
    };
    spans.extend(cues("filler").filter_map(first_use));
    spans
}

/// The length of あとで書く at the start of `text`.
fn chore(text: &str) -> Option<usize> {
    let rest = strip_any(text, &LATER)?;
    let rest = strip_any(rest, &["ちゃんと", "詳しく", "詳細を"]).unwrap_or(rest);
    let rest = after_cue(rest, "chores")?;
    let rest = strip_any(rest, &["する", "予定", "る"]).unwrap_or(rest);
    ends_note(rest).then(|| text.len() - rest.len())
}

/// The length of ここに画像を入れる at `at`.
fn gap(prose: &str, at: usize) -> Option<usize> {
    let (_, line) = around(prose, Span::at(at, 0));
    let clause = line.split(['。', '、', '）', ')', '】', ']']).next()?;
    let object =
        cues("supplying").find_map(|verb| clause.trim_end_matches("する").strip_suffix(verb))?;
    let object = object.strip_suffix(['を', 'が'])?;
    cues("things-to-supply").any(|thing| object.ends_with(thing)).then_some(clause.len())
}

/// The word in 【要確認】 at `at`.
fn note(prose: &str, at: usize) -> Option<Span> {
    let text = Some(&prose[at..]).filter(|text| text.starts_with(is_cjk))?;
    let rest = after_cue(text, "notes")?;
    (ends_note(rest) || rest.starts_with([':', '：']))
        .then(|| Span::new(at, prose.len() - rest.len()))
}

fn ends_note(rest: &str) -> bool {
    rest.starts_with(['\n', '。', ')', '）', ']', '】', '！', '…', '★'])
}

fn strip_any<'a>(text: &'a str, prefixes: &[&str]) -> Option<&'a str> {
    prefixes.iter().find_map(|prefix| text.strip_prefix(prefix))
}

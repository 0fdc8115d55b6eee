//! `placeholder`: a note to oneself, or filler, left in the prose.

use memchr::memmem;

use super::surroundings::{around, ends_sentence, is_cited, may_be_japanese};
use crate::document::{BlockKind, Document};
use crate::embedded_table;
use crate::finding::Finding;
use crate::message;
use crate::rules::Context;
use crate::rules::repeats::MAX_REPEATS;
use crate::text::script::is_kana;
use crate::text::{Shape, Span, Table, Word};

/// The word that a placeholder starts with, and its kind.
static WORDS: Table = embedded_table!("placeholders");

/// 後で書く and its like, which count only at the end of a clause.
const LATER: [&str; 5] = ["あとで", "後で", "後ほど", "のちほど", "後日"];
const CHORES: [&str; 17] = [
    "書く",
    "かく",
    "書き直す",
    "書き足す",
    "追記",
    "追加",
    "記入",
    "記載",
    "直す",
    "修正",
    "消す",
    "削除",
    "貼る",
    "埋める",
    "調べる",
    "差し替え",
    "確認",
];
const SUPPLYING: [&str; 9] =
    ["入れる", "入る", "入ります", "書く", "貼る", "挿入", "追加", "記入", "記載"];
const WANTED: [&str; 16] = [
    "画像",
    "図",
    "写真",
    "スクショ",
    "スクリーンショット",
    "説明",
    "本文",
    "文章",
    "テキスト",
    "リンク",
    "タイトル",
    "グラフ",
    "表",
    "概要",
    "結果",
    "まとめ",
];
const NOTES: [&str; 8] =
    ["要確認", "要修正", "要追記", "要出典", "書きかけ", "執筆中", "未執筆", "ダミー"];
const FILLER: [&str; 3] = ["ダミーテキストです", "この文章はダミーです", "テキストテキスト"];

pub fn check(context: &Context, findings: &mut Vec<Finding>) {
    let (document, prose) = (context.document, &context.document.prose);
    let candidates = document.words.iter().filter(|word| WORDS.may_hold(word.hash));
    let mut spans: Vec<Span> = candidates.filter_map(|&word| english(document, word)).collect();
    if may_be_japanese(prose) {
        spans.extend(japanese(prose));
    }
    spans.retain(|&span| !is_cited(prose, span) && !context.accepts(&prose[span]));
    spans.sort_unstable();
    let mut has_filler = false;
    spans.retain(|&span| {
        !prose[span].eq_ignore_ascii_case("lorem ipsum")
            || !std::mem::replace(&mut has_filler, true)
    });
    // "TODO: あとで書く" is one note.
    spans.dedup_by(|next, kept| {
        next.start <= kept.end + 4 && !prose[kept.start..next.start].contains('\n')
    });
    let finding =
        |&span: &Span| context.flag("placeholder", span, message::placeholder(&prose[span]));
    findings.extend(spans.iter().take(MAX_REPEATS * 2).map(finding));
}

fn english(document: &Document, word: Word) -> Option<Span> {
    let span = word.span();
    let (before, after) = around(&document.prose, span);
    let is_upper = word.shape == Shape::Upper;
    let is_label = after.starts_with([':', '：']);
    let is_bracketed = before.ends_with(['(', '[', '（', '【', '［', '<']);
    let is_alone = (ends_sentence(before) || is_bracketed)
        && (after.is_empty() || after.starts_with(['.', '。', ')', ']', '）', '】', '］', '>']));
    let is_title = before.is_empty()
        && after.is_empty()
        && document.block_at(span.start).kind == BlockKind::Heading;
    let is_placeholder = match WORDS.get(document.word(word))? {
        "note" if is_title => false,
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
        rest => {
            let follows =
                after.get(1..=rest.len()).is_some_and(|next| next.eq_ignore_ascii_case(rest));
            return follows.then(|| Span::at(span.start, span.len() + 1 + rest.len()));
        }
    };
    is_placeholder.then_some(span)
}

/// Whether TODO gives an order, and is not a noun as in "a TODO list" or "TODOアプリ".
fn is_note(before: &str, after: &str) -> bool {
    const NOUNS: [&str; 9] =
        ["app", "list", "item", "comment", "is", "and", "or", "リスト", "管理"];
    let next = after.trim_start().to_lowercase();
    let is_noun = NOUNS.iter().any(|noun| next.starts_with(noun))
        || next.starts_with(['の', 'を', 'が', 'は', 'に', 'と', 'や', 'ア', 'コ']);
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
    let wanted = ["screenshot", "image", "link", "diagram", "chart", "name", "date", "number"];
    let is_instruction = lower.ends_with(" here")
        || lower.ends_with(" later")
        || (is_square
            && wanted.iter().any(|thing| lower.ends_with(thing))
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
            '要' | '書' | '執' | '未' | '仮' | 'ダ' => note(prose, at),
            _ => None,
        };
        spans.extend(length.map(|length| Span::at(at, length)));
    }
    let first_use = |filler: &&str| {
        Some(Span::at(memmem::find(prose.as_bytes(), filler.as_bytes())?, filler.len()))
    };
    spans.extend(FILLER.iter().filter_map(first_use));
    spans
}

/// The length of あとで書く at the start of `text`.
fn chore(text: &str) -> Option<usize> {
    let rest = strip_any(text, &LATER)?;
    let rest = strip_any(rest, &["ちゃんと", "詳しく", "詳細を"]).unwrap_or(rest);
    let rest = strip_any(rest, &CHORES)?;
    let rest = strip_any(rest, &["する", "予定", "る"]).unwrap_or(rest);
    ends_note(rest).then(|| text.len() - rest.len())
}

/// The length of ここに画像を入れる at `at`.
fn gap(prose: &str, at: usize) -> Option<usize> {
    let (_, line) = around(prose, Span::at(at, 0));
    let clause = line.split(['。', '、', '）', ')', '】', ']']).next()?;
    let object =
        SUPPLYING.iter().find_map(|verb| clause.trim_end_matches("する").strip_suffix(verb))?;
    let object = object.strip_suffix(['を', 'が'])?;
    WANTED.iter().any(|thing| object.ends_with(thing)).then_some(clause.len())
}

/// The length of the word in 【要確認】 at `at`.
fn note(prose: &str, at: usize) -> Option<usize> {
    let rest = strip_any(&prose[at..], &NOTES)?;
    let is_marked = prose[..at].ends_with(['(', '[', '（', '【', '※', '★']);
    (is_marked && (ends_note(rest) || rest.starts_with([':', '：'])))
        .then(|| prose.len() - at - rest.len())
}

fn ends_note(rest: &str) -> bool {
    rest.starts_with(['\n', '。', ')', '）', ']', '】', '！', '…', '★'])
}

fn strip_any<'a>(text: &'a str, prefixes: &[&str]) -> Option<&'a str> {
    prefixes.iter().find_map(|prefix| text.strip_prefix(prefix))
}

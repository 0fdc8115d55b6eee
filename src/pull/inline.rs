//! Chooses the findings that go inline, and words their comments.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::marker::{self, CommentState};
use super::memory::{Recall, Standing};
use super::read::Reading;
use super::suggestion::{self, Block};
use super::summary::describe;
use super::trace::Text;
use crate::check::Checked;
use crate::document::Format;
use crate::finding::{Finding, Severity};
use crate::github::{NewComment, markdown};
use crate::message::{self, Message};
use crate::text::{Language, fenced};

/// How many of our comments may wait on a pull request.
const MAX_OPEN: usize = 30;
/// GitHub takes 65,536 characters.
const MAX_BODY_BYTES: usize = 60_000;

pub struct Inline {
    pub comment: NewComment,
    /// The index of its file in the report, and of its findings in that file.
    pub file: usize,
    pub findings: Vec<usize>,
    severity: Severity,
}

/// Findings whose lines overlap. They share a comment, since a line takes one suggestion.
struct Group {
    file: usize,
    lines: RangeInclusive<usize>,
    findings: Vec<usize>,
    severity: Severity,
}

/// The comments for what is yet unsaid, as many as there is room for, errors first.
pub fn comments(reading: &Reading, recall: &Recall) -> Vec<Inline> {
    let files = 0..reading.report.files.len();
    let mut groups: Vec<Group> = files.flat_map(|file| groups(reading, recall, file)).collect();
    groups.sort_by_key(|group| Reverse(group.severity));
    groups.truncate(MAX_OPEN.saturating_sub(recall.open));
    groups.sort_by_key(|group| (group.file, *group.lines.start()));
    let by_file = groups.chunk_by(|a, b| a.file == b.file);
    let mut comments: Vec<Inline> =
        by_file.flat_map(|groups| word(reading, recall, groups)).collect();
    comments.retain(|inline| inline.comment.body.len() <= MAX_BODY_BYTES);
    comments.sort_by_key(|inline| Reverse(inline.severity));
    comments
}

fn groups(reading: &Reading, recall: &Recall, index: usize) -> Vec<Group> {
    let file = &reading.report.files[index];
    let belongs_inline = |(_, finding): &(usize, &Finding)| {
        !finding.span.is_empty() && (finding.severity > Severity::Info || finding.is_from_model())
    };
    let mut findings = recall.with(Standing::Unsaid, index, file).filter(belongs_inline).peekable();
    // A comment keeps its path, too.
    if findings.peek().is_none() || file.shown_path != file.input.path {
        return Vec::new();
    }
    let (text, open) = (Text::new(&file.input.source), reading.change(file).patch.open_lines(file));
    let mut groups: Vec<Group> = Vec::new();
    for (position, finding) in findings {
        let lines = text.lines.line(finding.span.start)..=text.lines.line(finding.span.end);
        match groups.last_mut() {
            _ if !open.hold(lines.clone()) => {}
            Some(group) if group.lines.contains(lines.start()) => {
                group.lines = *group.lines.start()..=*group.lines.end().max(lines.end());
                group.findings.push(position);
                group.severity = group.severity.max(finding.severity);
            }
            _ => groups.push(Group {
                file: index,
                lines,
                findings: vec![position],
                severity: finding.severity,
            }),
        }
    }
    groups
}

/// The comments for ascending groups of one file.
fn word(reading: &Reading, recall: &Recall, groups: &[Group]) -> Vec<Inline> {
    let file = &reading.report.files[groups[0].file];
    let (text, change) = (Text::new(&file.input.source), reading.change(file));
    let findings =
        |group: &Group| group.findings.iter().map(|&at| &file.findings[at]).collect::<Vec<_>>();
    let block = |group: &Group| {
        let (first, last) = (*group.lines.start(), *group.lines.end());
        Block::new(
            text.lines.line_span(first).cover(text.lines.line_span(last)),
            &findings(group),
            file,
        )
    };
    let blocks: Vec<Block> = groups.iter().map(block).collect();
    let declined: Vec<&Finding> =
        recall.with(Standing::Declined, groups[0].file, file).map(|(_, finding)| finding).collect();
    let fixed = suggestion::fixed_lines(file, &blocks, &declined, &reading.head);

    let inline = |((group, block), fixed): ((&Group, &Block), Option<String>)| {
        let (first_line, last_line) = group.lines.clone().into_inner();
        let bom = if change.has_bom && first_line == 1 { "\u{FEFF}" } else { "" };
        let fixed = fixed
            .filter(|lines| lines.len() < MAX_BODY_BYTES / 2)
            .map(|lines| format!("{bom}{lines}"));
        let findings = findings(group);
        let points = findings.iter().map(|finding| text.point(finding)).collect();
        let state =
            CommentState { commit: reading.head.commit.clone(), findings: points, fixed: false };
        let body = markdown::marker(marker::COMMENT, &state)
            + &body(file, &findings, block, fixed, change.language);
        let comment = NewComment { path: file.input.path.clone(), first_line, last_line, body };
        Inline {
            comment,
            file: group.file,
            findings: group.findings.clone(),
            severity: group.severity,
        }
    };
    groups.iter().zip(&blocks).zip(fixed).map(inline).collect()
}

fn body(
    file: &Checked,
    findings: &[&Finding],
    block: &Block,
    fixed: Option<String>,
    language: Language,
) -> String {
    let bullet = if findings.len() > 1 { "- " } else { "" };
    let line = |finding: &&Finding| {
        let is_in_block = fixed.is_some() && (finding.safe || block.offered.contains(finding));
        format!("{bullet}{}", describe(file, finding, !is_in_block, language))
    };
    let mut parts = vec![findings.iter().map(line).collect::<Vec<_>>().join("\n")];
    parts.extend(fixed.as_ref().map(|lines| fenced("suggestion", lines)));
    parts.push(format!("<sub>{}</sub>", how_to_silence(file, findings).text(language)));
    parts.join("\n\n")
}

fn how_to_silence(file: &Checked, findings: &[&Finding]) -> Message {
    let mut rules: BTreeSet<&str> = findings.iter().map(|finding| &*finding.rule).collect();
    let banned = rules.remove("banned").then(message::pull_silence_banned);
    let words =
        (rules.contains("typo") || rules.contains("likely-typo")).then(message::pull_silence_word);
    let directive =
        format!("proofread-disable-next-line {}", Vec::from_iter(rules.clone()).join(" "));
    let comment = match file.input.format {
        Format::Mdx => format!("{{/* {directive} */}}"),
        _ => format!("<!-- {directive} -->"),
    };
    let line = (!rules.is_empty()).then(|| message::pull_silence_line(markdown::code(&comment)));
    let sentences = [line, words, banned, Some(message::pull_silence_here())];
    Message::join(&sentences.into_iter().flatten().collect::<Vec<_>>(), &message::sentence_gap())
}

//! Chooses the findings that go inline, and words their comments.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::group::{self, Group};
use super::marker::{self, CommentState};
use super::memory::{Recall, Standing};
use super::read::Reading;
use super::suggestion::Suggester;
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
    severity: Option<Severity>,
}

/// The comments for what is yet unsaid, as many as there is room for, errors first.
pub fn comments(reading: &Reading, recall: &Recall) -> Vec<Inline> {
    let files = 0..reading.report.files.len();
    let mut groups: Vec<Group> = files.flat_map(|file| groups(reading, recall, file)).collect();
    groups.sort_by_cached_key(|group| Reverse(group.severity()));
    let mut by_file = BTreeMap::<usize, Vec<Group>>::new();
    for group in groups.into_iter().take(MAX_OPEN.saturating_sub(recall.open)) {
        by_file.entry(group.file).or_default().push(group);
    }
    let mut comments: Vec<Inline> = by_file
        .into_iter()
        .flat_map(|(file, groups)| word(reading, recall, file, groups))
        .collect();
    comments.retain(|inline| inline.comment.body.len() <= MAX_BODY_BYTES);
    comments.sort_by_key(|inline| Reverse(inline.severity));
    comments
}

/// Whether a finding is not worth a comment. A likely typo is an info because it may be wrong,
/// and not because it matters little.
pub fn is_minor(finding: &Finding) -> bool {
    let is_new_slip = finding.rule == "likely-typo" && !finding.is_old;
    finding.severity == Severity::Info && !is_new_slip && !finding.is_from_model()
}

fn groups<'a>(reading: &'a Reading, recall: &'a Recall, index: usize) -> Vec<Group<'a>> {
    let file = &reading.report.files[index];
    // A comment keeps its path, too.
    if file.findings.is_empty() || file.shown_path != file.input.path {
        return Vec::new();
    }
    let (text, open) = (Text::new(&file.input.source), reading.change(file).patch.open_lines(file));
    let alone = |(position, finding): (usize, &'a Finding)| {
        let lines = text.lines.line(finding.span.start)..=text.lines.line(finding.span.end);
        (!is_minor(finding) && !finding.span.is_empty() && open.hold(lines.clone()))
            .then(|| Group { file: index, lines, findings: vec![(position, finding)] })
    };
    let mut groups = recall.with(Standing::Unsaid, index, file).filter_map(alone).collect();
    group::merge(&mut groups);
    groups
}

/// The comments for the chosen groups of one file.
fn word(reading: &Reading, recall: &Recall, index: usize, mut groups: Vec<Group>) -> Vec<Inline> {
    let file = &reading.report.files[index];
    let (text, change) = (Text::new(&file.input.source), reading.change(file));
    let declined = recall.with(Standing::Declined, index, file);
    let declined =
        declined.map(|(_, finding)| (&*finding.rule, &text.source[finding.span])).collect();
    let open = &change.patch.open_lines(file);
    groups.sort_by_key(|group| *group.lines.start());
    let suggestions = Suggester { file, open, declined, files: &reading.head }.suggest(&mut groups);

    let inline = |(group, lines): (&Group, Option<String>)| {
        let (first_line, last_line) = group.lines.clone().into_inner();
        let bom = if change.has_bom && first_line == 1 { "\u{FEFF}" } else { "" };
        let lines = lines.filter(|lines| lines.len() < MAX_BODY_BYTES / 2);
        let block = lines.map(|lines| fenced("suggestion", &format!("{bom}{lines}")));
        let findings = group.findings().map(|finding| text.point(finding)).collect();
        let state = CommentState { commit: reading.head.commit.clone(), findings, fixed: false };
        let body =
            markdown::marker(marker::COMMENT, &state) + &body(file, group, block, change.language);
        Inline {
            comment: NewComment { path: file.input.path.clone(), first_line, last_line, body },
            file: index,
            findings: group.findings.iter().map(|&(position, _)| position).collect(),
            severity: group.severity(),
        }
    };
    groups.iter().zip(suggestions).map(inline).collect()
}

fn body(file: &Checked, group: &Group, block: Option<String>, language: Language) -> String {
    let (offers, bullet) = (group.offers(file), if group.findings.len() > 1 { "- " } else { "" });
    let line = |finding: &Finding| {
        let is_in_block = block.is_some() && (finding.safe || offers.contains(&finding));
        format!("{bullet}{}", describe(file, finding, !is_in_block, language))
    };
    let mut parts = vec![group.findings().map(line).collect::<Vec<_>>().join("\n")];
    parts.extend(block);
    parts.push(format!("<sub>{}</sub>", how_to_silence(file, group).text(language)));
    parts.join("\n\n")
}

fn how_to_silence(file: &Checked, group: &Group) -> Message {
    let mut rules: BTreeSet<&str> = group.findings().map(|finding| &*finding.rule).collect();
    let banned = rules.remove("banned").then(message::pull_silence_banned);
    let words =
        (rules.contains("typo") || rules.contains("likely-typo")).then(message::pull_silence_word);
    let directive =
        format!("proofread-disable-next-line {}", Vec::from_iter(rules.clone()).join(" "));
    let comment = match file.input.format {
        Format::Mdx => format!("{{/* {directive} */}}"),
        _ => format!("<!-- {directive} -->"),
    };
    let takes_comments = Format::of(&file.input.path).is_some();
    let line = (takes_comments && !rules.is_empty())
        .then(|| message::pull_silence_line(markdown::code(&comment)));
    let sentences = [line, words, banned, Some(message::pull_silence_here())];
    Message::join(&sentences.into_iter().flatten().collect::<Vec<_>>(), &message::sentence_gap())
}

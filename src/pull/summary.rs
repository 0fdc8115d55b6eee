//! The text of the summary comment.

use std::cmp::Reverse;

use super::Request;
use super::inline::is_minor;
use super::memory::{Recall, Standing};
use super::read::Reading;
use crate::check::Checked;
use crate::document::Format;
use crate::finding::{FileError, Finding, Severity};
use crate::github::{Site, markdown};
use crate::message::{self, Message};
use crate::report::{self, Report, short_id};
use crate::text::{ColumnUnit, Language, LineIndex};

/// GitHub takes 65,536 characters.
const MAX_BYTES: usize = 62_000;
/// For each of the lists that are not findings.
const MAX_LIST_BYTES: usize = 6_000;
const MAX_QUOTED_CHARACTERS: usize = 120;
const MAX_MESSAGE_CHARACTERS: usize = 1_000;
const MAX_NAMES: usize = 20;

#[derive(Default)]
pub struct Summary {
    pub language: Language,
    pub notes: Vec<Message>,
    /// The key of the run, once it has reviewed a commit.
    pub run: Option<String>,
    commit: Option<String>,
    footer: Vec<Message>,
    comments: Option<Message>,
    /// List items.
    findings: Vec<(Severity, String)>,
    infos: Vec<String>,
    advice: Vec<String>,
    skipped: Vec<String>,
}

impl Summary {
    pub fn new(request: &Request, language: Language) -> Self {
        let job = request.client.site.job_url().map(message::pull_job_link);
        let footer =
            job.into_iter().chain(request.takes_commands.then(message::pull_commands)).collect();
        Self { language, notes: request.notes.clone(), footer, ..Self::default() }
    }

    pub fn add(&mut self, run: String, site: &Site, reading: &Reading, recall: &Recall) {
        self.language = reading.language().unwrap_or(self.language);
        (self.run, self.commit) = (Some(run), Some(reading.head.commit.clone()));
        let Recall { posted, open, fixed, .. } = recall;
        let declined =
            recall.standings.iter().flatten().filter(|&&it| it == Standing::Declined).count();
        self.comments = (posted + open + fixed + declined > 0)
            .then(|| message::pull_comments(posted, open, fixed, declined));
        for (index, file) in reading.report.files.iter().enumerate() {
            let lines = LineIndex::for_git(&file.input.source, ColumnUnit::Bytes);
            for (_, finding) in recall.with(Standing::Unsaid, index, file) {
                let has_line = !finding.span.is_empty() && file.input.format != Format::Excerpts;
                let line = has_line.then(|| lines.line(finding.span.start));
                self.add_finding(link(site, &reading.head.commit, file, line), file, finding);
            }
        }
        self.findings.sort_by_key(|(severity, _)| Reverse(*severity));
        self.add_skipped(reading);
    }

    fn add_finding(&mut self, link: String, file: &Checked, finding: &Finding) {
        let item = format!("{link} {}", describe(file, finding, true, self.language));
        if finding.is_from_model() && finding.span.is_empty() {
            self.advice.push(item);
        } else if is_minor(finding) {
            self.infos.push(item);
        } else {
            self.findings.push((finding.severity, item));
        }
    }

    fn add_skipped(&mut self, reading: &Reading) {
        let mut skipped = reading.skipped.clone();
        skipped.sort();
        for files in skipped.chunk_by(|a, b| a.0 == b.0) {
            let name = |(_, path): &(_, String)| Message::verbatim(quote(path));
            let mut names: Vec<Message> = files.iter().take(MAX_NAMES).map(name).collect();
            names.extend(
                (files.len() > MAX_NAMES)
                    .then(|| message::pull_more_files(files.len() - MAX_NAMES)),
            );
            let names = Message::join(&names, &message::comma());
            self.skipped.push(self.say(&message::pull_skipped(files[0].0.reason(), names)));
        }
    }

    pub fn text(&self, report: &Report) -> String {
        let problems = |problems: &[FileError]| -> Vec<String> {
            problems.iter().map(|problem| inert(problem.describe().text(self.language))).collect()
        };
        let headline = match &self.commit {
            Some(commit) if report.errors.is_empty() => message::pull_reviewed(short_id(commit)),
            Some(commit) => message::pull_reviewed_in_part(short_id(commit)),
            None => message::pull_failed(),
        };
        let mut top =
            vec![self.say(&headline), self.list(&problems(&report.errors), MAX_LIST_BYTES)];
        top.extend(self.commit.as_ref().map(|_| self.say(&report::summary(report))));
        top.extend(
            report
                .llm
                .model
                .as_ref()
                .map(|model| self.say(&message::review_model(markdown::code(model)))),
        );
        top.extend(self.comments.iter().chain(&self.notes).map(|note| self.say(note)));
        let bottom = [
            self.section(message::pull_advice(), &self.advice, 2 * MAX_LIST_BYTES),
            self.section(message::pull_not_reviewed(), &self.skipped, MAX_LIST_BYTES),
            self.folded(
                message::pull_notices(report.notices.len()),
                &problems(&report.notices),
                MAX_LIST_BYTES,
            ),
            self.say(&Message::join(&self.footer, &Message::verbatim(" · "))),
        ];
        let room = MAX_BYTES.saturating_sub(top.iter().chain(&bottom).map(String::len).sum());
        let findings: Vec<String> = self.findings.iter().map(|(_, item)| item.clone()).collect();
        let findings = self.section(message::pull_not_inline(), &findings, room);
        let infos = self.folded(
            message::pull_infos(self.infos.len()),
            &self.infos,
            room.saturating_sub(findings.len()),
        );
        let parts = top.into_iter().chain([findings, infos]).chain(bottom);
        parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n\n") + "\n"
    }

    fn say(&self, message: &Message) -> String {
        message.text(self.language).to_owned()
    }

    /// As many items as fit in `room`, and how many do not.
    fn list(&self, items: &[String], room: usize) -> String {
        let mut used = 0;
        let fits = |item: &&String| {
            used += item.len() + "- \n".len();
            used <= room
        };
        let mut lines: Vec<String> = items.iter().take_while(fits).cloned().collect();
        let left = items.len() - lines.len();
        lines.extend((left > 0).then(|| self.say(&message::pull_more_items(left))));
        lines.iter().map(|line| format!("- {line}")).collect::<Vec<_>>().join("\n")
    }

    fn section(&self, title: Message, items: &[String], room: usize) -> String {
        match items {
            [] => String::new(),
            _ => format!("#### {}\n\n{}", self.say(&title), self.list(items, room)),
        }
    }

    fn folded(&self, title: Message, items: &[String], room: usize) -> String {
        let (title, list) = (self.say(&title), self.list(items, room));
        match items {
            [] => String::new(),
            _ => format!("<details><summary>{title}</summary>\n\n{list}\n\n</details>"),
        }
    }
}

/// A finding on one line: its level, its message, its text if `quoted`, and its rule.
pub fn describe(file: &Checked, finding: &Finding, quoted: bool, language: Language) -> String {
    let level = match finding.severity {
        Severity::Error => message::pull_error(),
        Severity::Warning => message::pull_warning(),
        Severity::Info => message::pull_info(),
    };
    let text = finding.message.text(language);
    let original = file.shown(finding.span);
    let change = match &finding.suggestion {
        _ if !quoted || original.is_empty() => String::new(),
        Some(new) if !text.contains(new) || !text.contains(&original) => {
            format!(": {} → {}", quote(&original), quote(new))
        }
        None if !text.contains(&original) => format!(": {}", quote(&original)),
        _ => String::new(),
    };
    format!(
        "**{}** ({}) {}{change}",
        level.text(language),
        markdown::code(&finding.rule),
        inert(text)
    )
}

/// A masked path gets no link, which would spell it out.
fn link(site: &Site, commit: &str, file: &Checked, line: Option<usize>) -> String {
    let path = &file.shown_path;
    let label = markdown::code(&line.map_or_else(|| path.clone(), |line| format!("{path}:{line}")));
    if *path != file.input.path || !file.input.is_file {
        return label;
    }
    // Only the plain view of a Markdown file has line numbers.
    let place = line.map(|line| format!("?plain=1#L{line}")).unwrap_or_default();
    format!("[{label}]({}{place})", site.web_url(&format!("blob/{commit}/{path}")))
}

fn quote(text: &str) -> String {
    markdown::code(&markdown::clip(text, MAX_QUOTED_CHARACTERS))
}

fn inert(text: &str) -> String {
    markdown::defuse_inline(&markdown::clip(text, MAX_MESSAGE_CHARACTERS))
}

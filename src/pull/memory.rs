//! What our earlier comments said, and what became of them.

use std::collections::{HashMap, HashSet};

use super::Request;
use super::marker::{self, CommentState, Point};
use super::read::Reading;
use super::trace::{History, Place, Text};
use crate::check::{Checked, check_all};
use crate::encoding::decode;
use crate::finding::Finding;
use crate::github::{self, markdown};
use crate::message::{self, Message};
use crate::report::Report;

/// What has been said about a finding.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    Unsaid,
    Inline,
    /// A person resolved its comment, or gave it a thumbs-down.
    Declined,
}

/// An inline comment of ours.
pub struct Thread {
    pub id: u64,
    pub path: String,
    pub state: CommentState,
    /// The body below the marker.
    pub text: String,
    resolved: bool,
    thumbs_down: bool,
    replied: bool,
}

#[derive(Default)]
pub struct Recall {
    /// For each finding of each file in the report.
    pub standings: Vec<Vec<Standing>>,
    /// The comments to mark as fixed.
    pub gone: Vec<Thread>,
    /// How many comments are new, wait from earlier runs, and are marked as fixed.
    pub posted: usize,
    pub open: usize,
    pub fixed: usize,
    /// Without the earlier comments, a new one might be a repeat.
    pub is_available: bool,
    /// Why resolved comments count as open, if they do.
    pub notice: Option<Message>,
}

pub fn recall(request: &Request, reading: &Reading) -> github::Result<Recall> {
    let mut threads = our_threads(request)?;
    // Without GraphQL a resolved comment counts as open, which also keeps it from a repeat.
    let failure = mark_resolved(request, &mut threads).err();
    let notice = failure.map(|error| message::pull_threads_unknown(Message::from(error)));
    let mut recall = Recall { is_available: true, notice, ..Recall::unavailable(reading) };
    let files = &reading.report.files;
    let mut matchers: Vec<Matcher> =
        files.iter().map(|file| Matcher::new(request, reading, file)).collect();
    let mut thumbs_down = HashSet::new();
    for thread in threads {
        if thread.thumbs_down {
            thumbs_down
                .extend(thread.state.findings.iter().map(|p| (p.rule.clone(), p.text.clone())));
        }
        let remains = match home(&thread, reading, &matchers) {
            _ if thread.state.fixed && !thread.is_declined() => false,
            Some(index) => matchers[index].claim(&thread),
            // Nothing is known of a file that could not be read.
            None => !reading.is_complete || reading.changes.contains_key(&thread.path),
        };
        if thread.state.fixed {
            recall.fixed += 1;
        } else if remains {
            recall.open += usize::from(!thread.is_declined());
        } else if !thread.replied {
            recall.gone.push(thread);
        }
    }
    recall.standings = matchers.into_iter().map(|matcher| matcher.finish(&thumbs_down)).collect();
    Ok(recall)
}

fn our_threads(request: &Request) -> github::Result<Vec<Thread>> {
    let client = request.client;
    let comments = client.review_comments(request.number)?;
    let replied: HashSet<u64> =
        comments.iter().filter_map(|comment| comment.in_reply_to_id).collect();
    let thread = |comment: &github::ReviewComment| {
        let (state, text) = markdown::read_marker(marker::COMMENT, &comment.body)?;
        client.is_us(comment.user.as_ref()).then(|| Thread {
            id: comment.id,
            path: comment.path.clone(),
            state,
            text: text.to_owned(),
            resolved: false,
            thumbs_down: comment.has_thumbs_down(),
            replied: replied.contains(&comment.id),
        })
    };
    Ok(comments.iter().filter_map(thread).collect())
}

fn mark_resolved(request: &Request, threads: &mut [Thread]) -> github::Result<()> {
    if !threads.is_empty() {
        let resolved = request.client.resolved_threads(request.number)?;
        threads.iter_mut().for_each(|thread| thread.resolved = resolved.contains(&thread.id));
    }
    Ok(())
}

/// The file that a thread is about, which may have another name by now.
fn home(thread: &Thread, reading: &Reading, matchers: &[Matcher]) -> Option<usize> {
    let is_renamed = !reading.changes.contains_key(&thread.path);
    matchers.iter().position(|Matcher { file, text, .. }| {
        let change = reading.change(file);
        // A file that is new in the pull request has no previous name.
        let took_it_over = || {
            change.previous_path.as_ref() == Some(&thread.path)
                || change.has_new_name && thread.state.findings.iter().any(|p| text.still_has(p))
        };
        change.is_read && if is_renamed { took_it_over() } else { file.input.path == thread.path }
    })
}

impl Thread {
    fn is_declined(&self) -> bool {
        self.resolved || self.thumbs_down
    }
}

/// Pairs the threads of one file with its findings.
struct Matcher<'a> {
    request: &'a Request<'a>,
    reading: &'a Reading,
    file: &'a Checked,
    text: Text<'a>,
    /// The file's findings, and then those that the review does not report.
    findings: Vec<(Finding, Standing)>,
    has_all_findings: bool,
    /// By commit.
    histories: HashMap<String, Option<History>>,
}

impl<'a> Matcher<'a> {
    fn new(request: &'a Request, reading: &'a Reading, file: &'a Checked) -> Self {
        Self {
            request,
            reading,
            file,
            text: Text::new(&file.input.source),
            findings: file.findings.iter().map(|found| (found.clone(), Standing::Unsaid)).collect(),
            has_all_findings: file.input.changed.is_none() && file.left_out == 0,
            histories: HashMap::new(),
        }
    }

    /// Marks the findings that a thread speaks of, and tells whether any of them remains.
    fn claim(&mut self, thread: &Thread) -> bool {
        self.look_at_the_whole_file();
        let standing = if thread.is_declined() { Standing::Declined } else { Standing::Inline };
        let mut remains = false;
        for point in &thread.state.findings {
            let matches = self.matches(thread, point);
            for &index in &matches {
                self.findings[index].1 = self.findings[index].1.max(standing);
            }
            remains |=
                !matches.is_empty() || point.rule.starts_with("llm/") && self.stands(thread, point);
        }
        remains
    }

    /// That a model is silent this time proves nothing while the text stands.
    fn stands(&mut self, thread: &Thread, point: &Point) -> bool {
        let model_looked = self.request.model.is_some() && self.reading.report.errors.is_empty();
        self.text.still_has(point)
            || match self.place(thread, point) {
                // A fix may add a word beside the quote, and leave the quote as it is.
                Some(Place::Edited(edited)) => self.text.keeps(&edited, model_looked),
                _ => false,
            }
    }

    /// A comment from a full review is not fixed just because this review is narrower.
    fn look_at_the_whole_file(&mut self) {
        if std::mem::replace(&mut self.has_all_findings, true) {
            return;
        }
        let whole = check_all(self.file.input.clone(), &self.reading.head);
        let reported: HashSet<_> =
            self.file.findings.iter().map(|it| (it.span, &it.rule)).collect();
        let all = whole.into_iter().flat_map(|whole| whole.findings);
        let others = all.filter(|finding| !reported.contains(&(finding.span, &finding.rule)));
        self.findings.extend(others.map(|finding| (finding, Standing::Unsaid)));
    }

    fn matches(&mut self, thread: &Thread, point: &Point) -> Vec<usize> {
        let is_alike = |index: &usize| {
            let finding = &self.findings[*index].0;
            finding.rule == point.rule
                && (finding.is_from_model() || self.text.text_digest(finding.span) == point.text)
        };
        let mut alike: Vec<usize> = (0..self.findings.len()).filter(is_alike).collect();
        let Some(place) = alike.first().and_then(|_| self.place(thread, point)) else {
            return Vec::new();
        };
        alike.retain(|&index| match (&place, &self.findings[index]) {
            (Place::Same(span), (finding, _)) => finding.span.overlaps(*span),
            (Place::Edited(edited), (finding, standing)) => {
                *standing == Standing::Unsaid
                    && self.text.continues(finding, point, edited, thread.is_declined())
            }
        });
        if matches!(place, Place::Edited(_)) {
            alike.truncate(1);
        }
        alike
    }

    /// Fetches the file as it was only if the point's line alone does not tell.
    fn place(&mut self, thread: &Thread, point: &Point) -> Option<Place> {
        let CommentState { commit, fixed, .. } = &thread.state;
        if *commit == self.reading.head.commit {
            return Some(Place::Same(self.text.span_on(point.line, point)));
        }
        self.text.find(point).or_else(|| {
            if *fixed {
                return None;
            }
            let history = self.histories.entry(commit.clone()).or_insert_with(|| {
                let bytes = self.request.client.snapshot(commit).read(&thread.path).ok()??;
                Some(self.text.history(decode(&bytes, self.file.input.settings.encoding).ok()?))
            });
            Some(self.text.follow(point, history.as_ref()))
        })
    }

    /// A thumbs-down also holds for the same words under the same rule in other places.
    fn finish(self, thumbs_down: &HashSet<(String, String)>) -> Vec<Standing> {
        let standing = |(finding, standing): &(Finding, Standing)| {
            let is_refused = *standing == Standing::Unsaid
                && !(thumbs_down.is_empty() || finding.is_leak() || finding.is_from_model())
                && thumbs_down
                    .contains(&(finding.rule.to_string(), self.text.text_digest(finding.span)));
            if is_refused { Standing::Declined } else { *standing }
        };
        self.findings[..self.file.findings.len()].iter().map(standing).collect()
    }
}

impl Recall {
    pub fn unavailable(reading: &Reading) -> Self {
        let unsaid = |file: &Checked| vec![Standing::Unsaid; file.findings.len()];
        Self { standings: reading.report.files.iter().map(unsaid).collect(), ..Self::default() }
    }

    /// The findings of the report's file number `index` that have this standing, by position.
    pub fn with<'a>(
        &'a self,
        standing: Standing,
        index: usize,
        file: &'a Checked,
    ) -> impl Iterator<Item = (usize, &'a Finding)> {
        let findings = file.findings.iter().enumerate();
        findings.filter(move |(position, _)| self.standings[index][*position] == standing)
    }

    /// A banned term still fails the run: no comment can silence it, and no click either.
    pub fn drop_declined(&self, report: &mut Report) {
        for (file, standings) in report.files.iter_mut().zip(&self.standings) {
            let mut standings = standings.iter();
            file.findings.retain(|finding| {
                standings.next() != Some(&Standing::Declined) || finding.rule == "banned"
            });
        }
    }
}

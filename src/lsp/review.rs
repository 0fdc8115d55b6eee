//! Model reviews: asked for by a command, or on save if the user's own settings say so.

use std::collections::HashMap;

use futures_util::future::{AbortHandle, Abortable};
use tower_lsp_server::ls_types::notification::Progress;
use tower_lsp_server::ls_types::*;

use super::handlers::Server;
use super::open::Open;
use super::state::{Scope, Shared};
use super::{NAME, edits, wire};
use crate::check::{Checked, Input, check};
use crate::finding::Finding;
use crate::fix;
use crate::llm::UserSettings;
use crate::message::{self, Message, Result};
use crate::report::Report;
use crate::reviewer;
use crate::text::{ColumnUnit, LineIndex, Span, SpanSet};

pub const DOCUMENT: &str = "proofread.reviewDocument";
pub const SELECTION: &str = "proofread.reviewSelection";

pub struct Request {
    uri: Uri,
    selection: Option<Range>,
    /// The client's own token for progress.
    token: Option<ProgressToken>,
    /// Whether to speak only of failure.
    is_quiet: bool,
}

impl Request {
    pub fn asked(uri: Uri, selection: Option<Range>, token: Option<ProgressToken>) -> Self {
        Self { uri, selection, token, is_quiet: false }
    }
}

/// The latest review of each document.
#[derive(Default)]
pub struct Reviews {
    latest: HashMap<Uri, (ProgressToken, AbortHandle)>,
    started: u64,
}

impl Reviews {
    pub fn cancel(&self, token: &ProgressToken) {
        self.latest.values().filter(|(known, _)| known == token).for_each(|(_, it)| it.abort());
    }

    pub fn cancel_for(&mut self, uri: &Uri) {
        self.latest.remove(uri).iter().for_each(|(_, handle)| handle.abort());
    }

    /// Cancels the review before it, and returns the token of this one.
    fn start(&mut self, request: &Request, handle: AbortHandle) -> ProgressToken {
        self.cancel_for(&request.uri);
        self.started += 1;
        let own = || ProgressToken::String(format!("{NAME}/review/{}", self.started));
        let token = request.token.clone().unwrap_or_else(own);
        self.latest.insert(request.uri.clone(), (token.clone(), handle));
        token
    }
}

impl Server {
    pub async fn review_on_save(&self, uri: Uri) {
        let is_checked = self.state.lock().documents.get(&uri).and_then(Open::checked).is_some();
        match UserSettings::load() {
            Ok(user) if user.on_save && is_checked => {
                self.review(Request { uri, selection: None, token: None, is_quiet: true }).await;
            }
            Ok(_) => {}
            Err(cause) => self.state.lock().tell(MessageType::ERROR, &cause),
        }
    }

    pub async fn review(&self, request: Request) {
        let (handle, registration) = AbortHandle::new_pair();
        let token = self.state.lock().reviews.start(&request, handle);
        let outcome = Abortable::new(self.run(&request, token), registration).await;
        let state = self.state.lock();
        match outcome {
            Ok(Err(cause)) => state.tell(MessageType::ERROR, &cause),
            Ok(Ok(count)) if !request.is_quiet => {
                state.tell(MessageType::INFO, &message::lsp_reviewed(count));
            }
            _ => {}
        }
    }

    /// Returns how many findings the model added.
    async fn run(&self, request: &Request, token: ProgressToken) -> Result<usize> {
        let checked = {
            let state = self.state.settled();
            let Some(open) = state.documents.get(&request.uri) else { return Ok(0) };
            snapshot(open, request.selection).map_err(message::review_not_run)?
        };
        let bar = self.begin_progress(token, request.token.is_some()).await;
        let mut report = Report { files: vec![checked], ..Report::default() };
        let progress = |done, total| bar.iter().for_each(|bar| bar.report(done, total));
        reviewer::review(&mut report, &reviewer::Options::default(), progress).await;
        let is_complete = report.errors.is_empty();
        let count = adopt(&self.state, &request.uri, report.files.remove(0), is_complete);
        let causes: Vec<Message> = report.errors.into_iter().map(|error| error.message).collect();
        if is_complete { Ok(count) } else { Err(Message::join(&causes, &Message::verbatim("\n"))) }
    }

    async fn begin_progress(&self, token: ProgressToken, is_given: bool) -> Option<Bar> {
        if !is_given {
            self.state.lock().client.shows_progress.then_some(())?;
            self.client.create_work_done_progress(token.clone()).await.ok()?;
        }
        let bar = Bar(token);
        bar.send(WorkDoneProgress::Begin(WorkDoneProgressBegin {
            title: self.state.lock().say(&message::lsp_reviewing()),
            cancellable: Some(true),
            message: None,
            percentage: Some(0),
        }));
        Some(bar)
    }
}

/// The text as it is now, with only the selection under review.
fn snapshot(open: &Open, selection: Option<Range>) -> Result<Checked> {
    // Settings that do not load may ban a term that must not be sent.
    if let Some(error) = open.place.broken.as_ref() {
        return Err(error.describe());
    }
    let input =
        Some(open.input()).filter(|it| it.format.has_prose()).ok_or_else(message::lsp_excluded)?;
    let or_its_line = |span: Span| {
        let lines = LineIndex::new(&input.source, ColumnUnit::Bytes);
        if span.is_empty() { lines.full_line(lines.line(span.start)) } else { span }
    };
    let changed = selection.map(|it| SpanSet::from_iter([or_its_line(open.buffer.span(it))]));
    check(Input { changed, ..input }, &open.view)
}

/// Moves a review's findings to the text as it is by now. A complete review replaces the earlier
/// findings in what it read.
fn adopt(state: &Shared, uri: &Uri, reviewed: Checked, is_complete: bool) -> usize {
    let mut state = state.settled();
    let Some(open) = state.documents.get_mut(uri) else { return 0 };
    let (Input { source: then, changed, .. }, now) = (reviewed.input, open.buffer.source());
    let found = reviewed.findings.into_iter().filter(Finding::is_from_model).collect();
    let found = edits::follow(found, &then, &now);
    let selection = changed.map(|spans| fix::follow(&spans, &edits::between(&then, &now)));
    open.advice.retain(|old| {
        let was_read = selection.as_ref().is_none_or(|spans| spans.overlaps(old.span));
        let is_repeated = found.iter().any(|new| (new.span, &new.rule) == (old.span, &old.rule));
        !(is_repeated || (is_complete && was_read))
    });
    let count = found.len();
    open.advice.extend(found);
    open.is_stale = true;
    state.settle(Scope::Buffers);
    count
}

/// Progress that has begun. It ends when it is dropped, so also on failure and cancellation.
struct Bar(ProgressToken);

impl Bar {
    fn report(&self, done: usize, total: usize) {
        self.send(WorkDoneProgress::Report(WorkDoneProgressReport {
            cancellable: Some(true),
            message: Some(format!("{done}/{total}")),
            percentage: Some((100 * done / total.max(1)) as u32),
        }));
    }

    fn send(&self, progress: WorkDoneProgress) {
        let value = ProgressParamsValue::WorkDone(progress);
        wire::notify::<Progress>(ProgressParams { token: self.0.clone(), value });
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        self.send(WorkDoneProgress::End(WorkDoneProgressEnd::default()));
    }
}

//! The open documents, and keeping the editor's diagnostics in step with them.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard};

use tower_lsp_server::ls_types::notification::{PublishDiagnostics, ShowMessage};
use tower_lsp_server::ls_types::*;

use super::abilities::{Abilities, Speech};
use super::diagnostics::{self, Problem};
use super::open::Open;
use super::projects::Projects;
use super::review::Reviews;
use super::uri::uri_of;
use super::{NAME, view, wire};
use crate::finding::Severity;
use crate::message::{self, Message};
use crate::text::Language;
use crate::workspace::Workspace;

/// Where to look for changes to the files that documents link to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    Buffers,
    Disk,
}

#[derive(Clone)]
pub struct Shared(Arc<Mutex<State>>);

impl Shared {
    pub fn new(state: State) -> Self {
        Self(Arc::new(Mutex::new(state)))
    }

    pub fn lock(&self) -> MutexGuard<'_, State> {
        view::lock(&self.0)
    }

    /// The state with every document checked, which a request needs before it is answered.
    pub fn settled(&self) -> MutexGuard<'_, State> {
        let mut state = self.lock();
        state.settle(Scope::Buffers);
        state
    }
}

pub struct State {
    pub client: Abilities,
    pub projects: Projects,
    pub documents: HashMap<Uri, Open>,
    /// The document that a command without arguments means.
    pub current: Option<Uri>,
    pub reviews: Reviews,
    pub is_shut_down: bool,
    /// What is wrong with settings files, as last published.
    problems: BTreeSet<Problem>,
}

impl State {
    pub fn new(workspace: Workspace, speech: Speech) -> Self {
        Self {
            client: Abilities::new(&InitializeParams::default(), speech),
            projects: Projects::new(workspace),
            documents: HashMap::new(),
            current: None,
            reviews: Reviews::default(),
            is_shut_down: false,
            problems: BTreeSet::new(),
        }
    }

    pub fn open(&mut self, item: TextDocumentItem) {
        let open = Open::new(&item, self.client.unit, &mut self.projects);
        self.current = Some(item.uri.clone());
        self.documents.insert(item.uri, open);
        self.publish_problems();
    }

    pub fn change(&mut self, params: DidChangeTextDocumentParams) {
        let VersionedTextDocumentIdentifier { uri, version } = params.text_document;
        let Some(open) = self.documents.get_mut(&uri) else {
            return self.tell(MessageType::WARNING, &message::lsp_not_open(name_of(&uri)));
        };
        let misfits = params.content_changes.iter().filter(|it| !open.buffer.apply(it)).count();
        open.buffer.version = version;
        open.share(&self.projects.buffers);
        if misfits > 0 {
            self.tell(MessageType::WARNING, &message::lsp_edit_out_of_range(name_of(&uri)));
        }
        self.current = Some(uri);
    }

    pub fn close(&mut self, uri: &Uri) {
        let Some(open) = self.documents.remove(uri) else { return };
        self.reviews.cancel_for(uri);
        self.publish(uri, open.file.as_deref());
        open.file.iter().for_each(|file| self.projects.buffers.remove(file));
        self.publish_problems();
    }

    /// Reads all settings anew.
    pub fn reload(&mut self) {
        self.projects.forget();
        for open in self.documents.values_mut() {
            open.place = self.projects.place(open.file.as_deref());
            open.is_stale = true;
        }
        self.publish_problems();
    }

    /// Checks each document whose text, settings or linked files have changed.
    pub fn settle(&mut self, scope: Scope) {
        if self.is_shut_down {
            return;
        }
        if self.projects.are_outdated() {
            self.reload();
        }
        let mut uris: Vec<Uri> = self.documents.keys().cloned().collect();
        // The writer is waiting for the current one.
        uris.sort_by_key(|uri| Some(uri) != self.current.as_ref());
        uris.iter().for_each(|uri| self.refresh(uri, scope));
    }

    fn refresh(&mut self, uri: &Uri, scope: Scope) {
        let Some(open) = self.documents.get_mut(uri).filter(|it| it.needs_check(scope)) else {
            return;
        };
        let known_failure = open.failure().cloned();
        open.check(&self.projects.buffers);
        let open = &self.documents[uri];
        self.publish(uri, open.file.as_deref());
        if let Some(failure) = open.failure().filter(|&it| Some(it) != known_failure.as_ref()) {
            self.tell(MessageType::ERROR, &failure.map(|text| format!("{}: {text}", name_of(uri))));
        }
    }

    pub fn open_file(&self, file: &Path) -> Option<(&Uri, &Open)> {
        self.documents.iter().find(|(_, open)| open.file.as_deref() == Some(file))
    }

    pub fn language(&self, open: Option<&Open>) -> Language {
        self.client.speech.unless_chosen(open.and_then(|it| it.place.settings.config().language))
    }

    /// A message as it may be shown: in the current document's language, and masked.
    pub fn say(&self, message: &Message) -> String {
        let current = self.current.as_ref().and_then(|uri| self.documents.get(uri));
        let settings = current.map_or(self.projects.defaults(), |open| &open.place.settings);
        settings.leaks.mask(message.text(self.language(current)))
    }

    pub fn tell(&self, typ: MessageType, message: &Message) {
        let message = format!("{NAME}: {}", self.say(message));
        wire::notify::<ShowMessage>(ShowMessageParams { typ, message });
    }

    fn publish(&self, uri: &Uri, file: Option<&Path>) {
        let open = self.documents.get(uri);
        let mut all = open.map_or_else(Vec::new, |it| diagnostics::of(it, self.language(open)));
        let problems = self.problems.iter().filter(|problem| Some(&*problem.file) == file);
        all.extend(problems.map(|problem| problem.diagnostic(self.say(&problem.error.message))));
        let version = open.map(|open| open.buffer.version);
        wire::notify::<PublishDiagnostics>(PublishDiagnosticsParams::new(
            uri.clone(),
            all,
            version,
        ));
    }

    fn publish_problems(&mut self) {
        let now = self.documents.values().flat_map(|open| Problem::all(&open.place)).collect();
        let before = std::mem::replace(&mut self.problems, now);
        let files: BTreeSet<&Path> =
            self.problems.symmetric_difference(&before).map(|problem| &*problem.file).collect();
        for file in files {
            match self.documents.values_mut().find(|open| open.file.as_deref() == Some(file)) {
                Some(open) => open.is_stale = true,
                None => uri_of(file).iter().for_each(|it| self.publish(it, Some(file))),
            }
        }
        // Someone who is typing in that file sees the line, and wants no dialog for each key.
        let unseen = self.problems.difference(&before).filter(|problem| {
            problem.severity == Severity::Error && self.open_file(&problem.file).is_none()
        });
        unseen.for_each(|problem| self.tell(MessageType::ERROR, &problem.error.describe()));
    }
}

fn name_of(uri: &Uri) -> String {
    crate::files::name_of(&uri.path().decode().to_string_lossy()).to_owned()
}

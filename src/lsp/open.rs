//! An open document, and what was last found in it.

use std::path::PathBuf;
use std::sync::Arc;

use tower_lsp_server::ls_types::TextDocumentItem;

use super::buffer::Buffer;
use super::edits;
use super::projects::{Place, Projects};
use super::state::Scope;
use super::uri::file_of;
use super::view::{Buffers, View};
use crate::check::{Checked, Input, check};
use crate::document::Format;
use crate::finding::Finding;
use crate::message::{Message, Result};
use crate::text::ColumnUnit;

pub struct Open {
    pub buffer: Buffer,
    /// `None` for an untitled document.
    pub file: Option<PathBuf>,
    pub place: Place,
    /// Whether the text, its settings or the model's findings changed after the last check.
    pub is_stale: bool,
    /// `None` if the settings exclude it.
    pub outcome: Option<Result<Checked>>,
    /// The other files, as the last check saw them.
    pub view: View,
    /// The model's findings, in the text of `outcome`.
    pub advice: Vec<Finding>,
    /// The format of a document that has no name to tell it by.
    untitled_format: Option<Format>,
}

impl Open {
    pub fn new(item: &TextDocumentItem, unit: ColumnUnit, projects: &mut Projects) -> Self {
        let (buffer, file) = (Buffer::new(&item.text, item.version, unit), file_of(&item.uri));
        let place = projects.place(file.as_deref());
        let untitled_format = file.is_none().then_some(match item.language_id.as_str() {
            "mdx" => Format::Mdx,
            "plaintext" | "text" => Format::Plain,
            _ => Format::Markdown,
        });
        let view = View::new(&place.top, &projects.buffers);
        let (outcome, advice) = (None, Vec::new());
        let mut open =
            Self { buffer, file, place, is_stale: true, outcome, view, advice, untitled_format };
        open.share(&projects.buffers);
        open
    }

    /// Lets the documents that link to this one see its new text.
    pub fn share(&mut self, buffers: &Buffers) {
        self.file.iter().for_each(|file| buffers.set(file, &self.buffer.rope));
        self.is_stale = true;
    }

    pub fn checked(&self) -> Option<&Checked> {
        self.outcome.as_ref()?.as_ref().ok()
    }

    pub fn failure(&self) -> Option<&Message> {
        self.outcome.as_ref()?.as_ref().err()
    }

    pub fn needs_check(&self, scope: Scope) -> bool {
        self.is_stale || self.view.is_outdated(scope)
    }

    pub fn check(&mut self, buffers: &Buffers) {
        self.is_stale = false;
        self.view = View::new(&self.place.top, buffers);
        let (earlier, advice) = (self.outcome.take(), std::mem::take(&mut self.advice));
        self.outcome = Some(check(self.input(), &self.view));
        if let (Some(Ok(earlier)), Some(Ok(checked))) = (earlier, &mut self.outcome)
            && !advice.is_empty()
        {
            self.advice = edits::follow(advice, &earlier.input.source, &checked.input.source);
            checked.add_model_findings(self.advice.iter().cloned());
        }
    }

    /// What `proofread check` would give to the check, were this text saved.
    pub fn input(&self) -> Input {
        let Place { path, settings, .. } = &self.place;
        let format = self.untitled_format.unwrap_or_else(|| settings.format(path, true));
        Input::new(path, self.buffer.source(), format, Arc::clone(settings))
    }
}

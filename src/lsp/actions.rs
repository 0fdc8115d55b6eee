//! Code actions: suggestions, accepting a word, disabling a rule, fixing all, asking the model.

use std::cell::LazyCell;

use serde_json::{Value, json};
use tower_lsp_server::ls_types::*;

use super::diagnostics::{diagnostic, touches};
use super::disable::Disabler;
use super::open::Open;
use super::state::State;
use super::view::View;
use super::{accept, edits, review};
use crate::check::{Checked, mend};
use crate::document::Document;
use crate::finding::Finding;
use crate::fix::Edit;
use crate::llm::UserSettings;
use crate::message::{self, Message};
use crate::report::printable;
use crate::text::Span;

pub const FIX_ALL: CodeActionKind = CodeActionKind::new("source.fixAll.proofread");
pub const REVIEW: CodeActionKind = CodeActionKind::new("source.review.proofread");
pub const ACCEPT_WORD: &str = "proofread.acceptWord";

/// A selection of the whole document should not make a menu of thousands.
const MAX_FINDINGS: usize = 100;

pub struct Actions<'a> {
    state: &'a State,
    uri: &'a Uri,
    open: &'a Open,
    checked: &'a Checked,
}

impl<'a> Actions<'a> {
    pub fn of(state: &'a State, uri: &'a Uri) -> Option<Self> {
        let open = state.documents.get(uri)?;
        Some(Self { state, uri, open, checked: open.checked()? })
    }

    pub fn at(&self, range: Range, context: &CodeActionContext) -> Vec<CodeAction> {
        let covers = |asked: &CodeActionKind, kind: &CodeActionKind| {
            let rest = kind.as_str().strip_prefix(asked.as_str());
            rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
        };
        // Editors ask at every move of the cursor, only to know whether to show a light bulb.
        let is_automatic = context.trigger_kind == Some(CodeActionTriggerKind::AUTOMATIC);
        let wants = |kind: &CodeActionKind| match context.only.as_deref() {
            None | Some([]) => !is_automatic || *kind == CodeActionKind::QUICKFIX,
            Some(only) => only.iter().any(|asked| covers(asked, kind)),
        };
        let mut actions = Vec::new();
        if wants(&CodeActionKind::QUICKFIX) {
            actions.extend(self.quick_fixes(range));
        }
        if wants(&FIX_ALL) {
            actions.extend(self.fix_all());
        }
        if wants(&REVIEW) && UserSettings::load().is_ok_and(|user| user.is_configured()) {
            actions.push(self.review(range));
        }
        actions
    }

    fn quick_fixes(&self, range: Range) -> Vec<CodeAction> {
        let (input, span) = (&self.checked.input, self.open.buffer.span(range));
        let document = LazyCell::new(|| Document::parse(&input.source, input.format));
        let disabler = LazyCell::new(|| Disabler::new(&document));
        let range_of = LazyCell::new(|| self.open.buffer.ranges(&input.source));
        let edit = |edits: Vec<Edit>| self.edit(self.uri, self.open, edits, &*range_of);
        let touched = self.checked.findings.iter().filter(|finding| touches(finding, span));
        let findings: Vec<&Finding> = touched.take(MAX_FINDINGS).collect();
        let files = View::new(&self.open.place.top, &self.state.projects.buffers);
        let acceptable = accept::silenced(&findings, input, files).unwrap_or_default();
        let of_finding = |finding: &Finding| {
            let texts = finding.suggestion.iter().chain(&finding.alternatives);
            let replacements = texts.map(|text| CodeAction {
                edit: edit(vec![Edit { span: finding.span, text: text.clone() }]),
                is_preferred: (finding.suggestion.as_ref() == Some(text)).then_some(true),
                ..self.action(&replacement_title(text), CodeActionKind::QUICKFIX)
            });
            let disable = disabler.disable(finding).map(|(title, edits)| CodeAction {
                edit: edit(edits),
                ..self.action(&title, CodeActionKind::QUICKFIX)
            });
            let language = self.state.language(Some(self.open));
            let diagnostics = Some(vec![diagnostic(finding, range_of(finding.span), language)]);
            let accept = acceptable.contains(&finding).then(|| self.accept_word(finding));
            let actions = replacements.chain(accept.flatten()).chain(disable);
            actions
                .map(|it| CodeAction { diagnostics: diagnostics.clone(), ..it })
                .collect::<Vec<_>>()
        };
        findings.into_iter().flat_map(of_finding).collect()
    }

    /// An edit to a settings file that is not open would wait unsaved in a hidden buffer, so a
    /// command writes that one.
    fn accept_word(&self, finding: &Finding) -> Option<CodeAction> {
        let word = &self.checked.input.source[finding.span];
        let action = self.action(&message::lsp_accept_word(word), CodeActionKind::QUICKFIX);
        let Some((uri, settings)) = self.state.open_file(&self.open.place.settings_file) else {
            return Some(with_command(action, ACCEPT_WORD, vec![json!(self.uri), json!(word)]));
        };
        let text = settings.buffer.source();
        let edits = accept::edits(&settings.place.path, &text, word).ok()?;
        let edit = self.edit(uri, settings, edits, &settings.buffer.ranges(&text));
        Some(CodeAction { edit, ..action })
    }

    fn fix_all(&self) -> Option<CodeAction> {
        self.checked.findings.iter().find(|finding| finding.safe)?;
        let mended = mend(self.checked.clone(), &self.open.view, |_, _| true).ok()?;
        let source = &self.checked.input.source;
        let edits = edits::between(source, &mended.checked.input.source);
        (!edits.is_empty()).then(|| CodeAction {
            edit: self.edit(self.uri, self.open, edits, &self.open.buffer.ranges(source)),
            ..self.action(&message::lsp_fix_all(), FIX_ALL)
        })
    }

    fn review(&self, range: Range) -> CodeAction {
        // In Helix the cursor is a selection of one character.
        let is_selection =
            self.checked.input.source[self.open.buffer.span(range)].chars().count() > 1;
        let (title, command, range) = match is_selection {
            true => (message::lsp_review_selection(), review::SELECTION, Some(json!(range))),
            false => (message::lsp_review_document(), review::DOCUMENT, None),
        };
        let arguments = [json!(self.uri)].into_iter().chain(range).collect();
        with_command(self.action(&title, REVIEW), command, arguments)
    }

    fn action(&self, title: &Message, kind: CodeActionKind) -> CodeAction {
        let title = printable(title.text(self.state.language(Some(self.open)))).into_owned();
        CodeAction { title, kind: Some(kind), ..Default::default() }
    }

    fn edit(
        &self,
        uri: &Uri,
        open: &Open,
        edits: Vec<Edit>,
        range_of: &dyn Fn(Span) -> Range,
    ) -> Option<WorkspaceEdit> {
        let edits = edits.into_iter().map(|edit| TextEdit::new(range_of(edit.span), edit.text));
        if !self.state.client.takes_versioned_edits {
            return Some(WorkspaceEdit::new([(uri.clone(), edits.collect())].into()));
        }
        let text_document =
            OptionalVersionedTextDocumentIdentifier::new(uri.clone(), open.buffer.version);
        let edit = TextDocumentEdit { text_document, edits: edits.map(OneOf::Left).collect() };
        let document_changes = Some(DocumentChanges::Edits(vec![edit]));
        Some(WorkspaceEdit { document_changes, ..Default::default() })
    }
}

fn replacement_title(text: &str) -> Message {
    if text.is_empty() { message::lsp_delete() } else { message::lsp_replace(text) }
}

fn with_command(action: CodeAction, command: &str, arguments: Vec<Value>) -> CodeAction {
    let command = Command::new(action.title.clone(), command.to_owned(), Some(arguments));
    CodeAction { command: Some(command), ..action }
}

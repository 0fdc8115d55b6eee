//! What the client can do, and what we offer it.

use std::path::{Path, PathBuf};

use tower_lsp_server::ls_types::*;

use super::{actions, review};
use crate::text::{ColumnUnit, Language};

#[derive(Clone, Copy)]
pub struct Speech {
    pub language: Language,
    /// Whether the user chose it, so that neither the editor nor a project's settings change it.
    pub is_chosen: bool,
}

impl Speech {
    pub fn unless_chosen(self, other: Option<Language>) -> Language {
        other.filter(|_| !self.is_chosen).unwrap_or(self.language)
    }
}

pub struct Abilities {
    pub unit: ColumnUnit,
    pub speech: Speech,
    pub takes_versioned_edits: bool,
    pub hover_format: MarkupKind,
    pub shows_progress: bool,
    pub watches_files: bool,
    /// The editor's entry in `/proc`, on systems where we can see one.
    process: Option<PathBuf>,
}

impl Abilities {
    pub fn new(params: &InitializeParams, speech: Speech) -> Self {
        let ClientCapabilities { general, workspace, window, text_document, .. } =
            &params.capabilities;
        let offered = general.iter().flat_map(|general| &general.position_encodings).flatten();
        let mut units = offered.filter_map(|offer| {
            [ColumnUnit::Bytes, ColumnUnit::CodePoints, ColumnUnit::Utf16]
                .into_iter()
                .find(|&unit| encoding(unit) == *offer)
        });
        let is_japanese = params.locale.as_ref().is_some_and(|locale| locale.starts_with("ja"));
        let language = speech.unless_chosen(is_japanese.then_some(Language::Japanese));
        let can = |ability: Option<bool>| ability == Some(true);
        let workspace = workspace.as_ref();
        let hover = text_document.as_ref().and_then(|it| it.hover.as_ref());
        let preferred_format = hover.and_then(|it| it.content_format.as_ref()?.first().cloned());
        Self {
            unit: units.next().unwrap_or(ColumnUnit::Utf16),
            speech: Speech { language, ..speech },
            takes_versioned_edits: can(
                workspace.and_then(|it| it.workspace_edit.as_ref()?.document_changes)
            ),
            hover_format: preferred_format.unwrap_or(MarkupKind::PlainText),
            shows_progress: can(window.as_ref().and_then(|it| it.work_done_progress)),
            watches_files: can(
                workspace.and_then(|it| it.did_change_watched_files?.dynamic_registration)
            ),
            process: (params.process_id.map(|id| Path::new("/proc").join(id.to_string())))
                .filter(|entry| entry.exists()),
        }
    }

    /// A child of a dead editor may hold our input open.
    pub fn is_alive(&self) -> bool {
        self.process.as_ref().is_none_or(|entry| entry.exists())
    }

    pub fn offer(&self) -> ServerCapabilities {
        let sync = TextDocumentSyncOptions {
            open_close: Some(true),
            change: Some(TextDocumentSyncKind::INCREMENTAL),
            save: Some(TextDocumentSyncSaveOptions::Supported(true)),
            ..Default::default()
        };
        let kinds = vec![CodeActionKind::QUICKFIX, actions::FIX_ALL, actions::REVIEW];
        let commands = [actions::ACCEPT_WORD, review::DOCUMENT, review::SELECTION];
        ServerCapabilities {
            position_encoding: Some(encoding(self.unit)),
            text_document_sync: Some(sync.into()),
            hover_provider: Some(true.into()),
            code_action_provider: Some(
                CodeActionOptions { code_action_kinds: Some(kinds), ..Default::default() }.into(),
            ),
            execute_command_provider: Some(ExecuteCommandOptions {
                commands: commands.map(str::to_owned).into(),
                work_done_progress_options: WorkDoneProgressOptions {
                    work_done_progress: Some(true),
                },
            }),
            workspace: Some(WorkspaceServerCapabilities {
                workspace_folders: Some(WorkspaceFoldersServerCapabilities {
                    supported: Some(true),
                    change_notifications: Some(OneOf::Left(true)),
                }),
                file_operations: None,
            }),
            ..Default::default()
        }
    }
}

fn encoding(unit: ColumnUnit) -> PositionEncodingKind {
    match unit {
        ColumnUnit::Bytes => PositionEncodingKind::UTF8,
        ColumnUnit::Utf16 => PositionEncodingKind::UTF16,
        ColumnUnit::CodePoints => PositionEncodingKind::UTF32,
    }
}

//! The methods of the protocol. Each changes the state before its first wait.

use serde::Deserialize;
use serde_json::{Value, json};
use tower_lsp_server::jsonrpc::{Error, Result};
use tower_lsp_server::ls_types::notification::{DidChangeWatchedFiles, Notification};
use tower_lsp_server::ls_types::*;
use tower_lsp_server::{Client, LanguageServer};

use super::abilities::Abilities;
use super::actions::{ACCEPT_WORD, Actions};
use super::review::{self, Request};
use super::state::{Scope, Shared};
use super::uri::file_of;
use super::{NAME, accept, diagnostics, wire};
use crate::{config, message};

#[derive(Clone)]
pub struct Server {
    pub client: Client,
    pub state: Shared,
}

impl LanguageServer for Server {
    async fn initialize(&self, params: InitializeParams) -> Result<InitializeResult> {
        let mut state = self.state.lock();
        state.client = Abilities::new(&params, state.client.speech);
        #[expect(deprecated, reason = "a client without workspace folders sends nothing else")]
        let root = params.root_uri.iter();
        let folders = params.workspace_folders.iter().flatten().map(|folder| &folder.uri);
        state.projects.folders = folders.chain(root).filter_map(file_of).collect();
        let version = Some(env!("CARGO_PKG_VERSION").to_owned());
        Ok(InitializeResult {
            capabilities: state.client.offer(),
            server_info: Some(ServerInfo { name: NAME.to_owned(), version }),
            ..Default::default()
        })
    }

    async fn initialized(&self, _: InitializedParams) {
        if !self.state.lock().client.watches_files {
            return;
        }
        let watchers = [json!({"globPattern": format!("**/{}", config::FILE_NAME)})];
        let registration = Registration {
            id: NAME.to_owned(),
            method: DidChangeWatchedFiles::METHOD.to_owned(),
            register_options: Some(json!({"watchers": watchers})),
        };
        // If the client refuses, polling still finds the change.
        _ = self.client.register_capability(vec![registration]).await;
    }

    async fn shutdown(&self) -> Result<()> {
        self.state.settled().is_shut_down = true;
        Ok(())
    }

    async fn did_open(&self, params: DidOpenTextDocumentParams) {
        self.state.lock().open(params.text_document);
    }

    async fn did_change(&self, params: DidChangeTextDocumentParams) {
        self.state.lock().change(params);
    }

    async fn did_save(&self, params: DidSaveTextDocumentParams) {
        self.state.lock().settle(Scope::Disk);
        self.review_on_save(params.text_document.uri).await;
    }

    async fn did_close(&self, params: DidCloseTextDocumentParams) {
        self.state.lock().close(&params.text_document.uri);
    }

    async fn did_change_watched_files(&self, _: DidChangeWatchedFilesParams) {
        self.state.lock().reload();
    }

    async fn did_change_configuration(&self, _: DidChangeConfigurationParams) {
        self.state.lock().reload();
    }

    async fn did_change_workspace_folders(&self, params: DidChangeWorkspaceFoldersParams) {
        let [added, removed] = [params.event.added, params.event.removed]
            .map(|folders| folders.iter().filter_map(|it| file_of(&it.uri)).collect::<Vec<_>>());
        let mut state = self.state.lock();
        state.projects.folders.retain(|folder| !removed.contains(folder));
        state.projects.folders.extend(added);
        state.reload();
    }

    async fn hover(&self, params: HoverParams) -> Result<Option<Hover>> {
        let TextDocumentPositionParams { text_document, position } =
            params.text_document_position_params;
        let state = self.state.settled();
        let open = state.documents.get(&text_document.uri);
        let (language, kind) = (state.language(open), state.client.hover_format.clone());
        Ok(open.and_then(|it| diagnostics::hover(it, position, language, kind)))
    }

    async fn code_action(&self, params: CodeActionParams) -> Result<Option<CodeActionResponse>> {
        let (mut state, uri) = (self.state.settled(), params.text_document.uri);
        state.current = Some(uri.clone());
        let actions = Actions::of(&state, &uri).map(|it| it.at(params.range, &params.context));
        Ok(Some(actions.into_iter().flatten().map(Into::into).collect()))
    }

    async fn execute_command(&self, params: ExecuteCommandParams) -> Result<Option<Value>> {
        let uri = self.document_argument(params.arguments.first())?;
        let second = params.arguments.get(1).unwrap_or(&Value::Null);
        let token = params.work_done_progress_params.work_done_token;
        match (params.command.as_str(), second, Range::deserialize(second)) {
            (ACCEPT_WORD, Value::String(word), _) => self.accept_word(&uri, word),
            (review::DOCUMENT, ..) => self.review(Request::asked(uri, None, token)).await,
            (review::SELECTION, _, Ok(range)) => {
                self.review(Request::asked(uri, Some(range), token)).await;
            }
            _ => return Err(self.bad_command()),
        }
        Ok(None)
    }
}

impl Server {
    pub async fn cancel_progress(&self, params: WorkDoneProgressCancelParams) {
        self.state.lock().reviews.cancel(&params.token);
    }

    /// The open document that a URI or a text document identifier names, or else the current one.
    fn document_argument(&self, argument: Option<&Value>) -> Result<Uri> {
        let named = argument.map(|value| value.get("uri").unwrap_or(value).as_str());
        let found = {
            let state = self.state.lock();
            let uri = match named {
                Some(text) => text.and_then(|text| wire::escaped_uri(text).parse().ok()),
                None => state.current.clone(),
            };
            uri.filter(|uri| state.documents.contains_key(uri))
        };
        found.ok_or_else(|| self.bad_command())
    }

    fn bad_command(&self) -> Error {
        Error::invalid_params(self.state.lock().say(&message::lsp_bad_command()))
    }

    fn accept_word(&self, uri: &Uri, word: &str) {
        let mut state = self.state.lock();
        let Some(place) = state.documents.get(uri).map(|open| &open.place) else { return };
        match accept::write(&place.top, &place.settings_file, word) {
            Ok(()) => state.reload(),
            Err(error) => state.tell(MessageType::ERROR, &error.describe()),
        }
    }
}

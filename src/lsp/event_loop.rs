//! Feeds messages to the `tower-lsp-server` service, and checks documents when none is waiting.

use std::io::{self, BufReader};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use futures_util::{FutureExt, SinkExt, StreamExt};
use serde::Deserialize;
use serde_json::Value;
use tower_lsp_server::jsonrpc::{Error, Id, Request, Response};
use tower_lsp_server::ls_types::notification::{
    DidChangeTextDocument, DidOpenTextDocument, Exit, Notification, WorkDoneProgressCancel,
};
use tower_lsp_server::ls_types::{DidChangeTextDocumentParams, DidOpenTextDocumentParams};
use tower_lsp_server::{LspService, ls_types::MessageType};
use tower_service::Service;

use super::handlers::Server;
use super::state::{Scope, Shared, State};
use super::{Speech, wire};
use crate::message::{self, Result};
use crate::workspace::Workspace;

/// Not every editor watches files for us, so an idle server looks for itself.
const POLL_INTERVAL: Duration = Duration::from_millis(500);

/// How many messages may wait while a document is being checked.
const QUEUE_LENGTH: usize = 256;

/// Serves until the client says `exit` or goes away. Returns whether it said `shutdown` first.
pub fn serve(workspace: Workspace, speech: Speech) -> Result<bool> {
    let mut builder = tokio::runtime::Builder::new_multi_thread();
    let runtime = builder.worker_threads(1).enable_all().build().map_err(message::server_failed)?;
    let state = Shared::new(State::new(workspace, speech));
    let (mut service, socket) = LspService::build(|client| Server { client, state: state.clone() })
        .custom_method(WorkDoneProgressCancel::METHOD, Server::cancel_progress)
        .finish();
    let (requests, mut responses) = socket.split();
    runtime.spawn(requests.for_each(|request| async move { wire::send(&request) }));

    let (context, inbox) = (runtime.enter(), read_in_background());
    while let Some(message) = next_message(&inbox, &state) {
        match message.map_err(Malformed::unparsed).and_then(classify) {
            Ok(Incoming::Request(request)) if request.method() == Exit::METHOD => break,
            Ok(Incoming::Request(request)) => call(&mut service, request, &state),
            Ok(Incoming::Response(response)) => _ = responses.send(response).now_or_never(),
            Err(Malformed { reply, cause }) => {
                reply.iter().for_each(wire::send);
                state.lock().tell(MessageType::ERROR, &message::lsp_malformed(cause));
            }
        }
    }
    drop(context);
    runtime.shutdown_background();
    Ok(state.lock().is_shut_down)
}

fn read_in_background() -> Receiver<serde_json::Result<Value>> {
    let (sender, receiver) = mpsc::sync_channel(QUEUE_LENGTH);
    std::thread::spawn(move || {
        let mut input = BufReader::with_capacity(1 << 16, io::stdin().lock());
        std::iter::from_fn(|| wire::read(&mut input)).try_for_each(|message| sender.send(message))
    });
    receiver
}

/// Brings the diagnostics up to date before it waits. `None` once the client has gone.
fn next_message<T>(inbox: &Receiver<T>, state: &Shared) -> Option<T> {
    if let Ok(message) = inbox.try_recv() {
        return Some(message);
    }
    let mut scope = Scope::Buffers;
    loop {
        // The panic hook has reported it, and the next edit gets another try.
        _ = catch_unwind(AssertUnwindSafe(|| state.lock().settle(scope)));
        match inbox.recv_timeout(POLL_INTERVAL) {
            Ok(message) => return Some(message),
            Err(RecvTimeoutError::Timeout) if state.lock().client.is_alive() => scope = Scope::Disk,
            Err(_) => return None,
        }
    }
}

enum Incoming {
    Request(Request),
    Response(Response),
}

struct Malformed {
    reply: Option<Box<Response>>,
    /// Never serde's own message, which may quote the document.
    cause: String,
}

impl Malformed {
    fn unparsed(_: serde_json::Error) -> Self {
        let reply = Response::from_error(Id::Null, Error::parse_error());
        Self { reply: Some(reply.into()), cause: "JSON".to_owned() }
    }
}

fn classify(message: Value) -> Result<Incoming, Malformed> {
    // The service drops a notification with bad parameters in silence, and these carry the text.
    let (method, params) = (message["method"].as_str(), &message["params"]);
    let has_bad_params = match method {
        Some(DidOpenTextDocument::METHOD) => {
            DidOpenTextDocumentParams::deserialize(params).is_err()
        }
        Some(DidChangeTextDocument::METHOD) => {
            DidChangeTextDocumentParams::deserialize(params).is_err()
        }
        _ => false,
    };
    if has_bad_params {
        return Err(Malformed { reply: None, cause: method.unwrap_or_default().to_owned() });
    }
    let id = Id::deserialize(&message["id"]).unwrap_or_default();
    let incoming = match method {
        Some(_) => serde_json::from_value(message).map(Incoming::Request),
        None => serde_json::from_value(message).map(Incoming::Response),
    };
    incoming.map_err(|_| Malformed {
        reply: Some(Response::from_error(id, Error::invalid_request()).into()),
        cause: "JSON-RPC".to_owned(),
    })
}

/// Runs a handler up to its first wait, which keeps edits in order. The runtime does the rest.
fn call(service: &mut LspService<Server>, request: Request, state: &Shared) {
    let (id, state) = (request.id().cloned(), state.clone());
    // The service ignores these as it does such notifications, but a request must get an answer.
    if let Some(id) = id.clone().filter(|_| request.method().starts_with("$/")) {
        return wire::send(&Response::from_error(id, Error::method_not_found()));
    }
    let handler = AssertUnwindSafe(service.call(request)).catch_unwind();
    let mut answer = Box::pin(handler.map(move |outcome| {
        let response = outcome.map(|answered| answered.ok().flatten()).unwrap_or_else(|_| {
            state.lock().tell(MessageType::ERROR, &message::internal_error());
            id.map(|id| Response::from_error(id, Error::internal_error()))
        });
        response.iter().for_each(wire::send);
    }));
    if (&mut answer).now_or_never().is_none() {
        tokio::spawn(answer);
    }
}

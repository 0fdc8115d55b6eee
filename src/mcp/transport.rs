//! Masks results and errors as they are sent, since those of the MCP library quote arguments too.

use std::sync::Arc;

use rmcp::RoleServer;
use rmcp::service::{RxJsonRpcMessage, TxJsonRpcMessage};
use rmcp::transport::Transport;
use serde_json::Value;

use crate::rules::leaks::Leaks;
use crate::workspace::Workspace;

/// Where a message can hold text that is not the protocol's own.
const FREE_TEXT: [&str; 4] =
    ["/error/message", "/error/data", "/result/content", "/result/structuredContent"];

pub struct Masking<T> {
    pub inner: T,
    pub workspace: Arc<Workspace>,
}

impl<T: Transport<RoleServer>> Transport<RoleServer> for Masking<T> {
    type Error = T::Error;

    fn send(
        &mut self,
        message: TxJsonRpcMessage<RoleServer>,
    ) -> impl Future<Output = Result<(), T::Error>> + Send + 'static {
        // The private list may have been edited since the server started.
        let reloaded = self.workspace.reloaded();
        let leaks = &reloaded.as_ref().unwrap_or(&self.workspace).defaults().leaks;
        let original = serde_json::json!(message);
        let mut masked = original.clone();
        for place in FREE_TEXT {
            masked.pointer_mut(place).into_iter().for_each(|value| mask(value, leaks));
        }
        self.inner.send(match masked == original {
            true => message,
            false => serde_json::from_value(masked).expect("only free text has changed"),
        })
    }

    fn receive(&mut self) -> impl Future<Output = Option<RxJsonRpcMessage<RoleServer>>> + Send {
        self.inner.receive()
    }

    fn close(&mut self) -> impl Future<Output = Result<(), T::Error>> + Send {
        self.inner.close()
    }
}

fn mask(value: &mut Value, leaks: &Leaks) {
    match value {
        Value::String(text) => *text = leaks.mask(text),
        Value::Array(items) => items.iter_mut().for_each(|item| mask(item, leaks)),
        Value::Object(fields) => {
            let free = fields.iter_mut().filter(|(name, _)| *name != "type");
            free.for_each(|(_, field)| mask(field, leaks));
        }
        _ => {}
    }
}

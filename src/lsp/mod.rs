//! The language server.
//!
//! One thread applies every waiting message and only then checks what has changed, so a text that
//! is already out of date is never checked. Model reviews run beside it, on the async runtime.

mod abilities;
mod accept;
mod actions;
mod buffer;
mod diagnostics;
mod disable;
mod edits;
mod event_loop;
mod handlers;
mod open;
mod projects;
mod review;
mod state;
mod uri;
mod view;
mod wire;

pub use abilities::Speech;
pub use event_loop::serve;

/// How we sign diagnostics and messages.
const NAME: &str = "proofread";

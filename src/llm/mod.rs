//! Talks to language models in three wire formats. Knows nothing of prose or rules.
//!
//! [`UserSettings`] and [`Model`] decide where requests go, and a [`Client`] sends them,
//! within a [`Budget`].

mod budget;
mod client;
mod conversation;
mod ledger;
mod model;
mod ollama;
mod price;
mod rejection;
mod usage;
mod user;
mod wire;

pub use budget::{Budget, Overrun};
pub use client::Client;
pub use conversation::{Answer, Call, Request, Tool, Turn};
pub use model::Model;
pub use price::Price;
pub use usage::Usage;
pub use user::UserSettings;
pub use wire::Api;

//! A Markdown and prose reviewer. `docs/architecture.md` explains the layers.

pub mod github;
pub mod http;
pub mod issues;
pub mod language;
pub mod llm;
pub mod lsp;
pub mod mcp;
pub mod message;
pub mod pull;
pub mod review;
pub mod reviewer;
pub mod text;

//! The language server, the MCP server and `init`.

mod actions;
mod client;
mod diagnostics;
mod init;
mod mcp;
mod review;
mod robustness;
mod settings;

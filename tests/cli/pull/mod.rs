//! Pull requests on GitHub, and the report formats of code hosts.

#[cfg(unix)]
mod action;
mod base;
mod changes;
mod commands;
pub mod fake;
mod faults;
mod files;
mod formats;
mod graphql;
mod life;
mod memory;
mod model;
mod rig;
mod safety;
mod stored;
mod suggestions;
mod workflows;

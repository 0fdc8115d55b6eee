//! Pull requests on GitHub, and the report formats of code hosts.

mod changes;
mod commands;
pub mod fake;
mod faults;
mod files;
mod formats;
mod life;
mod memory;
mod model;
mod rig;
mod safety;
mod suggestions;

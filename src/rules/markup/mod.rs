//! Markdown that will not work.

mod emphasis;
mod headings;
pub(super) mod links;

use super::Check;

pub const CHECKS: &[Check] = &[links::check, emphasis::check, headings::check];

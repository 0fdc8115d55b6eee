//! Markdown that will not work.

use super::Check;

pub const CHECKS: &[Check] = &[];

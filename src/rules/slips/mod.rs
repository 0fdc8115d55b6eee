//! Slips in characters, dates and consistency.

use super::Check;

pub const CERTAIN: &[Check] = &[];
pub const PROBABLE: &[Check] = &[];

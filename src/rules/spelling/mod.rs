//! Misspelt, doubled and missing words.

mod code_comments;
mod doubled_word;
mod english;
mod japanese;
mod typo;

use super::Check;

pub const CERTAIN: &[Check] = &[typo::check, doubled_word::check, english::article];
pub const PROBABLE: &[Check] = &[english::likely_typo, japanese::likely_typo];

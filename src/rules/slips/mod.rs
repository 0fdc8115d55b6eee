//! Slips in characters, dates and consistency.

mod brackets;
mod characters;
mod placeholder;
mod ra_nuki;
mod register;
mod variant;
mod weekday;

use super::Check;

pub const CERTAIN: &[Check] = &[characters::check, ra_nuki::check, weekday::check];
pub const PROBABLE: &[Check] =
    &[placeholder::check, brackets::check, variant::check, register::check];

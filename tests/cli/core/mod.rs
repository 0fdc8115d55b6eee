//! Tests of `check` and `diff` themselves.

mod banned;
mod cases;
mod commands;
mod dialects;
mod diff;
mod faults;
mod layers;
mod manual;
mod properties;
mod rule_pages;
mod settings;

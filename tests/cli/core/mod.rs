//! Tests of `check` and `diff` themselves.

mod rule_pages;

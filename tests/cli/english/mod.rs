//! `article`, and `likely-typo` in English.

mod article;
mod likely_typo;

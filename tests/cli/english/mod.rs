//! `article`, and `likely-typo` in English.

mod article;
mod doubled_word;
mod likely_typo;

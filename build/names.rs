//! Compiles `rules/names.txt`.

#[path = "../src/rules/wording/name_index.rs"]
mod index;

use crate::{lines, read};

pub fn entries() -> Vec<(String, String)> {
    index::entries(lines(&read("rules/names.txt")))
}

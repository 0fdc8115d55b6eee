//! Compiles `rules/names.txt`.

use crate::{lines, read};

pub fn entries() -> Vec<(String, String)> {
    lines(&read("rules/names.txt")).map(|name| (name.to_lowercase(), name.to_owned())).collect()
}

//! Names for findings that stay the same when lines move.

use std::collections::HashMap;

use sha2::{Digest, Sha256};

use super::Located;

/// A short hash of some texts. It is stored, so it must never change.
pub fn digest(parts: &[&str]) -> String {
    let hash = Sha256::digest(parts.join("\0"));
    hash[..8].iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Tells equal findings of one file apart by their order.
#[derive(Default)]
pub(super) struct Fingerprints(HashMap<String, usize>);

impl Fingerprints {
    pub fn next(&mut self, located: &Located) -> String {
        // Masked text only: the hash of a short private term could be guessed.
        let text = located.file.shown(located.finding.span);
        let key = digest(&[&located.path_from_root(), &located.finding.rule, &text]);
        let count = self.0.entry(key.clone()).and_modify(|count| *count += 1).or_default();
        digest(&[&key, &count.to_string()])
    }
}

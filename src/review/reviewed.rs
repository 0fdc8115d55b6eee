//! What one pass has already read of a long page, so that an edit sends only its own blocks.

use std::collections::{BTreeMap, HashSet};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Remark;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Reviewed {
    /// The model's remarks on each block, by the block's digest.
    blocks: BTreeMap<String, Vec<Value>>,
    /// How many blocks the page had when it was last read whole.
    pub(super) whole_at: usize,
}

impl Reviewed {
    pub(super) fn has(&self, block: &str) -> bool {
        self.blocks.contains_key(block)
    }

    pub(super) fn remarks(&self, block: &str) -> impl Iterator<Item = Remark> {
        self.blocks.get(block).into_iter().flatten().map(Remark::read)
    }

    pub(super) fn set<'a>(&mut self, block: &str, remarks: impl Iterator<Item = &'a Remark>) {
        self.blocks.insert(block.to_owned(), remarks.map(Remark::as_given).collect());
    }

    /// Forgets the blocks that the page no longer has.
    pub(super) fn keep_only(&mut self, blocks: &[String]) {
        let present: HashSet<&String> = blocks.iter().collect();
        self.blocks.retain(|block, _| present.contains(block));
    }
}

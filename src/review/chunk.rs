//! Packs blocks into chunks whose edges depend on their content, so that an edit leaves the other
//! chunks, and their cached replies, as they were.
//!
//! Each place between two blocks has a rank. A range that is too large is cut at its best place.

use std::ops::Range;

use crate::text::word_hash;

/// In bytes. Models misquote more as their input grows.
const LARGEST_CHUNK: usize = 3000;

pub struct Block {
    size: usize,
    is_heading: bool,
    /// The least hash of its sentences. Adding one can only improve the rank, which moves two chunks at most.
    least_hash: u64,
    /// Decides between blocks that share a sentence.
    first_hash: u64,
}

impl Block {
    pub fn new(text: &str, is_heading: bool) -> Self {
        let sentences = text
            .split(['.', '!', '?', '。'])
            .map(str::trim)
            .filter(|sentence| !sentence.is_empty());
        let hashes: Vec<u64> = sentences.map(word_hash).collect();
        let (least_hash, first_hash) = (hashes.iter().copied().min(), hashes.first().copied());
        Self {
            size: text.len(),
            is_heading,
            least_hash: least_hash.unwrap_or(0),
            first_hash: first_hash.unwrap_or(0),
        }
    }
}

/// The indexes of each chunk's blocks, in order.
pub fn pack(blocks: &[Block]) -> Vec<Range<usize>> {
    let (mut chunks, mut waiting) = (Vec::new(), Vec::new());
    waiting.extend((!blocks.is_empty()).then_some(0..blocks.len()));
    while let Some(range) = waiting.pop() {
        let size: usize = blocks[range.clone()].iter().map(|block| block.size).sum();
        let rank = |&at: &usize| {
            let (before, block) = (&blocks[at - 1], &blocks[at]);
            let off_centre = at.abs_diff(range.start.midpoint(range.end));
            (before.is_heading, !block.is_heading, block.least_hash, block.first_hash, off_centre)
        };
        match (range.start + 1..range.end).min_by_key(rank).filter(|_| size > LARGEST_CHUNK) {
            Some(cut) => waiting.extend([cut..range.end, range.start..cut]),
            None => chunks.push(range),
        }
    }
    chunks
}

//! Packs blocks into as few chunks as fit, of about equal size, cut before a heading where one is near.

use std::ops::Range;

pub struct Block {
    pub size: usize,
    pub is_heading: bool,
}

/// The indexes of each chunk's blocks, in order. A block above `largest` bytes is a chunk alone.
pub fn pack(blocks: &[Block], largest: usize) -> Vec<Range<usize>> {
    let (mut chunks, mut start) = (Vec::new(), 0);
    let mut left: usize = blocks.iter().map(|block| block.size).sum();
    while start < blocks.len() {
        let even = left / left.div_ceil(largest).max(1);
        let ends = (start + 1..=blocks.len()).scan(0, |size, end| {
            *size += blocks[end - 1].size;
            (*size <= largest || end == start + 1).then_some((end, *size))
        });
        let cost = |&(end, size): &(usize, usize)| match blocks.get(end) {
            None => 0,
            Some(_) if blocks[end - 1].is_heading => usize::MAX,
            Some(next) => 1 + size.abs_diff(even) + if next.is_heading { 0 } else { even / 8 },
        };
        let (end, size) = ends.min_by_key(cost).expect("the first block always fits");
        chunks.push(start..end);
        (start, left) = (end, left - size);
    }
    chunks
}

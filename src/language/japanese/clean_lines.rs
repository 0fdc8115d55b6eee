//! Remembers lines that hold no slip, so that an edit costs only the line that it changes.

use std::hash::BuildHasher;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rustc_hash::FxBuildHasher;

const SLOTS: usize = 1 << 14;
/// The hashes of the lines. A new one takes the slot of an old one.
static CLEAN: [AtomicU64; SLOTS] = [const { AtomicU64::new(0) }; SLOTS];

/// What `find` finds, which has to depend on nothing but the line.
pub fn unless_clean<T>(line: &str, find: impl FnOnce() -> Option<T>) -> Option<T> {
    let hash = FxBuildHasher.hash_one(line);
    let slot = &CLEAN[hash as usize % SLOTS];
    if slot.load(Relaxed) == hash {
        return None;
    }
    let found = find();
    if found.is_none() {
        slot.store(hash, Relaxed);
    }
    found
}

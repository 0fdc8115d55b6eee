//! Finds the name that a broken link probably meant.

use std::cell::Cell;

/// Longer names are not compared.
const LONGEST_NAME: usize = 200;

/// Compares a limited number of names for each document, so that thousands of broken links to
/// thousands of headings stay linear.
pub struct Guesser {
    comparisons_left: Cell<usize>,
}

impl Default for Guesser {
    fn default() -> Self {
        Self { comparisons_left: Cell::new(50_000) }
    }
}

impl Guesser {
    /// The candidate that is a slip or two away, or else the only one that starts the same.
    pub fn nearest<'a>(
        &self,
        name: &str,
        candidates: impl Iterator<Item = &'a str>,
    ) -> Option<&'a str> {
        let (name, mut close, mut alike) = (name.to_lowercase(), None, Vec::new());
        let (length, letters) = (name.chars().count(), letter_set(&name));
        let allowed = (length / 3).clamp(1, 3).min(length.saturating_sub(1));
        for candidate in candidates.take_while(|_| length <= LONGEST_NAME && self.spend()) {
            // Each slip takes away one letter at most, and adds one.
            let may_be_close = candidate.chars().count().abs_diff(length) <= allowed
                && (letters ^ letter_set(candidate)).count_ones() as usize <= allowed * 2;
            if may_be_close {
                let distance = distance(&name, &candidate.to_lowercase());
                if distance <= allowed && close.is_none_or(|(best, _)| distance < best) {
                    close = Some((distance, candidate));
                }
            }
            let shared = name.len().min(candidate.len());
            if shared >= (name.len() / 2).max(5)
                && name.as_bytes()[..shared].eq_ignore_ascii_case(&candidate.as_bytes()[..shared])
            {
                alike.push(candidate);
            }
        }
        close
            .map(|(_, candidate)| candidate)
            .or(alike.first().copied().filter(|_| alike.len() == 1))
    }

    fn spend(&self) -> bool {
        self.comparisons_left.replace(self.comparisons_left.get().saturating_sub(1)) > 0
    }
}

/// Whether two names are so close that one must be a slip for the other.
pub fn is_slip(a: &str, b: &str) -> bool {
    distance(a, b) <= 2
}

/// The number of slips between two names. Anchors are long and often alike, so the ends that they
/// share are cut off before the quadratic part.
fn distance(a: &str, b: &str) -> usize {
    let (mut a, mut b) = (a.chars(), b.chars());
    while a.clone().next().is_some_and(|first| b.as_str().starts_with(first)) {
        _ = (a.next(), b.next());
    }
    while a.clone().next_back().is_some_and(|last| b.as_str().ends_with(last)) {
        _ = (a.next_back(), b.next_back());
    }
    strsim::osa_distance(a.as_str(), b.as_str())
}

/// One bit for each character, the same in either ASCII case.
fn letter_set(name: &str) -> u64 {
    name.chars().fold(0, |set, c| set | 1 << (u32::from(c.to_ascii_lowercase()) % 64))
}

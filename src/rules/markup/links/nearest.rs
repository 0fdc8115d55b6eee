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
        let (name, mut close, mut longer) = (name.to_lowercase(), None, Vec::new());
        let allowed = (name.chars().count() / 3).clamp(1, 3);
        for candidate in candidates.take_while(|_| name.len() <= LONGEST_NAME && self.spend()) {
            let lower = candidate.to_lowercase();
            if lower.len().abs_diff(name.len()) <= allowed * 3 {
                let distance = strsim::osa_distance(&name, &lower);
                if distance <= allowed
                    && distance < name.chars().count()
                    && close.is_none_or(|(best, _)| distance < best)
                {
                    close = Some((distance, candidate));
                }
            }
            if name.len().min(lower.len()) >= 5
                && (lower.starts_with(&name) || name.starts_with(&lower))
            {
                longer.push(candidate);
            }
        }
        close
            .map(|(_, candidate)| candidate)
            .or(longer.first().copied().filter(|_| longer.len() == 1))
    }

    fn spend(&self) -> bool {
        self.comparisons_left.replace(self.comparisons_left.get().saturating_sub(1)) > 0
    }
}

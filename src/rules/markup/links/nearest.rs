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
                let lower = candidate.to_lowercase();
                let to_beat = close.map_or(allowed + 1, |(best, _)| best);
                let distance = (0..to_beat).find(|&slips| is_within(&name, &lower, slips));
                close = distance.map(|distance| (distance, candidate)).or(close);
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
    is_within(a, b, 2)
}

/// Whether so many wrong, missing, extra or swapped letters turn one name into the other.
/// Anchors are long and the slips few, so this is much quicker than a table of distances.
fn is_within(a: &str, b: &str, slips: usize) -> bool {
    let shared =
        a.floor_char_boundary(a.bytes().zip(b.bytes()).take_while(|(a, b)| a == b).count());
    let (a, b) = (&a[shared..], &b[shared..]);
    if a == b || slips == 0 {
        return a == b;
    }
    let is_swap = a.chars().take(2).eq([rest(b), b].iter().filter_map(|text| text.chars().next()));
    let swapped = is_swap.then(|| (rest(rest(a)), rest(rest(b))));
    let mut mended = [(rest(a), rest(b)), (rest(a), b), (a, rest(b))].into_iter().chain(swapped);
    mended.any(|(a, b)| is_within(a, b, slips - 1))
}

/// All but the first character.
fn rest(text: &str) -> &str {
    &text[text.chars().next().map_or(0, char::len_utf8)..]
}

/// One bit for each character, the same in either ASCII case.
fn letter_set(name: &str) -> u64 {
    name.chars().fold(0, |set, c| set | 1 << (u32::from(c.to_ascii_lowercase()) % 64))
}

#[cfg(test)]
mod tests {
    use super::is_within;

    #[test]
    fn slips_are_counted_as_by_the_edit_distance() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut name = || -> String {
            (0..rng.usize(..7)).map(|_| rng.choice(['a', 'b', 'あ', 'い']).unwrap()).collect()
        };
        for _ in 0..2000 {
            let (a, b) = (name(), name());
            let distance = strsim::osa_distance(&a, &b);
            (0..4).for_each(|slips| {
                assert_eq!(is_within(&a, &b, slips), distance <= slips, "{a} {b}")
            });
        }
    }
}

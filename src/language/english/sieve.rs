//! Finds the few places where a pattern may match, for all patterns at once: a row has a bit for
//! each pattern whose first slot it could fill, and likewise for the second, third and fourth.

use std::array::from_fn;
use std::sync::{Arc, Mutex, OnceLock};

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u64x4};
use rustc_hash::{FxHashMap, FxHashSet};

use super::company::Bounds;
use super::lexicon::{ROW_BITS, Row};
use super::slot::Slot;
use super::tokens::Token;

const SLOTS: usize = 4;

/// A bit for each pattern.
type Set = [u64; 4];
type Sets = [Set; SLOTS];

pub struct Sieve {
    for_any_row: Sets,
    listed: FxHashMap<Row, Sets>,
    bounded: Vec<(Bounds, Sets)>,
    /// All three together, for the rows that have been met.
    of_row: Vec<OnceLock<Arc<Sets>>>,
    /// Most rows have the same sets as others. Shared, they stay in the processor's cache.
    distinct: Mutex<FxHashSet<Arc<Sets>>>,
}

impl Sieve {
    pub fn new<'a>(patterns: impl Iterator<Item = &'a [Slot]>) -> Self {
        let (mut for_any_row, mut listed) = (Sets::default(), FxHashMap::default());
        let mut bounded = FxHashMap::default();
        for (index, slots) in patterns.enumerate() {
            for place in 0..SLOTS {
                let mark = |sets: &mut Sets| sets[place][index / 64] |= 1 << (index % 64);
                let Some((rows, bounds)) = slots.get(place).and_then(Slot::outline) else {
                    mark(&mut for_any_row);
                    continue;
                };
                rows.into_iter().for_each(|row| mark(listed.entry(row).or_default()));
                bounds.into_iter().for_each(|bounds| mark(bounded.entry(bounds).or_default()));
            }
        }
        let of_row = vec![OnceLock::new(); 1 << ROW_BITS];
        Self {
            for_any_row,
            listed,
            bounded: bounded.into_iter().collect(),
            of_row,
            distinct: Mutex::default(),
        }
    }

    /// Patterns by their index, each with the place where it would start.
    pub fn candidates(&self, tokens: &[Token]) -> Vec<(usize, usize)> {
        dispatch!(Level::new(), simd => self.read(simd, tokens))
    }

    #[inline(always)]
    fn read(&self, simd: impl Simd, tokens: &[Token]) -> Vec<(usize, usize)> {
        let mut found = Vec::new();
        // The patterns whose first one, two and three slots end at the token before.
        let [mut one, mut two, mut three] = [u64x4::splat(simd, 0); 3];
        for (at, token) in tokens.iter().enumerate() {
            let sets = self.of_row[usize::from(token.row)].get_or_init(|| self.sets(token.row));
            let fills = |place: usize| u64x4::load_array_ref(simd, &sets[place]);
            let four = three & fills(3);
            (one, two, three) = (fills(0), one & fills(1), two & fills(2));
            if four.simd_eq(0).any_false() {
                found.extend(members(four.to_array()).map(|index| (index, at + 1 - SLOTS)));
            }
        }
        found
    }

    fn sets(&self, row: Row) -> Arc<Sets> {
        let bounded = self.bounded.iter().filter(|(bounds, _)| bounds.hold_for(row));
        let all = bounded.map(|(_, sets)| sets).chain(self.listed.get(&row));
        let union = |a: Sets, b: &Sets| from_fn(|place| from_fn(|i| a[place][i] | b[place][i]));
        let sets = all.fold(self.for_any_row, union);
        let mut distinct = self.distinct.lock().expect("no panic while it is held");
        let shared = distinct.get(&sets).cloned().unwrap_or_else(|| Arc::new(sets));
        distinct.insert(Arc::clone(&shared));
        shared
    }
}

fn members(mut set: Set) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let (part, bits) = set.iter_mut().enumerate().find(|(_, bits)| **bits != 0)?;
        let index = part * 64 + bits.trailing_zeros() as usize;
        *bits &= *bits - 1;
        Some(index)
    })
}

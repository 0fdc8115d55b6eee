//! How often each common word stands in each company of `company.txt`, such as after `the`.

use std::array::from_fn;

use super::lexicon::{FIRST_WORD, Row};
use super::lists::COMPANY;

pub const KINDS: usize = 16;
/// What a share of 100% would be stored as. Higher shares than a byte holds count as its most.
pub const WHOLE: f32 = 500.0;

/// A byte for each kind of company, for each row from [`FIRST_WORD`] on.
const TABLE: &[u8] = include_bytes!("../../../tables/english/company.bin");

/// The least and the most share that a word may have of each company.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Bounds([[u8; KINDS]; 2]);

impl Bounds {
    /// Reads `NAME>PERCENT` or `NAME<PERCENT`.
    pub fn parse(text: &str) -> Option<Self> {
        let (name, percent) = text.split_once(['<', '>'])?;
        let kind = COMPANY.groups().position(|line| line[0] == name)?;
        let share = (percent.parse::<f32>().ok()? / 100.0 * WHOLE) as u8;
        let [mut least, mut most] = [[0; KINDS], [u8::MAX; KINDS]];
        match text.contains('>') {
            true => least[kind] = share.checked_add(1)?,
            false => most[kind] = share.checked_sub(1)?,
        }
        Some(Self([least, most]))
    }

    pub fn and(self, Self([least, most]): Self) -> Self {
        let [own_least, own_most] = self.0;
        Self([from_fn(|i| own_least[i].max(least[i])), from_fn(|i| own_most[i].min(most[i]))])
    }

    /// Never so for a mark or a rare word.
    #[inline]
    pub fn hold_for(&self, row: Row) -> bool {
        let [least, most] = &self.0;
        let shares = TABLE.as_chunks::<KINDS>().0.get(usize::from(row.wrapping_sub(FIRST_WORD)));
        shares.is_some_and(|shares| *shares == from_fn(|i| shares[i].max(least[i]).min(most[i])))
    }
}

//! What the two networks see: the tokens around one place, and their traits.
//!
//! Both were trained to tell published text from the same text with slips made in it, and score
//! in natural log odds of a slip against none. The gate reads every token and clears nearly all;
//! the judge reads the rest. They use integers, so every machine gives the same answer.

use std::array;

use super::lexicon::Row;
use super::phrases::{LEVELS, Level};
use super::tokens::{Case, Token};

/// A window has this many tokens on either side of its middle.
pub const REACH: usize = 5;
pub const WINDOW: usize = 2 * REACH + 1;

/// A token's input is the sum of two vectors: its row's, and that of its traits.
pub const TRAITS: usize = 3 * LEVELS * LEVELS;

pub type Window = [Token; WINDOW];

/// `pair` is the level of the pair that a token ends, and `triple` of the one that it is amid.
#[inline]
pub fn traits(case: Case, pair: Level, triple: Level) -> u8 {
    (triple * LEVELS as u8 + pair) * 3 + case as u8
}

/// The tokens around `at`, with edges in place of those of other blocks.
pub fn around(tokens: &[Token], at: usize) -> Window {
    let mut window = [Token::EDGE; WINDOW];
    let within = |token: &&Token| **token != Token::EDGE;
    let (before, after) = window.split_at_mut(REACH);
    let earlier = tokens[..at].iter().rev().take_while(within);
    before.iter_mut().rev().zip(earlier).for_each(|(slot, token)| *slot = *token);
    after.iter_mut().zip(tokens[at..].iter().take_while(within)).for_each(|(slot, t)| *slot = *t);
    window
}

/// The traits of each token. A phrase that reaches out of the window counts as unseen.
pub fn all_traits(window: &Window, level: impl Fn(&[Row]) -> Level) -> [u8; WINDOW] {
    let rows = window.map(|token| token.row);
    array::from_fn(|at| {
        let level = |len| rows.get(at.wrapping_sub(1)..at + len - 1).map_or(0, &level);
        traits(window[at].case, level(2), level(3))
    })
}

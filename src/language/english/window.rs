//! What the two networks see: the tokens around one place, and their traits.
//!
//! Both were trained to tell published text from the same text with slips made in it, and score
//! in natural log odds of a slip against none. The gate reads every token and clears nearly all;
//! the judge reads the rest. They use integers, so every machine gives the same answer.

use std::array;

use super::lexicon::Row;
use super::phrases::{LEVELS, Level};
use super::tokens::Token;

/// A window has this many tokens on either side of its middle.
pub const REACH: usize = 5;
pub const WINDOW: usize = 2 * REACH + 1;

/// A token's input is the sum of two vectors: its row's, and that of its traits.
pub const TRAITS: usize = 3 * LEVELS * LEVELS;

pub type Window = [Token; WINDOW];

/// The case of the middle token, and the levels of the pair that it ends and of all three.
#[inline]
pub fn traits(tokens: &[Token; 3], level: impl Fn(&[Row]) -> Level) -> u8 {
    let rows = tokens.map(|token| token.row);
    (level(&rows) * LEVELS as u8 + level(&rows[..2])) * 3 + tokens[1].case as u8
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
    array::from_fn(|at| {
        let tokens = [at.max(1) - 1, at, (at + 1).min(WINDOW - 1)].map(|at| window[at]);
        let is_inside = |rows: &[Row]| at > 0 && at + rows.len() <= WINDOW + 1;
        traits(&tokens, |rows| if is_inside(rows) { level(rows) } else { 0 })
    })
}

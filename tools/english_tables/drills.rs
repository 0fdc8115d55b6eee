//! Windows to learn from, with and without a slip in the middle.

use fastrand::Rng;
use proofread::language::english::edit::Edit;
use proofread::language::english::tokens::Token;
use proofread::language::english::window::{self, REACH, Window};

use crate::slips::Slips;

/// How often a place is left as it is.
const CLEAN: f32 = 0.25;
/// A source counts by its size, but only up to this many tokens.
const LARGEST_SOURCE: usize = 1_500_000;

pub struct Drill {
    pub source: usize,
    pub window: Window,
    pub edit: Edit,
}

impl Drill {
    /// `None` when the draw comes to nothing, as most do.
    pub fn draw(texts: &[Vec<Token>], slips: &Slips, rng: &mut Rng) -> Option<Drill> {
        let source = rng.usize(..texts.len());
        let text = &texts[source];
        if rng.usize(..LARGEST_SOURCE) > text.len() {
            return None;
        }
        // One more on the right, for a slip that drops a word.
        let at = rng.usize(REACH..text.len() - REACH - 1);
        let mut tokens = text[at - REACH..=at + REACH + 1].to_vec();
        let edit = match rng.f32() {
            _ if tokens[REACH] == Token::EDGE => return None,
            draw if draw < CLEAN => Edit::Keep,
            _ => slips.make(&mut tokens, REACH, rng)?,
        };
        Some(Drill { source, window: window::around(&tokens, REACH), edit })
    }
}

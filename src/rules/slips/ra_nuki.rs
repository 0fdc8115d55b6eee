//! `ra-nuki`: 見れる for 見られる.

use memchr::memmem;

use crate::embedded_table;
use crate::message;
use crate::rules::Context;
use crate::text::cues::cues;
use crate::text::surroundings::{is_cited, may_be_japanese, mentions};
use crate::text::{Span, Table};
use crate::violation::Violation;

/// The stems of verbs whose potential form needs ら.
static STEMS: Table = embedded_table!("ra-nuki");
const LONGEST_STEM: usize = 4;

pub fn check(context: &Context, violations: &mut Vec<Violation>) {
    let prose = &context.document.prose;
    if may_be_japanese(prose) {
        violations
            .extend(memmem::find_iter(prose.as_bytes(), "れ").filter_map(|at| find(context, at)));
    }
}

fn find(context: &Context, at: usize) -> Option<Violation> {
    let prose = &context.document.prose;
    let (before, after) = (&prose[..at], &prose[at + 'れ'.len_utf8()..]);
    if before.ends_with(['さ', 'ら', 'わ', 'ま']) {
        return None;
    }
    let starts = before.char_indices().rev().take(LONGEST_STEM);
    let stem = starts.map(|(start, _)| &before[start..]).find(|stem| STEMS.contains(stem))?;
    let ending = cues("potential-endings").find(|ending| after.starts_with(ending))?;
    let span = Span::new(at - stem.len(), at + 'れ'.len_utf8() + ending.len());
    if is_cited(prose, span)
        || mentions(prose, span, "about-ra-nuki")
        || context.accepts(&prose[span])
    {
        return None;
    }
    let right = format!("{stem}られ{ending}");
    let message = message::ra_nuki(&prose[span], &right);
    // A quotation keeps its speaker's words, and kana alone may be another word.
    let is_certain = !stem.starts_with(crate::text::script::is_hiragana);
    let violation = context.replace("ra-nuki", span, &right, message).certain_if(is_certain);
    (!context.document.block_at(at).quoted).then_some(violation)
}

//! `variant`: one thing spelled in two ways. Each submodule lists the uses of things that have
//! several spellings, and the document's majority decides among them.

mod english;
mod katakana;
mod phrases;
mod width;

use std::cell::LazyCell;

use rustc_hash::FxHashMap;

use crate::document::LinkKind;
use crate::language::japanese::familiarity;
use crate::rules::Context;
use crate::text::script::is_katakana;
use crate::text::surroundings::may_be_japanese;
use crate::text::{Span, SpanSet, Table, match_case};
use crate::violation::Violation;
use crate::{embedded_table, message};

static RARE: Table = embedded_table!("rare-spellings");

const MAX_SLIPS: usize = 2;

#[derive(Clone, Copy)]
struct Use<'a> {
    /// The same for all spellings of one thing.
    thing: u64,
    span: Span,
    /// The start of the span. The rest is an ending that every spelling can have.
    spelling: &'a str,
}

impl Use<'_> {
    fn is_spelled_like(&self, other: &Use) -> bool {
        self.spelling.eq_ignore_ascii_case(other.spelling)
    }
}

pub fn check(context: &Context, violations: &mut Vec<Violation>) {
    if !context.is_on("variant") {
        return;
    }
    let document = context.document;
    let borrowed = LazyCell::new(|| borrowed_words(context));
    let is_own = |span: Span| !borrowed.overlaps(span);
    let mut uses = english::uses(document);
    if may_be_japanese(&document.prose) {
        let listed = phrases::uses(&document.prose);
        uses.extend(katakana::uses(&document.prose, &listed));
        uses.extend(listed);
        width::check(context, &is_own, violations);
    }
    for mut uses in with_several_spellings(uses) {
        uses.retain(|one| is_own(one.span));
        report(context, &uses, violations);
    }
}

/// Quotations, and the text of links to other sites, which is mostly their titles.
fn borrowed_words(context: &Context) -> SpanSet {
    let document = context.document;
    let external = document
        .links
        .iter()
        .filter(|link| link.kind == LinkKind::Inline && link.target.starts_with("http"));
    let titles = external.filter_map(|link| document.prose_span(link.source));
    context.places.quotations().spans().iter().copied().chain(titles).collect()
}

/// The uses of each thing that is not always spelled the same, in order.
fn with_several_spellings(uses: Vec<Use>) -> impl Iterator<Item = Vec<Use>> {
    let (mut first, mut mixed) = (FxHashMap::default(), FxHashMap::default());
    first.reserve(uses.len());
    for one in &uses {
        if !first.entry(one.thing).or_insert(one).is_spelled_like(one) {
            mixed.insert(one.thing, Vec::new());
        }
    }
    for one in &uses {
        mixed.entry(one.thing).and_modify(|uses| uses.push(*one));
    }
    mixed.into_values().map(|mut uses| {
        uses.sort_by_key(|one| one.span);
        uses
    })
}

fn report(context: &Context, uses: &[Use], violations: &mut Vec<Violation>) {
    let mut counts: FxHashMap<String, usize> = FxHashMap::default();
    for one in uses {
        *counts.entry(one.spelling.to_ascii_lowercase()).or_default() += 1;
    }
    let count = |one: &Use| counts[&one.spelling.to_ascii_lowercase()];
    // Of equal counts the last wins, which from the back is the first use.
    let Some(usual) = uses.iter().rev().max_by_key(|one| count(one)) else { return };
    let prose = &context.document.prose;
    let unusual = uses.iter().filter(|one| {
        !one.is_spelled_like(usual)
            && !is_rarer(usual.spelling, one.spelling)
            && !context.accepts(&prose[one.span])
    });
    // A few are slips, each to be mended. More are a habit, and the counts say so once.
    let unusual: Vec<&Use> = unusual.collect();
    for one in &unusual[..if unusual.len() > MAX_SLIPS { 1 } else { unusual.len() }] {
        let (written, stem) =
            (&prose[one.span], match_case(one.spelling, &usual.spelling.to_lowercase()));
        let right = stem + &written[one.spelling.len()..];
        let message = message::variant(written, count(one), &right, count(usual));
        // A loanword is a whole word, also in a compound. Other spellings may be bare stems.
        violations.push(match written.starts_with(is_katakana) {
            true => context.replace("variant", one.span, &right, message),
            false => context.replace_words("variant", one.span, &right, message),
        });
    }
}

/// Whether a spelling is old-fashioned, or far less usual than another. No majority makes it advice.
fn is_rarer(spelling: &str, other: &str) -> bool {
    const FAR_LESS: u16 = 3;
    RARE.contains(spelling)
        || spelling.starts_with(is_katakana)
            && familiarity(spelling) + FAR_LESS <= familiarity(other)
}

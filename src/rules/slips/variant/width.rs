//! Full-width and half-width letters and digits: ＡＰＩ and API, ３ and 3.

use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

use crate::finding::Cap;
use crate::message;
use crate::rules::Context;
use crate::text::Span;
use crate::text::surroundings::mentions;
use crate::violation::Violation;

/// A run of letters or of digits in one width.
struct Run {
    span: Span,
    is_wide: bool,
    is_number: bool,
    /// The run in half width.
    narrow: String,
}

/// How often something is written in each width, and in which first.
#[derive(Clone, Copy)]
struct Tally {
    narrow: usize,
    wide: usize,
    starts_wide: bool,
}

impl Tally {
    fn prefers_wide(self) -> bool {
        self.wide > self.narrow || (self.wide == self.narrow && self.starts_wide)
    }

    fn is_mixed(self) -> bool {
        self.narrow > 0 && self.wide > 0
    }
}

pub fn check(context: &Context, is_own: &dyn Fn(Span) -> bool, violations: &mut Vec<Violation>) {
    let prose = &context.document.prose;
    let is_wide_at = |at: usize| prose[at..].chars().next().and_then(class).is_some();
    if !memchr::memchr_iter(0xEF, prose.as_bytes()).any(is_wide_at) {
        return;
    }
    let mut runs = runs(prose);
    runs.retain(|run| {
        is_own(run.span) && !(run.is_wide && mentions(prose, run.span, "about-full-width"))
    });
    let (by_text, by_kind) =
        (tally(&runs, |run| run.narrow.as_str()), tally(&runs, |run| run.is_number));
    // Some styles write one digit in full width and longer numbers in half width.
    let by_length = tally(&runs, |run| (run.is_number, run.narrow.len() == 1));
    let violation = |run: &Run| {
        let (same, alike) =
            (by_text[run.narrow.as_str()], by_length[&(run.is_number, run.narrow.len() == 1)]);
        let kind = if alike.is_mixed() || alike.wide > 2 { alike } else { by_kind[&run.is_number] };
        let votes = if same.is_mixed() && !run.is_number { same } else { kind };
        let written = &prose[run.span];
        // Full width is never offered: a narrow run may be part of a version or a name.
        if !run.is_wide || votes.prefers_wide() || context.accepts(written) {
            return None;
        }
        let message = match same.is_mixed() && !same.prefers_wide() {
            true => message::variant(written, same.wide, &run.narrow, same.narrow),
            false => message::variant_width(votes.wide, votes.narrow, &run.narrow),
        };
        Some(context.replace("variant", run.span, &run.narrow, message).capped(Cap::USUAL))
    };
    violations.extend(runs.iter().filter_map(violation));
}

/// Whether a letter or digit is full-width, and whether it is a digit.
fn class(c: char) -> Option<(bool, bool)> {
    match c {
        '0'..='9' => Some((false, true)),
        'A'..='Z' | 'a'..='z' => Some((false, false)),
        '０'..='９' => Some((true, true)),
        'Ａ'..='Ｚ' | 'ａ'..='ｚ' => Some((true, false)),
        _ => None,
    }
}

fn runs(prose: &str) -> Vec<Run> {
    let (mut runs, mut at) = (Vec::new(), 0);
    while let Some((skipped, found)) =
        prose[at..].char_indices().find_map(|(at, c)| Some((at, class(c)?)))
    {
        let start = at + skipped;
        at = prose.len() - prose[start..].trim_start_matches(|c| class(c) == Some(found)).len();
        let (span, (is_wide, is_number)) = (Span::new(start, at), found);
        // The digit of utf8 has no choice of width, and ｗ is a laugh.
        let is_part_of_name =
            is_number && !is_wide && prose[..start].ends_with(|c: char| c.is_ascii_graphic());
        if !is_part_of_name && !prose[span].chars().all(|c| c == 'ｗ') {
            runs.push(Run { span, is_wide, is_number, narrow: prose[span].nfkc().collect() });
        }
    }
    runs
}

fn tally<'a, K: std::hash::Hash + Eq>(
    runs: &'a [Run],
    key: impl Fn(&'a Run) -> K,
) -> FxHashMap<K, Tally> {
    let mut tallies = FxHashMap::default();
    for run in runs {
        let tally = tallies.entry(key(run)).or_insert(Tally {
            narrow: 0,
            wide: 0,
            starts_wide: run.is_wide,
        });
        *(if run.is_wide { &mut tally.wide } else { &mut tally.narrow }) += 1;
    }
    tallies
}

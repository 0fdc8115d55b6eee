//! The one place that decides how sure a finding is: its level, and whether its fix is safe.
//!
//! A rule says how sure it is of what it matched. Each fact about the place can only lower that,
//! so a fix is safe when the rule is certain and the place is known to be the author's own prose.

mod names;
mod spelling;

use crate::finding::{Finding, Severity};
use crate::place::{Place, Places};
use crate::rule::{Level, Subject};
use crate::text::Language;
use crate::violation::{Confidence, Violation};

/// The most that may be done about a violation.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Verdict {
    Silent,
    Info,
    /// It has its rule's level, and a person applies the fix.
    Suggest,
    Fix,
}

impl Verdict {
    /// This limit where a fact holds, and none elsewhere.
    fn when(self, holds: bool) -> Verdict {
        if holds { self } else { Verdict::Fix }
    }
}

/// The finding for a violation, if it deserves one. `configured` is the rule's level in `[rules]`.
pub fn judge(violation: Violation, places: &Places, configured: Option<Level>) -> Option<Finding> {
    let configured = configured.filter(|_| violation.subject != Subject::PrivateTerm);
    let level = configured.map_or(Some(violation.level), Level::severity)?;
    let place = places.at(violation.span);
    // An info that is never fixed can only be silenced, which spares most facts about its place.
    let is_advice = level == Severity::Info && violation.confidence != Confidence::Certain;
    let verdict = verdict(&violation, &place, is_advice);
    let severity = match verdict {
        Verdict::Silent => return None,
        Verdict::Info => Severity::Info,
        Verdict::Suggest | Verdict::Fix => level,
    };
    let Violation { rule, span, message, suggestion, mut alternatives, cap, .. } = violation;
    let suggestion = suggestion.filter(|text| text != place.written());
    alternatives.retain(|text| text != place.written());
    let safe =
        verdict == Verdict::Fix && suggestion.as_ref().is_some_and(|text| place.can_replace(text));
    Some(Finding {
        rule,
        severity,
        span,
        message,
        suggestion,
        alternatives,
        safe,
        is_old: false,
        cap,
    })
}

fn verdict(violation: &Violation, place: &Place, is_advice: bool) -> Verdict {
    let by_rule = match violation.confidence {
        Confidence::Doubtful => Verdict::Info,
        Confidence::Likely => Verdict::Suggest,
        Confidence::Certain => Verdict::Fix,
    };
    let by_place = match violation.subject {
        Subject::Leak if violation.confidence == Confidence::Doubtful => {
            Verdict::Silent.when(place.page.is_test_code() || place.page.is_generated())
        }
        Subject::SelfMadeSecret if place.page.is_test_code() => Verdict::Silent,
        Subject::Leak | Subject::SelfMadeSecret | Subject::PrivateTerm => Verdict::Suggest,
        Subject::Markup => in_file(place),
        Subject::Encoding => in_file(place)
            .min(Verdict::Silent.when(place.language().is_none()))
            .min(Verdict::Info.when(place.is_cited())),
        Subject::Spelling | Subject::Name | Subject::Wording => {
            built_in(violation, place, is_advice)
        }
        Subject::TeamName | Subject::Term | Subject::Pattern | Subject::Prh => {
            team(violation, place)
        }
    };
    by_rule.min(by_place)
}

fn in_file(place: &Place) -> Verdict {
    let syntax = match place.is_in_known_syntax() {
        true => Verdict::Suggest.when(place.is_in_unknown_shortcode()),
        false if place.is_in_sentence() && !place.is_in_code_line() => Verdict::Suggest,
        false => Verdict::Info,
    };
    syntax.min(Verdict::Info.when(place.page.is_fixture()))
}

fn built_in(violation: &Violation, place: &Place, is_advice: bool) -> Verdict {
    let Some(language) = place.language() else { return Verdict::Silent };
    let right = violation.suggestion.as_deref();
    let by_word = match (violation.subject, right) {
        (Subject::Spelling, Some(right)) => spelling::verdict(place, right, language),
        (Subject::Name, Some(right)) => names::built_in(place, right),
        // Articles and doubled words are English grammar, which names in a Japanese sentence lack.
        _ => Verdict::Info.when(language == Language::Japanese && is_english_phrase(place.text)),
    };
    if is_advice || by_word <= Verdict::Info {
        return by_word;
    }
    by_word.min(in_file(place)).min(in_other_words(place, right))
}

/// A team writes its rules for its own languages, so they speak in all of them.
fn team(violation: &Violation, place: &Place) -> Verdict {
    let right = violation.suggestion.as_deref();
    let by_word = match (violation.subject, right) {
        (Subject::TeamName, Some(right)) => names::verdict(place, right, true),
        (Subject::Prh, _) => Verdict::Info.when(place.link().is_some()),
        _ => Verdict::Suggest.when(names::is_lower(place.text) && place.is_identifier()),
    };
    let verdict = by_word
        .min(in_file(place))
        .min(in_other_words(place, right))
        .min(Verdict::Suggest.when(place.language().is_none()));
    if violation.subject == Subject::Pattern { verdict.max(Verdict::Suggest) } else { verdict }
}

/// Words that are quoted, cited or shown as an example are right as they stand.
fn in_other_words(place: &Place, right: Option<&str>) -> Verdict {
    Verdict::Info.when(place.is_quoted() || place.is_in_cited_title() || place.is_mentioned(right))
}

fn is_english_phrase(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphabetic()) && text.is_ascii() && text.contains(' ')
}

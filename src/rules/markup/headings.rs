//! `heading-skip`

use crate::document::Heading;
use crate::finding::Cap;
use crate::message;
use crate::rules::Context;
use crate::text::surroundings::LINE_ENDS;
use crate::violation::Violation;

pub fn check(context: &Context, violations: &mut Vec<Violation>) {
    let document = context.document;
    let is_own = |heading: &&Heading| !document.block_at(heading.prose.start).quoted;
    let headings: Vec<&Heading> = document.headings.iter().filter(is_own).collect();
    for [above, heading] in headings.array_windows() {
        let level = above.level + 1;
        if heading.level > level
            && !has_template(&document.source[above.source.end..heading.source.start])
        {
            let message = message::heading_skip(heading.level, above.level, level);
            violations.push(with_marker(
                document.source,
                heading,
                level,
                Violation::new("heading-skip", heading.source, message).capped(Cap::USUAL),
            ));
        }
    }
}

/// Whether a component or an include stands between two headings. It may supply the missing
/// level, or ask for a level of its own.
fn has_template(between: &str) -> bool {
    between.split(LINE_ENDS).map(str::trim_start).any(|line| {
        line.strip_prefix('<').is_some_and(|name| name.starts_with(char::is_uppercase))
            || ["{% include", "{{%", "--8<--"].iter().any(|tag| line.starts_with(tag))
    })
}

/// Moves a finding to the heading's `#` marks, where no finding about its words can hide it.
fn with_marker(source: &str, heading: &Heading, level: u8, violation: Violation) -> Violation {
    let before = source[..heading.source.start].trim_end_matches([' ', '\t']);
    let marks = before.len() - before.trim_end_matches('#').len();
    if marks != usize::from(heading.level) {
        return violation;
    }
    let span = (before.len() - marks..before.len()).into();
    Violation { span, ..violation }.with_suggestion("#".repeat(level.into()))
}

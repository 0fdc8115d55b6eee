//! References and footnotes without a definition.

use std::cell::LazyCell;

use rustc_hash::FxHashSet;

use super::anchors::includes_other_files;
use super::nearest::Guesser;
use super::{Broken, finding};
use crate::document::{Document, Link, LinkKind};
use crate::finding::Finding;
use crate::message;
use crate::rules::repeats::Repeats;

pub fn check(document: &Document, guesser: &Guesser, findings: &mut Vec<Finding>) {
    let defined: FxHashSet<String> = document.labels.iter().map(|label| normalize(label)).collect();
    let may_import_labels = LazyCell::new(|| includes_other_files(document));
    let mut repeats = Repeats::new();
    for link in references(document) {
        let label = normalize(&link.target);
        if defined.contains(&label)
            || is_other_syntax(&document.source[link.source], &label)
            || *may_import_labels
            || !repeats.admit(label.clone())
        {
            continue;
        }
        let is_footnote = label.starts_with('^');
        let mut alike: Vec<&str> = Vec::new();
        // Another number is another source, not a near miss.
        if label.contains(char::is_alphabetic) && defined.len() <= 1000 {
            alike.extend(
                defined
                    .iter()
                    .map(String::as_str)
                    .filter(|other| other.starts_with('^') == is_footnote),
            );
            alike.sort_unstable();
        }
        let message = if is_footnote {
            message::link_no_footnote(&link.target)
        } else {
            message::link_no_reference(&link.target)
        };
        let meant = guesser.nearest(&label, alike.into_iter()).map(str::to_owned);
        findings.push(finding(
            document,
            link,
            &link.target,
            Broken { message, meant, cause: label },
        ));
    }
}

/// The labels that references use.
pub fn used(document: &Document) -> FxHashSet<String> {
    references(document).map(|link| normalize(&link.target)).collect()
}

/// The label of `[label]: target`.
pub fn defined_by(definition: &str) -> String {
    normalize(
        definition.trim_start().trim_start_matches('[').split("]:").next().unwrap_or_default(),
    )
}

fn references<'a>(document: &'a Document) -> impl Iterator<Item = &'a Link> {
    document.links.iter().filter(|link| link.kind == LinkKind::Reference)
}

fn normalize(label: &str) -> String {
    label.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
}

/// Citations as in `[1][2]`, character classes, and references to code that a plugin resolves.
fn is_other_syntax(written: &str, label: &str) -> bool {
    let is_class = ["a-z", "0-9"].iter().any(|range| label.contains(range));
    let is_index = !label.starts_with('^')
        && written
            .split(['[', ']'])
            .all(|part| part.len() <= 1 || part.bytes().all(|byte| byte.is_ascii_digit()));
    let is_code = label.contains("::")
        || label.starts_with('`')
        || (label.contains('.')
            && label.chars().all(|c| c.is_ascii_alphabetic() || "._".contains(c)));
    is_class || is_index || is_code
}

//! References and footnotes without a definition.

use std::cell::LazyCell;
use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::anchors::{includes_other_files, is_in_code};
use super::nearest::Guesser;
use super::{Broken, site, violation};
use crate::document::{Document, Link, LinkKind};
use crate::message;
use crate::rules::Context;
use crate::text::surroundings::{around, ends_line};
use crate::violation::Violation;

pub fn check(context: &Context, guesser: &Guesser, violations: &mut Vec<Violation>) {
    let document = context.document;
    let defined: FxHashSet<String> = document.labels.iter().map(|label| normalize(label)).collect();
    let sorted = LazyCell::new(|| BTreeSet::from_iter(&defined));
    let may_import_labels = LazyCell::new(|| {
        includes_other_files(document) || site::appends_to(context.files, context.path)
    });
    let loosely_defined = LazyCell::new(|| loose_definitions(document));
    for link in references(document) {
        let label = normalize(&link.target);
        if defined.contains(&label)
            || is_other_syntax(&document.source[link.source], &label)
            || loosely_defined.contains(&label)
            || *may_import_labels
            || defined.is_empty() && is_pair_of_tags(document, link)
        {
            continue;
        }
        let is_footnote = label.starts_with('^');
        let message = if is_footnote {
            message::link_no_footnote(&link.target)
        } else {
            message::link_no_reference(&link.target)
        };
        // Another number is another source, not a near miss.
        let is_meant = |other: &&str| {
            other.starts_with('^') == is_footnote && label.contains(char::is_alphabetic)
        };
        let meant = guesser
            .nearest(&label, sorted.iter().map(|other| other.as_str()))
            .filter(is_meant)
            .map(str::to_owned);
        violations.push(violation(
            document,
            link,
            &link.target,
            Broken {
                is_doubtful: meant.is_none() && is_pair_of_tags(document, link),
                message,
                meant,
            },
        ));
    }
}

/// Lines that a site reads as definitions and CommonMark does not: those with a template in the
/// target, and those right below a paragraph.
fn loose_definitions(document: &Document) -> FxHashSet<String> {
    let source = document.source;
    let colons =
        memchr::memmem::find_iter(source.as_bytes(), "]:").filter(|&at| !is_in_code(document, at));
    let label = |colon: usize| {
        let open = memchr::memrchr2(b'[', b']', &source.as_bytes()[..colon])?;
        ends_line(source[..open].trim_end_matches(' ')).then(|| normalize(&source[open + 1..colon]))
    };
    colons.filter_map(label).collect()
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

/// `[Fix][Parser]` at the start of an entry or a title, or among more brackets.
fn is_pair_of_tags(document: &Document, link: &Link) -> bool {
    let (before, after) = around(document.source, link.source);
    let written = &document.source[link.source];
    let opens_entry = after.contains(char::is_alphabetic)
        && (!before.contains(char::is_alphabetic)
            || before.starts_with(['-', '*']) && before.split_whitespace().count() == 2);
    let is_in_brackets = before.ends_with(['[', ']']) || after.starts_with('[');
    !written.starts_with(['!'])
        && !written.starts_with("[^")
        && !written.ends_with("[]")
        && (opens_entry && !written.contains(' ') || is_in_brackets || link.target.contains('('))
}

/// Citations as in `[1][2]`, character classes, and references to code that a plugin resolves.
fn is_other_syntax(written: &str, label: &str) -> bool {
    let is_class = ["a-z", "0-9"].iter().any(|range| label.contains(range));
    let is_index = !label.starts_with('^')
        && written.split(['[', ']']).all(|part| {
            part.len() <= 1
                || part.bytes().all(|byte| byte.is_ascii_digit() || b", ".contains(&byte))
        });
    let is_code = label.contains("::")
        || label.starts_with('`')
        || (label.contains('.')
            && label.chars().all(|c| c.is_ascii_alphabetic() || "._".contains(c)));
    is_class || is_index || is_code
}

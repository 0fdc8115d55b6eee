//! `broken-link`: a file, anchor, reference or footnote that is not there.

mod anchors;
mod composed;
mod labels;
mod nearest;
pub mod site;
mod targets;

use std::cell::LazyCell;

use percent_encoding::percent_decode_str;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::document::{Document, Format, Link, LinkKind};
use crate::files;
use crate::message::{self, Message};
use crate::rules::Context;
use crate::text::Span;
use crate::text::cues::is_cue;
use crate::violation::Violation;
pub use anchors::loses_anchors;
use anchors::{Anchors, OwnAnchors, Page};
use composed::Composed;
use nearest::Guesser;
use site::Generator;
use targets::{Destination, Resolver};

/// Why a link leads nowhere, and the target that was probably meant.
#[derive(Clone)]
struct Broken {
    message: Message,
    meant: Option<String>,
    /// Whether the site may supply the target in a way that we cannot see.
    is_doubtful: bool,
}

pub fn check(context: &Context, violations: &mut Vec<Violation>) {
    let document = context.document;
    if document.links.is_empty()
        || document.format == Format::Plain
        || !context.is_on("broken-link")
    {
        return;
    }
    let guesser = Guesser::default();
    labels::check(context, &guesser, violations);
    let used: LazyCell<FxHashSet<String>, _> = LazyCell::new(|| labels::used(document));
    let mut checker = Checker {
        context,
        guesser: &guesser,
        resolver: Resolver::new(context, &guesser),
        own: OwnAnchors::default(),
        pages: FxHashMap::default(),
    };
    let mut verdicts = FxHashMap::default();
    for link in document.links.iter().filter(|link| is_local(document, link)) {
        let verdict = verdicts.entry(&link.target).or_insert_with(|| checker.follow(&link.target));
        // A definition that nothing uses is often a comment.
        let is_used = || {
            link.kind != LinkKind::Definition
                || used.contains(&labels::defined_by(&document.source[link.source]))
        };
        if let Some(broken) = verdict.clone().filter(|_| is_used()) {
            violations.push(violation(document, link, &link.target, broken));
        }
    }
}

/// Whether a link names a place in the project, with no template or alias in it.
fn is_local(document: &Document, link: &Link) -> bool {
    let target = &link.target;
    let has_scheme = target.split(['/', '#', '?']).next().is_some_and(|start| start.contains(':'));
    let is_link = match link.kind {
        LinkKind::Wiki | LinkKind::Reference => false,
        LinkKind::Html => {
            !target.is_empty()
                && ["<a ", "<img "].iter().any(|tag| document.source[link.source].starts_with(tag))
        }
        LinkKind::Inline | LinkKind::Image | LinkKind::Definition => true,
    };
    is_link
        && !has_scheme
        && !target.starts_with("//")
        && !target.starts_with(['@', '~', '!'])
        && !target.contains(['{', '$', '<', '*', '|'])
}

/// `[text](url)` and `[text](HOME_PAGE)` show the syntax, or are filled in by a script.
fn is_placeholder(path: &str) -> bool {
    is_cue(path, "placeholder-targets")
        || path.contains('_') && path.chars().all(|c| c.is_ascii_uppercase() || c == '_')
}

/// Whether a file is a piece that other pages include, whose anchors it may use.
fn is_partial(path: &str) -> bool {
    let name = files::name_of(path);
    name.starts_with('_') && !name.starts_with("_index.")
        || files::folder_of(path)
            .split('/')
            .any(|folder| is_cue(folder.trim_start_matches('_'), "partial-folders"))
}

/// A violation on the part of a link that names its target.
fn violation(document: &Document, link: &Link, target: &str, broken: Broken) -> Violation {
    let message = match &broken.meant {
        Some(meant) => message::link_did_you_mean(broken.message, meant),
        None => broken.message,
    };
    let violation = match document.source[link.source].rfind(target).filter(|_| !target.is_empty())
    {
        Some(at) => {
            Violation::new("broken-link", Span::at(link.source.start + at, target.len()), message)
                .with_suggestion(broken.meant)
        }
        None => Violation::new("broken-link", link.source, message),
    };
    // `table[key]()` is code, and in MyST `[](label)` takes its text from a label of any page.
    let is_other_syntax = document.source[link.source].starts_with("[](")
        || target.is_empty()
            && document.source[..link.source.start].ends_with(|c: char| c.is_ascii_alphanumeric());
    violation.doubtful_if(broken.is_doubtful || is_other_syntax)
}

struct Checker<'a> {
    context: &'a Context<'a>,
    guesser: &'a Guesser,
    resolver: Resolver<'a>,
    own: OwnAnchors,
    /// The other pages that were read.
    pages: FxHashMap<String, Option<Page>>,
}

impl Checker<'_> {
    fn follow(&mut self, target: &str) -> Option<Broken> {
        if target.is_empty() {
            // In mdBook's table of contents this marks a chapter still to be written.
            let is_draft = files::name_of(self.context.path) == "SUMMARY.md";
            return (!is_draft).then(|| Broken {
                message: message::link_empty(),
                meant: None,
                is_doubtful: false,
            });
        }
        let (address, fragment) = target.split_once('#').unwrap_or((target, ""));
        let written = address.split_once('?').map_or(address, |(path, _)| path);
        let path = percent_decode_str(written).decode_utf8().ok()?;
        let page = match self.resolver.resolve(&path) {
            Destination::Page(page) if !fragment.is_empty() => page,
            Destination::Page(_) | Destination::Unknown => return None,
            Destination::Missing { meant, may_be_generated } => {
                let meant = meant.map(|meant| meant.replace(' ', "%20") + &target[written.len()..]);
                let message = message::link_no_file(&path);
                return Some(Broken {
                    message,
                    meant,
                    is_doubtful: may_be_generated || is_placeholder(&path),
                });
            }
        };
        let fragment = percent_decode_str(fragment).decode_utf8().ok()?;
        let guesser = self.guesser;
        self.anchors_without(&page, &fragment)?;
        let is_label = path.is_empty() && self.resolver.site().generator == Generator::Sphinx;
        if is_label && fragment.contains(['/', '.', ':', ' ']) {
            return None;
        }
        // A home page is mostly made by its template.
        let is_doubtful =
            is_label || path == "/" || path.is_empty() && is_partial(self.context.path);
        let anchors = self.anchors_without(&page, &fragment)?;
        let meant = guesser.nearest(&fragment, anchors.names.iter().map(String::as_str));
        let message = if path.is_empty() {
            message::link_no_anchor(&fragment)
        } else {
            message::link_no_anchor_in(&path, &fragment)
        };
        let is_slip = meant.is_some_and(|meant| nearest::is_slip(meant, &fragment));
        let meant = meant.map(|meant| format!("{address}#{meant}"));
        (anchors.is_complete || is_slip).then_some(Broken { message, meant, is_doubtful })
    }

    /// The anchors of a page, if `fragment` is not among them.
    fn anchors_without(&mut self, page: &str, fragment: &str) -> Option<&Anchors> {
        if anchors::needs_no_anchor(fragment) {
            return None;
        }
        if page == self.context.path {
            return self.own.without(self.context.document, fragment);
        }
        let other = self
            .pages
            .entry(page.to_owned())
            .or_insert_with(|| Page::read(&Composed(self.context.files), page));
        other.as_ref()?.without(fragment)
    }
}

//! The anchors of a page. Site generators disagree about punctuation, accents and repeated
//! headings, so a fragment counts if any of them would make it.

use std::cell::OnceCell;

use memchr::memmem;
use rustc_hash::{FxHashMap, FxHashSet};
use unicode_normalization::UnicodeNormalization;

use crate::document::{Document, Format, Heading};
use crate::encoding::decode_settings;
use crate::files::Files;
use crate::text::OPAQUE;
use crate::text::surroundings::{ends_line, first_line};

/// What brings text from elsewhere into a page, in Jekyll, mdBook, Hugo, MkDocs, VitePress and MDX.
const INCLUDES: [&str; 12] = [
    "{% include",
    "{%- include",
    "{% for ",
    "{{#include",
    "{{% ",
    "{{< include",
    "{{< readfile",
    "--8<--",
    "<!--@include",
    ".md'",
    ".mdx'",
    ".mdx\"",
];

/// Headings that a template or a hook writes.
const MADE_HEADINGS: [&str; 2] = ["# {{", "# <!--"];
/// Keeps a page with very many such headings linear.
const MOST_EMOJI: usize = 200;
/// The tabs of MkDocs have anchors too.
const TAB: &str = "=== \"";

/// Answers for one parsed page. Most links are right, and GitHub's anchors alone show that.
#[derive(Default)]
pub struct OwnAnchors {
    usual: OnceCell<FxHashSet<String>>,
    all: OnceCell<Anchors>,
}

impl OwnAnchors {
    /// The page's anchors, if `fragment` is not among them.
    pub fn without(&self, document: &Document, fragment: &str) -> Option<&Anchors> {
        if self.usual.get_or_init(|| names(document).collect()).contains(fragment) {
            return None;
        }
        Some(self.all.get_or_init(|| Anchors::of(document))).filter(|all| !all.has(fragment))
    }
}

/// Another page, which is parsed only if its heading lines do not show that a link is right.
pub struct Page {
    source: String,
    format: Format,
    usual: FxHashSet<String>,
    all: OnceCell<Anchors>,
}

impl Page {
    pub fn read(files: &dyn Files, path: &str) -> Option<Self> {
        let format = Format::of(path)?;
        let source = decode_settings(&files.read(path).ok()??).ok()?;
        Some(Self::new(source, format))
    }

    fn new(source: String, format: Format) -> Self {
        Self { usual: names_on_heading_lines(&source), source, format, all: OnceCell::new() }
    }

    fn all(&self) -> &Anchors {
        self.all.get_or_init(|| Anchors::of(&Document::parse(&self.source, self.format)))
    }

    /// The page's anchors, if `fragment` is not among them.
    pub fn without(&self, fragment: &str) -> Option<&Anchors> {
        if self.usual.contains(fragment) {
            return None;
        }
        Some(self.all()).filter(|all| !all.has(fragment))
    }
}

/// Whether some link to the old text of a page could be broken by the new.
pub fn loses_anchors(old: &str, new: &str, format: Format) -> bool {
    let [old, new] = [old, new].map(|source| Page::new(source.to_owned(), format));
    let is_rarer = |(form, count)| new.all().forms.get(form) < Some(count);
    !old.usual.is_subset(&new.usual)
        || old.all().forms.iter().any(is_rarer)
        || new.all().is_complete && !old.all().is_complete
}

fn names_on_heading_lines(source: &str) -> FxHashSet<String> {
    let fences: Vec<usize> = lines_starting(source, "```").collect();
    let is_outside_code = |at: &usize| fences.partition_point(|fence| fence < at).is_multiple_of(2);
    let name = |at: usize| {
        let text = first_line(source[at..].trim_start_matches('#').strip_prefix(' ')?);
        Some(match text.rsplit_once('{') {
            Some((_, id)) => id.trim_matches(['#', '/', '*', '}', ' ']).to_owned(),
            None => github(text),
        })
    };
    lines_starting(source, "#").filter(is_outside_code).filter_map(name).collect()
}

fn lines_starting<'a>(source: &'a str, start: &'a str) -> impl Iterator<Item = usize> + 'a {
    memmem::find_iter(source.as_bytes(), start).filter(|&at| ends_line(&source[..at]))
}

pub struct Anchors {
    /// As GitHub writes them, to be suggested.
    pub names: Vec<String>,
    /// False if a template may add headings.
    pub is_complete: bool,
    /// Every form of every anchor, with the number of headings that have it.
    forms: FxHashMap<String, usize>,
    /// The anchors of the headings that have an emoji, without it.
    before_emoji: Vec<String>,
}

impl Anchors {
    fn of(document: &Document) -> Self {
        let mut forms = FxHashMap::default();
        for heading in document.headings.iter().filter(|heading| heading.id.is_none()) {
            heading_forms(document, heading)
                .into_iter()
                .for_each(|form| *forms.entry(form).or_default() += 1);
        }
        // Hugo can give each term of a definition list an anchor.
        let terms = lines_starting(document.source, ": ")
            .filter_map(|at| document.source[..at].trim_end().lines().next_back());
        terms.for_each(|term| *forms.entry(without_punctuation(term)).or_default() += 1);
        let title = document.front_matter.as_ref().and_then(|front| front.get("title"));
        for id in document.ids.iter().copied().chain(id_attributes(document)).chain(title) {
            forms.entry(without_punctuation(id)).or_insert(1);
        }
        let is_complete = !MADE_HEADINGS.iter().any(|start| document.source.contains(start))
            && lines_starting(document.source, TAB).next().is_none()
            && !includes_other_files(document);
        let texts = document.headings.iter().map(|heading| document.plain_text(heading.prose));
        let has_emoji = |text: &String| {
            text.contains(|c| matches!(c, '\u{2600}'..='\u{27BF}' | '\u{1F300}'..='\u{1FAFF}'))
        };
        let before_emoji = texts.filter(has_emoji).map(|text| without_punctuation(&text)).collect();
        Self { names: names(document).collect(), is_complete, forms, before_emoji }
    }

    fn has(&self, fragment: &str) -> bool {
        let fragment = fragment.strip_prefix("user-content-").unwrap_or(fragment);
        let is_repeat = |(stem, number): (&str, &str)| {
            let (count, number) =
                (self.forms.get(&without_punctuation(stem))?, number.parse::<usize>().ok()?);
            Some(number > 0 && number < count + usize::from(stem.is_empty()))
        };
        let form = without_punctuation(fragment);
        // Zola spells an emoji out by its name.
        let names_emoji =
            |stem: &String| form.strip_prefix(stem).is_some_and(|rest| rest.starts_with('-'));
        // No generator keeps a slash at the end.
        self.forms.contains_key(&form) && !fragment.ends_with('/')
            || self.before_emoji.iter().take(MOST_EMOJI).any(names_emoji)
            || fragment.rsplit_once(['-', '_']).and_then(is_repeat) == Some(true)
    }
}

fn names(document: &Document) -> impl Iterator<Item = String> {
    let headings = document.headings.iter().filter(|heading| heading.id.is_none());
    let ids = document.ids.iter().map(|&id| id.to_owned());
    headings.map(|heading| github(&document.plain_text(heading.prose))).chain(ids)
}

fn heading_forms(document: &Document, heading: &Heading) -> FxHashSet<String> {
    let text = document.plain_text(heading.prose);
    let forms =
        [
            Some(text.clone()),
            // VitePress
            Some(text.nfkd().map(|c| if c.is_ascii_punctuation() { '-' } else { c }).collect()),
            // GitHub drops images with their alt text, and signs such as ①.
            text.contains('\n').then(|| text.split('\n').step_by(2).collect()),
            Some(text.replace(
                |c: char| c.is_numeric() && !c.is_ascii() && !matches!(c, '０'..='９'),
                "",
            )),
            // Eleventy
            Some(split_at_capitals(&text)),
            // Kramdown and Pandoc
            Some(text.trim_start_matches(|c: char| !c.is_alphabetic()).to_owned()),
            // Python-Markdown, which numbers the headings that have nothing left
            (!text.is_ascii()).then(|| text.nfkd().filter(char::is_ascii).collect()),
            // What we took for math or a template may be plain text to the site.
            document.prose[heading.prose]
                .contains(OPAQUE)
                .then(|| document.source[heading.source].to_owned()),
        ];
    forms.iter().flatten().map(|form| without_punctuation(form)).collect()
}

fn split_at_capitals(text: &str) -> String {
    let mut previous = ' ';
    let spaced = text.chars().flat_map(|c| {
        let is_seam = std::mem::replace(&mut previous, c).is_lowercase() && c.is_uppercase();
        is_seam.then_some(' ').into_iter().chain([c])
    });
    spaced.collect()
}

/// The values of `{ id=name }`, and of props such as `titleId="name"`.
fn id_attributes<'a>(document: &'a Document) -> impl Iterator<Item = &'a str> {
    let source = document.source;
    let attributes = memmem::find_iter(source.as_bytes(), "d=")
        .filter(|&at| source[..at].ends_with(['i', 'I']) && !is_in_code(document, at));
    attributes.filter_map(|at| {
        source[at + "d=".len()..]
            .trim_start_matches(['"', '\''])
            .split(['"', '\'', ' ', '}', '>', '=', '\n', '\r'])
            .next()
    })
}

fn github(text: &str) -> String {
    let mut slug = String::with_capacity(text.len());
    for c in text.trim().chars() {
        match c {
            ' ' | '-' => slug.push('-'),
            _ if c.is_ascii_alphanumeric() || c == '_' => slug.push(c.to_ascii_lowercase()),
            _ if c.is_alphanumeric() => slug.extend(c.to_lowercase()),
            _ => {}
        }
    }
    slug
}

/// The words in lower case with one hyphen between them.
fn without_punctuation(text: &str) -> String {
    let words = github(text);
    words.split(['-', '_']).filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-")
}

/// Fragments that browsers, GitHub, routers or footnotes answer for.
pub fn needs_no_anchor(fragment: &str) -> bool {
    let is_numbered = |prefix| {
        let rest = fragment.strip_prefix(prefix);
        rest.is_some_and(|rest: &str| {
            rest.starts_with(|c: char| c.is_ascii_digit() || c == ':' || c == '-')
        })
    };
    ["top", "readme"].iter().any(|name| fragment.eq_ignore_ascii_case(name))
        // `^` opens a block's id in Obsidian, and `tab/` a tab in DocFX.
        || fragment.starts_with(['/', '!', ':', '+', '^'])
        || fragment.starts_with("tab/")
        || fragment.contains('=')
        || ["L", "fn", "fnref", "footnote", "comment", "issuecomment"].into_iter().any(is_numbered)
}

/// Whether the page takes text from elsewhere when the site is built.
pub fn includes_other_files(document: &Document) -> bool {
    // In VitePress `::: tip` is a box; to mkdocstrings `::: package.module` is a page's worth.
    let source = document.source;
    let is_box = |at: usize| {
        source[at..].split_whitespace().nth(1).is_some_and(|name| !name.contains(['.', '_']))
    };
    let modules = lines_starting(source, "::: ").filter(|&at| !is_box(at));
    let tags = INCLUDES.iter().flat_map(|tag| memmem::find_iter(source.as_bytes(), tag));
    let shortcodes =
        lines_starting(source, "{{<").filter(|&at| first_line(&source[at..]).contains(".md"));
    tags.chain(modules).chain(shortcodes).any(|at| !is_in_code(document, at))
}

pub fn is_in_code(document: &Document, at: usize) -> bool {
    let index = document.code.partition_point(|code| code.source.end <= at);
    document.code.get(index).is_some_and(|code| code.source.start <= at)
}

//! The anchors of a page. Site generators disagree about punctuation, accents and repeated
//! headings, so a fragment counts if any of them would make it.

use rustc_hash::{FxHashMap, FxHashSet};
use unicode_normalization::UnicodeNormalization;

use crate::document::{Document, Format, Heading};
use crate::encoding::decode_settings;
use crate::files::Files;
use crate::text::{OPAQUE, Span};

pub struct Anchors {
    /// As GitHub writes them, to be suggested.
    pub names: Vec<String>,
    /// False if a template may add headings.
    pub is_complete: bool,
    /// Every form of every anchor, with the number of headings that have it.
    forms: FxHashMap<String, usize>,
}

impl Anchors {
    pub fn of(document: &Document) -> Self {
        let mut anchors = Self {
            names: Vec::new(),
            is_complete: !includes_other_files(document),
            forms: FxHashMap::default(),
        };
        for heading in document.headings.iter().filter(|heading| heading.id.is_none()) {
            anchors.is_complete &= !document.source[heading.source].contains("{{");
            anchors.add_heading(document, heading);
        }
        let title = document.front_matter.as_ref().and_then(|front| front.get("title"));
        for id in document.ids.iter().copied().chain(title) {
            anchors.forms.entry(without_punctuation(id)).or_insert(1);
        }
        anchors.names.extend(document.ids.iter().map(|&id| id.to_owned()));
        anchors
    }

    fn add_heading(&mut self, document: &Document, heading: &Heading) {
        let text = heading_text(document, heading.prose);
        self.names.push(github(&text));
        let mut forms = FxHashSet::from_iter([without_punctuation(&text)]);
        // VitePress and Pandoc.
        forms.insert(without_punctuation(&text.replace(|c: char| c.is_ascii_punctuation(), "-")));
        // Kramdown.
        forms.insert(without_punctuation(text.trim_start_matches(|c: char| !c.is_alphabetic())));
        if !text.is_ascii() {
            // Python-Markdown, which numbers the headings that have nothing left.
            forms.insert(without_punctuation(
                &text.nfkd().filter(char::is_ascii).collect::<String>(),
            ));
        }
        forms.into_iter().for_each(|form| *self.forms.entry(form).or_default() += 1);
    }

    pub fn has(&self, fragment: &str) -> bool {
        let fragment = fragment.strip_prefix("user-content-").unwrap_or(fragment);
        let is_repeat = |(stem, number): (&str, &str)| {
            let (count, number) =
                (self.forms.get(&without_punctuation(stem))?, number.parse::<usize>().ok()?);
            Some(number > 0 && number < count + usize::from(stem.is_empty()))
        };
        self.forms.contains_key(&without_punctuation(fragment))
            || fragment.rsplit_once(['-', '_']).and_then(is_repeat) == Some(true)
    }
}

/// What a reader sees of a heading, with the text of code and of `<T>` put back.
fn heading_text(document: &Document, prose: Span) -> String {
    match document.prose[prose].contains(OPAQUE) {
        true => document.plain_text(prose),
        false => document.prose[prose].to_owned(),
    }
}

fn github(text: &str) -> String {
    let kept = text.trim().chars().filter(|&c| c.is_alphanumeric() || " -_".contains(c));
    kept.map(|c| if c == ' ' { '-' } else { c }).flat_map(char::to_lowercase).collect()
}

/// The words in lower case with one hyphen between them.
fn without_punctuation(text: &str) -> String {
    let mut form = String::with_capacity(text.len());
    for c in text.chars() {
        if c.is_alphanumeric() {
            form.extend(c.to_lowercase());
        } else if matches!(c, ' ' | '-' | '_') && !form.is_empty() && !form.ends_with('-') {
            form.push('-');
        }
    }
    form.truncate(form.trim_end_matches('-').len());
    form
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
        || fragment.starts_with(['/', '!', ':', '+'])
        || fragment.contains('=')
        || ["L", "fn", "fnref", "footnote"].into_iter().any(is_numbered)
}

/// Whether the page takes text from elsewhere when the site is built.
pub fn includes_other_files(document: &Document) -> bool {
    let is_in_code = |at: usize| {
        let index = document.code.partition_point(|code| code.source.end <= at);
        document.code.get(index).is_some_and(|code| code.source.start <= at)
    };
    let tags = [
        "{% include",
        "{%- include",
        "{% for ",
        "{{#include",
        "{{% ",
        "{{< include",
        "{{< readfile",
        "--8<--",
        "<!--@include",
        "\n::: ",
        ".md'",
        ".mdx'",
        ".mdx\"",
    ];
    let source = document.source.as_bytes();
    tags.iter().any(|tag| memchr::memmem::find_iter(source, tag).any(|at| !is_in_code(at)))
}

/// Another page. Most links are right, and its heading lines alone show that.
pub struct Page {
    source: String,
    format: Format,
    anchors: Anchors,
    is_parsed: bool,
}

impl Page {
    pub fn read(files: &dyn Files, path: &str) -> Option<Self> {
        let format = Format::of(path)?;
        let source = decode_settings(&files.read(path).ok()??).ok()?;
        let anchors = Anchors::of(&Document::parse(&heading_lines(&source), format));
        Some(Self { source, format, anchors, is_parsed: false })
    }

    /// Its anchors, if `fragment` is not among them.
    pub fn anchors_without(&mut self, fragment: &str) -> Option<&Anchors> {
        if !self.is_parsed && !self.anchors.has(fragment) {
            self.anchors = Anchors::of(&Document::parse(&self.source, self.format));
            self.is_parsed = true;
        }
        (!self.anchors.has(fragment)).then_some(&self.anchors)
    }
}

fn heading_lines(source: &str) -> String {
    let mut is_code = false;
    let is_heading = |line: &&str| {
        is_code ^= line.starts_with("```");
        !is_code && line.starts_with('#')
    };
    source.split_inclusive('\n').filter(is_heading).collect()
}

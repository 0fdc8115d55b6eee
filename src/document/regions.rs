//! Finds the markup that sets text apart: quotations, other languages and struck-out text.

use super::Region;
use super::reader::Reader;
use crate::text::Span;
use crate::text::cues::{cues, is_cue};

/// Of more open elements, the oldest is taken to have no closing tag.
const MAX_OPEN: usize = 64;

/// An HTML element that waits for its closing tag.
pub(super) struct OpenElement<'s> {
    name: &'s str,
    start: usize,
    /// `None` for an element that only shares its name with an enclosing one.
    region: Option<Region>,
}

impl<'s> Reader<'s> {
    /// `> [!NOTE]` and `> **Note:**` are boxes for the author's own words.
    pub fn block_quotation(&mut self, span: Span) {
        let text = self.source[span].trim_start_matches(['>', ' ']);
        let label =
            text.trim_start_matches(|c: char| !c.is_alphanumeric() && !"\n\"“「".contains(c));
        let is_label = |cue: &str| {
            label.get(..cue.len()).is_some_and(|start| start.eq_ignore_ascii_case(cue))
                && label[cue.len()..].starts_with([':', '：', '*', '_', '<', '\n', '\r'])
        };
        if !text.starts_with("[!") && !cues("callout-labels").any(is_label) {
            self.document.regions.push((Region::Quotation, span));
        }
    }

    pub fn open_element(&mut self, name: &'s str, attributes: &[(&str, Span)], tag: Span) {
        let value = |wanted: &str| {
            attributes.iter().find(|(name, _)| *name == wanted).map(|&(_, span)| &self.source[span])
        };
        let is_ours = |code: &str| ["en", "ja"].iter().any(|ours| code.starts_with(ours));
        let region = match name {
            "br" | "hr" | "img" | "input" => return,
            _ if value("lang").is_some_and(|code| !is_ours(code)) => Some(Region::OtherLanguage),
            _ if let Some(region) = region_named(name) => Some(region),
            "del" | "s" | "strike" => Some(Region::Verbatim),
            _ => (value("translate") == Some("no")).then_some(Region::Verbatim),
        };
        if region.is_some() || self.open_elements.iter().any(|open| open.name == name) {
            self.push_element(OpenElement { name, start: tag.start, region });
        }
    }

    /// Only a closing tag will show that a shortcode has a body.
    pub fn open_shortcode(&mut self, name: &'s str, tag: Span) {
        let is_prose = || name_parts(name).any(|part| is_cue(part, "prose-tags"));
        let region = region_named(name).or_else(|| (!is_prose()).then_some(Region::Unknown));
        if region.is_some() && !name.is_empty() {
            self.push_element(OpenElement { name, start: tag.start, region });
        }
    }

    fn push_element(&mut self, element: OpenElement<'s>) {
        if self.open_elements.len() == MAX_OPEN {
            self.open_elements.remove(0);
        }
        self.open_elements.push(element);
    }

    pub fn close_element(&mut self, name: &str, tag: Span) {
        if let Some(index) = self.open_elements.iter().rposition(|open| open.name == name) {
            let OpenElement { start, region, .. } = self.open_elements.remove(index);
            self.document.regions.extend(region.map(|kind| (kind, Span::new(start, tag.end))));
        }
    }
}

/// Sites name their own components, such as `fig-quote` and `PullQuote`.
fn region_named(name: &str) -> Option<Region> {
    let has = |list| name_parts(name).any(|part| is_cue(part, list));
    match () {
        () if has("quotation-tags") => Some(Region::Quotation),
        () => has("verbatim-tags").then_some(Region::Verbatim),
    }
}

/// The name, its first word and its last.
fn name_parts(name: &str) -> impl Iterator<Item = &str> {
    let last = name.rfind(|c: char| c.is_ascii_uppercase() || "-_/.".contains(c));
    let last = last.map(|at| name[at..].trim_start_matches(['-', '_', '/', '.']));
    let first = name.split_once(['-', '_']).map(|(first, _)| first);
    [Some(name), first, last].into_iter().flatten()
}

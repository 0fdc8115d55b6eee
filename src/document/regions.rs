//! Finds the markup that sets text apart: quotations, other languages and struck-out text.

use super::Region;
use super::reader::Reader;
use crate::text::Span;
use crate::text::cues::{cues, is_cue};

/// Elements that are nested deeper than this inside regions start no further one.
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
            _ if is_cue(name, "quotation-tags") => Some(Region::Quotation),
            "del" | "s" | "strike" => Some(Region::Verbatim),
            _ => (value("translate") == Some("no")).then_some(Region::Verbatim),
        };
        let open = &mut self.open_elements;
        if open.len() < MAX_OPEN && (region.is_some() || open.iter().any(|one| one.name == name)) {
            open.push(OpenElement { name, start: tag.start, region });
        }
    }

    pub fn close_element(&mut self, name: &str, tag: Span) {
        if let Some(index) = self.open_elements.iter().rposition(|open| open.name == name) {
            let OpenElement { start, region, .. } = self.open_elements.remove(index);
            self.document.regions.extend(region.map(|kind| (kind, Span::new(start, tag.end))));
        }
    }
}

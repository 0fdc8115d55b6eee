//! Reads CommonMark and GFM with `pulldown-cmark`.

use std::borrow::Cow;
use std::ops::Range;

use pulldown_cmark::{
    BrokenLink, CodeBlockKind, CowStr, Event, LinkType, Options, Parser, Tag, TagEnd,
};

use super::reader::Reader;
use super::{BlockKind, Code, Format, Link, LinkKind, Region, Table};
use crate::text::cues::is_cue;
use crate::text::{Span, byte_positions};

pub(super) const OPTIONS: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_FOOTNOTES)
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_TASKLISTS)
    .union(Options::ENABLE_MATH);

/// Indented text deeper than this counts as code.
const MAX_REREAD_DEPTH: usize = 12;

/// Where runs of the parsed text lie in the source: (offset in the text, offset in the source).
type Origins = [(usize, usize)];

impl Reader<'_> {
    pub fn markdown(&mut self, text: &str, origins: &Origins) {
        let text = prepare(text);
        let undefined_reference = |link: BrokenLink| {
            let is_index =
                text[..link.span.start].ends_with(|c: char| c.is_ascii_alphanumeric() || c == ']');
            (link.link_type != LinkType::Shortcut && !is_index).then(|| ("".into(), "".into()))
        };
        let parser =
            Parser::new_with_broken_link_callback(&text, OPTIONS, Some(undefined_reference));
        for (label, definition) in parser.reference_definitions().iter() {
            self.document.labels.push(label.to_lowercase());
            self.link(
                LinkKind::Definition,
                &definition.dest,
                locate(origins, definition.span.clone()),
            );
        }
        let mut events =
            parser.into_offset_iter().map(|(event, range)| (event, locate(origins, range)));
        while let Some((event, span)) = events.next() {
            match event {
                Event::Start(Tag::CodeBlock(kind)) => {
                    let lines =
                        events.by_ref().take_while(|(event, _)| !matches!(event, Event::End(_)));
                    self.code_block(&kind, span, lines.map(|(_, span)| span));
                }
                Event::Start(tag) => self.start(&tag, span),
                Event::End(tag) => self.end(tag, span),
                _ if span.end <= self.position => {}
                leaf => self.leaf(&leaf, span),
            }
        }
    }

    pub fn link(&mut self, kind: LinkKind, target: &str, source: Span) {
        self.document.links.push(Link { kind, target: target.to_owned(), source });
    }

    fn leaf(&mut self, event: &Event, span: Span) {
        let written = &self.source[span];
        match event {
            Event::Text(text) if written.starts_with('&') && written != &**text => {
                self.substitute(&text.replace(['\n', '\r'], " "), span);
            }
            Event::Text(_) => self.text(span),
            Event::Code(_) => {
                self.document.code.push(Code { source: span, info: None });
                self.opaque(span);
            }
            // In "$5/month or US$20" the second sign closes nothing.
            Event::InlineMath(_)
                if self.source[span.end..].starts_with(|c: char| c.is_ascii_digit()) =>
            {
                self.plain_lines(span);
            }
            Event::InlineMath(_) | Event::DisplayMath(_) => self.opaque(span),
            Event::FootnoteReference(label) => self.footnote_reference(label, span),
            Event::InlineHtml(_) => self.inline_html(span),
            Event::Html(_) => self.html_line(span),
            Event::SoftBreak => self.wrap_line(span),
            Event::HardBreak if self.in_title => self.end_block(),
            Event::HardBreak => {
                self.end_line();
                self.at_line_start = true;
            }
            Event::Rule => {
                self.end_block();
                self.settings_after_rule(span);
            }
            _ => {}
        }
    }

    fn start(&mut self, tag: &Tag, span: Span) {
        match tag {
            Tag::Emphasis
            | Tag::Strong
            | Tag::Strikethrough
            | Tag::Link { .. }
            | Tag::Image { .. }
                if span.start < self.position => {}
            Tag::Emphasis | Tag::Strong => self.include(Span::at(span.start, 0)),
            Tag::Strikethrough => {
                self.document.regions.push((Region::Verbatim, span));
                self.include(Span::at(span.start, 0));
            }
            Tag::Link { link_type, dest_url, id, .. } => {
                self.start_link(LinkKind::Inline, *link_type, dest_url, id, span);
            }
            Tag::Image { link_type, dest_url, id, .. } => {
                self.opaque(Span::at(span.start, 1));
                self.end_line();
                self.start_link(LinkKind::Image, *link_type, dest_url, id, span);
            }
            _ => self.start_block(tag, span),
        }
    }

    fn start_link(
        &mut self,
        kind: LinkKind,
        link_type: LinkType,
        url: &str,
        label: &CowStr,
        span: Span,
    ) {
        let is_zenn_embed = self.source[..span.start].ends_with('@');
        match link_type {
            LinkType::Autolink | LinkType::Email => return self.opaque(span),
            _ if is_zenn_embed || self.source[span].starts_with("[^") => return self.opaque(span),
            // MyST fills in the text.
            LinkType::Inline if self.source[span].starts_with("[]") => {
                self.link(kind, url, span);
                return self.opaque(span);
            }
            LinkType::Inline => self.link(kind, url, span),
            LinkType::Reference | LinkType::ReferenceUnknown => {
                self.link(LinkKind::Reference, label, span)
            }
            _ => {
                self.keys.push(span);
                self.link(LinkKind::Reference, label, span);
            }
        }
        self.include(Span::at(span.start, 0));
    }

    fn start_block(&mut self, tag: &Tag, span: Span) {
        // The paragraph that opens an admonition is its title.
        let is_title = self.in_title && matches!(tag, Tag::Paragraph) && span.start < self.position;
        self.end_block();
        self.in_title = is_title;
        match tag {
            Tag::Paragraph if span.start >= self.position => self.module_statement(span.start),
            Tag::Heading { level, .. } => self.heading = Some((*level as u8, None)),
            Tag::BlockQuote(_) => {
                self.quote_depth += 1;
                self.block_quotation(span);
            }
            Tag::Table(columns) => {
                let table = Table { source: span, columns: columns.len(), cells: Vec::new() };
                self.document.tables.push(table);
            }
            Tag::TableCell => {
                self.document
                    .tables
                    .last_mut()
                    .into_iter()
                    .for_each(|table| table.cells.push(span));
                self.containers.push(BlockKind::TableCell);
            }
            Tag::Item if self.admonition(span.start).is_some() => {
                if self.source[span].trim_start_matches(['!', '?', '+', ' ']).starts_with("quote") {
                    self.document.regions.push((Region::Quotation, span));
                }
                self.containers.push(BlockKind::Paragraph)
            }
            Tag::Item => self.containers.push(BlockKind::ListItem),
            Tag::FootnoteDefinition(label) => {
                self.document.labels.push(format!("^{}", label.to_lowercase()));
                self.containers.push(BlockKind::Footnote);
            }
            _ => {}
        }
    }

    fn end(&mut self, tag: TagEnd, span: Span) {
        match tag {
            TagEnd::Emphasis
            | TagEnd::Strong
            | TagEnd::Strikethrough
            | TagEnd::Link
            | TagEnd::Image => {
                if span.end > self.position {
                    self.include(Span::at(span.end, 0));
                    if tag == TagEnd::Image {
                        self.end_line();
                    }
                }
                return;
            }
            _ => self.end_block(),
        }
        match tag {
            TagEnd::Heading(_) => self.heading = None,
            TagEnd::BlockQuote(_) => self.quote_depth -= 1,
            TagEnd::TableCell | TagEnd::Item | TagEnd::FootnoteDefinition => {
                _ = self.containers.pop()
            }
            _ => {}
        }
    }

    /// MDX has no indented code: there, and inside components, indentation is only layout.
    fn code_block(&mut self, kind: &CodeBlockKind, span: Span, lines: impl Iterator<Item = Span>) {
        self.end_block();
        let is_layout = self.document.format == Format::Mdx || self.component_depth > 0;
        let is_prose = match kind {
            CodeBlockKind::Fenced(info) => is_admonition(info),
            CodeBlockKind::Indented => is_layout,
        };
        if is_prose && self.reread_depth < MAX_REREAD_DEPTH {
            let (mut text, mut origins) = (String::new(), vec![(0, span.start)]);
            for line in lines {
                origins.push((text.len(), line.start));
                text.push_str(&self.source[line]);
            }
            self.reread_depth += 1;
            self.markdown(&text, &origins);
            self.reread_depth -= 1;
            return;
        }
        lines.for_each(drop);
        if span.start >= self.position {
            let info = if let CodeBlockKind::Fenced(info) = kind {
                info.to_string()
            } else {
                String::new()
            };
            self.document.code.push(Code { source: span, info: Some(info) });
        }
    }
}

/// MyST writes an admonition as a fence: ```` ```{note} ````.
fn is_admonition(info: &str) -> bool {
    let name = info.strip_prefix('{').and_then(|rest| rest.split_once('}'));
    name.is_some_and(|(name, _)| is_cue(name, "myst-admonitions"))
}

fn locate(origins: &Origins, range: Range<usize>) -> Span {
    let place = |offset: usize, inside: usize| {
        let (start, source) = origins[origins.partition_point(|&(start, _)| start <= inside) - 1];
        source + offset - start
    };
    let start = place(range.start, range.start);
    Span::new(start, if range.is_empty() { start } else { place(range.end, range.end - 1) })
}

/// Changes a few bytes, never their number, so that CommonMark finds the blocks that authors mean.
/// Prose is always taken from the source, so a change inside code does no harm.
fn prepare(text: &str) -> Cow<'_, str> {
    let mut changed: Option<Vec<u8>> = None;
    let mut overwrite = |at: usize, with: &[u8]| {
        changed.get_or_insert_with(|| text.into())[at..at + with.len()].copy_from_slice(with);
    };
    let bytes = text.as_bytes();
    for start in
        std::iter::once(0).chain(byte_positions(text, *b"\n\r").into_iter().map(|end| end + 1))
    {
        if start > 0 && bytes[start - 1] == b'\r' && bytes.get(start) != Some(&b'\n') {
            overwrite(start - 1, b"\n");
        }
        let is_prefix = |byte: &&u8| {
            matches!(byte, b' ' | b'\t' | b'>' | b'-' | b'*' | b'+' | b'.' | b'0'..=b'9')
        };
        let at = start + bytes[start..].iter().take_while(is_prefix).count();
        match &bytes[at..] {
            // Without an HTML block, the Markdown inside an element or component is parsed.
            [b'<', ..] if opens_markdown_element(&text[at + 1..]) => overwrite(at, b"%"),
            // An admonition's indented body is read like that of a list item.
            [b'!', b'!', b'!', b' ', b'a'..=b'z' | b'A'..=b'Z', ..]
            | [b'?', b'?', b'?', b' ', b'a'..=b'z' | b'A'..=b'Z', ..]
            | [b'=', b'=', b'=', b' ', b'"', ..] => overwrite(at, b"-   "),
            [b'?', b'?', b'?', b'+', b' ', ..] => overwrite(at, b"-   %"),
            _ => {}
        }
    }
    changed.map_or(Cow::Borrowed(text), |bytes| {
        String::from_utf8(bytes).expect("ASCII replaced ASCII").into()
    })
}

/// Whether a tag follows, and not one whose contents CommonMark must keep raw.
fn opens_markdown_element(after_bracket: &str) -> bool {
    let rest = after_bracket.strip_prefix('/').unwrap_or(after_bracket);
    let (name, after) =
        rest.split_at(rest.bytes().take_while(|&b| b.is_ascii_alphanumeric() || b == b'-').count());
    let is_raw =
        ["script", "pre", "style", "textarea"].iter().any(|raw| name.eq_ignore_ascii_case(raw));
    !name.is_empty() && !is_raw && !after.starts_with([':', '@'])
}

//! Reads HTML and JSX tags. The text between them is prose, unless the element holds code.

use super::cursor::{Cursor, Reach};
use super::reader::Reader;
use super::{Code, LinkKind};
use crate::text::Span;

enum Element {
    /// Its contents are not prose, and end within this reach.
    Code(Reach),
    /// Markup inside a sentence, such as `<b>`.
    Inline,
    Block,
    Heading(u8),
    LineBreak,
    /// A component, or something like `<T>`.
    Unknown,
}

impl Element {
    fn named(name: &str) -> Element {
        let is_component =
            name.starts_with(char::is_uppercase) && name.contains(char::is_lowercase);
        let name = if is_component { name.to_owned() } else { name.to_ascii_lowercase() };
        match name.as_str() {
            "pre" | "script" | "style" | "textarea" | "svg" | "math" | "CodeBlock" => {
                Element::Code(Reach::File)
            }
            "code" | "kbd" | "samp" | "tt" | "var" | "rt" | "rp" | "Code" | "Math" => {
                Element::Code(Reach::Paragraph)
            }
            "a" | "abbr" | "b" | "cite" | "del" | "dfn" | "em" | "font" | "i" | "ins" | "mark"
            | "q" | "ruby" | "s" | "small" | "span" | "strong" | "u" | "wbr" => Element::Inline,
            "article" | "aside" | "blockquote" | "caption" | "center" | "dd" | "details"
            | "div" | "dl" | "dt" | "figcaption" | "figure" | "footer" | "header" | "hr" | "li"
            | "nav" | "ol" | "option" | "p" | "section" | "summary" | "table" | "tbody" | "td"
            | "th" | "thead" | "tr" | "ul" => Element::Block,
            "h1" | "h2" | "h3" | "h4" | "h5" | "h6" => Element::Heading(name.as_bytes()[1] - b'0'),
            "br" => Element::LineBreak,
            _ => Element::Unknown,
        }
    }
}

struct HtmlTag<'s> {
    name: &'s str,
    closes: bool,
    self_closing: bool,
    /// Names with the spans of their values, unless those are expressions.
    attributes: Vec<(&'s str, Span)>,
}

impl<'s> Reader<'s> {
    /// A line of a block that CommonMark keeps raw: a comment, a script and the like.
    pub fn html_line(&mut self, span: Span) {
        let line = self.source[span].trim_start();
        let start = span.end - line.len();
        self.skip_to(start);
        if start == self.position && line.starts_with("<!--") && self.tag(start).is_none() {
            // Renderers hide all that follows an unclosed comment.
            self.skip_to(self.source.len());
        }
        self.plain_lines(span);
    }

    pub fn inline_html(&mut self, span: Span) {
        self.skip_to(span.start);
        if span.start < self.position || self.tag(span.start).is_none() {
            self.opaque(span);
        }
    }

    pub fn tag(&mut self, at: usize) -> Option<()> {
        if self.source[at..].starts_with("<!--") {
            let (_, span) = self.look_ahead(at, |cursor| cursor.through("-->", Reach::File))?;
            self.comment(span);
            return Some(());
        }
        let (tag, span) = self.look_ahead(at, read_tag)?;
        self.copy_until(at);
        let id = self.note_attributes(&tag, span);
        if tag.closes {
            self.close_element(tag.name, span);
        } else if !tag.self_closing {
            self.open_element(tag.name, &tag.attributes, span);
        }
        match Element::named(tag.name) {
            Element::Code(reach) if !tag.closes && !tag.self_closing => {
                self.code_element(tag.name, span, reach)
            }
            Element::Inline => self.include(span),
            Element::LineBreak => self.end_line(),
            Element::Block => self.block_element(&tag),
            Element::Heading(level) => {
                self.end_block();
                self.heading = (!tag.closes).then_some((level, id));
            }
            Element::Code(_) | Element::Unknown => self.unknown_element(&tag, span),
        }
        self.skip_to(span.end);
        Some(())
    }

    /// Records links and ids, and returns the element's id.
    fn note_attributes(&mut self, tag: &HtmlTag, span: Span) -> Option<&'s str> {
        let (source, mut id) = (self.source, None);
        for &(name, value) in &tag.attributes {
            match &*name.to_ascii_lowercase() {
                "id" | "name" => {
                    id = Some(&source[value]);
                    self.document.ids.extend(id);
                }
                "href" | "src" => self.link(LinkKind::Html, &source[value], span),
                _ => {}
            }
        }
        id
    }

    fn code_element(&mut self, name: &str, tag: Span, reach: Reach) {
        let closer = format!("</{name}>");
        let contents = self.look_ahead(tag.end, |cursor| cursor.through(&closer, reach));
        let source = contents.map_or(tag, |(_, contents)| tag.cover(contents));
        self.document.code.push(Code { source, info: (reach == Reach::File).then(String::new) });
        self.standalone_or_opaque(source);
    }

    fn block_element(&mut self, tag: &HtmlTag) {
        self.end_block();
        self.in_title =
            !tag.closes && matches!(tag.name, "summary" | "caption" | "th" | "td" | "li" | "dt");
    }

    fn unknown_element(&mut self, tag: &HtmlTag, span: Span) {
        let alt = tag.attributes.iter().find(|(name, _)| *name == "alt" && tag.name == "img");
        if let Some(&(_, alt)) = alt {
            self.opaque(Span::new(span.start, alt.start));
            self.end_line();
            let limit = std::mem::replace(&mut self.limit, alt.end);
            self.plain_lines(alt);
            self.limit = limit;
            self.include(span);
            return self.end_line();
        }
        if tag.name.starts_with(char::is_uppercase) && !tag.self_closing {
            if tag.closes {
                self.component_depth = self.component_depth.saturating_sub(1);
            } else if self.at_line_start {
                self.component_depth += 1;
            }
        }
        self.standalone_or_opaque(span);
    }
}

fn read_tag<'s>(cursor: &mut Cursor<'s>) -> Option<HtmlTag<'s>> {
    let is_name = |c: char| c.is_ascii_alphanumeric() || "-_.:@#".contains(c);
    cursor.expect("<")?;
    let closes = cursor.eat("/");
    let name = cursor.take_while(is_name);
    if !(name.starts_with(char::is_alphabetic)
        || (name.is_empty() && cursor.rest().starts_with('>')))
    {
        return None;
    }
    let mut attributes = Vec::new();
    loop {
        // Until it has a value, this may be a less-than sign in a sentence.
        skip_gap(cursor, if attributes.is_empty() { Reach::Paragraph } else { Reach::File })?;
        let self_closing = cursor.eat("/>");
        if self_closing || cursor.eat(">") {
            return Some(HtmlTag { name, closes, self_closing, attributes });
        }
        let attribute = cursor.take_while(is_name);
        cursor.skip_spaces();
        if attribute.is_empty() {
            cursor.braces(Reach::File)?;
        } else if cursor.eat("=") {
            cursor.skip_spaces();
            attributes.extend(read_value(cursor)?.map(|value| (attribute, value)));
        }
    }
}

/// Passes the white space between attributes, and the comments that JSX allows there.
fn skip_gap(cursor: &mut Cursor, reach: Reach) -> Option<()> {
    loop {
        if cursor.eat("// ") {
            cursor.rest_of_line();
        } else if cursor.eat("/*") {
            cursor.through("*/", Reach::Paragraph)?;
        } else if cursor.rest().starts_with([' ', '\t', '\n', '\r']) {
            cursor.step(reach)?;
        } else {
            return Some(());
        }
    }
}

/// Passes an attribute's value, and returns its span unless it is an expression.
fn read_value(cursor: &mut Cursor) -> Option<Option<Span>> {
    for quote in ["\"", "'"] {
        if cursor.eat(quote) {
            let start = cursor.offset();
            return cursor
                .through(quote, Reach::Paragraph)
                .map(|value| Some(Span::at(start, value.len())));
        }
    }
    if cursor.rest().starts_with('{') {
        return cursor.braces(Reach::File).map(|_| None);
    }
    let start = cursor.offset();
    let value = cursor.take_while(|c| !c.is_whitespace() && c != '>' && c != '<');
    Some(Some(Span::at(start, value.trim_end_matches('/').len())))
}

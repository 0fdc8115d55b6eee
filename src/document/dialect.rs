//! Picks out of running text what site generators add to Markdown: template tags, expressions,
//! containers, wiki links and bare URLs. Each reader returns `None` if its syntax is not there.

use super::cursor::{Cursor, Reach};
use super::reader::Reader;
use super::{Code, Format, LinkKind, Region};
use crate::text::Span;
use crate::text::cues::is_cue;

/// Template tags whose body is code or a comment.
const CODE_TAGS: [&str; 9] =
    ["highlight", "code", "codeblock", "mermaid", "math", "katex", "comment", "goat", "set"];

impl<'s> Reader<'s> {
    /// Reads text that holds no CommonMark markup and no line break.
    pub fn text(&mut self, span: Span) {
        let bytes = self.source.as_bytes();
        let mut at = span.start.max(self.position);
        self.position = at;
        while at < span.end {
            let is_escaped = at > 0 && bytes[at - 1] == b'\\';
            let read = match bytes[at] {
                b'(' | b'[' if is_escaped => self.tex(at),
                // Docusaurus escapes a heading's id for MDX.
                b'{' if self.heading.is_some() && bytes[at..].starts_with(b"{#") => {
                    self.expression(at)
                }
                _ if is_escaped => None,
                b'(' if self.at_line_start && at == self.position => self.target_label(at),
                b'[' if self.heading.is_some() && bytes[at..].starts_with(b"[#") => {
                    self.heading_id(at)
                }
                b':' if self.heading.is_some() && bytes[at..].starts_with(b":id=") => {
                    self.heading_id(at)
                }
                b'\\' => self.tex_environment(at),
                b':' if self.at_line_start && at == self.position => self
                    .api_reference(at)
                    .or_else(|| self.code_container(at))
                    .or_else(|| self.container(at))
                    .or_else(|| self.option(at)),
                b':' => self.url(at),
                b'<' => self.tag(at),
                b'{' => self.template_tag(at).or_else(|| self.expression(at)),
                b'[' => self.wiki_link(at).or_else(|| self.bracketed_label(at)),
                b'!' if bytes[at..].starts_with(b"![[") => self.wiki_link(at + 1),
                b'@' if self.at_line_start && at == self.position => self.diagram(at),
                b'$' => self.display_math(at),
                _ => None,
            };
            at = match read {
                Some(()) => self.position,
                // The parser starts a new text at each of the other delimiters.
                None => memchr::memchr3(b'<', b'{', b':', &bytes[at + 1..span.end])
                    .map_or(span.end, |n| at + 1 + n),
            };
        }
        self.copy_until(span.end);
    }

    /// Adds the text that was passed over on the way to `offset`.
    pub fn copy_until(&mut self, offset: usize) {
        if self.position < offset {
            self.copy(Span::new(self.position, offset));
        }
    }

    /// Passes over a tag. One on a line of its own separates blocks.
    pub fn standalone_or_opaque(&mut self, span: Span) {
        self.copy_until(span.start);
        let rest = self.source[span.end..].trim_start_matches([' ', '\t']);
        if self.at_line_start && (rest.is_empty() || rest.starts_with(['\n', '\r'])) {
            self.end_block();
            self.skip_to(span.end);
        } else {
            self.opaque(span);
        }
    }

    pub fn comment(&mut self, span: Span) {
        self.copy_until(span.start);
        self.document.comments.push(span);
        self.skip_to(span.end);
    }

    pub fn footnote_reference(&mut self, label: &str, span: Span) {
        self.link(LinkKind::Reference, &format!("^{label}"), span);
        self.include(span);
        self.skip_to(span.end);
    }

    /// `import` and `export` in MDX, which many sites keep in `.md` files.
    pub fn module_statement(&mut self, at: usize) {
        let is_mdx = self.document.format == Format::Mdx;
        let statement = self.look_ahead(at, |cursor| {
            (cursor.eat("import ") || cursor.eat("export ")).then_some(())?;
            let rest = cursor.rest();
            let line = rest.split(['\n', '\r']).next().unwrap_or(rest);
            let openers = ["{", "*", "'", "\"", "const ", "default ", "function ", "let "];
            let is_code = openers.iter().any(|opener| line.starts_with(opener))
                || line.contains(" from '")
                || line.contains(" from \"");
            (is_mdx || is_code).then_some(())?;
            loop {
                if cursor.rest().starts_with('{') {
                    cursor.braces(Reach::File)?;
                } else if cursor.eat(",") {
                    cursor.take_while(char::is_whitespace);
                } else if cursor.step(Reach::Paragraph).is_none() {
                    return Some(());
                }
            }
        });
        if let Some(((), span)) = statement {
            self.skip_to(span.end);
        }
    }

    /// MkDocs: `!!! note "Title"`, `??? note` and `=== "Tab"`.
    pub fn admonition(&mut self, at: usize) -> Option<()> {
        let ((), marker) = self.look_ahead(at, |cursor| {
            cursor.skip_spaces();
            (cursor.eat("!!!") || cursor.eat("???") || cursor.eat("===")).then_some(())?;
            cursor.take_while(|c| !matches!(c, '"' | '\n' | '\r'));
            Some(())
        })?;
        self.in_title = true;
        self.skip_to(marker.end);
        Some(())
    }

    /// Zenn, Qiita and Docusaurus: `:::note`, with a title or an argument such as `alert`.
    fn container(&mut self, at: usize) -> Option<()> {
        let (kind, marker) = self.look_ahead(at, |cursor| {
            (cursor.take_while(|c| c == ':').len() >= 3).then_some(())?;
            cursor.skip_spaces();
            let kind = cursor.take_while(|c| c.is_ascii_alphanumeric() || c == '-');
            let argument = Cursor::new(cursor.rest(), 0).rest_of_line().trim();
            if argument.bytes().all(|byte| byte.is_ascii_lowercase()) {
                cursor.rest_of_line();
            }
            Some(kind)
        })?;
        if is_cue(kind, "quotation-tags") {
            let body = self.look_ahead(marker.end, |cursor| cursor.through(":::", Reach::File));
            self.document.regions.extend(body.map(|(_, body)| (Region::Quotation, body)));
        }
        self.end_block();
        self.in_title = true;
        self.skip_to(marker.end);
        Some(())
    }

    /// A bare URL, found by its `://`.
    fn url(&mut self, colon: usize) -> Option<()> {
        let rest = self.source[colon..self.limit].strip_prefix("://")?;
        let is_in_scheme = |c: char| c.is_ascii_alphanumeric() || "+-:".contains(c);
        let before = self.source[self.position..colon].trim_end_matches(is_in_scheme);
        let mut depth = 0_isize;
        let ends = |c: char| {
            depth += isize::from(c == '(') - isize::from(c == ')');
            depth < 0 || !c.is_ascii_graphic() || "<>\"`]|".contains(c)
        };
        let address = rest[..rest.find(ends).unwrap_or(rest.len())]
            .trim_end_matches(|c| ".,:;!?*_~'".contains(c));
        let span = Span::new(self.position + before.len(), colon + "://".len() + address.len());
        self.copy_until(span.start);
        self.opaque(span);
        Some(())
    }

    /// Hugo, Liquid, Jinja and Markdoc: `{{ … }}` and `{% … %}`.
    fn template_tag(&mut self, at: usize) -> Option<()> {
        let within_paragraph = self.look_ahead(at, |cursor| match () {
            () if cursor.eat("{{") => cursor.through("}}", Reach::Paragraph),
            () if cursor.eat("{%") => cursor.through("%}", Reach::Paragraph),
            () => None,
        });
        let (inside, mut span) = within_paragraph.or_else(|| {
            self.look_ahead(at, |cursor| {
                cursor.expect("{{<")?;
                cursor.through(">}}", Reach::File).filter(|inside| !inside.contains("{{"))
            })
        })?;
        let name = tag_name(inside);
        match name.strip_prefix('/').or(name.strip_prefix("end")) {
            Some(opened) => self.close_element(opened, span),
            None => self.open_shortcode(name, span),
        }
        // Markdoc: `{% #id %}`
        let annotations = inside.split(' ').filter(|_| name.is_empty());
        annotations.filter_map(|part| part.strip_prefix('#')).for_each(|id| self.add_id(id));
        if CODE_TAGS.contains(&name) {
            let (opener, closer) = match self.source[at..].starts_with("{%") {
                true => ("{%", format!("end{name}")),
                false => ("{{", format!("/{name}")),
            };
            let body = self.look_ahead(span.end, |cursor| {
                loop {
                    cursor.through(opener, Reach::File)?;
                    match tag_name(cursor.rest()) {
                        next if next == closer => break,
                        // The first one stood alone.
                        next if next == name => return None,
                        _ => {}
                    }
                }
                cursor.through("}", Reach::Line)?;
                Some(cursor.eat("}"))
            });
            if let Some((_, body)) = body {
                span = span.cover(body);
                self.document.code.push(Code { source: span, info: Some(String::new()) });
            }
        }
        self.standalone_or_opaque(span);
        Some(())
    }

    /// `{expression}`, `{/* comment */}`, and attributes such as `{#id}` or `{: .class}`.
    fn expression(&mut self, at: usize) -> Option<()> {
        let is_comment = self.source[at + 1..].trim_start_matches(' ').starts_with("/*");
        let reach =
            if self.document.format == Format::Mdx { Reach::File } else { Reach::Paragraph };
        let (inside, span) = self.look_ahead(at, |cursor| match is_comment {
            true => {
                cursor.through("/*", Reach::Line)?;
                let text = cursor.through("*/", Reach::File)?;
                cursor.through("}", reach).map(|_| text)
            }
            false => cursor.braces(reach),
        })?;
        let id = match is_comment {
            true => Some(inside.trim().trim_start_matches('#'))
                .filter(|id| self.heading.is_some() && !id.contains(' ')),
            false => inside.split([' ', ':']).find_map(|part| part.strip_prefix('#')),
        };
        id.into_iter().for_each(|id| self.add_id(id));
        if is_comment {
            self.comment(span);
        } else if id.is_some() || inside.starts_with([':', '.']) {
            self.copy_until(at);
            self.skip_to(span.end);
        } else {
            self.standalone_or_opaque(span);
        }
        Some(())
    }

    /// Records an explicit id. In a heading, it is that heading's anchor.
    pub fn add_id(&mut self, id: &'s str) {
        self.document.ids.push(id);
        if let Some((_, heading_id)) = &mut self.heading {
            *heading_id = Some(id);
        }
    }

    /// `[[page]]` and `[[page|shown text]]`.
    fn wiki_link(&mut self, at: usize) -> Option<()> {
        let (inside, span) = self.look_ahead(at, |cursor| {
            cursor.expect("[[")?;
            cursor.through("]]", Reach::Line).filter(|inside| !inside.contains(['[', ']', '`']))
        })?;
        let (target, shown) = inside.split_once('|').unwrap_or((inside, ""));
        self.link(LinkKind::Wiki, target.trim_end_matches('\\'), span);
        self.copy_until(at);
        // After the bar of an embed stand its size and options.
        if shown.is_empty() || self.source[..at].ends_with('!') {
            self.opaque(span);
        } else {
            self.include(span);
            self.copy(Span::at(span.end - "]]".len() - shown.len(), shown.len()));
            self.skip_to(span.end);
        }
        Some(())
    }

    /// A footnote that is not defined, `[^1]`, or the kind of an alert, `[!NOTE]`.
    fn bracketed_label(&mut self, at: usize) -> Option<()> {
        let ((is_footnote, label), span) = self.look_ahead(at, |cursor| {
            let is_footnote = cursor.eat("[^");
            (is_footnote || cursor.eat("[!")).then_some(())?;
            let label = cursor.take_while(|c| c.is_alphanumeric() || c == '-' || c == '_');
            cursor.expect("]").map(|()| (is_footnote, label))
        })?;
        self.copy_until(at);
        if is_footnote {
            self.footnote_reference(label, span);
        } else {
            self.standalone_or_opaque(span);
        }
        Some(())
    }
}

/// The name that the inside of a template tag starts with.
fn tag_name(inside: &str) -> &str {
    let mut cursor = Cursor::new(inside.trim_start_matches(['<', '%', '-', ' ']), 0);
    cursor.take_while(|c| c.is_ascii_alphanumeric() || "/-_".contains(c))
}

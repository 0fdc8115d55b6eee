//! Collects prose into blocks. The sibling modules add what each syntax needs.

use super::cursor::Cursor;
use super::regions::OpenElement;
use super::source_map::Piece;
use super::{Block, BlockKind, Document, Format, Heading};
use crate::text::script::is_cjk;
use crate::text::{OPAQUE, Span};

pub(super) struct Reader<'s> {
    pub source: &'s str,
    pub document: Document<'s>,
    pub keys: Vec<Span>,
    /// The kind that blocks have in the enclosing containers, innermost last.
    pub containers: Vec<BlockKind>,
    pub quote_depth: usize,
    pub open_elements: Vec<OpenElement<'s>>,
    /// How many JSX components are open on lines of their own.
    pub component_depth: usize,
    /// How many times indented text is being read again as Markdown.
    pub reread_depth: usize,
    /// The heading that the open block is: its level and explicit id.
    pub heading: Option<(u8, Option<&'s str>)>,
    /// Whether the open block is a title, which ends with its line.
    pub in_title: bool,
    pub at_line_start: bool,
    /// All before this offset has been read, or belongs to something that is not prose.
    pub position: usize,
    /// No look-ahead goes past this offset.
    pub limit: usize,
    /// The source of the open block so far, and where its prose starts.
    open: Option<(Span, usize)>,
    /// A line wrap, held back until we know what follows it.
    wrap: Option<Span>,
    /// Bytes of look-ahead left. It keeps thousands of unclosed delimiters linear.
    budget: usize,
}

impl<'s> Reader<'s> {
    pub fn new(source: &'s str, format: Format) -> Self {
        let prose = String::with_capacity(source.len());
        Self {
            source,
            document: Document { source, format, prose, ..Document::default() },
            keys: Vec::new(),
            containers: Vec::new(),
            quote_depth: 0,
            open_elements: Vec::new(),
            component_depth: 0,
            reread_depth: 0,
            heading: None,
            in_title: false,
            at_line_start: true,
            position: 0,
            limit: source.len(),
            open: None,
            wrap: None,
            budget: source.len() * 8 + (1 << 20),
        }
    }

    pub fn finish(mut self) -> Document<'s> {
        self.end_block();
        self.document.keys = self.keys.into_iter().collect();
        self.document.links.sort_by_key(|link| link.source);
        self.document
    }

    /// Looks ahead from `from`, and returns what `read` found and where it stopped.
    pub fn look_ahead<T>(
        &mut self,
        from: usize,
        read: impl FnOnce(&mut Cursor<'s>) -> Option<T>,
    ) -> Option<(T, Span)> {
        if self.budget == 0 {
            return None;
        }
        let mut cursor = Cursor::new(&self.source[..self.limit], from);
        let found = read(&mut cursor);
        self.budget = self.budget.saturating_sub(cursor.offset() - from);
        found.map(|found| (found, Span::new(from, cursor.offset())))
    }

    /// Makes `span` part of the open block's source.
    pub fn include(&mut self, span: Span) {
        let (source, _) = self.open.get_or_insert((span, self.document.prose.len()));
        *source = source.cover(span);
    }

    /// Adds source text to the prose as it is.
    pub fn copy(&mut self, span: Span) {
        let source = self.source;
        let text = match self.document.prose.as_bytes().last() {
            None | Some(b'\n') => source[span].trim_start_matches([' ', '\t']),
            Some(_) => &source[span],
        };
        if !text.is_empty() {
            self.append(text, Span::new(span.end - text.len(), span.end), true);
        }
        self.skip_to(span.end);
    }

    /// Adds `text` to the prose in place of `span`.
    pub fn substitute(&mut self, text: &str, span: Span) {
        self.append(text, Span::new(span.start.max(self.position), span.end), false);
        self.skip_to(span.end);
    }

    pub fn opaque(&mut self, span: Span) {
        self.substitute(OPAQUE.encode_utf8(&mut [0; 4]), span);
    }

    pub fn skip_to(&mut self, offset: usize) {
        self.position = self.position.max(offset);
    }

    /// A line wrap, which reads as a space except between Japanese characters.
    pub fn wrap_line(&mut self, span: Span) {
        if self.in_title {
            self.end_block();
        } else if self.is_inside_line() && self.wrap.is_none() {
            let rest = &self.source.as_bytes()[span.end..];
            let prefix = rest.iter().take_while(|byte| b" \t>".contains(byte)).count();
            self.wrap = Some(Span::new(span.start.max(self.position), span.end + prefix));
        }
        self.at_line_start = true;
    }

    /// Ends the line of prose, but not the block.
    pub fn end_line(&mut self) {
        self.wrap = None;
        if self.is_inside_line() {
            let end = self.document.pieces.last().map_or(0, |piece| piece.source.end);
            self.push_piece("\n", Span::at(end, 0), false);
        }
    }

    pub fn end_block(&mut self) {
        self.end_line();
        self.at_line_start = true;
        let is_title = std::mem::take(&mut self.in_title);
        let Some((source, start)) = self.open.take() else { return };
        if self.document.prose.len() == start {
            return;
        }
        let prose = Span::new(start, self.document.prose.len() - 1);
        let kind = if let Some((level, id)) = self.heading.take() {
            self.document.headings.push(Heading { level, prose, source, id });
            self.keys.extend(id.is_none().then_some(source));
            BlockKind::Heading
        } else if is_title {
            BlockKind::Title
        } else {
            self.containers.last().copied().unwrap_or_default()
        };
        self.document.blocks.push(Block { kind, quoted: self.quote_depth > 0, prose, source });
    }

    fn is_inside_line(&self) -> bool {
        self.document.prose.as_bytes().last().is_some_and(|&byte| byte != b'\n')
    }

    fn append(&mut self, text: &str, span: Span, verbatim: bool) {
        self.include(span);
        self.at_line_start = false;
        if let Some(wrap) = self.wrap.take()
            && !(self.document.prose.ends_with(is_cjk) && text.starts_with(is_cjk))
        {
            let wrap = Span::new(wrap.start.min(span.start), wrap.end.min(span.start));
            self.push_piece(" ", wrap, wrap.len() == 1);
        }
        self.push_piece(text, span, verbatim);
    }

    fn push_piece(&mut self, text: &str, source: Span, verbatim: bool) {
        let prose = Span::at(self.document.prose.len(), text.len());
        self.document.prose.push_str(text);
        match self.document.pieces.last_mut() {
            Some(last) if verbatim && last.verbatim && last.source.end == source.start => {
                (last.prose.end, last.source.end) = (prose.end, source.end);
            }
            _ => self.document.pieces.push(Piece { prose, source, verbatim }),
        }
    }
}

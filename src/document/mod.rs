//! A file read once into prose that maps back to its source bytes.
//!
//! Reading never fails: half-typed Markdown gives a partial result. Spans are in the source
//! unless they are named `prose`.

mod cursor;
mod dialect;
mod front_matter;
mod html;
mod markdown;
mod math;
mod plain;
mod reader;
mod regions;
mod settings_blocks;
mod source_map;
mod structure;

pub use front_matter::FrontMatter;
pub use structure::{nests_deeper_than, structure};

use crate::text::{self, Span, SpanSet, Word};
use reader::Reader;
use source_map::Piece;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    #[default]
    Markdown,
    Mdx,
    Plain,
    /// Holds no prose: only leaks are looked for.
    Data,
    /// Passages with leaks, taken out of a binary or very large file. They have no line in it.
    Excerpts,
}

impl Format {
    pub fn has_prose(self) -> bool {
        !matches!(self, Format::Data | Format::Excerpts)
    }

    /// The format that a file's name promises, if it is a kind of Markdown.
    pub fn of(path: &str) -> Option<Format> {
        let (_, extension) = path.rsplit_once('.')?;
        match extension.to_ascii_lowercase().as_str() {
            "md" | "markdown" | "mdown" | "mkd" => Some(Format::Markdown),
            "mdx" => Some(Format::Mdx),
            _ => None,
        }
    }
}

#[derive(Debug, Default)]
pub struct Document<'s> {
    pub source: &'s str,
    pub format: Format,
    /// All prose, without markup. Every block ends with a newline; inside one, only hard breaks
    /// and alt text make lines. What is not prose stands as [`text::OPAQUE`].
    pub prose: String,
    /// The words of `prose`.
    pub words: Vec<Word>,
    pub blocks: Vec<Block>,
    pub headings: Vec<Heading<'s>>,
    pub code: Vec<Code>,
    pub links: Vec<Link>,
    /// The defined reference labels in lower case. A footnote's starts with `^`.
    pub labels: Vec<String>,
    /// Ids given in HTML or as `{#id}`, those of headings included.
    pub ids: Vec<&'s str>,
    /// HTML and MDX comments, with their delimiters.
    pub comments: Vec<Span>,
    pub front_matter: Option<FrontMatter<'s>>,
    pub tables: Vec<Table>,
    /// What markup sets apart from the author's own running text.
    pub regions: Vec<(Region, Span)>,
    /// Prose that something else refers to by its text: headings and shortcut references.
    keys: SpanSet,
    pieces: Vec<Piece>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum BlockKind {
    #[default]
    Paragraph,
    Heading,
    ListItem,
    TableCell,
    Footnote,
    /// The title of an admonition, a tab or a `<details>`.
    Title,
    FrontMatter,
}

#[derive(Clone, Copy, Debug)]
pub struct Block {
    pub kind: BlockKind,
    /// Whether it stands in a block quotation.
    pub quoted: bool,
    pub prose: Span,
    /// With its inline markup, but without a leading `#`, `>` or list marker.
    pub source: Span,
}

#[derive(Clone, Copy, Debug)]
pub struct Heading<'s> {
    pub level: u8,
    pub prose: Span,
    pub source: Span,
    /// An explicit id, which then is its anchor.
    pub id: Option<&'s str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Region {
    /// A block quotation that is no callout, `<q>` or `<cite>`.
    Quotation,
    /// An element whose `lang` is neither English nor Japanese.
    OtherLanguage,
    /// Struck out, a diagram or a terminal, or marked `translate="no"`: it is shown as it is on purpose.
    Verbatim,
    /// The body of a shortcode that we do not know, which may be any of these, or code.
    Unknown,
}

#[derive(Clone, Debug)]
pub struct Table {
    pub source: Span,
    pub columns: usize,
    /// Row by row from the header, each with its padding.
    pub cells: Vec<Span>,
}

impl Table {
    /// The cells above and below the one at `index`.
    pub fn neighbours(&self, index: usize) -> impl Iterator<Item = &Span> {
        let places = [index.wrapping_sub(self.columns), index + self.columns];
        places.into_iter().filter_map(|at| self.cells.get(at))
    }
}

#[derive(Clone, Debug)]
pub struct Code {
    /// With its backticks or fences.
    pub source: Span,
    /// The info string of a block, which may be empty. `None` for inline code.
    pub info: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinkKind {
    Inline,
    Image,
    /// `[label]: target`
    Definition,
    /// An `href` or `src` attribute.
    Html,
    /// `[[target]]`
    Wiki,
    /// `[text][label]`, `[label][]` or `[^label]`: the target is the label, defined or not.
    Reference,
}

#[derive(Clone, Debug)]
pub struct Link {
    pub kind: LinkKind,
    pub target: String,
    /// The whole link.
    pub source: Span,
}

impl<'s> Document<'s> {
    pub fn parse(source: &'s str, format: Format) -> Self {
        let mut reader = Reader::new(source, format);
        match format {
            Format::Markdown | Format::Mdx => {
                let body = reader.front_matter();
                reader.markdown(&source[body..], &[(0, body)]);
            }
            Format::Plain => reader.plain_text(Span::new(0, source.len())),
            Format::Data | Format::Excerpts => {}
        }
        let mut document = reader.finish();
        document.words = text::words(&document.prose);
        document
    }

    pub fn word(&self, word: Word) -> &str {
        &self.prose[word.span()]
    }

    /// The block that holds an offset of the prose.
    pub fn block_at(&self, prose: usize) -> &Block {
        let index = self.blocks.partition_point(|block| block.prose.end < prose);
        &self.blocks[index.min(self.blocks.len() - 1)]
    }

    /// The table cell that holds a span, as an index into the table's cells.
    pub fn cell_at(&self, span: Span) -> Option<(&Table, usize)> {
        let after = self.tables.partition_point(|table| table.source.start <= span.start);
        let table = self.tables[..after].last()?;
        let index = table.cells.partition_point(|cell| cell.end < span.end);
        table.cells.get(index)?.contains(span).then_some((table, index))
    }

    /// The words that lie in a span of the prose.
    pub fn words_in(&self, prose: Span) -> &[Word] {
        let rest =
            &self.words[self.words.partition_point(|word| word.span().start < prose.start)..];
        &rest[..rest.partition_point(|word| word.span().end <= prose.end)]
    }

    /// Whether replacing `span` leaves alone all that refers to it or encloses it: an anchor,
    /// a reference label, the quotes around a value, or markup.
    pub fn can_replace(&self, span: Span, replacement: &str) -> bool {
        let original = &self.source[span];
        if self.keys.overlaps(span) && original.to_lowercase() != replacement.to_lowercase() {
            return false;
        }
        let in_front_matter =
            self.front_matter.as_ref().is_some_and(|front| front.source.contains(span));
        let delimiters = if in_front_matter { "\"'\\:#[{*&!|>%@`\n" } else { "\"<{[]*_`|#\\" };
        delimiters.chars().all(|c| original.matches(c).count() == replacement.matches(c).count())
    }
}

//! Facts about the place where a rule found something: its language, whose words they are, and
//! whether they are prose at all. The policy in `check` asks; nothing here knows of rules or levels.
//!
//! Each fact about a whole document is worked out when it is first asked for, and only once.

mod identifier;
mod language;
mod mention;
mod quotation;
mod vocabulary;

use std::cell::OnceCell;

use crate::document::{Block, BlockKind, Document, Format, Region};
use crate::files;
use crate::text::cues::{cues, is_cue};
use crate::text::surroundings::{around, ends_sentence};
use crate::text::{Language, Span, SpanSet};
pub use language::is_locale;
pub use vocabulary::Vocabulary;

pub struct Places<'a> {
    document: &'a Document<'a>,
    path: &'a str,
    language: OnceCell<Option<Language>>,
    /// Source spans, by [`Region`].
    regions: [OnceCell<SpanSet>; 4],
    quotations: OnceCell<SpanSet>,
    pub vocabulary: Vocabulary<'a>,
}

/// One span of a document, with the text around it.
pub struct Place<'a> {
    pub page: &'a Places<'a>,
    pub source: Span,
    /// `None` outside the prose, as in a comment of a code block.
    prose: Option<Span>,
    /// What stands there, and what is near it on the same line.
    pub text: &'a str,
    pub before: &'a str,
    pub after: &'a str,
}

impl<'a> Places<'a> {
    pub fn new(document: &'a Document<'a>, path: &'a str) -> Self {
        Self {
            document,
            path,
            language: OnceCell::new(),
            regions: Default::default(),
            quotations: OnceCell::new(),
            vocabulary: Vocabulary::new(document),
        }
    }

    pub fn at(&self, source: Span) -> Place<'_> {
        let document = self.document;
        let prose = document.prose_span(source);
        let prose = prose.filter(|&prose| source.contains(document.source_span(prose)));
        let (text, span) = prose.map_or((document.source, source), |span| (&document.prose, span));
        let (before, after) = around(text, span);
        Place { page: self, source, prose, text: &text[span], before, after }
    }

    /// Whether the file is the input or expected output of a test, where every byte may be meant.
    pub fn is_fixture(&self) -> bool {
        let folders = files::folder_of(self.path).split('/');
        let mut outside_docs = folders.take_while(|folder| !is_cue(folder, "prose-folders"));
        !files::name_of(self.path).starts_with("README")
            && outside_docs.any(|folder| is_cue(folder, "fixture-folders"))
    }

    /// Whether the file is a test or its data, and no page.
    pub fn is_test_code(&self) -> bool {
        let name = files::name_of(self.path);
        let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
        let is_code = name.rsplit('.').next().is_some_and(|it| is_cue(it, "code-extensions"));
        let is_test = is_code && stem.split(['_', '.']).any(|word| is_cue(word, "test-names"));
        Format::of(self.path).is_none() && (is_test || self.is_fixture())
    }

    /// Whether a tool wrote the file, as with a lock file or minified code.
    pub fn is_generated(&self) -> bool {
        cues("generated-endings").any(|ending| self.path.ends_with(ending))
    }

    fn region(&self, kind: Region) -> &SpanSet {
        self.regions[kind as usize].get_or_init(|| {
            let regions = self.document.regions.iter().filter(|(other, _)| *other == kind);
            regions.map(|&(_, span)| span).collect()
        })
    }
}

impl<'a> Place<'a> {
    fn document(&self) -> &'a Document<'a> {
        self.page.document
    }

    fn block(&self) -> Option<&'a Block> {
        self.prose.map(|prose| self.document().block_at(prose.start))
    }

    /// Its source text, with any markup inside it.
    pub fn written(&self) -> &'a str {
        &self.document().source[self.source]
    }

    pub fn is_prose(&self) -> bool {
        self.prose.is_some()
    }

    /// The text on each side of it, as far as its sentence goes.
    fn sentence(&self) -> (&'a str, &'a str) {
        let stops = [". ", "。", "．", "! ", "? "];
        let start =
            stops.iter().filter_map(|stop| Some(self.before.rfind(stop)? + stop.len())).max();
        let end = stops.iter().filter_map(|stop| self.after.find(stop)).min();
        (&self.before[start.unwrap_or(0)..], &self.after[..end.unwrap_or(self.after.len())])
    }

    pub fn opens_sentence(&self) -> bool {
        ends_sentence(self.before.trim_end_matches(['(', '"', '“']))
    }

    /// Whether its line gives every longer word a capital, so that a capital marks no name.
    pub fn is_in_title_case(&self) -> bool {
        let is_title = self.block().is_some_and(|block| {
            matches!(block.kind, BlockKind::Heading | BlockKind::Title | BlockKind::FrontMatter)
        });
        let mut words = self.before.split(' ').chain(self.after.split(' '));
        is_title && !words.any(|word| word.len() > 4 && word.starts_with(char::is_lowercase))
    }

    /// Whether the file's syntax is one that we read. Any other may give a word a meaning that we
    /// cannot see. In a text file, a sentence shows that it is not a list of packages or a script.
    pub fn is_in_known_syntax(&self) -> bool {
        let name = files::name_of(self.page.path);
        let is_text = name.ends_with(".txt") || !name.contains(char::is_lowercase);
        self.document().format != Format::Plain
            || is_text && self.is_in_sentence() && !self.is_in_code_line()
    }

    pub fn is_in_unknown_shortcode(&self) -> bool {
        self.page.region(Region::Unknown).overlaps(self.source)
    }

    /// Whether replacing it leaves alone the anchors, labels and markup around it.
    pub fn can_replace(&self, replacement: &str) -> bool {
        self.document().can_replace(self.source, replacement)
    }
}

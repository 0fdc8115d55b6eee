//! A checked file as the model may see it: in units of whole lines, and with parts cut out.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use super::Policy;
use super::mapped::Mapped;
use super::public::PublicNames;
use super::redact::{self, Cut, disjoint, overlapping};
use crate::check::Checked;
use crate::document::{BlockKind, Document};
use crate::place::Places;
use crate::text::{ColumnUnit, Language, LineIndex, OPAQUE, Span, SpanSet};

/// Code is divided at blank lines, and at any line once it is this long.
const LONGEST_CODE_UNIT: usize = 1500;
const SHORTEST_DATA_URL: usize = 200;

/// How much of a file a pass is shown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sight {
    Prose,
    /// Also code, comments and front matter.
    Everything,
}

/// The lines of a block, of a table row, or of something that is not prose.
#[derive(Clone, Copy)]
pub struct Unit {
    pub span: Span,
    pub is_prose: bool,
    pub is_heading: bool,
}

pub struct Page<'a> {
    pub(super) checked: &'a Checked,
    pub(super) policy: &'a Policy,
    pub(super) document: Document<'a>,
    pub(super) language: Language,
    pub(super) is_in_supported_language: bool,
    pub(super) public: PublicNames,
    /// Redacted.
    pub(super) title: String,
    /// How often each rule speaks before any fix, once a fix needs to know.
    pub(super) breaches: OnceLock<BTreeMap<String, usize>>,
    units: Vec<Unit>,
    /// What no pass is shown.
    withheld: Vec<Cut>,
    /// That, and all that is not prose.
    not_prose: Vec<Cut>,
}

impl<'a> Page<'a> {
    pub fn new(checked: &'a Checked, policy: &'a Policy) -> Self {
        let input = &checked.input;
        let document = Document::parse(&input.source, input.format);
        let (units, not_prose) = divide(&document);
        let withheld =
            disjoint([input.settings.leaks.cuts(&input.source), data_urls(&input.source)].concat());
        // Withheld words must not decide what is sent.
        let is_supported =
            |document: &Document| Places::new(document, &input.path).language().is_some();
        let leaks = &input.settings.leaks;
        let mut page = Self {
            language: Language::of(&document.prose),
            is_in_supported_language: is_supported(&document)
                || is_supported(&Document::parse(&leaks.redact(&input.source), input.format)),
            public: PublicNames::new(&policy.public, &document, &input.settings.leaks),
            not_prose: disjoint([not_prose, withheld.clone()].concat()),
            title: String::new(),
            breaches: OnceLock::new(),
            checked,
            policy,
            document,
            units,
            withheld,
        };
        let first_heading = || Some(page.text(page.document.headings.first()?.source));
        page.title = page.field(&["title"]).or_else(first_heading).unwrap_or_default();
        page
    }

    pub(super) fn source(&self) -> &'a str {
        self.document.source
    }

    pub(super) fn units(&self, sight: Sight) -> Vec<Unit> {
        self.units
            .iter()
            .copied()
            .filter(|unit| unit.is_prose || sight == Sight::Everything)
            .collect()
    }

    /// A span of the source as the model is shown it.
    pub(super) fn excerpt(&self, span: Span, sight: Sight) -> Mapped {
        let cuts = if sight == Sight::Prose { &self.not_prose } else { &self.withheld };
        redact::excerpt(self.source(), span, cuts)
    }

    pub(super) fn text(&self, span: Span) -> String {
        self.excerpt(span, Sight::Prose).text
    }

    pub(super) fn is_withheld(&self, span: Span) -> bool {
        overlapping(&self.withheld, span).next().is_some()
    }

    pub(super) fn is_changed(&self, span: Span) -> bool {
        self.checked.input.changed.as_ref().is_none_or(|lines| lines.overlaps(span))
    }

    /// Whether all of `span` is prose.
    pub(super) fn is_prose(&self, span: Span) -> bool {
        let document = &self.document;
        document.prose_span(span).is_some_and(|prose| {
            document.source_span(prose).contains(span) && !document.prose[prose].contains(OPAQUE)
        })
    }

    pub(super) fn is_in_title(&self, span: Span) -> bool {
        let front_matter = self.document.front_matter.iter().map(|front| front.source);
        let first_heading = self.document.headings.first().map(|heading| heading.source);
        front_matter.chain(first_heading).any(|title| title.overlaps(span))
    }

    /// The first of these front matter fields that is there, redacted.
    pub(super) fn field(&self, keys: &[&str]) -> Option<String> {
        let front_matter = self.document.front_matter.as_ref()?;
        let value = keys.iter().find_map(|key| front_matter.get(key))?;
        Some(self.checked.input.settings.leaks.redact(value.trim()))
    }

    /// What the document is about: its description, or else how it opens.
    pub(super) fn subject(&self) -> String {
        let opening = || {
            let first =
                self.document.blocks.iter().find(|block| block.kind == BlockKind::Paragraph)?;
            Some(self.text(first.source))
        };
        self.field(&["description", "summary"]).or_else(opening).unwrap_or_default()
    }

    /// The headings above an offset, the outermost first.
    pub(super) fn heading_path(&self, offset: usize) -> Vec<String> {
        let headings = &self.document.headings;
        let above = &headings[..headings.partition_point(|heading| heading.source.start < offset)];
        let (mut path, mut level) = (Vec::new(), u8::MAX);
        for heading in above.iter().rev() {
            if heading.level < level {
                level = heading.level;
                path.insert(0, self.text(heading.source));
            }
        }
        path
    }
}

/// The units of a document, and the cuts that leave only its prose.
fn divide(document: &Document) -> (Vec<Unit>, Vec<Cut>) {
    let source = document.source;
    let blocks: SpanSet = document.blocks.iter().map(|block| block.source).collect();
    let headings: SpanSet = document.headings.iter().map(|heading| heading.source).collect();
    let code: SpanSet =
        document.code.iter().filter(|code| code.info.is_some()).map(|code| code.source).collect();
    let mut cuts: Vec<Cut> =
        code.spans().iter().map(|&span| Cut { span, placeholder: "⟦code⟧" }).collect();
    cuts.extend(document.comments.iter().map(|&span| Cut { span, placeholder: "" }));

    let (lines, mut units) = (LineIndex::new(source, ColumnUnit::Bytes), Vec::<Unit>::new());
    let mut after_blank = false;
    for number in 1..=lines.line(source.len()) {
        let line = lines.line_span(number);
        if source[line].trim().is_empty() {
            after_blank = true;
            continue;
        }
        let first_block = blocks.overlapping(line).first();
        if first_block.is_none()
            && !code.overlaps(line)
            && source[line].contains(char::is_alphanumeric)
        {
            cuts.push(Cut { span: lines.full_line(number), placeholder: "" });
        }
        let goes_on = |last: &Unit| match first_block {
            Some(block) => block.start < line.start,
            None => !last.is_prose && !after_blank && last.span.len() < LONGEST_CODE_UNIT,
        };
        match units.last_mut().filter(|last| goes_on(last)) {
            Some(last) => last.span.end = line.end,
            None => units.push(Unit {
                span: line,
                is_prose: first_block.is_some(),
                is_heading: headings.overlaps(line),
            }),
        }
        after_blank = false;
    }
    (units, cuts)
}

/// Embedded images cost many tokens and tell a model nothing.
fn data_urls(source: &str) -> Vec<Cut> {
    let data = source.match_indices(";base64,").map(|(at, opener)| {
        let start = at + opener.len();
        let encoded = source[start..]
            .bytes()
            .take_while(|byte| byte.is_ascii_alphanumeric() || b"+/=".contains(byte));
        Span::at(start, encoded.count())
    });
    data.filter(|span| span.len() >= SHORTEST_DATA_URL)
        .map(|span| Cut { span, placeholder: "⟦data⟧" })
        .collect()
}

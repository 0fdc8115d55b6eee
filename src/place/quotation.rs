//! Somebody else's words: quotations, and the titles of the pages that links cite.

use super::{Place, Places};
use crate::document::{BlockKind, Document, Link, LinkKind, Region};
use crate::text::cues::is_cue;
use crate::text::script::is_cjk;
use crate::text::surroundings::{around, ends_sentence, is_cited};
use crate::text::{Span, SpanSet};

const MARKS: [(char, char); 9] = [
    ('"', '"'),
    ('“', '”'),
    ('「', '」'),
    ('『', '』'),
    ('«', '»'),
    ('„', '“'),
    ('《', '》'),
    ('‘', '’'),
    ('\'', '\''),
];
/// A single quote that closes no sooner than this was an apostrophe, as in 'em.
const LONGEST_IN_SINGLE_QUOTES: usize = 160;
/// No more of it is read, so that a link with very many findings stays linear.
const LONGEST_LINK_TEXT: usize = 400;

impl Places<'_> {
    /// The prose in block quotations and between quotation marks.
    pub fn quotations(&self) -> &SpanSet {
        self.quotations.get_or_init(|| {
            let document = self.document;
            let marked = self.region(Region::Quotation).spans().iter();
            let marked = marked.filter_map(|&span| document.prose_span(span));
            marked.chain(between_marks(document)).collect()
        })
    }
}

fn between_marks(document: &Document) -> Vec<Span> {
    let (prose, mut spans) = (&document.prose, Vec::new());
    for (opener, closer) in MARKS {
        let mut read_until = 0;
        for (at, mark) in prose.match_indices(opener) {
            // After a letter or a digit it is an apostrophe, or inches.
            let is_opening = !opener.is_ascii() || !prose[..at].ends_with(is_latin);
            if at >= read_until && is_opening {
                let rest = Span::new(at + mark.len(), document.block_at(at).prose.end);
                let end = closing(&prose[rest], closer).map(|length| rest.start + length);
                spans.extend(end.map(|end| Span::new(rest.start, end)));
                read_until = end.unwrap_or(if is_single(closer) { at } else { rest.end });
            }
        }
    }
    spans
}

/// The length of `text` through the mark that closes a quotation.
fn closing(text: &str, closer: char) -> Option<usize> {
    let reach = if is_single(closer) { LONGEST_IN_SINGLE_QUOTES } else { text.len() };
    let marks = text[..text.floor_char_boundary(reach)].match_indices(closer);
    let mut ends = marks.map(|(at, mark)| at + mark.len());
    ends.find(|&end| !is_single(closer) || !text[end..].starts_with(is_latin))
}

fn is_single(mark: char) -> bool {
    matches!(mark, '\'' | '’')
}

fn is_latin(c: char) -> bool {
    c.is_ascii_alphanumeric()
}

impl<'a> Place<'a> {
    pub fn is_quoted(&self) -> bool {
        let is_sic = |text: &str| {
            text.contains("[sic") || text.contains("(sic") || text.contains("原文ママ")
        };
        let is_in_marks = || match self.prose {
            Some(prose) => self.page.quotations().overlaps(prose),
            None => self.before.matches(['"', '`']).count() % 2 == 1,
        };
        // "The log says: an error occured."
        let is_reported = self.sentence().0.rsplit_once(':').is_some_and(|(introduction, _)| {
            is_cue(introduction.rsplit(' ').next().unwrap_or_default(), "reporting-words")
        });
        let is_spoken = || {
            self.before
                .split([' ', ','])
                .chain(self.after.split([' ', ',']))
                .any(|word| word.len() == 2 && is_cue(word, "hesitations"))
        };
        is_sic(self.after)
            || is_reported
            || is_spoken()
            || self.is_file_name_of_image()
            || self.is_in_credited_commit()
            || self.page.region(Region::Quotation).overlaps(self.source)
            || is_in_marks()
    }

    /// Editors give an uploaded image its file's name as alt text.
    fn is_file_name_of_image(&self) -> bool {
        let (before, after) = around(self.document().source, self.source);
        let start = before.rsplit_once("![").map(|(_, alt)| alt).filter(|alt| !alt.contains(']'));
        start.zip(after.split_once("](")).is_some_and(|(start, (end, target))| {
            let alt = [start, self.written(), end].concat();
            alt.rsplit_once('.').is_some_and(|(_, extension)| is_cue(extension, "image-extensions"))
                || alt.contains(['-', '_']) && target.contains(&alt)
        })
    }

    /// A changelog's entry with a commit's hash and author, or a row about a commit, repeats its subject.
    fn is_in_credited_commit(&self) -> bool {
        let after = self.after;
        let has_credit = after.contains(" by @")
            || after.split(" (").skip(1).any(|rest| {
                rest.split_once(") ").is_some_and(|(name, rest)| {
                    !name.contains(|c: char| c.is_ascii_digit()) && rest.contains('#')
                })
            });
        let opens_with_hash = self.block().is_some_and(|block| {
            let source = self.document().source[block.source].trim_start_matches(['[', '\\', '`']);
            source.bytes().take_while(u8::is_ascii_hexdigit).count() >= 7
        });
        let (line, _) = around(self.document().source, self.source);
        has_credit && opens_with_hash
            || line.split_once(" | ").is_some_and(|(cell, _)| cell.contains("/commit/"))
    }

    /// Whether it is all that stands between two quotation marks.
    pub fn is_cited(&self) -> bool {
        self.prose.is_some_and(|prose| is_cited(&self.document().prose, prose))
    }

    /// The innermost link around it, and the text of that link. An image is no link.
    pub fn link(&self) -> Option<(&'a Link, &'a str)> {
        let document = self.document();
        let after = document.links.partition_point(|link| link.source.start <= self.source.start);
        let link = document.links[..after].last()?;
        let whole = match link.kind {
            LinkKind::Image | LinkKind::Definition => return None,
            LinkKind::Html if document.source[link.source].starts_with("<a ") => {
                let rest = &document.source[link.source.end..];
                let length = rest[..rest.floor_char_boundary(LONGEST_LINK_TEXT)].find("</a>")?;
                Span::at(link.source.end, length)
            }
            _ => link.source,
        };
        let text = document.prose_span(whole).filter(|_| whole.overlaps(self.source))?;
        let text = &document.prose[text];
        Some((link, text[..text.floor_char_boundary(LONGEST_LINK_TEXT)].trim()))
    }

    /// Whether it is in the text of a link to another site, which reads like that page's title.
    pub fn is_in_cited_title(&self) -> bool {
        let Some((link, text)) = self.link() else {
            return self.follows_cell_with_link() || self.stands_above_address();
        };
        let is_external = link.kind == LinkKind::Reference || link.target.contains("//");
        let words = text.split(' ').count();
        let wide = text.chars().filter(|&c| is_cjk(c)).count();
        // A bookmark is a list item or a cell that opens with its link.
        let is_bookmark = self.block().is_some_and(|block| {
            matches!(block.kind, BlockKind::ListItem | BlockKind::TableCell)
                && self.document().prose[block.prose].starts_with(text)
        });
        let is_title = words > 3 && (!text.starts_with(char::is_lowercase) || text.contains(':'))
            || wide > 7
            || is_bookmark && (words > 2 || wide > 1 || text.contains("'s "));
        is_external && is_title
            || [" - ", " -- ", " – ", " — ", " | ", " · ", "｜"]
                .iter()
                .any(|mark| text.contains(mark))
    }

    /// A browser copies a page as its title, with its address on the next line.
    fn stands_above_address(&self) -> bool {
        let source = self.document().source;
        let (_, line) = around(source, self.source);
        let rest = &source[self.source.end + line.len()..];
        let next = rest[..rest.floor_char_boundary(20)].trim_start();
        next.trim_start_matches(['<', '[']).starts_with("http")
            && (line.trim().is_empty() || !ends_sentence(line))
            && self.block().is_some_and(|block| {
                matches!(block.kind, BlockKind::Paragraph | BlockKind::Heading)
            })
    }

    /// A table of advisories or papers has each one's number as a link, and then its title.
    fn follows_cell_with_link(&self) -> bool {
        let document = self.document();
        let cell = document.cell_at(self.source).filter(|(table, index)| index % table.columns > 0);
        cell.is_some_and(|(table, index)| {
            let previous = document.source[table.cells[index - 1]].trim();
            let text = previous.strip_prefix('[').and_then(|rest| rest.split_once("](http"));
            text.is_some_and(|(text, _)| {
                !text.contains(' ') && text.matches(|c: char| c.is_ascii_digit()).count() > 3
            })
        })
    }
}

//! Where a `proofread-disable` comment can go without changing how the page looks.

use crate::document::{Block, BlockKind, Document, Format};
use crate::finding::Finding;
use crate::fix::Edit;
use crate::message::{self, Message};
use crate::text::{ColumnUnit, LineIndex, Span, line_ending};

pub struct Disabler<'a> {
    document: &'a Document<'a>,
    lines: LineIndex<'a>,
}

impl<'a> Disabler<'a> {
    pub fn new(document: &'a Document<'a>) -> Self {
        Self { document, lines: LineIndex::new(document.source, ColumnUnit::Bytes) }
    }

    /// The title and the edits that switch a finding's rule off where it stands.
    pub fn disable(&self, finding: &Finding) -> Option<(Message, Vec<Edit>)> {
        let Document { format, front_matter, code, .. } = self.document;
        let (rule, at) = (&*finding.rule, finding.span.start);
        let holds = |span: Span| span.start <= at && at < span.end;
        let takes_comments = matches!(format, Format::Markdown | Format::Mdx)
            && !front_matter.as_ref().is_some_and(|front| holds(front.source));
        if rule == "banned" || finding.span.is_empty() || !takes_comments {
            return None;
        }
        Some(match code.iter().find(|code| code.info.is_some() && holds(code.source)) {
            Some(code) => (message::lsp_disable_block(rule), self.around_code(rule, code.source)),
            None => (message::lsp_disable_line(rule), self.for_line(rule, at)),
        })
    }

    fn for_line(&self, rule: &str, at: usize) -> Vec<Edit> {
        let (number, source) = (self.lines.line(at), self.document.source);
        let (line, comment) =
            (self.lines.line_span(number), self.comment("disable-next-line", rule));
        let above = (number > 1).then(|| self.lines.line_span(number - 1));
        let on =
            |line: Span| self.document.blocks.iter().filter(move |it| it.source.overlaps(line));
        let cell = on(line).find(|it| it.kind == BlockKind::TableCell && at < it.source.end);
        if let Some(Block { source: cell, .. }) = cell {
            let (off, on) = (self.comment("disable", rule), self.comment("enable", rule));
            return vec![insert(cell.start, off), insert(cell.end, on)];
        }
        // On a line of its own, the comment would cut a paragraph or a list in two.
        let runs_on = |block: &Block| {
            matches!(block.kind, BlockKind::Paragraph | BlockKind::ListItem | BlockKind::Footnote)
        };
        if let Some(above) = above
            && let Some(block) = on(above).next_back().filter(|block| runs_on(block))
        {
            let text = source[above].trim_end().trim_end_matches('\\');
            let end = block.source.end.min(above.start + text.len());
            let gap = if source[..end].ends_with(|c: char| c.is_ascii()) { " " } else { "" };
            return vec![insert(end, format!("{gap}{comment}"))];
        }
        vec![self.line_above(line, &comment)]
    }

    fn around_code(&self, rule: &str, code: Span) -> Vec<Edit> {
        let first = self.lines.line_span(self.lines.line(code.start));
        let last = self.lines.line_span(self.lines.line(code.end - 1));
        let (newline, margin) = (line_ending(self.document.source), self.margin(first));
        let on = format!("{newline}{margin}{}", self.comment("enable", rule));
        vec![self.line_above(first, &self.comment("disable", rule)), insert(last.end, on)]
    }

    fn line_above(&self, line: Span, comment: &str) -> Edit {
        let (margin, newline) = (self.margin(line), line_ending(self.document.source));
        insert(line.start, format!("{margin}{comment}{newline}"))
    }

    /// What keeps a new line above `line` inside the same quotations and lists.
    fn margin(&self, line: Span) -> String {
        let Document { source, blocks, .. } = self.document;
        let text = &source[line];
        let indent = &text[..text.len() - text.trim_start_matches([' ', '\t', '>']).len()];
        let next = blocks.partition_point(|block| block.source.end <= line.start);
        match &blocks[next.saturating_sub(1)..] {
            [before, item, ..]
                if [before.kind, item.kind] == [BlockKind::ListItem; 2]
                    && next > 0
                    && (line.start + indent.len()..line.end).contains(&item.source.start) =>
            {
                format!("{indent:width$}", width = item.source.start - line.start)
            }
            _ => indent.to_owned(),
        }
    }

    fn comment(&self, command: &str, rule: &str) -> String {
        match self.document.format {
            Format::Mdx => format!("{{/* proofread-{command} {rule} */}}"),
            _ => format!("<!-- proofread-{command} {rule} -->"),
        }
    }
}

fn insert(at: usize, text: String) -> Edit {
    Edit { span: Span::at(at, 0), text }
}

//! Words that are talked about rather than used, as in a style guide or a list of corrections.

use super::Place;
use crate::document::{BlockKind, Document, Region};
use crate::text::Span;
use crate::text::cues::{cues, is_cue};
use crate::text::surroundings::has_phrase;

/// How many blocks above a list item its introduction may stand.
const MOST_ITEMS: usize = 12;
/// An introduction or a label is no longer than this, in bytes.
const LONGEST_LABEL: usize = 120;

impl Place<'_> {
    /// Whether the text shows this as an example of what is wrong. `right` is its correction.
    pub fn is_mentioned(&self, right: Option<&str>) -> bool {
        self.page.region(Region::Verbatim).overlaps(self.source)
            || self.is_in_sentence_about_spelling()
            || self.is_labelled_wrong()
            || self.is_in_wrong_column(right)
            || right.is_some_and(|right| self.is_contrasted_with(right))
    }

    /// "In Swedish it is adress."
    pub fn is_in_sentence_about_language(&self) -> bool {
        let (before, after) = self.sentence();
        cues("language-names").any(|name| has_phrase(before, name) || has_phrase(after, name))
    }

    fn is_in_sentence_about_spelling(&self) -> bool {
        let (before, after) = self.sentence();
        let (before, after) = (before.to_lowercase(), after.to_lowercase());
        cues("about-spelling").any(|cue| has_phrase(&before, cue) || has_phrase(&after, cue))
            || cues("before-mention").any(|cue| {
                before.trim_end().strip_suffix(cue).is_some_and(|rest| !rest.ends_with(is_letter))
            })
            || cues("after-mention").any(|cue| after.trim_start().starts_with(cue))
    }

    /// `recieve -> receive`, `GitHub, not Github`
    fn is_contrasted_with(&self, right: &str) -> bool {
        let is_contrast = |between: &str| {
            let between = between.trim_matches(|c| " ,、()（）\"'“”「」".contains(c));
            let is_near = between.len() < 30 && between.split(' ').nth(3).is_none();
            is_cue(between, "renamings")
                || is_near && cues("contrasts").any(|cue| has_phrase(between, cue))
        };
        let earlier = self.before.rfind(right).map(|at| &self.before[at + right.len()..]);
        let later = self.after.find(right).map(|at| &self.after[..at]);
        !right.is_empty() && earlier.into_iter().chain(later).any(is_contrast)
    }

    /// `Wrong: …`, or a block under such a label or under a line that says what to avoid.
    fn is_labelled_wrong(&self) -> bool {
        let (Some(prose), Document { blocks, prose: text, .. }) = (self.prose, self.document())
        else {
            return starts_with_wrong_label(self.before.trim_start_matches(['/', '#', '*', ' ']));
        };
        let index = blocks.partition_point(|block| block.prose.end < prose.start);
        let is_item = |kind| kind == BlockKind::ListItem;
        let is_in_list = blocks.get(index).is_some_and(|block| is_item(block.kind));
        let mut above = blocks[..index].iter().rev().take(if is_in_list { MOST_ITEMS } else { 1 });
        let introduction =
            above.find(|block| !is_item(block.kind) || text[block.prose].ends_with(':'));
        let introduction = introduction.map(|block| &text[block.prose]);
        starts_with_wrong_label(self.before)
            || introduction.filter(|line| line.len() <= LONGEST_LABEL).is_some_and(|line| {
                is_wrong_label(line) || is_in_list && introduces_wrong_forms(line)
            })
    }

    /// Whether its column is headed as the wrong one, or its row has the correction beside it.
    fn is_in_wrong_column(&self, right: Option<&str>) -> bool {
        let Some((table, index)) = self.document().cell_at(self.source) else { return false };
        let text = |cell: &Span| {
            let prose = self.document().prose_span(*cell);
            prose.map_or("", |prose| self.document().prose[prose].trim())
        };
        let column = index % table.columns;
        let header = text(&table.cells[column]).to_lowercase();
        let corrected = right.map(|right| [self.before, right, self.after].concat());
        let mut row = table.cells[index - column..].iter().take(table.columns.min(MOST_ITEMS));
        index >= table.columns
            && cues("wrong-labels").chain(cues("wrong-columns")).any(|cue| has_phrase(&header, cue))
            || row.any(|cell| {
                !cell.contains(self.source)
                    && [right, corrected.as_deref()].contains(&Some(text(cell)))
            })
    }
}

fn is_wrong_label(line: &str) -> bool {
    let label = line.replace('’', "'");
    let label = label.trim_matches(|c: char| " :：!.【】[]".contains(c));
    let kind =
        ["example", "examples", "例", "な例"].iter().find_map(|noun| label.strip_suffix(noun));
    is_cue(label, "wrong-labels")
        || kind.is_some_and(|kind| is_cue(kind.trim_end(), "wrong-labels"))
}

fn starts_with_wrong_label(before: &str) -> bool {
    before.split_once([':', '：', '】']).is_some_and(|(label, _)| is_wrong_label(label))
        || cues("wrong-signs").any(|sign| before.starts_with(sign))
}

fn introduces_wrong_forms(line: &str) -> bool {
    let line = line.replace('’', "'").to_lowercase();
    cues("about-spelling").chain(cues("introduces-wrong-forms")).any(|cue| has_phrase(&line, cue))
}

fn is_letter(c: char) -> bool {
    c.is_ascii_alphabetic()
}

//! Applies safe fixes in rounds, until a check finds no more.

use encoding_rs::Encoding;

use super::{Checked, Input, align, check};
use crate::document::{Document, Format};
use crate::encoding;
use crate::files::Files;
use crate::finding::Finding;
use crate::fix::{self, Edit};
use crate::message::{self, Result};
use crate::text::surroundings::around;

/// Two terms that undo each other would never settle.
const MAX_ROUNDS: usize = 8;

pub struct Mended {
    /// The fixed text, and what is still found in it.
    pub checked: Checked,
    /// The edits of each round, which refer to the text that the round before it left.
    rounds: Vec<Vec<Edit>>,
    /// How many of those edits are fixes. The rest keep tables aligned.
    fixes: usize,
}

impl Mended {
    pub fn fixes(&self) -> usize {
        self.fixes
    }

    /// The file's original bytes with the fixes applied.
    pub fn bytes(&self, original: &[u8], configured: &'static Encoding) -> Result<Vec<u8>> {
        self.rounds
            .iter()
            .try_fold(original.to_vec(), |bytes, edits| encoding::splice(&bytes, configured, edits))
    }
}

/// Applies those safe fixes that `wanted` accepts.
pub fn mend(
    mut checked: Checked,
    files: &dyn Files,
    wanted: impl Fn(&Checked, &Finding) -> bool,
) -> Result<Mended> {
    let (mut rounds, mut fixes) = (Vec::new(), 0);
    loop {
        let safe =
            checked.findings.iter().filter(|finding| finding.safe && wanted(&checked, finding));
        let mut edits: Vec<Edit> = safe
            .filter_map(|finding| {
                Some(Edit { span: finding.span, text: finding.suggestion.clone()? })
            })
            .collect();
        let input = &checked.input;
        if input.format != Format::Plain {
            edits = fix::keeping_structure(&input.source, &edits);
        }
        if edits.is_empty() {
            return Ok(Mended { checked, rounds, fixes });
        }
        if rounds.len() == MAX_ROUNDS {
            let restless = checked.findings.iter().find(|finding| finding.span == edits[0].span);
            return Err(message::fixes_never_settle(restless.map_or("", |finding| &finding.rule)));
        }
        fixes += edits.len();
        // Only a line with a bar can be a table's row, and most fixes are spared a second parse.
        if edits.iter().any(|edit| around(&input.source, edit.span).1.contains('|')) {
            edits.extend(align::padding(&Document::parse(&input.source, input.format), &edits));
            edits.sort_by_key(|edit| edit.span);
        }
        let source = fix::apply(&input.source, &edits);
        let changed = input.changed.as_ref().map(|lines| fix::follow(lines, &edits));
        let rechecked = check(Input { source, changed, ..checked.input }, files)?;
        checked = Checked { shown_path: checked.shown_path, ..rechecked };
        rounds.push(edits);
    }
}

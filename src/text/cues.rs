//! The short word lists of `rules/cues.tsv`.

use crate::embedded_table;
use crate::text::Table;

static LISTS: Table = embedded_table!("cues");

pub fn cues(list: &str) -> impl Iterator<Item = &'static str> + use<> {
    LISTS.get(list).expect("a list of cues.tsv").split(',').map(str::trim_ascii_start)
}

/// Whether a list has this word, in any ASCII case.
pub fn is_cue(word: &str, list: &str) -> bool {
    cues(list).any(|cue| cue.eq_ignore_ascii_case(word))
}

/// What follows the first word of a list that `text` starts with.
pub fn after_cue<'a>(text: &'a str, list: &str) -> Option<&'a str> {
    cues(list).find_map(|cue| text.strip_prefix(cue))
}

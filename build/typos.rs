//! Copies `typos-dict` into a flat table. Linked as it is, its pointers would have to be
//! relocated at every start, which takes longer than checking a post.

/// Each misspelling with its corrections, separated by commas.
pub fn entries() -> Vec<(String, String)> {
    let dictionary = typos_dict::WORD.map.entries();
    dictionary.map(|(typo, corrections)| (typo.to_string(), corrections.join(","))).collect()
}

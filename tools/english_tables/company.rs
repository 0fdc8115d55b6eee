//! Counts the company that each common word keeps.

use proofread::language::english::company::{KINDS, WHOLE};
use proofread::language::english::lexicon::{FIRST_WORD, Lexicon, Mark, Row};
use proofread::language::english::lists::COMPANY;
use proofread::language::english::tokens::Token;

pub fn table(lexicon: Lexicon, texts: &[Vec<Token>]) -> Vec<u8> {
    let row = |word: &str| match word {
        "." => Mark::Stop as Row,
        "," => Mark::Comma as Row,
        _ => lexicon.row_of(word),
    };
    let rows = |words: Option<&&str>| words.map(|words| Vec::from_iter(words.split('|').map(row)));
    let companies = Vec::from_iter(COMPANY.groups().map(|line| {
        let at = line.iter().position(|&part| part == "_").expect("each line has a `_`");
        [rows(line[1..at].first()), rows(line.get(at + 1))]
    }));
    assert_eq!(companies.len(), KINDS);
    let mut counts: Vec<(u32, [u32; KINDS])> = Vec::new();
    for [before, token, after] in texts.iter().flat_map(|tokens| tokens.array_windows()) {
        let Some(word) = token.row.checked_sub(FIRST_WORD).map(usize::from) else { continue };
        counts.resize(counts.len().max(word + 1), Default::default());
        let (uses, kept) = &mut counts[word];
        *uses += 1;
        for (count, [left, right]) in kept.iter_mut().zip(&companies) {
            let fits = |rows: &Option<Vec<Row>>, row| rows.as_ref().is_none_or(|r| r.contains(row));
            *count += u32::from(fits(left, &before.row) && fits(right, &after.row));
        }
    }
    let shares = |(uses, kept): (u32, [u32; KINDS])| {
        kept.map(|count| (count as f32 / uses as f32 * WHOLE).round() as u8)
    };
    counts.into_iter().flat_map(shares).collect()
}

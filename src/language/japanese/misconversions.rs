//! Well-known wrong kanji, which the next few characters give away. Most are about words that
//! the training text seldom uses, so the networks cannot learn them.

use super::repair::Edit;
use crate::embedded_table;
use crate::text::Table;
use crate::text::script::is_kanji;

static MISCONVERSIONS: Table = embedded_table!("misconversions");
const BEFORE_A_PHRASE: &str = "、。（「はがもて";

pub fn misconversions(text: &[char]) -> impl Iterator<Item = Edit> {
    let pairs = text.array_windows().enumerate().filter(|&(_, &[a, b])| is_kanji(a) && is_kanji(b));
    pairs.filter_map(|(at, &[a, b])| {
        let mut word = [0; 6];
        a.encode_utf8(&mut word);
        b.encode_utf8(&mut word[3..]);
        let (meant, endings) = MISCONVERSIONS.get(str::from_utf8(&word).ok()?)?.split_once(' ')?;
        let follows = |ending: &str| text[at + 2..].starts_with(&Vec::from_iter(ending.chars()));
        let opens = text[..at].last().is_none_or(|&c| BEFORE_A_PHRASE.contains(c));
        let fits = |ending: &str| match ending.strip_prefix('^') {
            Some(ending) => opens && follows(ending),
            // In 非対称 and 認証制度, the word is a part of another.
            None => !text[..at].last().is_some_and(|&c| is_kanji(c)) && follows(ending),
        };
        let edit = Edit { range: at..at + 2, with: meant.chars().collect() };
        endings.split(' ').any(fits).then_some(edit)
    })
}

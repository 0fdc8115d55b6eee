//! Rewrites the training text, which is nearly all polite, in plain and in casual style and with
//! more kana, so that the networks learn that these are not slips.

use std::collections::BTreeMap;

use fastrand::Rng;
use proofread::language::japanese::analyser::analyse;
use proofread::language::japanese::lexicon::Lexicon;
use proofread::text::script::is_kanji;

use crate::ipadic::{Ipadic, Row};

pub struct Styles<'a> {
    lexicon: Lexicon<'a>,
    rows: BTreeMap<(&'a str, u16), &'a Row>,
    /// From a base, a conjugation and a form to the surface.
    forms: BTreeMap<[&'a str; 3], &'a str>,
    /// For each style.
    rewrites: BTreeMap<&'static str, Vec<Rewrite>>,
}

/// A run of words, and what may be said instead.
type Rewrite = (Vec<&'static str>, Vec<&'static str>);

struct Word<'a> {
    text: String,
    row: Option<&'a Row>,
}

impl<'a> Styles<'a> {
    pub fn new(ipadic: &'a Ipadic, lexicon: Lexicon<'a>) -> Self {
        let (mut rows, mut forms) = (BTreeMap::new(), BTreeMap::new());
        for row in &ipadic.rows {
            let cheapest = rows.entry((row.surface.as_str(), row.class)).or_insert(row);
            *cheapest = std::cmp::min_by_key(*cheapest, row, |row| row.cost);
            forms.entry([&*row.base, &row.conjugation, &row.form]).or_insert(&*row.surface);
        }
        let mut rewrites = BTreeMap::<_, Vec<_>>::new();
        for line in include_str!("styles.tsv").lines().filter(|line| !line.starts_with('#')) {
            let fields = Vec::from_iter(line.split('\t'));
            let rewrite = (fields[1].split(' ').collect(), fields[2].split('|').collect());
            rewrites.entry(fields[0]).or_default().push(rewrite);
        }
        Styles { lexicon, rows, forms, rewrites }
    }

    pub fn restyle(&self, line: &[char], rng: &mut Rng) -> Vec<char> {
        let mut line = line.to_vec();
        if rng.f32() < 0.35 {
            line = self.rewrite(&line, |words| {
                self.plain_verb(words).or_else(|| self.listed("plain", words, rng))
            });
        }
        for (style, share) in [("casual", 0.15), ("variant", 0.25)] {
            if rng.f32() < share {
                line = self
                    .rewrite(&line, |words| self.listed(style, words, rng).filter(|_| rng.bool()));
            }
        }
        if rng.f32() < 0.15 {
            line = self.rewrite(&line, |words| in_kana(&words[0]).filter(|_| rng.f32() < 0.25));
        }
        line
    }

    /// `rule` sees the words that are left, and may replace some of the first.
    fn rewrite(
        &self,
        line: &[char],
        mut rule: impl FnMut(&[Word]) -> Option<(usize, String)>,
    ) -> Vec<char> {
        let words = Vec::from_iter(analyse(&self.lexicon, line).iter().map(|token| {
            let text = String::from_iter(&line[token.range()]);
            Word { row: self.rows.get(&(text.as_str(), token.entry.class)).copied(), text }
        }));
        let (mut rewritten, mut rest) = (Vec::new(), &words[..]);
        while let [first, ..] = rest {
            let (used, text) = rule(rest).unwrap_or_else(|| (1, first.text.clone()));
            rewritten.extend(text.chars());
            rest = &rest[used..];
        }
        rewritten
    }

    fn listed(&self, style: &str, words: &[Word], rng: &mut Rng) -> Option<(usize, String)> {
        let fits = |(pattern, word): (&&str, &Word)| match pattern.strip_prefix('@') {
            Some(kind) => word.row.map_or(kind == "名詞", |row| {
                row.part_of_speech.starts_with(kind) || row.form == kind
            }),
            None => *pattern == word.text,
        };
        let fitting = self.rewrites[style].iter();
        let fitting =
            fitting.filter(|(run, _)| run.iter().zip(words).all(fits) && run.len() < words.len());
        let (run, choices) = fitting.max_by_key(|(run, _)| run.len())?;
        Some((run.len(), rng.choice(choices)?.replace('@', &words[0].text)))
    }

    /// A verb with ます, ました, ません or ましょう, said plainly.
    fn plain_verb(&self, words: &[Word]) -> Option<(usize, String)> {
        let verb = words[0].row.filter(|row| row.part_of_speech.starts_with("動詞"))?;
        let form = |form| self.forms.get(&[&*verb.base, &verb.conjugation, form]).copied();
        let negative = || if verb.base == "ある" { Some("") } else { form("未然形") };
        let is_voiced =
            ["ガ行", "ナ行", "バ行", "マ行"].iter().any(|r| verb.conjugation.contains(r));
        let past = form("連用タ接続").unwrap_or(&verb.surface);
        let after = Vec::from_iter(words[1..].iter().take(4).map(|word| word.text.as_str()));
        Some(match after[..] {
            ["ます", ..] => (2, verb.base.clone()),
            ["ませ", "ん", "でし", "た"] => (5, format!("{}なかった", negative()?)),
            ["ませ", "ん", ..] => (3, format!("{}ない", negative()?)),
            ["まし", "た", ..] => (3, format!("{past}{}", if is_voiced { "だ" } else { "た" })),
            ["ましょ", "う", ..] => {
                (3, format!("{}う", form("未然ウ接続")?.replace("しょ", "しよ")))
            }
            _ => return None,
        })
    }
}

/// A verb, adjective, adverb or helping noun in kana instead of kanji.
fn in_kana(word: &Word) -> Option<(usize, String)> {
    let kinds = ["動詞", "形容詞", "副詞", "接続詞", "名詞,非自立", "名詞,代名詞"];
    let row = word.row.filter(|row| kinds.iter().any(|k| row.part_of_speech.starts_with(k)))?;
    word.text.contains(is_kanji).then(|| (1, row.reading.clone()))
}

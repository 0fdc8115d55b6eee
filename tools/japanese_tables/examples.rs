//! Writes the examples that `train.py` fits the networks to.

use std::collections::BTreeMap;
use std::io::{self, Write};

use fastrand::Rng;
use proofread::language::japanese::analyser::analyse;
use proofread::language::japanese::evidence::{Evidence, Homophones};
use proofread::language::japanese::lexicon::Lexicon;
use proofread::language::japanese::phrases::Key;
use proofread::language::japanese::repair::Repair;

use crate::Source;
use crate::counts::Counts;
use crate::slips::Slips;
use crate::strangers::Strangers;
use crate::styles::Styles;

/// A source gives this many characters of examples for each square root of its size, so that the
/// large ones do not set the style.
const EXAMPLES_PER_ROOT: f32 = 8000.0;

/// Turns the homophones round. An input method offers the words that are in use first.
pub fn misconversions(
    homophones: &BTreeMap<&str, Vec<&str>>,
    counts: &Counts,
) -> BTreeMap<Vec<char>, Vec<Vec<char>>> {
    let mut typed_for = BTreeMap::<_, Vec<_>>::new();
    for (typed, meant) in homophones {
        let typed = Vec::from_iter(typed.chars());
        let times = 1 + counts.weight(Key::word(&typed)).isqrt() as usize;
        for meant in meant {
            typed_for
                .entry(meant.chars().collect())
                .or_default()
                .extend(vec![typed.clone(); times]);
        }
    }
    typed_for
}

pub struct Teacher<'a> {
    pub lexicon: Lexicon<'a>,
    pub homophones: Homophones<'a>,
    pub styles: Styles<'a>,
    pub strangers: Strangers,
    pub slips: Slips,
}

impl Teacher<'_> {
    /// Writes a row of `u16` for each word: its clues, those that only the gate has, and then 0 or
    /// the number of its repair from 1.
    pub fn write_examples(
        &self,
        source: &Source,
        others: &Counts,
        rng: &mut Rng,
        out: &mut impl Write,
    ) -> io::Result<()> {
        let mut lines = Vec::from_iter(source.iter().flatten());
        rng.shuffle(&mut lines);
        let size: usize = lines.iter().map(|line| line.len()).sum();
        let wanted = ((size as f32).sqrt() * EXAMPLES_PER_ROOT) as usize;
        for line in lines.iter().cycle().take(lines.len() * wanted / size.max(1)) {
            let line = self.styles.restyle(line, rng);
            let line = self.strangers.mix(&line, &analyse(&self.lexicon, &line), rng);
            let (text, repairs) = self.slips.spoil(&line, &analyse(&self.lexicon, &line), rng);
            let tokens = analyse(&self.lexicon, &text);
            let evidence = Evidence::new(&text, &tokens, others, self.homophones);
            for (index, token) in tokens.iter().enumerate() {
                let repair = repairs.iter().find(|(at, _)| token.range().contains(at));
                let number =
                    repair.and_then(|&(_, repair)| Repair::all().position(|r| r == repair));
                let clues = evidence
                    .clues(index)
                    .into_iter()
                    .chain(evidence.glance(index).into_iter().skip(2));
                for value in clues.chain([number.map_or(0, |number| number as u16 + 1)]) {
                    out.write_all(&value.to_le_bytes())?;
                }
            }
        }
        Ok(())
    }
}

//! Rebuilds the English tables. `docs/typos-english.md` says how to run it.

mod company;
mod drills;
mod learn;
mod networks;
mod phrases;
mod slips;
mod twins;
mod vocabulary;

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use proofread::language::english::judge::Judge;
use proofread::language::english::tokens::Text;
use proofread::text;

use crate::networks::Lessons;
use crate::phrases::Counts;
use crate::slips::Slips;
use crate::vocabulary::Vocabulary;

const JUDGE_EXAMPLES: usize = 75_000_000;
const GATE_EXAMPLES: usize = 15_000_000;

fn main() -> io::Result<()> {
    let folders: Vec<PathBuf> = env::args_os().skip(1).map(PathBuf::from).collect();
    let [text, scowl, terms, output] = &folders[..] else {
        return Err(io::Error::other("give four folders: TEXT SCOWL TERMS OUTPUT"));
    };
    let write = |name: &str, bytes: &[u8]| fs::write(output.join(name), bytes);
    let sources = read_folder(text)?;
    if !(4..=32).contains(&sources.len()) {
        return Err(io::Error::other("TEXT must hold 4 to 32 files, one for each source"));
    }

    let vocabulary = Vocabulary::new(&sources, scowl, terms)?;
    write("index.bin", &vocabulary.index)?;
    write("words.fst", &vocabulary.words)?;
    write("twins.bin", &twins::table(vocabulary.lexicon()))?;

    let tokens =
        |prose: &String| Text::new(vocabulary.lexicon(), prose, &text::words(prose)).tokens;
    let texts: Vec<_> = sources.iter().map(tokens).collect();
    write("company.bin", &company::table(vocabulary.lexicon(), &texts))?;
    let (mut pairs, triples) = (Counts::new(&texts, 2, 2), Counts::new(&texts, 3, 3));
    pairs.mark_split_words(&texts, &vocabulary);
    write("pairs.bin", &pairs.to_bytes())?;
    write("triples.bin", &triples.to_bytes())?;

    let lessons = Lessons {
        texts: &texts,
        classes: &vocabulary.classes,
        pairs: &pairs,
        triples: &triples,
        slips: Slips::new(&vocabulary, &texts),
    };
    let judge = lessons.judge(JUDGE_EXAMPLES);
    write("judge.bin", &judge)?;
    write("gate.bin", &lessons.gate(Judge(&judge), GATE_EXAMPLES))
}

/// The text of each `.txt` file, in the order of their names.
fn read_folder(folder: &Path) -> io::Result<Vec<String>> {
    let mut paths: Vec<_> =
        fs::read_dir(folder)?.map(|e| Ok(e?.path())).collect::<io::Result<_>>()?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "txt"));
    paths.sort();
    paths.into_iter().map(fs::read_to_string).collect()
}

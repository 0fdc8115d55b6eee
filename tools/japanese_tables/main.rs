//! Builds the Japanese tables. `rebuild.sh` runs every step; see `docs/typos-japanese.md`.

mod counts;
mod examples;
mod ipadic;
mod measure;
mod slips;
mod strangers;
mod styles;
mod words;

use std::error::Error;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use clap::Parser;
use fastrand::Rng;
use proofread::language::japanese::evidence::Homophones;
use proofread::language::japanese::lexicon::Lexicon;
use proofread::language::japanese::symbols::Symbols;
use proofread::text::Table;
use proofread::text::script::is_hiragana;

use counts::Counts;
use examples::{Teacher, misconversions};
use ipadic::Ipadic;
use slips::Slips;
use strangers::Strangers;
use styles::Styles;
use words::Words;

/// Documents of lines of symbols.
type Source = Vec<Vec<Vec<char>>>;

#[derive(Parser)]
enum Step {
    /// Write the lexicon, classes, homophones, phrases and patterns, and examples for train.py
    Count(Paths),
    /// Print the candidates for each Markdown text on standard input, for rank.py
    Measure,
}

#[derive(clap::Args)]
struct Paths {
    /// A folder with a .txt file a source: a paragraph a line, an empty line between documents
    text: PathBuf,
    /// IPADIC's source folder
    ipadic: PathBuf,
    /// What loanwords.py printed
    loanwords: PathBuf,
    tables: PathBuf,
    examples: PathBuf,
}

fn main() -> Result<(), Box<dyn Error>> {
    match Step::parse() {
        Step::Count(paths) => count(&paths),
        Step::Measure => measure::run(),
    }
}

fn count(paths: &Paths) -> Result<(), Box<dyn Error>> {
    let ipadic = Ipadic::read(&paths.ipadic)?;
    let sources =
        files(&paths.text, "txt")?.iter().map(|path| read(path)).collect::<io::Result<Vec<_>>>()?;
    let mut words = Words::choose(&ipadic, &sources);
    let unranked = words.table(&ipadic.joins);
    let styles = Styles::new(&ipadic, Lexicon::new(&unranked));
    let mut rng = Rng::with_seed(1);
    let restyled = Vec::from_iter(sources.iter().map(|source| {
        Vec::from_iter(source.iter().flatten().map(|line| styles.restyle(line, &mut rng)))
    }));
    let count_with = |count: fn(&[Vec<char>], &Lexicon) -> Counts, lexicon| {
        Vec::from_iter(restyled.iter().map(|lines| count(lines, &Lexicon::new(lexicon))))
    };
    let parts = count_with(Counts::of_phrases, &unranked);
    let phrases = Counts::sum(&parts);
    words.rank(&phrases);
    let lexicon = words.table(&ipadic.joins);
    let mut patterns = Counts::sum(&count_with(Counts::of_patterns, &lexicon));
    patterns.prune();
    patterns.list(fs::read_to_string(&paths.loanwords)?.lines());
    let meant = words::homophones(&ipadic, &phrases);
    let homophones = Table::build(&Vec::from_iter(meant.iter().map(|(k, v)| (k, v.join(" ")))));
    fs::write(paths.tables.join("lexicon.bin"), &lexicon)?;
    fs::write(paths.tables.join("classes.bin"), &ipadic.classes)?;
    fs::write(paths.tables.join("homophones.bin"), &homophones)?;
    fs::write(paths.tables.join("phrases.bin"), phrases.table())?;
    fs::write(paths.tables.join("patterns.bin"), patterns.table())?;

    let teacher = Teacher {
        lexicon: Lexicon::new(&lexicon),
        homophones: Homophones(Table(&homophones)),
        styles,
        strangers: Strangers::new(&ipadic, &phrases),
        slips: Slips { misconversions: misconversions(&meant, &phrases) },
    };
    let mut out = BufWriter::new(File::create(&paths.examples)?);
    for (source, part) in sources.iter().zip(&parts) {
        teacher.write_examples(source, &phrases.without(part), &mut rng, &mut out)?;
    }
    Ok(out.flush()?)
}

/// The files of a folder that have this extension, in order.
fn files(folder: &Path, extension: &str) -> Result<Vec<PathBuf>, Box<dyn Error>> {
    let entries = fs::read_dir(folder).map_err(|error| format!("{}: {error}", folder.display()))?;
    let mut paths = entries.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|found| found == extension));
    paths.sort();
    if paths.is_empty() {
        return Err(format!("{} holds no .{extension} file", folder.display()).into());
    }
    Ok(paths)
}

fn read(path: &Path) -> io::Result<Source> {
    let japanese = |document: &str| {
        let lines = document.lines().filter(|line| line.contains(is_hiragana));
        lines.map(|line| Symbols::of(line).chars).collect()
    };
    Ok(fs::read_to_string(path)?.split("\n\n").map(japanese).collect())
}

//! Reads IPADIC's source files.

use std::error::Error;
use std::fs;
use std::path::Path;

use proofread::language::japanese::classes::{FEATURES, feature};
use proofread::language::japanese::lexicon::{CLASSES, COST_UNIT};

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Row {
    pub surface: String,
    pub class: u16,
    pub cost: i16,
    /// Such as `名詞,固有名詞,人名,姓`.
    pub part_of_speech: String,
    /// Such as `五段・ラ行`.
    pub conjugation: String,
    /// Such as `連用形`.
    pub form: String,
    pub base: String,
    /// In hiragana.
    pub reading: String,
}

pub struct Ipadic {
    pub rows: Vec<Row>,
    /// The cost of each class after each class.
    pub joins: Vec<u8>,
    /// The table that `Classes` reads.
    pub classes: Vec<u8>,
}

impl Ipadic {
    pub fn read(folder: &Path) -> Result<Ipadic, Box<dyn Error>> {
        let mut rows = Vec::new();
        for path in crate::files(folder, "csv")? {
            let bytes = fs::read(&path)?;
            for line in encoding_rs::EUC_JP.decode(&bytes).0.lines() {
                rows.push(row(line).ok_or_else(|| format!("{}: bad row {line}", path.display()))?);
            }
        }
        let mut joins = vec![0; CLASSES * CLASSES];
        for line in fs::read_to_string(folder.join("matrix.def"))?.lines().skip(1) {
            let numbers = line.split(' ').map(str::parse).collect::<Result<Vec<i32>, _>>()?;
            let [left, right, cost] = numbers[..] else {
                return Err(format!("matrix.def: bad row {line}").into());
            };
            joins[left as usize * CLASSES + right as usize] = scaled(cost).clamp(-128, 127) as u8;
        }
        let names = fs::read(folder.join("left-id.def"))?;
        let classes = encoding_rs::EUC_JP.decode(&names).0.lines().flat_map(features).collect();
        Ok(Ipadic { rows, joins, classes })
    }
}

/// From a line such as `156 助詞,格助詞,一般,*,*,*,を`.
fn features(line: &str) -> [u8; 8] {
    let fields = || line.split([' ', ',']).skip(1).take(6);
    let has = |name: &&str| {
        fields().any(|field| field == *name || (name.ends_with('・') && field.starts_with(name)))
    };
    FEATURES.split(' ').filter(has).filter_map(feature).sum::<u64>().to_le_bytes()
}

fn row(line: &str) -> Option<Row> {
    let fields: Vec<&str> = line.split(',').collect();
    let [surface, class, _, cost, .., conjugation, form, base, reading, _] = fields[..] else {
        return None;
    };
    Some(Row {
        surface: surface.into(),
        class: class.parse().ok()?,
        cost: scaled(cost.parse().ok()?),
        part_of_speech: fields[4..8].join(","),
        conjugation: conjugation.into(),
        form: form.into(),
        base: base.into(),
        reading: reading.chars().map(hiragana).collect(),
    })
}

fn scaled(cost: i32) -> i16 {
    (cost + COST_UNIT / 2).div_euclid(COST_UNIT) as i16
}

fn hiragana(c: char) -> char {
    ('ァ'..='ヶ').zip('ぁ'..).find(|&(katakana, _)| katakana == c).map_or(c, |(_, found)| found)
}

//! Rebuilds the English tables: `cargo run --example english-tables -- SCOWL_FOLDER`.

use std::collections::BTreeSet;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let scowl = env::args().nth(1).expect("the folder of SCOWL's word lists");
    let mut words = BTreeSet::new();
    for entry in fs::read_dir(scowl)? {
        let path = entry?.path();
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let Some((list, level)) = name.rsplit_once('.') else { continue };
        let is_ordinary = list.ends_with("-words") || list.ends_with("-contractions");
        if is_ordinary && level <= "60" && !list.contains("variant_3") {
            let text = fs::read_to_string(path)?;
            words.extend(text.lines().filter(|word| word.is_ascii()).map(str::to_ascii_lowercase));
        }
    }
    let set = fst::Set::from_iter(words).map_err(io::Error::other)?;
    fs::write("tables/english/words.fst", set.as_fst().as_bytes())
}

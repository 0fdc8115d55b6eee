//! Compiles the message catalogue and the word lists, so that the program loads nothing.

mod catalogue;
mod names;
#[allow(dead_code, reason = "only the program looks words up")]
#[path = "../src/text/table.rs"]
mod table;
mod typos;

use std::path::{Path, PathBuf};
use std::{env, fs};

use table::Table;

fn main() {
    println!("cargo::rerun-if-changed=licenses");
    println!("cargo::rerun-if-changed=messages");
    println!("cargo::rerun-if-changed=rules");
    write("messages.rs", catalogue::message_functions());
    write("licenses.txt", notices());
    write("rules.rs", catalogue::rule_list());
    write("typos.table", Table::build(&typos::entries()));
    write("names.table", Table::build(&names::entries()));
    for path in files(Path::new("rules"), "tsv") {
        let text = read(&path);
        let entries: Vec<_> =
            lines(&text).map(|line| line.split_once('\t').unwrap_or((line, ""))).collect();
        write(&format!("{}.table", stem(&path)), Table::build(&entries));
    }
}

/// The notices of all embedded data, which must travel with the binary.
fn notices() -> String {
    let notice = |path: &Path| format!("===== {} =====\n\n{}\n", stem(path), read(path));
    ["md", "txt"]
        .iter()
        .flat_map(|kind| files(Path::new("licenses"), kind))
        .map(|path| notice(&path))
        .collect()
}

/// The files below `folder` that have this extension, sorted.
fn files(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for entry in
        fs::read_dir(folder).unwrap_or_else(|error| panic!("{}: {error}", folder.display()))
    {
        let path = entry.expect("a readable folder").path();
        if path.is_dir() {
            found.extend(files(&path, extension));
        } else if path.extension().is_some_and(|found| found == extension) {
            found.push(path);
        }
    }
    found.sort();
    found
}

fn stem(path: &Path) -> &str {
    path.file_stem().and_then(|stem| stem.to_str()).expect("a plain file name")
}

fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(&path).unwrap_or_else(|error| panic!("{}: {error}", path.as_ref().display()))
}

/// The lines of a word list, without blank lines and comments.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter(|line| !line.is_empty() && !line.starts_with('#'))
}

fn write(name: &str, contents: impl AsRef<[u8]>) {
    let folder = env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    fs::write(Path::new(&folder).join(name), contents).expect("a writable OUT_DIR");
}

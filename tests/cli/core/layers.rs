//! Holds the layering of `docs/architecture.md`.

use std::fs;
use std::path::Path;

use regex::Regex;

#[rustfmt::skip]
const LAYERS: [&[&str]; 6] = [
    &["text", "message", "embedded_table"],
    &["config", "diff", "document", "encoding", "files", "finding", "fix", "language", "place", "rule", "violation"],
    &["change", "check", "report", "review", "rules", "settings"],
    &["git", "github", "http", "llm"],
    &["eval", "issues", "pull", "reviewer", "workspace"],
    &["cli", "lsp", "mcp", "lib", "main"],
];
const CLIENTS: usize = 3;

fn layer(module: &str) -> usize {
    LAYERS
        .iter()
        .position(|modules| modules.contains(&module))
        .unwrap_or_else(|| panic!("`{module}` is in no layer"))
}

#[test]
fn modules_use_no_higher_layer_and_the_core_does_no_io() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let (uses, io) = (
        Regex::new(r"crate::(\w+)").unwrap(),
        Regex::new(r"std::(fs|env|process)|TcpStream|tokio|\basync ").unwrap(),
    );
    for file in ignore::Walk::new(&source)
        .map(|entry| entry.unwrap().into_path())
        .filter(|path| path.is_file())
    {
        let top = Path::new(file.strip_prefix(&source).unwrap().iter().next().unwrap());
        let (own, code) =
            (layer(top.file_stem().unwrap().to_str().unwrap()), fs::read_to_string(&file).unwrap());
        for (_, [module]) in uses.captures_iter(&code).map(|found| found.extract()) {
            let knows_prose = own == CLIENTS && (layer(module) == 2 || module == "document");
            assert!(layer(module) <= own && !knows_prose, "{} uses `{module}`", file.display());
        }
        assert!(own >= CLIENTS || !io.is_match(&code), "{} does I/O", file.display());
    }
}

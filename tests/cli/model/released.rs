//! The cache, the recording and the labels in `tests/released/` were written by and for 0.1.0.

use std::fs;
use std::path::{Path, PathBuf};

use super::POST;
use crate::support::Sandbox;

fn released(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released/0.1.0").join(name)
}

#[test]
fn the_cache_of_0_1_0_answers_without_a_model() {
    // The endpoint is part of each file's name. Nothing listens there.
    let sandbox = Sandbox::new(&[("post.md", POST), ("proofread.toml", "[llm]\nverify = true")])
        .env("PROOFREAD_MODEL", "openai/test")
        .env("PROOFREAD_API_KEY", "none")
        .env("PROOFREAD_BASE_URL", "http://127.0.0.1:9/v1");
    for entry in fs::read_dir(released("cache/replies-1")).unwrap().map(Result::unwrap) {
        let path = format!("../.cache/proofread/replies-1/{}", entry.file_name().display());
        sandbox.write(&path, fs::read(entry.path()).unwrap());
    }
    let output =
        sandbox.run("check --llm --format json --passes typo,security,compliance,structure,facts");
    assert_eq!(
        (output.status, output.quoted(), output.llm("cached")),
        (0, vec!["hold".into()], 6.into())
    );
}

#[test]
fn a_recording_of_0_1_0_is_scored_on_the_passes_that_it_has() {
    let sandbox = Sandbox::new(&[("post.md", POST)]);
    for name in ["labels.toml", "replies.jsonl"] {
        sandbox.write(name, fs::read(released(name)).unwrap());
    }
    let output = sandbox.run("eval . --replay replies.jsonl --format json");
    assert_eq!((output.status, output.json()["total"]["recall"].as_f64()), (0, Some(1.0)));
    assert!(output.stderr.contains("`clarity`"), "{}", output.stderr);
}

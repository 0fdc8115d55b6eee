//! A JavaScript regex is refused or runs. The input is a regex, a replacement and a document,
//! separated by `~`.
#![no_main]

use std::sync::Arc;

use proofread::check::{Input, check};
use proofread::config::ConfigFile;
use proofread::document::Format;
use proofread::files::NoFiles;
use proofread::message;
use proofread::settings::Settings;
use serde_json::json;

libfuzzer_sys::fuzz_target!(|input: &str| {
    let [regex, replacement, text] = input.splitn(3, '~').collect::<Vec<_>>()[..] else { return };
    let toml =
        format!("[[pattern]]\nregex = {}\nreplacement = {}", json!(regex), json!(replacement));
    let file = ConfigFile::parse("proofread.toml".into(), toml, Arc::new(NoFiles));
    let Ok(settings) = file.and_then(|file| Arc::new(Settings::defaults(&[])?).nest(file)) else {
        return;
    };
    let checked =
        check(Input::new("post.md", text.into(), Format::Markdown, Arc::new(settings)), &NoFiles);
    assert!(checked.err() != Some(message::internal_error()));
});

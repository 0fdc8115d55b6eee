//! Reads the word lists of cspell and typos.

use std::collections::BTreeMap;

use regex::Regex;
use serde::Deserialize;
use serde_json::Value;

use super::{RuleFile, text, texts};
use crate::config::parse_toml;
use crate::finding::FileError;
use crate::message::{self, Result};
use crate::rules::wording::rulebook::Rulebook;
use crate::rules::wording::term::Term;

/// Keys of cspell that say what to report, and that we cannot follow.
const UNUSED_CSPELL_KEYS: [&str; 5] =
    ["import", "ignorePaths", "ignoreRegExpList", "overrides", "suggestWords"];

/// Reads `cspell.json` or `cspell.config.yaml`, and the word files that it defines.
pub fn cspell(file: &RuleFile, book: &mut Rulebook) -> Result<(), FileError> {
    let is_json = !file.path.ends_with("ml");
    let settings: Value =
        file.yaml(&if is_json { without_comments(&file.text) } else { file.text.clone() })?;
    let settings = settings.get("cspell").unwrap_or(&settings);
    if !settings.is_object() {
        return Err(file.at(1).error(message::import_unknown_format(&file.path)));
    }
    let ignored = texts(settings.get("ignoreWords"));
    let first_ban = book.terms.len();
    for word in texts(settings.get("words")).iter().chain(&ignored) {
        entry(word, book);
    }
    for word in texts(settings.get("flagWords")) {
        ban(word.trim_start_matches('!'), book);
    }
    let enabled = texts(settings.get("dictionaries"));
    for definition in settings["dictionaryDefinitions"].as_array().into_iter().flatten() {
        let is_used = text(definition.get("name"))
            .is_some_and(|name| enabled.contains(&name) || definition["addWords"] == true);
        match definition["path"].as_str().filter(|_| is_used) {
            Some(path)
                if path.ends_with(".gz") || path.ends_with(".trie") || path.contains("://") =>
            {
                book.notices.push(
                    file.place_of(path)
                        .error(message::import_unused_rule(path, message::import_not_plain())),
                );
            }
            Some(path) => {
                lines(&RuleFile::named_at(file.settings, path, &file.place_of(path))?, book)
            }
            None => {}
        }
    }
    let bans = book.terms.split_off(first_ban).into_iter();
    book.terms.extend(
        bans.filter(|ban| !ignored.iter().any(|word| word.eq_ignore_ascii_case(&ban.wrong))),
    );
    let unused = UNUSED_CSPELL_KEYS.iter().filter(|key| settings.get(key).is_some());
    book.notices
        .extend(unused.map(|key| file.place_of(key).error(message::import_unused_key(key))));
    Ok(())
}

/// JSON with comments as YAML, line for line.
fn without_comments(json: &str) -> String {
    let tokens = Regex::new(r#"("(?:\\.|[^"\\])*")|//.*|/\*(?s:.)*?\*/"#).expect("a valid regex");
    let blank = |groups: &regex::Captures| match groups.get(1) {
        Some(string) => string.as_str().to_owned(),
        None => groups[0].matches('\n').collect(),
    };
    tokens.replace_all(json, blank).replace('\t', " ")
}

/// Reads a cspell word file, which any plain list of words is too.
pub fn lines(file: &RuleFile, book: &mut Rulebook) {
    for (_, line) in file.entries() {
        entry(line.split(" #").next().unwrap_or(line).trim_end(), book);
    }
}

fn entry(word: &str, book: &mut Rulebook) {
    match word.strip_prefix('!') {
        Some(banned) => ban(banned, book),
        None => book.accepted.add(word.trim_matches(['~', '*', '+'])),
    }
}

/// `bad`, `bad->good` or `bad: good, better`.
fn ban(entry: &str, book: &mut Rulebook) {
    let (wrong, right) = entry.split_once("->").or(entry.split_once(':')).unwrap_or((entry, ""));
    let right = right
        .split(',')
        .map(str::trim)
        .filter(|word| !word.is_empty())
        .map(str::to_owned)
        .collect();
    if !wrong.trim().is_empty() {
        book.terms.push(Term { wrong: wrong.trim().to_owned(), right });
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Typos {
    default: Section,
    #[serde(rename = "type")]
    types: BTreeMap<String, Section>,
    files: Section,
    /// `pyproject.toml` has the same under `[tool.typos]`.
    tool: Tools,
}

#[derive(Default, Deserialize)]
struct Tools {
    typos: Option<Box<Typos>>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
struct Section {
    extend_words: BTreeMap<String, String>,
    extend_identifiers: BTreeMap<String, String>,
    extend_ignore_words_re: Vec<String>,
    extend_ignore_identifiers_re: Vec<String>,
    extend_ignore_re: Vec<String>,
    extend_exclude: Vec<String>,
}

/// Reads `_typos.toml`: what it says of all files, and of Markdown.
pub fn typos(file: &RuleFile, book: &mut Rulebook) -> Result<(), FileError> {
    let whole: Typos = parse_toml(&file.path, &file.text)?;
    let settings = whole.tool.typos.as_deref().unwrap_or(&whole);
    let markdown = ["md", "markdown"].iter().filter_map(|name| settings.types.get(*name));
    for section in [&settings.default, &settings.files].into_iter().chain(markdown) {
        for (word, right) in section.extend_words.iter().chain(&section.extend_identifiers) {
            if word == right {
                book.accepted.add(word);
            } else if !word.is_empty() {
                let right = [right.clone()].into_iter().filter(|right| !right.is_empty()).collect();
                book.terms.push(Term { wrong: word.clone(), right });
            }
        }
        for source in
            section.extend_ignore_words_re.iter().chain(&section.extend_ignore_identifiers_re)
        {
            book.accepted.patterns.push(file.place_of(source).expression(source.clone())?);
        }
        let unused = [
            ("extend-ignore-re", &section.extend_ignore_re),
            ("extend-exclude", &section.extend_exclude),
        ];
        for (key, _) in unused.iter().filter(|(_, values)| !values.is_empty()) {
            book.notices.push(file.place_of(key).error(message::import_unused_key(key)));
        }
    }
    Ok(())
}

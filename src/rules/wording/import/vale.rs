//! Reads Vale's vocabularies, its `existence` and `substitution` rules, and `.vale.ini`.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Map, Value};

use super::{RuleFile, text, texts};
use crate::config::ConfigFile;
use crate::config::wording::Scope;
use crate::files::{self, Kind};
use crate::finding::FileError;
use crate::message::{self, Result};
use crate::rule::Level;
use crate::rules::wording::pattern::{Origin, Pattern};
use crate::rules::wording::rulebook::Rulebook;

/// Reads `.vale.ini`: the vocabularies, and the styles and rules of the sections for Markdown.
pub fn settings(file: &RuleFile, book: &mut Rulebook) -> Result<(), FileError> {
    let keys = markdown_keys(file);
    let list = |key: &str| {
        let values = keys.iter().filter(|(_, name, _)| *name == key);
        let items =
            values.flat_map(|(line, _, list)| list.split(',').map(|item| (item.trim(), *line)));
        items.filter(|(item, _)| !item.is_empty()).collect::<BTreeMap<_, _>>()
    };
    let (styles, line) = list("StylesPath").pop_last().unwrap_or(("styles", 1));
    let styles = files::resolve(files::folder_of(&file.path), styles)
        .ok_or_else(|| file.at(line).error(message::path_leaves_project(styles)))?;
    let is_folder = |path: &String| file.settings.files().kind(path) == Some(Kind::Folder);
    for (name, line) in list("Vocab") {
        let places = ["config/vocabularies", "Vocab"]
            .map(|place| files::join(&styles, &format!("{place}/{name}")));
        match places.iter().find(|place| is_folder(place)) {
            Some(place) => folder(file.settings, place, &file.at(line), book)?,
            None => return Err(file.at(line).error(message::import_no_folder(&places[0]))),
        }
    }
    // Each rule, as `Style.Rule`, with the line that asks for it and what that line sets it to.
    let mut rules = BTreeMap::new();
    for (style, line) in list("BasedOnStyles").into_iter().filter(|(style, _)| *style != "Vale") {
        let names = file.settings.files().list(&files::join(&styles, style));
        if names.is_empty() {
            book.notices.push(
                file.at(line)
                    .error(message::import_unused_rule(style, message::import_not_synced())),
            );
        }
        let stems = names.iter().filter_map(|name| name.strip_suffix(".yml"));
        rules.extend(stems.map(|stem| (format!("{style}.{stem}"), (line, "YES"))));
    }
    let switches = keys.iter().filter(|(_, key, _)| key.contains('.') && !key.starts_with("Vale."));
    rules.extend(switches.map(|&(line, key, value)| (key.to_owned(), (line, value))));
    for (name, (line, value)) in rules.into_iter().filter(|(_, (_, value))| *value != "NO") {
        let path = name.replacen('.', "/", 1) + ".yml";
        match file.settings.files().kind(&files::join(&styles, &path)) {
            Some(_) => rule(
                &RuleFile::open(file.settings, &styles, &path, &file.at(line))?,
                level(value),
                book,
            )?,
            None => book.notices.push(
                file.at(line)
                    .error(message::import_unused_rule(name, message::import_not_synced())),
            ),
        }
    }
    Ok(())
}

/// The line, key and value of each setting that is global or applies to Markdown.
fn markdown_keys<'a>(file: &'a RuleFile) -> Vec<(usize, &'a str, &'a str)> {
    let (mut keys, mut applies) = (Vec::new(), true);
    for (line, entry) in file.entries().filter(|(_, entry)| !entry.starts_with(';')) {
        if let Some(section) = entry.strip_prefix('[') {
            applies =
                section.starts_with("*]") || section.starts_with('*') && section.contains("md");
        } else if let Some((key, value)) = entry.split_once('=').filter(|_| applies) {
            let value = value.split(" #").next().unwrap_or(value);
            keys.push((line, key.trim(), value.trim().trim_matches('"')));
        }
    }
    keys
}

/// Reads the rules of a style, or the two lists of a vocabulary.
pub fn folder(
    settings: &ConfigFile,
    path: &str,
    origin: &Origin,
    book: &mut Rulebook,
) -> Result<(), FileError> {
    let mut names = settings.files().list(path);
    names.retain(|name| name.ends_with(".yml") || name == "accept.txt" || name == "reject.txt");
    if names.is_empty() {
        book.notices.push(origin.error(message::import_empty_folder(path)));
    }
    for name in names {
        let file = RuleFile::open(settings, path, &name, origin)?;
        if name.ends_with(".yml") { rule(&file, None, book)? } else { vocabulary(&file, book)? }
    }
    Ok(())
}

/// Reads `accept.txt` or `reject.txt`, which hold a regex a line.
pub fn vocabulary(file: &RuleFile, book: &mut Rulebook) -> Result<(), FileError> {
    for (line, entry) in file.entries() {
        let is_literal = entry.chars().all(|c| c.is_alphanumeric() || " .-_'&/#".contains(c))
            || entry.ends_with("++");
        let source = if is_literal { regex::escape(entry) } else { entry.to_owned() };
        if file.path.ends_with("reject.txt") {
            book.patterns.push(Pattern::new("Vale.Avoid", whole_word(&source), file.at(line))?);
        } else if !is_literal {
            book.accepted.patterns.push(file.at(line).expression(format!("^(?:{source})$"))?);
        } else if entry.contains(char::is_uppercase) {
            book.add_name(entry, &[]);
        } else {
            book.accepted.insist_on(entry);
        }
    }
    Ok(())
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Rule {
    extends: String,
    message: Option<String>,
    level: Option<String>,
    link: Option<String>,
    scope: Value,
    ignorecase: bool,
    nonword: bool,
    append: bool,
    vocab: Option<bool>,
    exceptions: Value,
    tokens: Value,
    raw: Value,
    swap: Value,
    action: Value,
}

/// Reads one rule's file. `.vale.ini` may give it another level.
pub fn rule(
    file: &RuleFile,
    own_level: Option<Level>,
    book: &mut Rulebook,
) -> Result<(), FileError> {
    let style = files::name_of(files::folder_of(&file.path));
    let stem = files::name_of(&file.path).split('.').next().unwrap_or_default();
    let name = if style.is_empty() { stem.to_owned() } else { format!("{style}.{stem}") };
    let rule: Rule = file.yaml(&file.text)?;
    let (regexes, scopes) = match (rule.regexes(), rule.scopes()) {
        (Ok(regexes), Ok(scopes)) => (regexes, scopes),
        (Err(reason), _) | (_, Err(reason)) => {
            book.notices
                .push(file.place_of("extends").error(message::import_unused_rule(name, reason)));
            return Ok(());
        }
    };
    let flags = if rule.ignorecase { "(?i)" } else { "" };
    let exceptions = texts(Some(&rule.exceptions))
        .iter()
        .map(|text| whole_word(text))
        .collect::<Vec<_>>()
        .join("|");
    let level = own_level.or(rule.level.as_deref().and_then(level)).unwrap_or(Level::Warning);
    let replaces = rule.action["name"] == "replace";
    for Entry { written, source, replacements } in regexes {
        let origin = file.place_of(&written);
        let is_worded = |marks: &[&str]| {
            replacements.iter().any(|text| marks.iter().any(|mark| text.contains(mark)))
        };
        book.patterns.push(Pattern {
            keeps_case: rule.ignorecase,
            is_fix: replaces && level > Level::Info && !is_worded(&[" or ", ", ", " ("]),
            // `replica' or 'follower` is written to fill the quotes of a message.
            is_advice: is_worded(&["' or", "', ", "\" or", "\", "])
                || !replaces && is_worded(&[" or ", " ("]),
            message: rule.message.as_deref().map(|text| template(text, !replacements.is_empty())),
            replacements,
            note: rule.link.clone(),
            level,
            scopes: scopes.clone(),
            exceptions: (!exceptions.is_empty())
                .then(|| origin.expression(exceptions.clone()))
                .transpose()?,
            spares_accepted: rule.vocab != Some(false),
            ..Pattern::new(&name, format!("{flags}{source}"), origin)?
        });
    }
    Ok(())
}

/// A token, or a key of `swap`.
struct Entry {
    written: String,
    source: String,
    replacements: Vec<String>,
}

impl Rule {
    /// An error is the reason why the rule cannot be used.
    fn regexes(&self) -> Result<Vec<Entry>> {
        let raw = texts(Some(&self.raw)).concat();
        let entry = |written: &str, replacements| {
            let token = if self.nonword { format!("(?:{written})") } else { whole_word(written) };
            let source = if self.append { token + &raw } else { raw.clone() + &token };
            Entry { written: written.to_owned(), source, replacements }
        };
        let tokens = texts(Some(&self.tokens));
        let entries: Vec<Entry> = match self.extends.as_str() {
            "existence" if tokens.is_empty() && !raw.is_empty() => {
                vec![Entry {
                    written: "raw".to_owned(),
                    source: raw.clone(),
                    replacements: Vec::new(),
                }]
            }
            "existence" => tokens.iter().map(|token| entry(token, Vec::new())).collect(),
            "substitution" => {
                let maps =
                    self.swap.as_array().map_or(std::slice::from_ref(&self.swap), Vec::as_slice);
                let swaps = maps.iter().filter_map(Value::as_object).flat_map(Map::iter);
                let choices = |right| {
                    text(Some(right)).unwrap_or_default().split('|').map(str::to_owned).collect()
                };
                swaps.map(|(wrong, right)| entry(wrong, choices(right))).collect()
            }
            "" => return Err(message::import_missing_key("extends")),
            other => return Err(message::import_vale_kind(other)),
        };
        if entries.is_empty() { Err(message::import_vale_empty()) } else { Ok(entries) }
    }

    fn scopes(&self) -> Result<Vec<Scope>> {
        let scope = |name: &String| match name.trim_end_matches(".md") {
            "text" | "sentence" => Ok(Scope::Prose),
            "paragraph" | "summary" => Ok(Scope::Paragraph),
            "heading" => Ok(Scope::Heading),
            "list" => Ok(Scope::List),
            "table" | "table.cell" => Ok(Scope::Table),
            "blockquote" => Ok(Scope::Quote),
            "link" => Ok(Scope::Link),
            "code" => Ok(Scope::Code),
            "raw" => Ok(Scope::Raw),
            other => Err(message::import_vale_scope(other)),
        };
        if self.scope.is_null() {
            Ok(vec![Scope::Prose])
        } else {
            texts(Some(&self.scope)).iter().map(scope).collect()
        }
    }
}

/// Our `\b` knows ASCII only, so an end in another script goes without one.
fn whole_word(source: &str) -> String {
    let edge = |end: Option<char>| if end.is_some_and(|c| c.is_ascii()) { r"\b" } else { "" };
    format!("{}(?:{source}){}", edge(source.chars().next()), edge(source.chars().next_back()))
}

/// Vale fills each `%s` in turn: what is wanted, if anything is, and then what was found.
fn template(message: &str, has_replacement: bool) -> String {
    message.replacen("%s", "{replacement}", usize::from(has_replacement)).replace("%s", "{found}")
}

fn level(name: &str) -> Option<Level> {
    match name {
        "suggestion" => Some(Level::Info),
        "warning" => Some(Level::Warning),
        "error" => Some(Level::Error),
        _ => None,
    }
}

//! Turns `messages/` into Rust, so that a wrong key or a missing argument does not compile.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;

use crate::{files, read, stem};

#[derive(Deserialize)]
struct CatalogueFile {
    /// The default level. Only the pages in `messages/rules/` have one.
    level: Option<String>,
    /// A variant of `rule::Subject` in lower case. Without one, it is `wording`.
    subject: Option<String>,
    #[serde(default)]
    messages: BTreeMap<String, Entry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    en: String,
    ja: String,
}

fn parse(path: &Path) -> CatalogueFile {
    toml::from_str(&read(path)).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

pub fn message_functions() -> String {
    let entries =
        files(Path::new("messages"), "toml").into_iter().flat_map(|path| parse(&path).messages);
    entries.map(|(key, entry)| function(&key, &entry)).collect()
}

fn function(key: &str, Entry { en, ja }: &Entry) -> String {
    let names = placeholders(en);
    let parameters: String = names.iter().map(|name| format!("{name}: impl Argument, ")).collect();
    let text = |template: &str, language: &str| {
        let argument = |name| format!(", {name} = {name}.render(Language::{language})");
        let arguments: String = placeholders(template).iter().map(argument).collect();
        format!("std::fmt::format(format_args!({template:?}{arguments}))")
    };
    let (english, japanese) = (text(en, "English"), text(ja, "Japanese"));
    format!(
        "pub fn {key}({parameters}) -> Message {{ Message {{ english: {english}, japanese: {japanese} }} }}\n"
    )
}

fn placeholders(template: &str) -> Vec<String> {
    let mut names = Vec::new();
    for rest in template.replace("{{", "").split('{').skip(1) {
        let name = rest.split('}').next().unwrap_or_default().to_owned();
        if !names.contains(&name) {
            names.push(name);
        }
    }
    names
}

/// Every page in `messages/rules/` is a rule: `llm/typo.toml` is `llm/typo`.
pub fn rule_list() -> String {
    let folder = Path::new("messages/rules");
    let rule = |path: &Path| {
        let group = path
            .parent()
            .filter(|parent| *parent != folder)
            .map(|parent| format!("{}/", stem(parent)));
        let name = group.unwrap_or_default() + stem(path);
        let CatalogueFile { level, subject, .. } = parse(path);
        let level = level.unwrap_or_else(|| panic!("{}: no level", path.display()));
        let [level, subject] = [&level, subject.as_deref().unwrap_or("wording")]
            .map(|name| name[..1].to_ascii_uppercase() + &name[1..]);
        format!(
            "BuiltInRule {{ name: {name:?}, level: Level::{level}, subject: Subject::{subject}, page: {:?} }},\n",
            read(path)
        )
    };
    format!("&[{}]", files(folder, "toml").iter().map(|path| rule(path)).collect::<String>())
}

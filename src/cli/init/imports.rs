//! Finds the rule files of other tools that a project already has.

use std::path::Path;
use std::sync::Arc;

use ignore::WalkBuilder;

use crate::config::{self, ConfigFile};
use crate::encoding::decode_settings;
use crate::files::{self, Files, Kind};
use crate::message::{self, Message};
use crate::settings::Settings;
use crate::workspace::Disk;

/// Where these tools look for their settings, from the top of a project.
const USUAL_FILES: &[&str] = &[
    ".vale.ini",
    "_vale.ini",
    "cspell.json",
    ".cspell.json",
    "cspell.jsonc",
    "cspell.yaml",
    "cspell.yml",
    "cspell.config.json",
    "cspell.config.yaml",
    "cspell.config.yml",
    ".vscode/cspell.json",
    "_typos.toml",
    "typos.toml",
    ".typos.toml",
    "project-words.txt",
];

/// prh has no fixed place, so its files are looked for this many levels down.
const PRH_DEPTH: usize = 3;

/// The files that load, and a note about each file that was found.
pub fn find(top: &Path, defaults: &Settings) -> (Vec<String>, Vec<Message>) {
    let disk = Arc::new(Disk::new(top));
    let mut found = prh_files(&disk);
    let usual = USUAL_FILES.iter().filter(|path| disk.kind(path) == Some(Kind::File));
    found.extend(usual.map(|path| path.to_string()));
    if text_of(&disk, "pyproject.toml").contains("[tool.typos") {
        found.push("pyproject.toml".to_owned());
    }
    let (mut usable, mut notes) = (Vec::new(), Vec::new());
    for path in found {
        let text = setting(std::slice::from_ref(&path));
        let file = ConfigFile::parse(config::FILE_NAME.to_owned(), text, disk.clone());
        match file.and_then(|file| defaults.replace(file, String::new())) {
            Ok(_) => {
                notes.push(message::init_imports(&path));
                usable.push(path);
            }
            Err(error) => notes.push(message::init_import_unusable(path, error.describe())),
        }
    }
    (usable, notes)
}

pub fn setting(paths: &[String]) -> String {
    format!("import = {}", toml::Value::from(paths.to_vec()))
}

/// Those named like prh's or listed for textlint, without those that another of them imports.
fn prh_files(disk: &Disk) -> Vec<String> {
    let mut walk = WalkBuilder::new(disk.root());
    walk.hidden(false).max_depth(Some(PRH_DEPTH));
    walk.filter_entry(|entry| entry.file_name() != ".git" && entry.file_name() != "node_modules");
    let walked = walk.build().flatten().map(|entry| disk.path_of(entry.path()));
    let is_named_prh = |path: &String| {
        is_yaml(path) && files::name_of(path).split(['.', '-', '_']).any(|part| part == "prh")
    };
    let mut found: Vec<String> = walked.filter(is_named_prh).collect();
    for textlint in disk.list("").iter().filter(|name| name.starts_with(".textlintrc")) {
        found.extend(yaml_files_named_in(disk, textlint));
    }
    // Workflows and the lists of other textlint rules are YAML too.
    found.retain(|path| {
        let text = text_of(disk, path);
        text.lines().any(|line| line.starts_with("rules:") || line.starts_with("imports:"))
    });
    found.sort();
    found.dedup();
    let imported: Vec<String> = found.iter().flat_map(|it| yaml_files_named_in(disk, it)).collect();
    found.retain(|path| !imported.contains(path));
    found
}

fn yaml_files_named_in(disk: &Disk, path: &str) -> Vec<String> {
    let text = text_of(disk, path);
    let lines = text.lines().filter(|line| !line.trim_start().starts_with(['#', '/']));
    let names = lines.flat_map(|line| line.split([' ', '"', '\'', '[', ']', ',']));
    let resolve = |name| files::resolve(files::folder_of(path), name);
    names.filter(|name| is_yaml(name)).filter_map(resolve).filter(|other| other != path).collect()
}

fn is_yaml(path: &str) -> bool {
    path.ends_with(".yml") || path.ends_with(".yaml")
}

fn text_of(disk: &Disk, path: &str) -> String {
    let bytes = disk.read(path).ok().flatten().unwrap_or_default();
    decode_settings(&bytes).unwrap_or_default()
}

//! Which files a model may read, and which it may write.

use crate::config::FILE_NAME;
use crate::document::Format;
use crate::files;
use crate::issues::agent::{Stop, refuse};
use crate::issues::visible::without_invisible;
use crate::settings::Settings;

const PROSE_EXTENSIONS: &[&str] = &["txt", "rst", "adoc", "asciidoc"];
/// Plain text by their extension, but tools obey them.
const TEXT_FOR_TOOLS: &[&str] = &["requirements", "constraints", "cmakelists", "robots"];

/// The path in its normal form, if a model may know the file. Names that start with a dot hold
/// workflows, the settings of tools and credentials, so they are closed altogether.
pub fn readable(given: &str) -> Result<String, Stop> {
    let is_plain = without_invisible(given) == given && !given.contains(['\n', '\t']);
    let path = files::resolve("", given.trim()).filter(|path| is_plain && !path.is_empty());
    let Some(path) = path else {
        return refuse("`path` must be a plain path from the repository's root, and stay in it.");
    };
    let is_closed = |name: &str| {
        name.trim_start().starts_with('.')
            || [FILE_NAME, "CODEOWNERS"].iter().any(|closed| name.eq_ignore_ascii_case(closed))
    };
    if path.split('/').any(is_closed) {
        return refuse("workflows, settings and other hidden files are off limits.");
    }
    Ok(path)
}

/// Whether the settings let a model change a file that it may read.
pub fn writable(path: &str, settings: &Settings, source_files: bool) -> Result<(), Stop> {
    if settings.excludes(path) {
        refuse("the project's settings exclude this file.")
    } else if !source_files && !is_prose(path) {
        refuse("only prose files may be changed, unless `[resolve] source_files` is set.")
    } else {
        Ok(())
    }
}

/// The files that a settings file names as word lists and prompts, in lower case.
pub fn named_by(settings: &Settings) -> Vec<String> {
    let (config, folder) = (settings.config(), files::folder_of(&settings.file.path));
    let named = config.import.iter().chain(&config.llm.guide).chain(config.llm.prompts.values());
    let paths = named.filter_map(|name| files::resolve(folder, name.get_ref()));
    paths.chain([settings.file.path.clone()]).map(|path| path.to_lowercase()).collect()
}

pub fn is_prose(path: &str) -> bool {
    let path = path.to_ascii_lowercase();
    let is_for_tools = path.ends_with(".txt") && TEXT_FOR_TOOLS.iter().any(|it| path.contains(it));
    match files::name_of(&path).rsplit_once('.') {
        Some((_, extension)) => {
            Format::of(&path).is_some() || PROSE_EXTENSIONS.contains(&extension) && !is_for_tools
        }
        None => files::name_of(&path) == "readme",
    }
}

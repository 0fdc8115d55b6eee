//! Adds a word to `words` in a settings file, and leaves all its other bytes as they are.

use std::fs::File;
use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use encoding_rs::UTF_8;
use serde::Deserialize;
use toml::Spanned;

use super::view::View;
use crate::check::{Input, check};
use crate::config::{self, ConfigFile};
use crate::encoding::{decode_settings, splice};
use crate::files::{self, Files};
use crate::finding::{FileError, Finding};
use crate::fix::{self, Edit};
use crate::message;
use crate::text::{Span, line_ending};
use crate::workspace::Disk;

#[derive(Deserialize)]
struct Words {
    words: Option<Spanned<Vec<Spanned<String>>>>,
}

/// Those of the findings that accepting their text would silence. Only the rules know, so it is tried.
pub fn silenced<'a>(
    findings: &[&'a Finding],
    input: &Input,
    view: View,
) -> Option<Vec<&'a Finding>> {
    let is_word = |text: &str| text.chars().all(|c| c.is_alphanumeric() || "'’-.".contains(c));
    let mut words = findings.to_vec();
    words.retain(|it| !it.is_leak() && !it.is_from_model() && is_word(&input.source[it.span]));
    words.first()?;
    let (ConfigFile { path, text, .. }, view) = (&input.settings.file, Arc::new(view));
    let text = words.iter().try_fold(text.clone(), |text, word| {
        Some(fix::apply(&text, &edits(path, &text, &input.source[word.span]).ok()?))
    })?;
    let file = ConfigFile::parse(path.clone(), text, view.clone()).ok()?;
    let settings = Arc::new(input.settings.replace(file, files::folder_of(path).to_owned()).ok()?);
    let left = check(Input { settings, ..input.clone() }, &*view).ok()?.findings;
    words.retain(|word| !left.iter().any(|it| (it.span, &it.rule) == (word.span, &word.rule)));
    Some(words)
}

/// Creates the file if there is none. A link is followed only within `top`.
pub fn write(top: &Path, file: &Path, word: &str) -> Result<(), FileError> {
    let disk = Disk::new(if file.starts_with(top) { top } else { file.parent().unwrap_or(top) });
    let path = disk.path_of(file);
    let failed = |cause| FileError::new(&path, cause);
    let old = disk.read(&path).map_err(failed)?;
    let bytes = old.as_deref().unwrap_or_default();
    let edits = edits(&path, &decode_settings(bytes).map_err(failed)?, word)?;
    let new = splice(bytes, UTF_8, &edits).map_err(failed)?;
    match old {
        Some(old) => disk.replace(file, &old, &new),
        None => (File::create_new(file).and_then(|mut file| file.write_all(&new)))
            .map_err(message::cannot_create),
    }
    .map_err(failed)
}

pub fn edits(path: &str, text: &str, word: &str) -> Result<Vec<Edit>, FileError> {
    let insert = |at, text| Edit { span: Span::at(at, 0), text };
    let (quoted, newline) = (toml::Value::from(word).to_string(), line_ending(text));
    let Some(words) = config::parse_toml::<Words>(path, text)?.words else {
        return Ok(vec![insert(after_heading(text), format!("words = [{quoted}]{newline}"))]);
    };
    if words.get_ref().iter().any(|known| known.get_ref() == word) {
        return Ok(Vec::new());
    }
    let Some(last) = words.get_ref().last().map(Spanned::span) else {
        return Ok(vec![insert(words.span().start + 1, quoted)]);
    };
    let tail = &text[last.end..words.span().end];
    let Some(line_end) = tail.find(['\r', '\n']).filter(|_| !has_late_comma(tail)) else {
        return Ok(vec![insert(last.end, format!(", {quoted}"))]);
    };
    // One word a line: a comment stays on the line of the word that it explains.
    let line = text[..last.start].rsplit('\n').next().unwrap_or_default();
    let indent = &line[..line.len() - line.trim_start().len()];
    let comma = (!tail.trim_start().starts_with(',')).then(|| insert(last.end, ",".to_owned()));
    let new_line = insert(last.end + line_end, format!("{newline}{indent}{quoted},"));
    Ok(comma.into_iter().chain([new_line]).collect())
}

/// Whether the comma after the last word stands on a later line.
fn has_late_comma(tail: &str) -> bool {
    tail.lines().skip(1).any(|line| line.trim_start().starts_with(','))
}

/// The end of the opening comments that speak of the whole file, and not of the first key.
fn after_heading(text: &str) -> usize {
    let (mut at, mut heading) = (0, 0);
    for line in text.split_inclusive('\n').filter(|line| line.ends_with('\n')) {
        at += line.len();
        match line.trim() {
            line if line.is_empty() || line.starts_with("#:") => heading = at,
            line if line.starts_with('#') => {}
            _ => break,
        }
    }
    heading
}

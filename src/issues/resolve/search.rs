//! `search_files`: literal search in what a model would be shown, so that it cannot probe a secret.

use super::draft::Draft;
use crate::github::markdown::clip;
use crate::issues::agent::{Stop, refuse};
use crate::rules::leaks::Leaks;

/// Without a clone each file takes a request, and a workflow's token has 1,000 an hour.
const MAX_FETCHED_FILES: usize = 300;
const MAX_PATHS: usize = 40;
const MAX_LINES: usize = 40;
const MAX_LINE_CHARACTERS: usize = 300;
const MAX_QUERY_CHARACTERS: usize = 500;

pub fn search(draft: &Draft, leaks: &Leaks, query: &str) -> Result<String, Stop> {
    if query.chars().count() > MAX_QUERY_CHARACTERS {
        return refuse("`query` is too long: search for a few words.");
    }
    let words: Vec<String> = query.split_whitespace().map(str::to_lowercase).collect();
    let mut files: Vec<(&String, String)> =
        draft.paths().into_iter().map(|path| (path, leaks.redact(path))).collect();
    let in_path =
        |shown: &str| words.iter().filter(|it| shown.to_lowercase().contains(*it)).count();
    files.sort_by_cached_key(|(_, shown)| std::cmp::Reverse(in_path(shown)));
    let named = files.iter().filter(|(_, shown)| in_path(shown) == words.len());
    let mut results = at_most(named.map(|(_, shown)| shown.clone()).collect(), MAX_PATHS);
    if !words.is_empty() {
        files.retain(|(path, _)| draft.may_write(path).is_ok());
        if !draft.has_clone() && files.len() > MAX_FETCHED_FILES {
            files.truncate(MAX_FETCHED_FILES);
            results.push(format!("(Only the text of {MAX_FETCHED_FILES} files was searched.)"));
        }
        results.extend(search_texts(draft, leaks, &files, &words)?);
    }
    if draft.base.listing().is_none() {
        results.push("(The repository could not be listed. Use read_file with a path.)".to_owned());
    }
    Ok(if results.is_empty() { "No match.".to_owned() } else { results.join("\n") })
}

fn search_texts(
    draft: &Draft,
    leaks: &Leaks,
    files: &[(&String, String)],
    words: &[String],
) -> Result<Vec<String>, Stop> {
    // A phrase may be wrapped, and Japanese has no space where it was.
    let escaped = words.concat().chars().map(|c| regex::escape(&c.to_string())).collect::<Vec<_>>();
    let Ok(phrase) = regex::Regex::new(&format!("(?i){}", escaped.join(r"[\s*`]*"))) else {
        return refuse("`query` is too long: search for a few words.");
    };
    let mut lines = Vec::new();
    for (path, shown_path) in files {
        let text = match draft.text(path) {
            Ok(text) => leaks.redact(&text),
            Err(Stop::Refused(_)) => continue,
            Err(failed) => return Err(failed),
        };
        let (mut number, mut counted) = (1, 0);
        for found in phrase.find_iter(&text).take(MAX_LINES + 1) {
            number += text[counted..found.start()].matches('\n').count();
            counted = found.start();
            lines.push(format!("{shown_path}:{number}: {}", excerpt(&text, found.start())));
        }
    }
    lines.dedup();
    Ok(at_most(lines, MAX_LINES))
}

/// The line that holds an offset, or of a long one the part around it.
fn excerpt(text: &str, at: usize) -> String {
    let line_start = text[..at].rfind('\n').map_or(0, |end| end + 1);
    let start = text.ceil_char_boundary(at.saturating_sub(MAX_LINE_CHARACTERS / 2));
    clip(text[start.max(line_start)..].lines().next().unwrap_or_default(), MAX_LINE_CHARACTERS)
}

fn at_most(mut results: Vec<String>, limit: usize) -> Vec<String> {
    if results.len() > limit {
        results.truncate(limit);
        results.push("(There are more. Narrow the query.)".to_owned());
    }
    results
}

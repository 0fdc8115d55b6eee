//! Reads TOML, and words its errors for someone who has never heard of TOML.

use serde::de::DeserializeOwned;

use crate::finding::FileError;
use crate::message::{self, Message};

/// Signs that a word processor, a web page or an input method puts for those of TOML.
const TYPOGRAPHIC: [char; 10] = ['“', '”', '‘', '’', '\u{A0}', '\u{3000}', '＝', '，', '、', '「'];

const TABLE_LISTS: [&str; 5] = ["banned", "name", "term", "pattern", "override"];

/// Reads TOML. An error has its line and, where the slip is a usual one, what to write instead.
pub fn parse_toml<T: DeserializeOwned>(path: &str, text: &str) -> Result<T, FileError> {
    toml::from_str(text).map_err(|error| {
        let at = error.span().map_or(0, |span| span.start);
        FileError::at(path, text, at, explain(error.message().trim_end(), text, at))
    })
}

fn explain(cause: &str, text: &str, at: usize) -> Message {
    // serde words these as "unknown field `a`, expected one of `b`, `c`".
    let quoted: Vec<&str> = cause.split('`').skip(1).step_by(2).collect();
    match quoted.as_slice() {
        [key, known @ ..] if cause.starts_with("unknown field") => {
            let is_misplaced = !known.contains(&"exclude") && is_top_level(key);
            match is_misplaced {
                true => message::key_below_table(key),
                false => with_hint(message::unknown_key(key), key, known),
            }
        }
        [value, known @ ..] if cause.starts_with("unknown variant") => {
            with_hint(message::unknown_value(value), value, known)
        }
        _ => message::with_advice(message::invalid_toml(cause), advice(cause, text, at)),
    }
}

fn is_top_level(key: &str) -> bool {
    let schema = schemars::schema_for!(super::Config);
    schema.get("properties").is_some_and(|keys| keys.get(key).is_some())
}

fn advice(cause: &str, text: &str, at: usize) -> Message {
    let (before, after) = text.split_at(text.floor_char_boundary(at));
    let line = &text[before.rfind('\n').map_or(0, |end| end + 1)..];
    let key = line.split(['=', ']', '\n']).next().unwrap_or_default().trim_matches(['[', ' ']);
    let wants_tables =
        cause.contains("expected struct") || cause.contains("map, expected a sequence");
    match () {
        () if after.starts_with(TYPOGRAPHIC) => message::advice_plain_signs(),
        () if wants_tables && TABLE_LISTS.contains(&key) => message::advice_tables(key),
        () if cause.contains("expected a sequence") => message::advice_list(),
        () if cause.contains("unquoted key") => message::advice_quote_key(),
        () if cause.contains("wanted string") => message::advice_level(),
        () => message::advice_manual(),
    }
}

/// Follows `problem` with the known name that was probably meant, or else with all of them.
pub fn with_hint(problem: Message, given: &str, known: &[&str]) -> Message {
    let scored = known.iter().map(|name| (strsim::jaro_winkler(given, name), name));
    match scored.filter(|(score, _)| *score > 0.75).max_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((_, name)) => message::did_you_mean(problem, name),
        None if known.is_empty() => problem,
        None => message::expected_one_of(problem, known.join(", ")),
    }
}

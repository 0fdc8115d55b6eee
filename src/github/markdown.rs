//! Markdown for comments: other people's text made inert, and the markers that hold our state.

use serde::Serialize;
use serde::de::DeserializeOwned;

/// Invisible, and ends a mention, a reference or a command where it stands.
const BREAK: char = '\u{200B}';

/// Text that can only be read: it mentions nobody, links and loads nothing, closes no issue,
/// holds no HTML and gives no command. Code spans and line breaks stay.
pub fn defuse(text: &str) -> String {
    let lines: Vec<String> = text.trim().lines().map(defuse_line).collect();
    lines.join("\n")
}

/// [`defuse`] on one line, for a list item. Not for a table cell, where `|` ends a code span.
pub fn defuse_inline(text: &str) -> String {
    defuse_line(text.trim())
}

/// One line without mentions and references, for where Markdown is not rendered: a commit
/// message or a title.
pub fn defuse_plain(text: &str) -> String {
    let mut inert = String::new();
    for c in on_one_line(text).chars() {
        let ends_with = |prefix: &str| {
            let tail = inert.len().checked_sub(prefix.len()).and_then(|at| inert.get(at..));
            tail.is_some_and(|tail| tail.eq_ignore_ascii_case(prefix))
        };
        let completes = match c {
            '0'..='9' => ends_with("@") || ends_with("#") || ends_with("gh-"),
            '/' => ends_with(":"),
            '.' => ends_with("www"),
            '[' => ends_with("##"),
            _ => ends_with("@") && !c.is_whitespace(),
        };
        if completes {
            inert.push(BREAK);
        }
        inert.push(c);
    }
    inert
}

fn on_one_line(text: &str) -> String {
    text.replace("\r\n", " ").replace(char::is_control, " ")
}

fn defuse_line(line: &str) -> String {
    let line = on_one_line(line);
    let mut inert = String::new();
    // A command, a heading, or the underline of a heading or a table.
    let start = line.trim_start();
    if start.starts_with(['/', ':', '#'])
        || !start.is_empty() && !start.contains(char::is_alphanumeric)
    {
        inert.push(BREAK);
    }
    let mut rest = line.as_str();
    while let Some((before, inside, after)) = split_at_code(rest) {
        inert += &escape(before);
        inert += &code(inside);
        rest = after;
    }
    inert + &escape(rest)
}

/// The text before, inside and after the first code span, if the first backticks are closed.
fn split_at_code(text: &str) -> Option<(&str, &str, &str)> {
    let mut runs = backtick_runs(text);
    let (open, length) = runs.next()?;
    let (close, _) = runs.find(|&(_, other)| other == length)?;
    let inside = &text[open + length..close];
    let unpadded = inside.strip_prefix(' ').and_then(|inside| inside.strip_suffix(' '));
    Some((&text[..open], unpadded.unwrap_or(inside), &text[close + length..]))
}

/// The offset and the length of each run of backticks.
fn backtick_runs(text: &str) -> impl Iterator<Item = (usize, usize)> {
    let starts = text.match_indices('`').map(|(at, _)| at).filter(|&at| !text[..at].ends_with('`'));
    starts.map(|at| (at, text[at..].bytes().take_while(|&byte| byte == b'`').count()))
}

fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for c in defuse_plain(text).chars() {
        match c {
            '&' => escaped += "&amp;",
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '$' => escaped.extend(['\\', c]),
            _ => escaped.push(c),
        }
    }
    escaped
}

/// A code span that shows `text` on one line.
pub fn code(text: &str) -> String {
    let text = if text.is_empty() { " ".to_owned() } else { on_one_line(text) };
    let longest_run = backtick_runs(&text).map(|(_, length)| length).max().unwrap_or(0);
    let ticks = "`".repeat(longest_run + 1);
    let padding = if ticks.len() > 1 { " " } else { "" };
    format!("{ticks}{padding}{text}{padding}{ticks}")
}

/// At most `limit` characters of `text`, and a mark where more followed.
pub fn clip(text: &str, limit: usize) -> String {
    match text.char_indices().nth(limit) {
        Some((end, _)) => format!("{} […]", &text[..end]),
        None => text.to_owned(),
    }
}

/// The hidden first line of a comment of ours. `kind` includes a version, as in `summary:v1`.
pub fn marker(kind: &str, state: &impl Serialize) -> String {
    let json = serde_json::json!(state).to_string();
    // Nothing in a string may end the HTML comment.
    let json = json.replace('<', "\\u003c").replace('>', "\\u003e").replace("--", "-\\u002d");
    format!("<!-- proofread:{kind} {json} -->\n")
}

/// The state in a comment's marker, and the text below it. Only the first line is read, since
/// a suggestion further down quotes a document unaltered. Check the comment's author as well.
pub fn read_marker<'a, T: DeserializeOwned>(kind: &str, body: &'a str) -> Option<(T, &'a str)> {
    let marked = body.strip_prefix("<!-- proofread:")?.strip_prefix(kind)?.strip_prefix(' ')?;
    let (json, text) = marked.split_once(" -->")?;
    Some((serde_json::from_str(json).ok()?, text.trim_start()))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use pulldown_cmark::{Event, Options, Parser, Tag};

    use super::*;

    /// The text that GitHub searches for mentions. Panics on anything that loads or hides.
    fn live_text(markdown: &str) -> String {
        let (mut live, mut in_code) = (String::new(), false);
        for event in Parser::new_ext(markdown, Options::ENABLE_TABLES) {
            match event {
                Event::Html(_)
                | Event::InlineHtml(_)
                | Event::Start(Tag::Image { .. } | Tag::Link { .. } | Tag::Table(_)) => {
                    panic!("{event:?} in {markdown:?}")
                }
                Event::Text(text) if !in_code => live += &text,
                other => {
                    in_code = matches!(other, Event::Start(Tag::CodeBlock(_)))
                        || in_code && matches!(other, Event::Text(_));
                    live.push(' ');
                }
            }
        }
        live
    }

    const PIECES: &[&str] = &[
        "@me",
        "@",
        "me",
        "#1",
        "GH-1",
        "fixes ",
        "`",
        "``",
        "```",
        "\\",
        "\n",
        "\r",
        "\n\n",
        " ",
        "    ",
        "![a](b)",
        "<img src=x>",
        "<!--",
        "-->",
        "&#64;me",
        "|",
        ":-:",
        "> ",
        "- ",
        "~~~",
        "https://a.test",
        "::error::",
        "/review",
        "[a]: b",
        "あ",
    ];

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 2000, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Default::default()
        })]

        #[test]
        fn defused_text_is_inert(pieces in prop::collection::vec(prop::sample::select(PIECES), 0..12)) {
            let text = pieces.concat();
            for markdown in [defuse(&text), format!("- `a` {}", defuse_inline(&text))] {
                let live = live_text(&markdown);
                for active in ["@me", "#1", "GH-1", "://"] {
                    prop_assert!(!live.contains(active), "{active} in {markdown:?}");
                }
                prop_assert!(!markdown.lines().any(|line| line.trim().starts_with(['/', ':'])));
            }
        }
    }

    #[test]
    fn ordinary_text_and_code_stay_as_they_are() {
        let text = "Write `@user` or `` a`b ``, not this.\n\n- 「サーバー」に直します。";
        assert_eq!(defuse(text), text);
    }

    #[test]
    fn a_marker_holds_any_text_and_counts_only_on_the_first_line() {
        let state = "a ---> <!-- b";
        let body = marker("test:v1", &state) + "Hello";
        assert_eq!(read_marker("test:v1", &body), Some((state.to_owned(), "Hello")));
        assert_eq!(read_marker::<String>("test:v1", &format!("> {body}")), None);
    }
}

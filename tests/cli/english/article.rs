//! `a` and `an` go by sound.

use crate::support::found;

/// Checks one sentence for each phrase, and returns the phrases whose article was flagged.
fn flagged<'a>(phrases: &[&'a str]) -> Vec<&'a str> {
    let text: String = phrases.iter().map(|phrase| format!("We need {phrase} here.\n\n")).collect();
    let findings = crate::support::Sandbox::new(&[("post.md", &text)]).findings("check");
    let lines = findings.iter().filter(|finding| finding["rule"] == "article");
    lines.map(|finding| phrases[finding["line"].as_u64().unwrap() as usize / 2]).collect()
}

const TAKE_AN: [&str; 16] = [
    "apple",
    "hour",
    "honest answer",
    "uninstaller",
    "update",
    "HTTP request",
    "SDK",
    "API",
    "MRI",
    "mTLS proxy",
    "iPhone",
    "8-bit value",
    "11th try",
    "18,000 limit",
    "x-axis",
    "\"open\" door",
];
const TAKE_A: [&str; 14] = [
    "pear",
    "user",
    "unique key",
    "one-off",
    "European",
    "hierarchy",
    "URL",
    "UUID",
    "CPU",
    "JSON file",
    "gRPC call",
    "1-bit value",
    "180 turn",
    "**bold** move",
];

fn with(article: &str, words: &[&str]) -> Vec<String> {
    words.iter().map(|word| format!("{article} {word}")).collect()
}

#[test]
fn flags_the_wrong_article_and_only_that() {
    let wrong = [with("a", &TAKE_AN), with("an", &TAKE_A)].concat();
    let right = [with("an", &TAKE_AN), with("a", &TAKE_A)].concat();
    let all: Vec<&str> = wrong.iter().chain(&right).map(String::as_str).collect();
    assert_eq!(flagged(&all), wrong);
}

#[test]
fn is_silent_where_both_are_said_or_the_sound_is_unknown() {
    let words = ["SQL query", "SQLite file", "FAQ", "historic day", "herb", "`int`", "1800s house"];
    let both = [with("a", &words), with("an", &words)].concat();
    assert!(flagged(&both.iter().map(String::as_str).collect::<Vec<_>>()).is_empty());
}

#[test]
fn spares_letters_variables_and_other_languages() {
    let text = "Plan A is cheap, and vitamin A improves it. Pick a or b if a equals b. Q&A opens.\n\n\
        Il y a une erreur dans le fichier que vous avez envoyé hier, elle a eu des effets.\n\n\
        Wir denken an dich und schreiben an den Verein, sobald wir wieder zu Hause sind.\n";
    assert_eq!(found("article", "", text), []);
}

#[test]
fn keeps_the_capital() {
    let fix = ("A".to_owned(), Some("An".to_owned()));
    assert_eq!(found("article", "", "A error stops the build.\n"), [fix]);
}

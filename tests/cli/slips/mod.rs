//! The rules for slips, markup and internal addresses.

mod characters;
mod consistency;
mod dates_and_notes;
mod links;
mod markup;
mod posts;

use crate::support::found;

/// Checks what one rule finds in each text: `original>suggestion`, or `original` where there is none.
#[track_caller]
fn expect(rule: &str, cases: &[(&str, &[&str])]) {
    for (text, expected) in cases {
        assert_eq!(shown(rule, "", text), *expected, "{rule} in {text:?}");
    }
}

#[track_caller]
fn expect_nothing(rule: &str, texts: &[&str]) {
    texts.iter().for_each(|text| expect(rule, &[(text, &[])]));
}

fn shown(rule: &str, settings: &str, text: &str) -> Vec<String> {
    let show = |(original, suggestion): (String, Option<String>)| match suggestion {
        Some(suggestion) => format!("{original}>{suggestion}"),
        None => original,
    };
    found(rule, settings, text).into_iter().map(show).collect()
}

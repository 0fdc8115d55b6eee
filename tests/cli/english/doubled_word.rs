//! A word or a short phrase written twice.

use crate::support::found;

#[test]
fn finds_words_phrases_and_labels() {
    for (text, once) in [
        ("Open the the file.", "the"),
        ("It is kept in the in the cache.", "in the"),
        ("Remove remove the old folder.", "Remove"),
        ("- Due date: Due date: Friday", "Due date:"),
    ] {
        let suggestions = Vec::from_iter(found("doubled-word", "", text).into_iter().map(|f| f.1));
        assert_eq!(suggestions, [Some(once.to_owned())], "{text}");
    }
}

#[test]
fn spares_what_is_meant() {
    let text = "You can log in in the usual way. We know that that works.\n\n\
        Swift swift is a name. It grows more and more and more.\n";
    assert_eq!(found("doubled-word", "", text), []);
}

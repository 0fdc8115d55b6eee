//! Everything that we say to people, in both languages.
//!
//! The text is in `messages/`. The build script turns each entry into a function of this module,
//! whose arguments are the entry's `{placeholders}` in the order of the English text.

use std::fmt;

use crate::text::Language;

/// Errors are messages too: each names what failed, why, and what to do.
pub type Result<T, E = Message> = std::result::Result<T, E>;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Message {
    english: String,
    japanese: String,
}

impl Message {
    /// Text that we do not translate, such as a team's own message or a model's comment.
    pub fn verbatim(text: impl Into<String>) -> Self {
        let english = text.into();
        Self { japanese: english.clone(), english }
    }

    pub fn text(&self, language: Language) -> &str {
        match language {
            Language::English => &self.english,
            Language::Japanese => &self.japanese,
        }
    }

    pub fn map(&self, change: impl Fn(&str) -> String) -> Self {
        Self { english: change(&self.english), japanese: change(&self.japanese) }
    }

    pub fn join(parts: &[Message], separator: &Message) -> Self {
        let join = |language| {
            let texts: Vec<&str> = parts.iter().map(|part| part.text(language)).collect();
            texts.join(separator.text(language))
        };
        Self { english: join(Language::English), japanese: join(Language::Japanese) }
    }
}

/// What can fill a placeholder: anything printable, or another message.
pub trait Argument {
    fn render(&self, language: Language) -> String;
}

impl<T: fmt::Display> Argument for T {
    fn render(&self, _: Language) -> String {
        self.to_string()
    }
}

impl Argument for Message {
    fn render(&self, language: Language) -> String {
        self.text(language).to_owned()
    }
}

impl Argument for &Message {
    fn render(&self, language: Language) -> String {
        self.text(language).to_owned()
    }
}

include!(concat!(env!("OUT_DIR"), "/messages.rs"));

//! The built-in rules as data: their names, default levels and pages, from `messages/rules/`.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::finding::Severity;
use crate::message;
use crate::text::{Language, fenced};

pub const BUILT_IN: &[BuiltInRule] = include!(concat!(env!("OUT_DIR"), "/rules.rs"));

/// How loudly a rule speaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    Off,
    Info,
    Warning,
    Error,
}

impl Level {
    pub fn severity(self) -> Option<Severity> {
        match self {
            Level::Off => None,
            Level::Info => Some(Severity::Info),
            Level::Warning => Some(Severity::Warning),
            Level::Error => Some(Severity::Error),
        }
    }

    pub fn name(self) -> &'static str {
        self.severity().map_or("off", Severity::name)
    }
}

/// What a rule is about, which decides the places where it is held back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    /// How a word is spelt.
    Spelling,
    /// How a well-known name is written.
    Name,
    /// Grammar, usage and consistency.
    Wording,
    /// Characters that readers do not see.
    Encoding,
    /// Links and markup, in any language.
    Markup,
    /// What must not be published, wherever it stands.
    Leak,
    /// A private key, a JWT or the password of a sample host, of which tests have their own.
    SelfMadeSecret,
    /// A leak whose level no setting changes.
    PrivateTerm,
    /// A team's `[[name]]`.
    TeamName,
    /// A team's `[[term]]`.
    Term,
    /// A team's regex, which keeps its level everywhere.
    Pattern,
    /// A rule of prh, whose users expect link text and quotations to pass.
    Prh,
}

#[derive(Debug)]
pub struct BuiltInRule {
    pub name: &'static str,
    pub level: Level,
    pub subject: Subject,
    page: &'static str,
}

impl BuiltInRule {
    pub fn named(name: &str) -> Option<&'static BuiltInRule> {
        BUILT_IN.iter().find(|rule| rule.name == name)
    }

    pub fn page(&self) -> Page {
        toml::from_str(self.page).expect("a test reads every page")
    }

    /// The page as Markdown.
    pub fn explain(&self, language: Language) -> String {
        let Page { summary, details, examples } = self.page();
        let level = message::default_level(self.level.name());
        let mut parts = vec![
            format!("## `{}`", self.name),
            format!("{}\n{}", summary.text(language), level.text(language)),
        ];
        parts.push(details.text(language).to_owned());
        for Example { settings, wrong, right } in &examples {
            parts.extend(settings.iter().map(|settings| fenced("toml", settings.trim())));
            let marked = [("-", wrong), ("+", right)].into_iter().flat_map(|(sign, text)| {
                let sign = if wrong.is_some() { sign } else { " " };
                text.iter()
                    .flat_map(|text| text.lines())
                    .map(move |line| format!("{sign} {line}").trim_end().to_owned())
            });
            parts.extend(
                wrong.is_none().then(|| message::example_accepted().text(language).to_owned()),
            );
            parts.push(fenced("diff", &marked.collect::<Vec<_>>().join("\n")));
        }
        parts.join("\n\n") + "\n"
    }
}

/// What `proofread rules`, the manual and editors say about a rule.
#[derive(Debug, Deserialize)]
pub struct Page {
    pub summary: Translated,
    pub details: Translated,
    #[serde(default)]
    pub examples: Vec<Example>,
}

#[derive(Debug, Deserialize)]
pub struct Translated {
    en: String,
    ja: String,
}

impl Translated {
    pub fn text(&self, language: Language) -> &str {
        match language {
            Language::English => self.en.trim(),
            Language::Japanese => self.ja.trim(),
        }
    }
}

/// The rule must speak on `wrong` and be silent on `right`.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Example {
    pub settings: Option<String>,
    pub wrong: Option<String>,
    pub right: Option<String>,
}

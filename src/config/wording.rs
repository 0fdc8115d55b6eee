//! The `[[name]]`, `[[term]]` and `[[pattern]]` tables.

use schemars::JsonSchema;
use serde::Deserialize;
use toml::Spanned;

use crate::rule::Level;

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Name {
    /// The right spelling. Wrong case, wrong spacing and near misses are found unaided.
    #[schemars(with = "String")]
    pub correct: Spanned<String>,
    /// Other wrong spellings.
    #[serde(default)]
    pub variants: Vec<String>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Term {
    /// The wording to use.
    #[serde(rename = "use")]
    #[schemars(with = "String")]
    pub preferred: Spanned<String>,
    /// The wordings that it replaces.
    pub instead_of: Vec<String>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Pattern {
    /// The rule's name, for `[rules]` and disable comments. The default is `pattern`.
    pub name: Option<String>,
    /// What to find, in JavaScript's syntax. A leading `(?i)` ignores case.
    #[serde(alias = "pattern")]
    #[schemars(with = "String")]
    pub regex: Spanned<String>,
    /// What to tell the writer. `$1` is a group, and `{found}` the whole match.
    pub message: Option<String>,
    /// What to write instead, applied by `--fix`. `$1` and `${name}` are groups.
    #[serde(alias = "replace")]
    pub replacement: Option<String>,
    /// How loudly it speaks. The default is `warning`.
    pub level: Option<Level>,
    /// Where it looks: one place or several. The default is `prose`.
    pub scope: Option<OneOrMany<Scope>>,
    /// Texts that are tested whenever the settings load.
    #[serde(default)]
    #[schemars(with = "Vec<Example>")]
    pub examples: Vec<Spanned<Example>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Scope {
    /// All prose.
    #[serde(alias = "text")]
    Prose,
    /// Headings.
    #[serde(alias = "headings")]
    Heading,
    /// Paragraphs outside lists and tables.
    Paragraph,
    /// List items.
    List,
    /// Table cells.
    Table,
    /// Block quotations.
    Quote,
    /// Link text and alt text.
    Link,
    /// Inline code and code blocks.
    Code,
    /// Every byte of the file, markup included.
    #[serde(alias = "all")]
    Raw,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "a text that must match, or a table of `wrong` and `right`")]
pub enum Example {
    /// A text that must match.
    Wrong(String),
    Pair(Pair),
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Pair {
    /// A text that must match.
    #[serde(alias = "from")]
    pub wrong: Option<String>,
    /// A text that must not match, and that the replacement must make of `wrong`.
    #[serde(alias = "to")]
    pub right: Option<String>,
}

#[derive(Debug, JsonSchema)]
#[serde(untagged)]
pub enum OneOrMany<T> {
    One(T),
    Many(Vec<T>),
}

/// By hand, since an untagged enum would hide which value is unknown.
impl<'de, T: Deserialize<'de>> Deserialize<'de> for OneOrMany<T> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let parsed = match toml::Value::deserialize(deserializer)? {
            list @ toml::Value::Array(_) => list.try_into().map(Self::Many),
            one => one.try_into().map(Self::One),
        };
        parsed.map_err(|error| serde::de::Error::custom(error.message()))
    }
}

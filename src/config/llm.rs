//! The `[llm]` table. It cannot switch the model on, choose where a request goes or name a key.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;
use toml::Spanned;

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Llm {
    /// The passes to run. The default is all of them, the team's own included.
    #[schemars(with = "Option<Vec<String>>")]
    pub passes: Option<Spanned<Vec<String>>>,
    /// A model of the provider that the user chose, used unless the user named one.
    pub model: Option<String>,
    /// A file with house rules in plain words.
    #[schemars(with = "Option<String>")]
    pub guide: Option<Spanned<String>>,
    /// Files that claims are checked against.
    #[schemars(with = "Vec<String>")]
    pub facts: Vec<Spanned<String>>,
    /// Names that are never a security or compliance finding.
    pub public: Vec<String>,
    /// Whether a second request keeps or rejects each finding. The default depends on the pass.
    pub verify: Option<bool>,
    /// Findings that the model is less sure of are dropped. The default is 0.6.
    pub min_confidence: f64,
    /// The file with the prompt of each pass. A built-in name replaces that prompt, and any other adds a pass.
    #[schemars(with = "BTreeMap<String, String>")]
    pub prompts: BTreeMap<String, Spanned<String>>,
    /// Changes to the closed lists of categories.
    pub categories: Categories,
}

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Categories {
    /// By name, `false` to switch a category off, or what a new one means.
    #[schemars(with = "BTreeMap<String, Category>")]
    pub security: BTreeMap<Spanned<String>, Category>,
    /// By name, `false` to switch a category off, or what a new one means.
    #[schemars(with = "BTreeMap<String, Category>")]
    pub compliance: BTreeMap<Spanned<String>, Category>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "a category is true, false, or a string that says what it means")]
pub enum Category {
    Switch(bool),
    Meaning(String),
}

impl Default for Llm {
    fn default() -> Self {
        Self {
            passes: None,
            model: None,
            guide: None,
            facts: Vec::new(),
            public: Vec::new(),
            verify: None,
            min_confidence: 0.6,
            prompts: BTreeMap::new(),
            categories: Categories::default(),
        }
    }
}

impl Llm {
    /// The rules of the team's own passes, which `[rules]` may name.
    pub fn rule_names(&self) -> Vec<String> {
        self.prompts.keys().map(|name| format!("llm/{name}")).collect()
    }
}

//! The `[llm]` table.

use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Llm {}

impl Llm {
    /// The rules of the team's own passes, which `[rules]` may name.
    pub fn rule_names(&self) -> Vec<String> {
        Vec::new()
    }
}

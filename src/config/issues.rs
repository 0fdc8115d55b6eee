//! The `[triage]` and `[resolve]` tables.

use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Triage {
    /// Every verdict waits for a maintainer, however sure the model is.
    pub require_approval: bool,
    /// The only labels that a verdict may add. The default is every label of the repository.
    pub labels: Vec<String>,
}

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Resolve {
    /// Source files may be edited and created too, not only prose.
    pub source_files: bool,
    /// In `proofread ci`, a maintainer who adds this label to an issue starts `resolve`.
    pub label: Option<String>,
    /// In `proofread ci`, a maintainer who assigns an issue to this account starts `resolve`.
    pub assignee: Option<String>,
}

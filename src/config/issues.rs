//! The `[triage]` and `[resolve]` tables.

use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Triage {}

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Resolve {}

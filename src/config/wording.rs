//! The `[[name]]`, `[[term]]` and `[[pattern]]` tables.

use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Name {}

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Term {}

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Pattern {}

//! The user's own settings. Only they, never a repository, say where requests go and with what key.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use etcetera::BaseStrategy;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::Price;
use super::wire::{Api, Output};
use crate::http::variable;
use crate::message::{self, Result};

/// `[llm]` of the user's config file, with the environment laid over it.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct UserSettings {
    /// `check` and `diff` ask the model without `--llm`.
    enabled: bool,
    /// The language server may ask the model whenever a document is saved.
    pub on_save: bool,
    /// Coding agents may ask the model over MCP.
    pub mcp: bool,
    /// `provider/name`, or a provider alone.
    pub model: Option<String>,
    pub concurrency: Option<NonZeroUsize>,
    pub(super) budget_usd: Option<f64>,
    pub(super) budget_tokens: Option<u64>,
    pub(super) base_url: Option<String>,
    /// The name of the variable that holds the key.
    pub(super) api_key_env: Option<String>,
    /// For an Anthropic key that belongs to no workspace.
    pub(super) workspace_id: Option<String>,
    pub(super) api: Option<Api>,
    pub(super) output: Option<Output>,
    pub(super) effort: Option<String>,
    pub(super) max_output_tokens: Option<u32>,
    /// Seconds.
    pub(super) timeout: Option<u32>,
    pub(super) prices: BTreeMap<String, Price>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct UserFile {
    #[serde(default)]
    llm: UserSettings,
}

impl UserSettings {
    pub fn load() -> Result<Self> {
        let file = Self::read_file()?;
        Ok(Self {
            model: variable("PROOFREAD_MODEL").or(file.model),
            base_url: variable("PROOFREAD_BASE_URL").or(file.base_url),
            workspace_id: variable("ANTHROPIC_WORKSPACE_ID").or(file.workspace_id),
            effort: variable("PROOFREAD_EFFORT").or(file.effort),
            api: parsed("PROOFREAD_API")?.or(file.api),
            output: parsed("PROOFREAD_OUTPUT")?.or(file.output),
            concurrency: parsed("PROOFREAD_CONCURRENCY")?.or(file.concurrency),
            timeout: parsed("PROOFREAD_TIMEOUT")?.or(file.timeout),
            max_output_tokens: parsed("PROOFREAD_MAX_OUTPUT_TOKENS")?.or(file.max_output_tokens),
            budget_usd: parsed("PROOFREAD_BUDGET_USD")?.or(file.budget_usd),
            budget_tokens: parsed("PROOFREAD_BUDGET_TOKENS")?.or(file.budget_tokens),
            ..file
        })
    }

    /// Whether the user wants the model review without asking for it each time.
    pub fn is_enabled() -> Result<bool> {
        match variable("PROOFREAD_LLM") {
            Some(value) => Ok(matches!(value.as_str(), "1" | "true")),
            None => Ok(Self::read_file()?.enabled),
        }
    }

    /// Where the user's config file is, or would be.
    pub fn path() -> Option<PathBuf> {
        let folders = etcetera::choose_base_strategy().ok()?;
        Some(folders.config_dir().join("proofread").join("config.toml"))
    }

    fn read_file() -> Result<Self> {
        // In a container, the home folder is often someone else's.
        let Some(path) = Self::path().filter(|path| path.exists()) else {
            return Ok(Self::default());
        };
        let text = std::fs::read_to_string(&path)
            .map_err(|error| message::llm_user_file_unreadable(path.display(), error))?;
        // The parser's own report quotes the line, which may hold a key.
        let file: UserFile = toml::from_str(&text).map_err(|error| {
            let before = &text[..error.span().map_or(0, |span| span.start)];
            let line = before.split('\n').count();
            message::llm_user_file_invalid(path.display(), line, error.message())
        })?;
        Ok(file.llm)
    }
}

fn parsed<T: DeserializeOwned>(name: &str) -> Result<Option<T>> {
    let parse = |text: String| {
        let value = serde_json::from_str(&text).unwrap_or(serde_json::Value::String(text));
        T::deserialize(value).map_err(|error| message::llm_bad_variable(name, error))
    };
    variable(name).map(parse).transpose()
}

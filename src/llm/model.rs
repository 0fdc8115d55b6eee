//! Chooses the provider, the model, the endpoint and the key.

use std::collections::BTreeMap;
use std::sync::LazyLock;
use std::time::Duration;

use reqwest::Url;
use serde::Deserialize;

use super::wire::{Api, Output};
use super::{Budget, Price, Usage, UserSettings, ollama};
use crate::http::variable;
use crate::message::{self, Result};

/// As in the providers' own SDKs. Anthropic may spend three minutes on a schema that it has not
/// seen, before the model begins to think.
const TIMEOUT_SECONDS: u32 = 600;
/// Generous, because it includes the model's thinking.
const MAX_OUTPUT_TOKENS: u32 = 16_000;
const KEY_VARIABLE: &str = "PROOFREAD_API_KEY";

static CATALOGUE: LazyLock<Catalogue> = LazyLock::new(|| {
    toml::from_str(include_str!("catalogue.toml")).expect("the catalogue is valid")
});

#[derive(Deserialize)]
struct Catalogue {
    providers: Vec<Provider>,
    prices: BTreeMap<String, Price>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Provider {
    name: String,
    url: String,
    url_variable: Option<String>,
    key_variables: Vec<String>,
    api: Api,
    output: Output,
    model: Option<String>,
}

impl Provider {
    fn named(name: &str) -> Option<&'static Provider> {
        CATALOGUE.providers.iter().find(|provider| provider.name == name)
    }

    fn with_usual_key() -> Option<&'static Provider> {
        CATALOGUE.providers.iter().find(|provider| provider.usual_key().is_some())
    }

    fn usual_key(&self) -> Option<String> {
        self.key_variables.iter().find_map(|name| variable(name))
    }

    /// The name in a repository's `model`, unless that belongs to another provider.
    fn name_within<'a>(&self, wish: &'a str) -> Option<&'a str> {
        match wish.split_once('/') {
            Some((provider, name)) if provider == self.name => Some(name),
            Some((provider, _)) if Provider::named(provider).is_some() => None,
            _ => Some(wish),
        }
    }

    /// Where the user sends requests instead of the usual URL.
    fn chosen_base(&self, user: &UserSettings) -> Option<String> {
        let base = user.base_url.clone().or_else(|| variable(self.url_variable.as_ref()?))?;
        let is_whole_url = user.base_url.is_some() && base.contains("://");
        Some(if self.name == "ollama" && !is_whole_url { ollama::base_url(&base) } else { base })
    }

    fn endpoint(&self, base: Option<&str>, api: Api) -> Result<Url> {
        let invalid = || message::llm_bad_base_url(&self.name);
        let base = base.unwrap_or(&self.url);
        let mut url = Url::parse(base).map_err(|_| invalid())?;
        if !matches!(url.scheme(), "http" | "https") {
            return Err(invalid());
        }
        let mut path = url.path().trim_end_matches('/').to_owned();
        if path.is_empty() {
            path = url.join(&self.url).map_err(|_| invalid())?.path().to_owned();
        }
        url.set_path(&api.path(&path));
        Ok(url)
    }
}

/// A model, and all that is needed to reach it. It has no `Debug`, which would print the key.
#[derive(Clone)]
pub struct Model {
    pub(super) provider: &'static str,
    pub(super) name: String,
    pub(super) url: Url,
    pub(super) key: Option<String>,
    /// The variables that can hold the key, for messages.
    pub(super) key_variables: String,
    /// A server of the user's own may well take no key.
    pub(super) needs_key: bool,
    pub(super) workspace_id: Option<String>,
    pub(super) api: Api,
    pub(super) output: Output,
    pub(super) effort: Option<String>,
    pub(super) max_output_tokens: u32,
    pub(super) timeout: Duration,
    pub(super) price: Option<Price>,
    budget: Budget,
}

impl Model {
    /// The user's choice wins; `repository_wish` can only pick a name within the user's provider.
    pub fn choose(user: &UserSettings, repository_wish: Option<&str>) -> Result<Self> {
        let (provider, name) = user.provider_and_name()?;
        let name = name
            .or_else(|| provider.name_within(repository_wish?))
            .or(provider.model.as_deref())
            .ok_or_else(|| message::llm_no_model_name(&provider.name))?;
        let base = provider.chosen_base(user);
        // Servers that imitate OpenAI all speak Chat Completions, and few speak Responses.
        let imitation = provider.api == Api::Responses
            && base.as_ref().is_some_and(|base| base.trim_end_matches('/') != provider.url);
        let api = user.api.unwrap_or(if imitation { Api::Chat } else { provider.api });
        let own_variable = user.api_key_env.as_ref();
        let usual_variable = own_variable.or(provider.key_variables.first());
        let key_variables = usual_variable.map(String::as_str).into_iter().chain([KEY_VARIABLE]);
        Ok(Self {
            provider: &provider.name,
            name: name.to_owned(),
            url: provider.endpoint(base.as_deref(), api)?,
            key: variable(KEY_VARIABLE)
                .or_else(|| own_variable.map_or_else(|| provider.usual_key(), |own| variable(own))),
            key_variables: key_variables.collect::<Vec<_>>().join(" / "),
            needs_key: base.is_none() && !provider.key_variables.is_empty(),
            workspace_id: user.workspace_id.clone(),
            api,
            output: user.output.unwrap_or(provider.output),
            effort: user.effort.clone(),
            max_output_tokens: user.max_output_tokens.unwrap_or(MAX_OUTPUT_TOKENS),
            timeout: Duration::from_secs(user.timeout.unwrap_or(TIMEOUT_SECONDS).into()),
            price: user.price(&provider.name, name),
            budget: Budget {
                dollars: user.budget_usd.unwrap_or(Budget::DEFAULT.dollars),
                tokens: user.budget_tokens.unwrap_or(Budget::DEFAULT.tokens),
            },
        })
    }

    /// `provider/name`.
    pub fn label(&self) -> String {
        format!("{}/{}", self.provider, self.name)
    }

    /// The endpoint without what may be secret: its user, password and query.
    pub fn address(&self) -> String {
        self.url.origin().ascii_serialization() + self.url.path()
    }

    /// A key, or something in the address that may stand for one.
    fn has_credentials(&self) -> bool {
        self.key.is_some() || self.url.query().is_some() || !self.url.username().is_empty()
    }

    /// A server's text without our key, which some repeat, if the key is at least this long.
    pub(super) fn without_key(&self, text: &str, shortest: usize) -> String {
        let in_url = self.url.query_pairs().filter(|(name, _)| name.contains("key"));
        let keys = in_url.map(|(_, key)| key.into_owned()).chain(self.key.clone());
        keys.filter(|key| key.len() >= shortest)
            .fold(text.to_owned(), |text, key| text.replace(&key, "***"))
    }

    /// All that, besides a request, decides what the model answers.
    pub fn identity(&self) -> String {
        format!("{} {} {:?} {:?}", self.label(), self.address(), self.output, self.effort)
    }

    /// In US dollars. `None` if the price is unknown.
    pub fn cost(&self, usage: Usage) -> Option<f64> {
        usage.cost_usd.or(self.price.map(|price| price.of(usage)))
    }

    /// The most that one run may spend.
    pub fn budget(&self) -> Budget {
        self.budget
    }
}

impl UserSettings {
    /// False if the user has not set a model up, or its key is missing.
    /// Settings that are merely wrong count as set up, so that their error is shown.
    pub fn is_configured(&self) -> bool {
        let chosen = self.model.is_some()
            || variable(KEY_VARIABLE).is_some()
            || Provider::with_usual_key().is_some();
        chosen
            && !Model::choose(self, None).is_ok_and(|model| model.needs_key && model.key.is_none())
    }

    /// Whether the chosen provider usually takes a key and has none. A fork's workflow still has
    /// the address of its gateway then, so that address proves nothing.
    pub fn lacks_key(&self) -> bool {
        let takes_key = |(provider, _): (&Provider, _)| !provider.key_variables.is_empty();
        self.provider_and_name().is_ok_and(takes_key)
            && Model::choose(self, None).is_ok_and(|model| !model.has_credentials())
    }

    /// These settings, with the first provider if the user has chosen none. For estimates.
    pub fn or_any_provider(mut self) -> Self {
        if self.model.is_none() && Provider::with_usual_key().is_none() {
            self.model = CATALOGUE.providers.first().map(|provider| provider.name.clone());
        }
        self
    }

    fn provider_and_name(&self) -> Result<(&'static Provider, Option<&str>)> {
        let Some(model) = &self.model else {
            return Ok((Provider::with_usual_key().ok_or_else(message::llm_no_model)?, None));
        };
        let (provider, name) = model.split_once('/').unwrap_or((model, ""));
        let provider = Provider::named(provider).ok_or_else(|| {
            let known: Vec<&str> = CATALOGUE.providers.iter().map(|known| &*known.name).collect();
            message::llm_unknown_provider(provider, known.join(", "))
        })?;
        Ok((provider, Some(name).filter(|name| !name.is_empty())))
    }

    fn price(&self, provider: &str, name: &str) -> Option<Price> {
        [&self.prices, &CATALOGUE.prices].iter().find_map(|list| Price::find(list, provider, name))
    }
}

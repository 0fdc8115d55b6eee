//! Who we are, and who may give us commands.

use std::sync::OnceLock;

use serde::Deserialize;
use serde_json::{Value, json};

use super::{Client, Result, encode};

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct User {
    pub login: String,
    #[serde(rename = "type")]
    kind: String,
}

impl User {
    pub fn is_bot(&self) -> bool {
        self.kind == "Bot" || self.login.ends_with("[bot]")
    }
}

/// What we know of our own login.
#[derive(Default)]
pub(super) struct Account {
    looked_up: OnceLock<Option<String>>,
    wrote_as: OnceLock<String>,
}

impl Client {
    /// Whether `user` is the account of our token. Anyone can paste a marker, so ask this too.
    pub fn is_us(&self, user: Option<&User>) -> bool {
        let Some(user) = user else { return false };
        let Account { looked_up, wrote_as } = &*self.account;
        let login =
            wrote_as.get().or_else(|| looked_up.get_or_init(|| self.look_up_login()).as_ref());
        // An account that cannot be looked up has a workflow's token, or an app's.
        let login = login.map_or("github-actions[bot]", String::as_str);
        // GraphQL drops the suffix of a bot's name.
        user.login.eq_ignore_ascii_case(login)
            || user.is_bot() && user.login.strip_suffix("[bot]") == Some(login)
    }

    /// The author of something that we wrote is our account, which then needs no look-up.
    pub(super) fn note_author(&self, user: Option<&User>) {
        if let Some(user) = user {
            self.account.wrote_as.get_or_init(|| user.login.clone());
        }
    }

    /// REST refuses this question to a workflow's token, so GraphQL is asked first.
    fn look_up_login(&self) -> Option<String> {
        let login = |user: &Value| user["login"].as_str().map(String::from);
        let viewer = self.graphql("query { viewer { login } }", json!({})).ok();
        viewer.and_then(|data| login(&data["viewer"])).or_else(|| login(&self.get("/user").ok()?))
    }

    /// Whether `user` is a person with write permission.
    pub fn may_command(&self, user: &User) -> Result<bool> {
        if user.is_bot() || user.login.is_empty() {
            return Ok(false);
        }
        match self.get::<Value>(&format!("collaborators/{}/permission", encode(&user.login))) {
            Ok(reply) => {
                Ok(matches!(reply["permission"].as_str(), Some("admin" | "maintain" | "write")))
            }
            Err(error) if error.is_not_found() => Ok(false),
            Err(error) => Err(error),
        }
    }
}

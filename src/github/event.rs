//! The event that started a workflow, and the command in it.

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::Comment;
use crate::http::variable;
use crate::message::{self, Result};

pub struct Event {
    /// Such as `pull_request` or `issue_comment`.
    pub name: String,
    pub payload: Value,
}

/// A new comment that starts with `/name`.
pub struct Command {
    /// In lower case, without the slash.
    pub name: String,
    /// The rest of the comment, as it was when the event fired.
    pub argument: String,
    pub comment: Comment,
}

impl Event {
    pub fn from_environment() -> Result<Self> {
        let name = variable("GITHUB_EVENT_NAME").ok_or_else(message::github_no_event)?;
        let path = variable("GITHUB_EVENT_PATH").ok_or_else(message::github_no_event)?;
        let text = std::fs::read(&path).map_err(|cause| message::github_bad_event(&path, cause))?;
        let payload = serde_json::from_slice(&text)
            .map_err(|cause| message::github_bad_event(&path, cause))?;
        Ok(Self { name, payload })
    }

    /// Such as `opened`. Empty for an event that has none.
    pub fn action(&self) -> &str {
        self.payload["action"].as_str().unwrap_or_default()
    }

    /// A top-level field of the payload, such as `issue` or `sender`.
    pub fn field<T: DeserializeOwned>(&self, name: &str) -> Option<T> {
        T::deserialize(self.payload.get(name)?).ok()
    }

    /// The number of the issue or the pull request.
    pub fn number(&self) -> Option<u64> {
        let payload = &self.payload;
        let places = [&payload["pull_request"], &payload["issue"], payload];
        places.into_iter().find_map(|place| place["number"].as_u64())
    }

    pub fn is_about_pull_request(&self) -> bool {
        !self.payload["pull_request"].is_null() || !self.payload["issue"]["pull_request"].is_null()
    }

    /// Whether its author may give it is for [`super::Client::may_command`] to say.
    /// Whatever we write starts with a marker, so it is never a command.
    pub fn command(&self) -> Option<Command> {
        if self.name != "issue_comment" || self.action() != "created" {
            return None;
        }
        let comment: Comment = self.field("comment")?;
        let text = comment.body.trim().strip_prefix('/')?;
        let (name, argument) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        Some(Command { name: name.to_lowercase(), argument: argument.trim().to_owned(), comment })
    }
}

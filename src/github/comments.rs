//! The conversation of an issue or a pull request.

use serde::Deserialize;
use serde_json::{Value, json};

use super::client::or_default;
use super::{Client, Result, User};

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Comment {
    pub id: u64,
    #[serde(deserialize_with = "or_default")]
    pub body: String,
    /// None for a deleted account.
    pub user: Option<User>,
    #[serde(deserialize_with = "or_default")]
    pub html_url: String,
    pub created_at: String,
    pub updated_at: String,
}

impl Client {
    /// Oldest first.
    pub fn comments(&self, number: u64) -> Result<Vec<Comment>> {
        self.list(&format!("issues/{number}/comments"))
    }

    /// Adds a comment, once even if GitHub fails after writing it.
    pub fn add_comment(&self, number: u64, body: &str) -> Result<Comment> {
        let find = || {
            let written = |comment: &Comment| {
                comment.body.trim() == body.trim() && self.is_us(comment.user.as_ref())
            };
            Ok(self.comments(number)?.into_iter().rfind(written))
        };
        let comment =
            self.create(&format!("issues/{number}/comments"), &json!({ "body": body }), find)?;
        if let Some(user) = &comment.user {
            self.account.wrote_as.get_or_init(|| user.login.clone());
        }
        Ok(comment)
    }

    pub fn edit_comment(&self, id: u64, body: &str) -> Result<()> {
        self.patch::<Value>(&format!("issues/comments/{id}"), &json!({ "body": body })).map(drop)
    }

    /// Shows that a command was seen. A failure here is no reason to drop the command.
    pub fn acknowledge(&self, comment: &Comment) {
        let path = format!("issues/comments/{}/reactions", comment.id);
        self.post::<Value>(&path, &json!({ "content": "eyes" })).ok();
    }
}

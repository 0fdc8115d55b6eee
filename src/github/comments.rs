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
        let comment: Comment =
            self.create(&format!("issues/{number}/comments"), &json!({ "body": body }), find)?;
        self.note_author(comment.user.as_ref());
        Ok(comment)
    }

    pub fn edit_comment(&self, id: u64, body: &str) -> Result<()> {
        self.patch::<Value>(&format!("issues/comments/{id}"), &json!({ "body": body })).map(drop)
    }

    /// Shows that a command was seen. A failure here is no reason to drop the command.
    pub fn acknowledge(&self, comment: &Comment) {
        #[derive(Deserialize)]
        struct Reaction {
            user: Option<User>,
        }
        let path = format!("issues/comments/{}/reactions", comment.id);
        if let Ok(Reaction { user }) = self.post(&path, &json!({ "content": "eyes" })) {
            self.note_author(user.as_ref());
        }
    }
}

//! Pull requests, their files and their reviews.

use std::collections::HashSet;

use serde::Deserialize;
use serde_json::{Value, json};

use super::client::or_default;
use super::{Client, Error, Result, User};
use crate::message;

#[derive(Clone, Debug, Deserialize)]
pub struct PullRequest {
    pub head: Branch,
    pub base: Branch,
    pub state: Option<String>,
    /// The list of files stops at 3,000, and this count does not.
    pub changed_files: Option<usize>,
    /// The list of commits stops at 250, and this count does not.
    pub commits: Option<usize>,
    #[serde(default, deserialize_with = "or_default")]
    pub title: String,
    #[serde(default, deserialize_with = "or_default")]
    pub body: String,
}

#[derive(Clone, Debug, Deserialize)]
pub struct Branch {
    pub sha: String,
    #[serde(default, rename = "ref")]
    pub name: String,
    /// None once a fork is deleted.
    pub repo: Option<Repository>,
}

#[derive(Clone, Debug, Deserialize)]
pub struct Repository {
    #[serde(default)]
    pub full_name: String,
    pub default_branch: Option<String>,
}

#[derive(Clone, Debug, Deserialize)]
pub struct ChangedFile {
    pub filename: String,
    pub previous_filename: Option<String>,
    pub status: FileStatus,
    /// Absent for a binary file, a large change and a pure rename.
    pub patch: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum FileStatus {
    Added,
    Removed,
    Renamed,
    Copied,
    #[serde(other)]
    Modified,
}

/// An inline comment.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct ReviewComment {
    pub id: u64,
    pub body: String,
    pub user: Option<User>,
    pub path: String,
    pub in_reply_to_id: Option<u64>,
    reactions: Value,
}

impl ReviewComment {
    pub fn has_thumbs_down(&self) -> bool {
        self.reactions["-1"].as_u64().is_some_and(|count| count > 0)
    }
}

/// An inline comment to post, on lines of the new text.
#[derive(Clone, Debug)]
pub struct NewComment {
    pub path: String,
    pub first_line: usize,
    pub last_line: usize,
    pub body: String,
}

impl NewComment {
    fn to_json(&self) -> Value {
        let mut comment = json!({ "path": self.path, "body": self.body, "line": self.last_line, "side": "RIGHT" });
        // GitHub refuses a range of one line.
        if self.first_line < self.last_line {
            comment["start_line"] = self.first_line.into();
            comment["start_side"] = "RIGHT".into();
        }
        comment
    }

    pub fn is_among(&self, posted: &[ReviewComment]) -> bool {
        posted.iter().any(|other| other.path == self.path && other.body.trim() == self.body.trim())
    }
}

const THREADS: &str = "query($owner: String!, $name: String!, $number: Int!, $cursor: String) {
  repository(owner: $owner, name: $name) {
    pullRequest(number: $number) {
      reviewThreads(first: 100, after: $cursor) {
        pageInfo { hasNextPage endCursor }
        nodes { id isResolved comments(first: 1) { nodes { fullDatabaseId } } }
      }
    }
  }
}";

impl Client {
    pub fn pull_request(&self, number: u64) -> Result<PullRequest> {
        self.get(&format!("pulls/{number}"))
    }

    /// The files at the newest head, whichever that is by now.
    pub fn changed_files(&self, number: u64) -> Result<Vec<ChangedFile>> {
        self.list(&format!("pulls/{number}/files"))
    }

    /// The id and the message of each commit. [`PullRequest::commits`] tells if some are missing.
    pub fn commit_messages(&self, number: u64) -> Result<Vec<(String, String)>> {
        let commits = match self.list::<Value>(&format!("pulls/{number}/commits")) {
            Err(error) if error.is_not_found() => Vec::new(),
            commits => commits?,
        };
        let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
        Ok(commits.iter().map(|it| (text(&it["sha"]), text(&it["commit"]["message"]))).collect())
    }

    pub fn merge_base(&self, pull: &PullRequest) -> Result<Option<String>> {
        let path = format!("compare/{}...{}?per_page=1", pull.base.sha, pull.head.sha);
        Ok(self.get::<Value>(&path)?["merge_base_commit"]["sha"].as_str().map(String::from))
    }

    pub fn review_comments(&self, number: u64) -> Result<Vec<ReviewComment>> {
        self.list(&format!("pulls/{number}/comments"))
    }

    pub fn edit_review_comment(&self, id: u64, body: &str) -> Result<()> {
        self.patch::<Value>(&format!("pulls/comments/{id}"), &json!({ "body": body })).map(drop)
    }

    /// Submits a review of `commit`, once even if GitHub fails after writing it.
    /// Gives the comments that are missing afterwards, because it failed half-way.
    pub fn add_review<'a>(
        &self,
        number: u64,
        commit: &str,
        body: &str,
        comments: &[&'a NewComment],
    ) -> Result<Vec<&'a NewComment>> {
        let inline: Vec<Value> = comments.iter().map(|comment| comment.to_json()).collect();
        let review =
            json!({ "commit_id": commit, "event": "COMMENT", "body": body, "comments": inline });
        let missing = std::cell::RefCell::new(Vec::new());
        let find = || {
            let posted = self.review_comments(number)?;
            let absent: Vec<_> =
                comments.iter().copied().filter(|c| !c.is_among(&posted)).collect();
            let written = absent.len() < comments.len();
            Ok(written.then(|| missing.replace(absent)).map(|_| Value::Null))
        };
        self.create(&format!("pulls/{number}/reviews"), &review, find)?;
        Ok(missing.into_inner())
    }

    /// The ids of the comments that start a resolved thread.
    pub fn resolved_threads(&self, number: u64) -> Result<HashSet<u64>> {
        let (mut resolved, mut cursor) = (HashSet::new(), Value::Null);
        loop {
            let (owner, name) = (&self.site.owner, &self.site.name);
            let variables =
                json!({ "owner": owner, "name": name, "number": number, "cursor": cursor });
            let data = self.graphql(THREADS, variables)?;
            let threads = &data["repository"]["pullRequest"]["reviewThreads"];
            let nodes = threads["nodes"].as_array().ok_or_else(|| lacks("reviewThreads"))?;
            for thread in nodes.iter().filter(|thread| thread["isResolved"] == true) {
                // A `BigInt` comes as a string.
                let id = thread["comments"]["nodes"][0]["fullDatabaseId"].as_str();
                let id = id.and_then(|id| id.parse::<u64>().ok());
                resolved.insert(id.ok_or_else(|| lacks("fullDatabaseId"))?);
            }
            let page = &threads["pageInfo"];
            if page["hasNextPage"] != true || page["endCursor"] == cursor {
                return Ok(resolved);
            }
            cursor = page["endCursor"].clone();
        }
    }
}

fn lacks(field: &str) -> Error {
    Error::without_reply(message::github_graphql_lacks(field), false)
}

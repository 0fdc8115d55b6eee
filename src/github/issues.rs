//! Issues, labels, search, and the pull requests that we open.

use serde::Deserialize;
use serde_json::{Value, json};

use super::client::or_default;
use super::{Client, Result, User, encode};

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Issue {
    pub number: u64,
    #[serde(deserialize_with = "or_default")]
    pub title: String,
    #[serde(deserialize_with = "or_default")]
    pub body: String,
    /// None for a deleted account.
    pub user: Option<User>,
    pub state: String,
    pub state_reason: Option<String>,
    #[serde(deserialize_with = "or_default")]
    pub labels: Vec<Label>,
    pub updated_at: Option<String>,
    pull_request: Option<Value>,
}

impl Issue {
    pub fn is_pull_request(&self) -> bool {
        self.pull_request.is_some()
    }

    pub fn is_closed(&self) -> bool {
        self.state == "closed"
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(from = "Value")]
pub struct Label {
    pub name: String,
    pub description: String,
}

/// GitHub gives a label as an object or as its bare name.
impl From<Value> for Label {
    fn from(label: Value) -> Self {
        let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
        let name = text(label.get("name").unwrap_or(&label));
        Self { name, description: text(&label["description"]) }
    }
}

/// A pull request as lists give it.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct OpenPull {
    pub number: u64,
    pub title: String,
    #[serde(deserialize_with = "or_default")]
    pub body: String,
    pub user: Option<User>,
    pub html_url: String,
    head: Value,
}

impl OpenPull {
    pub fn branch(&self) -> &str {
        self.head["ref"].as_str().unwrap_or_default()
    }
}

impl Client {
    pub fn issue(&self, number: u64) -> Result<Issue> {
        self.get(&format!("issues/{number}"))
    }

    /// Oldest first, without pull requests. `state` is `open` or `all`, and `since` is about the
    /// last update.
    pub fn issues(&self, state: &str, since: Option<jiff::Timestamp>) -> Result<Vec<Issue>> {
        let since = since.map(|time| time.strftime("&since=%Y-%m-%dT%H:%M:%SZ").to_string());
        let mut issues: Vec<Issue> =
            self.list(&format!("issues?state={state}{}", since.unwrap_or_default()))?;
        issues.retain(|issue| !issue.is_pull_request());
        issues.sort_by_key(|issue| issue.number);
        issues.dedup_by_key(|issue| issue.number);
        Ok(issues)
    }

    /// The best matches among this repository's issues, open or closed. Only the words of `text`
    /// are sent, so it can hold no qualifier and no operator.
    pub fn search_issues(&self, text: &str) -> Result<Vec<Issue>> {
        const MAX_QUERY_CHARACTERS: usize = 200;
        #[derive(Deserialize)]
        struct Found {
            items: Vec<Issue>,
        }
        let words: Vec<&str> = text
            .split_whitespace()
            .filter(|word| !is_search_syntax(word))
            .flat_map(|word| word.split(|c: char| !c.is_alphanumeric() && !"._-".contains(c)))
            .map(|word| word.trim_matches(['.', '-']))
            .filter(|word| !word.is_empty() && !is_search_syntax(word))
            .collect();
        if words.is_empty() {
            return Ok(Vec::new());
        }
        let words: String = words.join(" ").chars().take(MAX_QUERY_CHARACTERS).collect();
        let query = encode(&format!("repo:{} is:issue {words}", self.site.repository()));
        let Found { mut items } = self.get(&format!("/search/issues?q={query}"))?;
        items.retain(|issue| !issue.is_pull_request());
        Ok(items)
    }

    pub fn labels(&self) -> Result<Vec<Label>> {
        self.list("labels")
    }

    /// GitHub creates a label that it does not know, so check the names first.
    pub fn add_labels(&self, number: u64, labels: &[String]) -> Result<()> {
        let body = json!({ "labels": labels });
        self.post::<Value>(&format!("issues/{number}/labels"), &body).map(drop)
    }

    pub fn open_issue(&self, title: &str, body: &str) -> Result<Issue> {
        let is_it = |issue: &Issue| issue.title == title && self.is_us(issue.user.as_ref());
        let find = || Ok(self.issues("open", None)?.into_iter().find(is_it));
        self.create("issues", &json!({ "title": title, "body": body }), find)
    }

    pub fn edit_issue(&self, number: u64, body: &str) -> Result<()> {
        self.patch::<Value>(&format!("issues/{number}"), &json!({ "body": body })).map(drop)
    }

    /// The open pull requests from branches of this repository.
    pub fn open_pulls(&self) -> Result<Vec<OpenPull>> {
        let mut pulls: Vec<OpenPull> = self.list("pulls?state=open")?;
        let is_here = |name: &str| name.eq_ignore_ascii_case(&self.site.repository());
        pulls.retain(|pull| pull.head["repo"]["full_name"].as_str().is_none_or(is_here));
        Ok(pulls)
    }

    pub fn open_pull(&self, head: &str, base: &str, title: &str, body: &str) -> Result<OpenPull> {
        let find = || Ok(self.open_pulls()?.into_iter().find(|pull| pull.branch() == head));
        let pull = json!({ "title": title, "head": head, "base": base, "body": body });
        self.create("pulls", &pull, find)
    }

    pub fn edit_pull(&self, number: u64, title: &str, body: &str) -> Result<()> {
        let pull = json!({ "title": title, "body": body });
        self.patch::<Value>(&format!("pulls/{number}"), &pull).map(drop)
    }
}

fn is_search_syntax(word: &str) -> bool {
    const QUALIFIERS: &[&str] =
        &["repo", "org", "user", "owner", "is", "in", "type", "state", "label", "author"];
    let qualifier = word.trim_start_matches(['-', '(']).split_once(':').map(|(name, _)| name);
    matches!(word, "AND" | "OR" | "NOT") || qualifier.is_some_and(|name| QUALIFIERS.contains(&name))
}

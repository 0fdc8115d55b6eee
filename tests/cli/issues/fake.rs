//! Issues, labels, search and new pull requests for the fake GitHub.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::pull::fake::{Call, Pull, REPOSITORY, Reply, State, user};

#[derive(Clone, Debug, Default)]
pub struct Issue {
    pub author: String,
    pub title: String,
    pub body: String,
    pub labels: Vec<String>,
    pub closed: bool,
    pub updated_at: String,
}

#[derive(Default)]
pub struct Board {
    pub issues: BTreeMap<u64, Issue>,
    /// With their descriptions.
    pub labels: BTreeMap<String, String>,
}

impl Board {
    pub fn open(&mut self, state: &mut State, author: &str, title: &str, body: &str) -> u64 {
        let (author, title, body) = (author.into(), title.into(), body.into());
        let issue = Issue { author, title, body, updated_at: state.now(), ..Issue::default() };
        let number = state.next_number();
        self.issues.insert(number, issue);
        number
    }

    pub fn json(&self, number: u64) -> Option<Value> {
        let issue = self.issues.get(&number)?;
        let labels: Value = issue.labels.iter().map(|name| json!({ "name": name })).collect();
        Some(json!({
            "number": number, "title": issue.title, "user": user(&issue.author), "labels": labels,
            "body": Some(&issue.body).filter(|body| !body.is_empty()),
            "state": if issue.closed { "closed" } else { "open" }, "updated_at": issue.updated_at,
        }))
    }

    pub fn route(&mut self, state: &mut State, call: &Call) -> Option<Reply> {
        Some(match (call.method.as_str(), &call.segments()[..]) {
            ("GET", ["issues"]) => state.page(call, self.list(state, call)),
            ("GET", ["issues", number]) => {
                let number = number.parse().ok()?;
                Reply::ok(self.json(number).or_else(|| pull_as_issue(state, number))?)
            }
            ("POST", ["issues"]) => {
                let login = state.login.clone();
                let number = self.open(state, &login, call.text("title"), call.text("body"));
                Reply::new(201, self.json(number)?)
            }
            ("PATCH", ["issues", number]) => {
                let number = number.parse().ok()?;
                self.issues.get_mut(&number)?.body = call.text("body").into();
                Reply::ok(self.json(number)?)
            }
            ("GET", ["labels"]) => {
                let label = |(name, about)| json!({ "name": name, "description": about });
                state.page(call, self.labels.iter().map(label).collect())
            }
            ("POST", ["issues", number, "labels"]) => {
                self.add_labels(number.parse().ok()?, call)?
            }
            ("GET", ["", "search", "issues"]) => self.search(call.query.get("q")?),
            ("GET", ["pulls"]) => {
                let open = state.pulls.iter().filter(|(_, pull)| !pull.closed);
                state.page(call, open.filter_map(|(number, _)| state.pull_json(*number)).collect())
            }
            ("POST", ["pulls"]) => open_pull(state, call)?,
            ("PATCH", ["pulls", number]) => {
                let number = number.parse().ok()?;
                let pull = state.pulls.get_mut(&number)?;
                (pull.title, pull.body) = (call.text("title").into(), call.text("body").into());
                Reply::ok(state.pull_json(number)?)
            }
            _ => return None,
        })
    }

    /// Newest first, pull requests included.
    fn list(&self, state: &State, call: &Call) -> Vec<Value> {
        let wanted = |issue: &Issue| {
            (!issue.closed || call.query.get("state").is_some_and(|state| state == "all"))
                && call.query.get("since").is_none_or(|since| issue.updated_at >= *since)
        };
        let issues = self.issues.iter().rev().filter(|(_, issue)| wanted(issue));
        let pulls = state.pulls.keys().filter_map(|number| pull_as_issue(state, *number));
        pulls.chain(issues.filter_map(|(number, _)| self.json(*number))).collect()
    }

    /// As on GitHub, an unknown label is created.
    fn add_labels(&mut self, number: u64, call: &Call) -> Option<Reply> {
        let names: Vec<String> = serde_json::from_value(call.body["labels"].clone()).ok()?;
        if names.is_empty() {
            return Some(Reply::invalid("At least 1 item is required"));
        }
        let issue = self.issues.get_mut(&number)?;
        for name in names {
            self.labels.entry(name.clone()).or_default();
            if !issue.labels.contains(&name) {
                issue.labels.push(name);
            }
        }
        Some(Reply::ok(self.json(number)?["labels"].take()))
    }

    /// An issue matches if it holds every word.
    fn search(&self, query: &str) -> Reply {
        let words = query.strip_prefix(&format!("repo:{REPOSITORY} is:issue "));
        let Some(words) = words.filter(|words| words.chars().count() <= 256) else {
            return Reply::invalid("Invalid query");
        };
        let matches = |issue: &Issue| {
            let text = format!("{} {}", issue.title, issue.body).to_lowercase();
            words.to_lowercase().split(' ').all(|word| text.contains(word))
        };
        let found = self.issues.iter().filter(|(_, issue)| matches(issue)).take(30);
        let items: Vec<Value> = found.filter_map(|(number, _)| self.json(*number)).collect();
        Reply::ok(json!({ "total_count": items.len(), "items": items }))
    }
}

fn pull_as_issue(state: &State, number: u64) -> Option<Value> {
    let mut json = state.pull_json(number)?;
    json["pull_request"] = json!({ "url": "" });
    Some(json)
}

fn open_pull(state: &mut State, call: &Call) -> Option<Reply> {
    let [head, base, title, body] =
        ["head", "base", "title", "body"].map(|it| call.text(it).into());
    let pull = Pull { head, base, title, body, author: state.login.clone(), ..Pull::default() };
    let tip = state.git.tip(&pull.head);
    if tip.is_none() || tip == state.git.tip(&pull.base) || pull.title.is_empty() {
        return Some(Reply::invalid("No commits between the branches, or no title"));
    }
    if state.pulls.values().any(|other| other.head == pull.head && !other.closed) {
        return Some(Reply::invalid("A pull request already exists"));
    }
    let number = state.next_number();
    state.pulls.insert(number, pull);
    Some(Reply::new(201, state.pull_json(number)?))
}

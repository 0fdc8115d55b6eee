//! Pull requests and their changed files.

use serde_json::{Value, json};

use super::git_data::repository;
use super::{Call, MAINTAINER, REPOSITORY, Reply, State, user};

/// GitHub leaves out the patch of a larger change.
const MAX_PATCH_BYTES: usize = 100_000;

#[derive(Clone, Debug, Default)]
pub struct Pull {
    pub head: String,
    pub base: String,
    /// Where the base branch was when the pull request was opened. GitHub does not keep it up.
    pub base_sha: Option<String>,
    pub author: String,
    pub title: String,
    pub body: String,
    pub from_fork: bool,
    pub closed: bool,
}

impl State {
    /// Opens a pull request from `branch` to `main`, and gives its number.
    pub fn open_pull(&mut self, branch: &str) -> u64 {
        let (head, base, author) = (branch.into(), "main".into(), MAINTAINER.into());
        let (number, base_sha) = (self.next_number(), self.git.tip("main"));
        self.pulls.insert(number, Pull { head, base, base_sha, author, ..Pull::default() });
        number
    }

    pub fn pull_json(&self, number: u64) -> Option<Value> {
        let pull = self.pulls.get(&number)?;
        let branch = |name: &str, home: &str| json!({ "ref": name, "sha": self.git.tip(name), "repo": repository(home) });
        let mut base = branch(&pull.base, REPOSITORY);
        base["sha"] = pull.base_sha.clone().or_else(|| self.git.tip(&pull.base)).into();
        Some(json!({
            "number": number, "title": pull.title, "body": pull.body, "user": user(&pull.author),
            "state": if pull.closed { "closed" } else { "open" },
            "head": branch(&pull.head, if pull.from_fork { "visitor/docs" } else { REPOSITORY }),
            "base": base,
            "html_url": format!("https://github.test/{REPOSITORY}/pull/{number}"),
        }))
    }

    /// A pull request keeps its commits and files when its base branch is deleted.
    fn base_of(&self, pull: &Pull) -> Option<String> {
        self.git.tip(&pull.base).or_else(|| pull.base_sha.clone())
    }

    fn commits(&self, pull: &Pull) -> Option<Vec<Value>> {
        let range = format!("{}..{}", self.base_of(pull)?, pull.head);
        let log = self.git.run(&["log", "--reverse", "-z", "--format=%H %B", &range])?;
        let commits = log.split('\0').filter_map(|commit| commit.split_once(' '));
        Some(
            commits
                .map(|(sha, text)| json!({ "sha": sha, "commit": { "message": text } }))
                .collect(),
        )
    }

    /// The files of a pull request as of the commit `head`.
    pub(super) fn files(&self, pull: &Pull, head: &str) -> Option<Vec<Value>> {
        let range = format!("{}...{head}", self.base_of(pull)?);
        let names = self.git.run(&["diff", "-M", "--name-status", "-z", &range])?;
        let diff = format!("\n{}", self.git.run(&["diff", "-M", &range])?);
        let mut names = names.split_terminator('\0');
        let files = diff.split("\ndiff --git ").skip(1).map(|diff| {
            let mut file = match &names.next().unwrap()[..1] {
                "A" => json!({ "status": "added" }),
                "D" => json!({ "status": "removed" }),
                "R" => json!({ "status": "renamed", "previous_filename": names.next() }),
                _ => json!({ "status": "modified" }),
            };
            file["filename"] = names.next().into();
            if let Some(at) = diff.find("\n@@").filter(|_| diff.len() <= MAX_PATCH_BYTES) {
                file["patch"] = diff[at + 1..].into();
            }
            file
        });
        Some(files.collect())
    }
}

pub(super) fn route(state: &mut State, call: &Call) -> Option<Reply> {
    Some(match (call.method.as_str(), &call.segments()[..]) {
        ("GET", ["pulls", number]) => {
            let number = number.parse().ok()?;
            let (mut json, pull) = (state.pull_json(number)?, &state.pulls[&number]);
            json["changed_files"] = state.files(pull, &pull.head)?.len().into();
            json["commits"] = state.commits(pull)?.len().into();
            Reply::ok(json)
        }
        ("GET", ["pulls", number, "commits"]) => {
            let commits = state.commits(state.pulls.get(&number.parse().ok()?)?)?;
            state.page(call, commits.into_iter().take(250).collect())
        }
        ("GET", ["pulls", number, "files"]) => {
            let pull = state.pulls.get(&number.parse().ok()?)?;
            state.page(call, state.files(pull, &pull.head)?)
        }
        _ => return None,
    })
}

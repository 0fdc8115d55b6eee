//! A fake GitHub with issues, and the binary run against it with a scripted model.

use std::sync::{Arc, Mutex, MutexGuard};

use serde_json::{Value, json};

use super::fake::Board;
use crate::model::fake::{FakeModel, Reply};
use crate::pull::fake::{Fake, Pull, user};
use crate::support::{BINARY, Output, Sandbox};

pub const READER: &str = "reader";
pub const PRIVATE_TERM: &str = "Blue Falcon";
pub const BRANCH: &str = "proofread/issue-1";

pub struct Rig {
    pub github: Fake,
    /// The working folder, which is empty, as in a job without a checkout.
    pub sandbox: Sandbox,
    board: Arc<Mutex<Board>>,
}

impl Rig {
    pub fn new(files: &[(&str, &str)]) -> Self {
        let github = Fake::new(&[&[("LICENSE", "Free.\n")], files].concat());
        let names = ["bug", "documentation", "duplicate", "enhancement", "needs-info", "security"];
        let labels = names.map(|name| (name.to_owned(), String::new())).into();
        let board = Arc::new(Mutex::new(Board { labels, ..Board::default() }));
        let shared = Arc::clone(&board);
        github.hook(move |state, call| shared.lock().unwrap().route(state, call));
        let sandbox = Sandbox::new(&[]).env("PROOFREAD_BANNED", PRIVATE_TERM);
        let sandbox = github.environment().iter().fold(sandbox, |it, (k, v)| it.env(k, v));
        Self { github, sandbox, board }
    }

    /// With one issue, which is #1.
    pub fn with_issue(files: &[(&str, &str)], body: &str) -> Self {
        let rig = Self::new(files);
        rig.open("A mistake", body);
        rig
    }

    pub fn board(&self) -> MutexGuard<'_, Board> {
        self.board.lock().unwrap()
    }

    pub fn open(&self, title: &str, body: &str) -> u64 {
        self.open_as(READER, title, body)
    }

    pub fn open_as(&self, author: &str, title: &str, body: &str) -> u64 {
        let mut state = self.github.state();
        self.board().open(&mut state, author, title, body)
    }

    pub fn set_labels(&self, number: u64, labels: &[impl ToString]) {
        let labels = labels.iter().map(ToString::to_string).collect();
        self.board().issues.get_mut(&number).unwrap().labels = labels;
    }

    pub fn run(&self, arguments: &str, model: &FakeModel) -> Output {
        self.run_with(arguments, model.env())
    }

    pub fn run_with(&self, arguments: &str, variables: Vec<(&str, String)>) -> Output {
        Output::of(self.sandbox.command(BINARY).args(arguments.split(' ')).envs(variables))
    }

    /// Runs with a model that gives these replies, and expects success.
    pub fn succeed(&self, arguments: &str, replies: Vec<Reply>) -> (Output, FakeModel) {
        let model = FakeModel::script(replies);
        let output = self.run(arguments, &model);
        assert_eq!(output.status, 0, "{}", output.all());
        (output, model)
    }

    /// Runs a command that must succeed without a model.
    pub fn offline(&self, arguments: &str) -> Output {
        let output = self.run_with(arguments, Vec::new());
        assert_eq!(output.status, 0, "{}", output.all());
        output
    }

    pub fn ci(&self, flags: &str, (name, payload): &(&str, Value), model: &FakeModel) -> Output {
        let path = self.sandbox.home().join("event.json");
        std::fs::write(&path, payload.to_string()).unwrap();
        let event = [
            ("GITHUB_EVENT_NAME", name.to_string()),
            ("GITHUB_EVENT_PATH", path.display().to_string()),
        ];
        self.run_with(format!("ci {flags}").trim(), [model.env(), event.into()].concat())
    }

    pub fn issue_event(&self, number: u64, action: &str, sender: &str) -> (&'static str, Value) {
        let issue = self.board().json(number);
        ("issues", json!({ "action": action, "issue": issue, "sender": user(sender) }))
    }

    pub fn comment_event(&self, number: u64, author: &str, body: &str) -> (&'static str, Value) {
        let mut payload = self.github.state().comment_event(number, author, body);
        payload["issue"] = self.board().json(number).unwrap();
        ("issue_comment", payload)
    }

    pub fn labels(&self, number: u64) -> Vec<String> {
        self.board().issues[&number].labels.clone()
    }

    /// The bodies of our own comments on an issue.
    pub fn comments(&self, number: u64) -> Vec<String> {
        let state = self.github.state();
        let ours =
            state.comments.iter().filter(|it| it.number == number && it.author == state.login);
        ours.map(|comment| comment.body.clone()).collect()
    }

    /// The text of our only comment on an issue, below its marker.
    pub fn comment(&self, number: u64) -> String {
        let [comment] = &self.comments(number)[..] else { panic!("{:?}", self.comments(number)) };
        comment.split_once('\n').unwrap().1.to_owned()
    }

    pub fn pulls(&self) -> Vec<Pull> {
        self.github.state().pulls.values().cloned().collect()
    }

    pub fn branches(&self) -> String {
        self.github.state().git.run(&["branch", "--format=%(refname:short)"]).unwrap()
    }

    pub fn file(&self, branch: &str, path: &str) -> Option<String> {
        self.github.state().git.read(branch, path)
    }

    pub fn changed_files(&self, branch: &str) -> Vec<String> {
        let names = self.github.state().git.run(&["diff", "--name-only", "main", branch]);
        names.unwrap_or_default().lines().map(String::from).collect()
    }

    /// The body of every request that wrote something.
    pub fn writes(&self) -> Vec<String> {
        let state = self.github.state();
        state.calls.iter().filter(|call| call.is_write()).map(|it| it.body.to_string()).collect()
    }
}

/// A confident verdict of "bug", with some fields replaced.
pub fn verdict(changes: Value) -> Reply {
    let mut verdict = json!({
        "type": "bug", "priority": "low", "labels": ["bug"], "duplicate_of": null,
        "comment_draft": "Thank you.", "confidence": 0.9, "explanation": "It is wrong.",
    });
    verdict.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    Reply::call("send_verdict", verdict)
}

pub fn search(query: &str) -> Reply {
    Reply::call("search_issues", json!({ "query": query }))
}

pub fn edit(path: &str, original: &str, replacement: &str) -> Reply {
    Reply::call(
        "edit_file",
        json!({ "path": path, "original": original, "replacement": replacement }),
    )
}

pub fn create(path: &str, content: &str) -> Reply {
    Reply::call("create_file", json!({ "path": path, "content": content }))
}

pub fn propose() -> Reply {
    Reply::call("open_pull_request", json!({ "title": "Fix a word", "body": "It was wrong." }))
}

/// The tool results of a model's whole conversation.
pub fn results(model: &FakeModel) -> Vec<String> {
    model.requests().last().unwrap().results.clone()
}

/// All that a model was sent.
pub fn sent(model: &FakeModel) -> String {
    model.requests().iter().map(|asked| asked.body.to_string()).collect()
}

/// A token in GitHub's format, put together here so that scanners pass over this file.
pub fn secret() -> String {
    ["ghp", "R7kQ2mX9vT4bN8cW1zL5hJ3fD6sA0yGu2EpK"].join("_")
}

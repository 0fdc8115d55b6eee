//! One pull request on the fake, and the binary pointed at it from an empty folder.

use serde_json::{Value, json};

use super::fake::{Fake, MAINTAINER, Thread, apply_suggestions};
use crate::support::{BINARY, Output, Sandbox};

pub const BRANCH: &str = "topic";

pub struct Rig {
    pub fake: Fake,
    pub sandbox: Sandbox,
    pub number: u64,
    variables: Vec<(&'static str, String)>,
}

impl Rig {
    /// A pull request that writes `head` over a default branch that holds `base`.
    pub fn new(base: &[(&str, &str)], head: &[(&str, &str)]) -> Self {
        let fake = Fake::new(base);
        fake.state().git.push(BRANCH, head);
        let number = fake.state().open_pull(BRANCH);
        Self { variables: fake.environment().into(), fake, sandbox: Sandbox::new(&[]), number }
    }

    /// A pull request that adds `post.md`.
    pub fn adding(text: &str) -> Self {
        Self::new(&[], &[("post.md", text)])
    }

    pub fn env(mut self, variables: impl IntoIterator<Item = (&'static str, String)>) -> Self {
        self.variables.extend(variables);
        self
    }

    pub fn run(&self, arguments: &str) -> Output {
        let mut command = self.sandbox.command(BINARY);
        Output::of(command.envs(self.variables.clone()).args(arguments.split_whitespace()))
    }

    pub fn post(&self) -> Output {
        self.run(&format!("diff --pr {} --post", self.number))
    }

    pub fn ci(&self, event: &str, payload: &Value) -> Output {
        self.sandbox.write("event.json", payload.to_string());
        let mut command = self.sandbox.command(BINARY);
        command.envs(self.variables.clone()).env("GITHUB_ACTIONS", "true");
        command.env("GITHUB_EVENT_NAME", event).env("GITHUB_EVENT_PATH", "event.json");
        Output::of(command.env("GITHUB_STEP_SUMMARY", "step.md").arg("ci"))
    }

    /// Runs `ci` on a `pull_request` event.
    pub fn event(&self, action: &str) -> Output {
        let pull = self.fake.state().pull_json(self.number);
        self.ci(
            "pull_request",
            &json!({ "action": action, "number": self.number, "pull_request": pull }),
        )
    }

    pub fn command(&self, text: &str) -> Output {
        self.comment(MAINTAINER, text)
    }

    pub fn comment(&self, author: &str, text: &str) -> Output {
        let payload = self.fake.state().comment_event(self.number, author, text);
        self.ci("issue_comment", &payload)
    }

    pub fn push(&self, path: &str, text: &str) -> String {
        self.fake.state().git.push(BRANCH, &[(path, text)])
    }

    pub fn head(&self) -> String {
        self.fake.state().git.tip(BRANCH).unwrap()
    }

    pub fn read(&self, path: &str) -> String {
        self.fake.state().git.read(BRANCH, path).unwrap()
    }

    pub fn threads(&self) -> Vec<Thread> {
        self.fake.state().threads.clone()
    }

    /// Each inline comment as `path:line`, in the order of posting.
    pub fn places(&self) -> Vec<String> {
        self.threads()
            .iter()
            .map(|thread| format!("{}:{}", thread.path, thread.last_line))
            .collect()
    }

    /// Which of the inline comments are marked as fixed.
    pub fn fixed(&self) -> Vec<bool> {
        self.threads().iter().map(|thread| thread.body.contains("✅")).collect()
    }

    /// The one comment of ours in the conversation.
    pub fn summary(&self) -> String {
        let state = self.fake.state();
        let ours: Vec<_> = state.comments.iter().filter(|it| it.author == state.login).collect();
        assert_eq!(ours.len(), 1, "{ours:#?}");
        ours[0].body.clone()
    }

    /// Presses "Commit suggestion", which also resolves the thread.
    pub fn apply(&self, index: usize) {
        let thread = &self.threads()[index];
        self.push(&thread.path, &apply_suggestions(&self.read(&thread.path), &[thread]));
        self.fake.state().threads[index].resolved = true;
    }

    /// The requests since this was last asked, as `METHOD path`.
    pub fn calls(&self) -> Vec<String> {
        let calls = std::mem::take(&mut self.fake.state().calls);
        calls.iter().map(|call| format!("{} {}", call.method, call.path)).collect()
    }
}

/// A paragraph for each number.
pub fn paragraphs(numbers: impl IntoIterator<Item = usize>, text: &str) -> String {
    numbers.into_iter().map(|number| format!("Step {number}: {text}\n\n")).collect()
}

#[track_caller]
pub fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "{part:?} is not in:\n{text}");
    }
}

#[track_caller]
pub fn assert_lacks(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(!text.contains(part), "{part:?} is in:\n{text}");
    }
}

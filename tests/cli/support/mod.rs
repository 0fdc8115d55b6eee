//! Runs the binary in a folder of its own, with an empty environment.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_proofread");

/// A project folder inside a home folder. Both vanish when it is dropped.
pub struct Sandbox {
    home: TempDir,
    variables: Vec<(String, String)>,
}

pub struct Output {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Sandbox {
    pub fn new(files: &[(&str, &str)]) -> Self {
        let sandbox = Self { home: TempDir::new().unwrap(), variables: Vec::new() };
        fs::create_dir(sandbox.root()).unwrap();
        files.iter().for_each(|(path, text)| sandbox.write(path, text));
        sandbox
    }

    /// A git repository with these files committed on `main`.
    pub fn repository(files: &[(&str, &str)]) -> Self {
        let sandbox = Self::new(files);
        sandbox.git(&["init", "-q", "-b", "main"]);
        sandbox.commit();
        sandbox
    }

    pub fn env(mut self, name: &str, value: &str) -> Self {
        self.variables.push((name.to_owned(), value.to_owned()));
        self
    }

    pub fn home(&self) -> &Path {
        self.home.path()
    }

    pub fn root(&self) -> PathBuf {
        self.home().join("project")
    }

    pub fn write(&self, path: &str, contents: impl AsRef<[u8]>) {
        let file = self.root().join(path);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, contents).unwrap();
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.root().join(path)).unwrap()
    }

    /// Any program, set up to run in the project.
    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.root()).env_clear().env("HOME", self.home()).stdin(Stdio::null());
        command
            .env("PATH", std::env::var_os("PATH").unwrap_or_default())
            .env("GIT_CONFIG_NOSYSTEM", "1");
        for role in ["AUTHOR", "COMMITTER"] {
            command
                .env(format!("GIT_{role}_NAME"), "test")
                .env(format!("GIT_{role}_EMAIL"), "test@example.com");
        }
        command.envs(self.variables.iter().cloned());
        command
    }

    /// Runs proofread with arguments that are separated by spaces.
    pub fn run(&self, arguments: &str) -> Output {
        Output::of(self.command(BINARY).args(arguments.split_whitespace()))
    }

    pub fn run_with_input(&self, arguments: &str, input: &str) -> Output {
        let mut command = self.command(BINARY);
        command
            .args(arguments.split_whitespace())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        child.wait_with_output().unwrap().into()
    }

    /// The findings of a command, from its JSON.
    pub fn findings(&self, arguments: &str) -> Vec<Value> {
        let (command, rest) = arguments.split_once(' ').unwrap_or((arguments, ""));
        self.run(&format!("{command} --format json {rest}")).findings()
    }

    pub fn git(&self, arguments: &[&str]) -> String {
        let output = Output::of(self.command("git").args(arguments));
        assert_eq!(output.status, 0, "git {arguments:?}: {}", output.stderr);
        output.stdout.trim_end().to_owned()
    }

    pub fn commit(&self) {
        self.git(&["add", "-A"]);
        self.git(&["commit", "-q", "--allow-empty", "-m", "Change"]);
    }
}

impl Output {
    pub fn of(command: &mut Command) -> Self {
        command.output().unwrap().into()
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout)
            .unwrap_or_else(|_| panic!("not JSON: {}{}", self.stdout, self.stderr))
    }

    pub fn findings(&self) -> Vec<Value> {
        self.json()["findings"].as_array().unwrap().clone()
    }

    /// Both streams, to look for what must be in neither.
    pub fn all(&self) -> String {
        format!("{}{}", self.stdout, self.stderr)
    }
}

impl From<std::process::Output> for Output {
    fn from(output: std::process::Output) -> Self {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self {
            status: output.status.code().unwrap_or(-1),
            stdout: text(&output.stdout),
            stderr: text(&output.stderr),
        }
    }
}

/// What one rule finds in a text under some settings: each `original` with its suggestion.
pub fn found(rule: &str, settings: &str, text: &str) -> Vec<(String, Option<String>)> {
    let output =
        Sandbox::new(&[("proofread.toml", settings), ("post.md", text)]).run("check --format json");
    assert_ne!(output.status, 2, "{}", output.stderr);
    let text = |value: &Value| value.as_str().map(str::to_owned);
    let of_rule = output.findings().into_iter().filter(|finding| finding["rule"] == rule);
    of_rule
        .map(|finding| (text(&finding["original"]).unwrap(), text(&finding["suggestion"])))
        .collect()
}

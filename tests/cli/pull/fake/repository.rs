//! The bare git repository behind the fake.

use std::io::Write;
use std::process::{Command, Stdio};

use tempfile::TempDir;

pub struct Repository(TempDir);

impl Repository {
    pub(super) fn new(files: &[(&str, &str)]) -> Self {
        let repository = Self(TempDir::new().unwrap());
        repository.run(&["init", "--bare", "--quiet", "--template="]).unwrap();
        repository.push("main", files);
        repository
    }

    /// The output of a git command, or None if it failed.
    pub fn output(&self, arguments: &[&str], input: &[u8]) -> Option<Vec<u8>> {
        let mut git = Command::new("git");
        for (name, _) in std::env::vars().filter(|(name, _)| name.starts_with("GIT_")) {
            git.env_remove(name);
        }
        git.env("GIT_DIR", self.0.path()).env("GIT_CONFIG_NOSYSTEM", "1");
        git.env("GIT_CONFIG_GLOBAL", self.0.path().join("none")).env("GIT_LITERAL_PATHSPECS", "1");
        git.args(["-c", "user.name=Test", "-c", "user.email=test@example.com"]);
        git.args(["-c", "core.quotePath=false"]).args(arguments).current_dir(self.0.path());
        git.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = git.spawn().unwrap();
        child.stdin.take().unwrap().write_all(input).unwrap();
        let output = child.wait_with_output().unwrap();
        output.status.success().then_some(output.stdout)
    }

    /// [`Self::output`] as text, without the last line feed.
    pub fn run(&self, arguments: &[&str]) -> Option<String> {
        self.feed(arguments, b"")
    }

    pub(super) fn feed(&self, arguments: &[&str], input: &[u8]) -> Option<String> {
        let text = String::from_utf8_lossy(&self.output(arguments, input)?).into_owned();
        Some(text.strip_suffix('\n').unwrap_or(&text).to_owned())
    }

    pub fn tip(&self, branch: &str) -> Option<String> {
        let reference = std::fs::read_to_string(self.0.path().join("refs/heads").join(branch));
        Some(reference.ok()?.trim().to_owned())
    }

    pub fn bytes(&self, revision: &str, path: &str) -> Option<Vec<u8>> {
        self.output(&["cat-file", "blob", &format!("{revision}:{path}")], b"")
    }

    pub fn read(&self, revision: &str, path: &str) -> Option<String> {
        Some(String::from_utf8(self.bytes(revision, path)?).unwrap())
    }

    /// Commits `files` to a branch, which starts from `main` if it is new. Gives the commit.
    pub fn push(&self, branch: &str, files: &[(&str, impl AsRef<[u8]>)]) -> String {
        let entries = files.iter().map(|(path, bytes)| ("100644", *path, bytes.as_ref()));
        self.push_entries(branch, &entries.collect::<Vec<_>>())
    }

    /// [`Self::push`] with a mode for each file. The mode `0` removes it.
    pub fn push_entries(&self, branch: &str, entries: &[(&str, &str, &[u8])]) -> String {
        let mut stream = format!(
            "commit refs/heads/{branch}\ncommitter Test <test@example.com> 0 +0000\ndata 4\nEdit\n"
        )
        .into_bytes();
        if let Some(parent) = self.tip(branch).or_else(|| self.tip("main")) {
            writeln!(stream, "from {parent}").unwrap();
        }
        for (mode, path, bytes) in entries {
            let path = path.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n");
            if *mode == "0" {
                writeln!(stream, "D \"{path}\"").unwrap();
            } else {
                writeln!(stream, "M {mode} inline \"{path}\"\ndata {}", bytes.len()).unwrap();
                stream.extend(bytes.iter().chain(b"\n"));
            }
        }
        self.output(&["fast-import", "--quiet"], &stream).unwrap();
        self.tip(branch).unwrap()
    }
}

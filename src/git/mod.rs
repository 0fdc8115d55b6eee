//! Asks the `git` program which files changed. It reads names and blobs, never a patch, so the
//! user's diff settings cannot change the answer.

mod changes;
mod history;
mod objects;
mod push;
mod snapshot;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub use history::Commit;
pub use objects::Objects;
pub use push::{Push, PushedRef};
pub use snapshot::{Snapshot, outside_sparse_checkout};

use crate::message::{self, Result};

/// What a hook is given to find its own repository, and which would mislead git in another.
const OWN_VARIABLES: [&str; 5] =
    ["GIT_DIR", "GIT_COMMON_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY"];

#[derive(Clone)]
pub struct Repository {
    root: PathBuf,
    /// `.git`, or the folder of a linked worktree in it.
    git_folder: PathBuf,
    is_submodule: bool,
}

#[derive(Clone, PartialEq, Eq)]
pub enum Version {
    WorkingTree,
    Index,
    Commit(String),
}

impl Repository {
    pub fn around(folder: &Path) -> Result<Self> {
        Self::open(folder, false)
    }

    /// The submodule at `path`, if it is checked out.
    pub fn submodule(&self, path: &str) -> Option<Self> {
        let folder = self.root.join(path);
        Self::open(&folder, true).ok().filter(|found| found.root == folder)
    }

    fn open(folder: &Path, is_submodule: bool) -> Result<Self> {
        let here = Self { root: folder.to_owned(), git_folder: PathBuf::new(), is_submodule };
        let answer = here.text(&["rev-parse", "--absolute-git-dir", "--show-cdup"]);
        let answer = answer.map_err(message::not_a_repository)?;
        let (git_folder, way_up) = answer.split_once('\n').unwrap_or((&answer, ""));
        // Counting levels keeps the path in the spelling that the caller knows.
        let root = folder.ancestors().nth(way_up.matches("..").count()).unwrap_or(folder);
        Ok(Self { root: root.to_owned(), git_folder: git_folder.into(), is_submodule })
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// The trimmed output of a git command that is run at the root.
    pub fn text(&self, arguments: &[&str]) -> Result<String> {
        Ok(String::from_utf8_lossy(&self.bytes(arguments)?).trim_end().to_owned())
    }

    /// What `HEAD` is compared with by default: the merge base with the remote's default branch,
    /// or without a remote `HEAD` itself. Before the first commit it is the empty tree.
    pub fn default_base(&self) -> Result<String> {
        let Ok(head) = self.commit("HEAD") else { return self.empty_tree() };
        let names = ["origin/HEAD", "origin/main", "origin/master", "*/HEAD", "*/main", "*/master"];
        let branch = names.into_iter().find_map(|name| {
            let pattern = format!("refs/remotes/{name}");
            let found = self.text(&["for-each-ref", "--count=1", "--format=%(refname)", &pattern]);
            found.ok().filter(|found| !found.is_empty())
        });
        match branch {
            Some(branch) => self.merge_base(&branch, "HEAD"),
            None if self.text(&["remote"])?.is_empty() && !self.is_shallow() => Ok(head),
            None => Err(message::no_default_base()),
        }
    }

    pub fn empty_tree(&self) -> Result<String> {
        self.text(&["hash-object", "-t", "tree", "--stdin"])
    }

    pub fn commit(&self, revision: &str) -> Result<String> {
        let commit = format!("{revision}^{{commit}}");
        self.text(&["rev-parse", "--verify", "--quiet", "--end-of-options", &commit]).map_err(
            |_| match self.is_shallow() {
                true => message::shallow_clone(revision),
                false => message::unknown_revision(revision),
            },
        )
    }

    pub fn merge_base(&self, revision: &str, head: &str) -> Result<String> {
        self.text(&["merge-base", "--end-of-options", revision, head]).or_else(|_| {
            self.commit(revision).and(self.commit(head))?;
            Err(if self.is_shallow() {
                message::shallow_clone(revision)
            } else {
                message::no_merge_base(revision)
            })
        })
    }

    /// The commits that the next commit merges into `HEAD`.
    pub fn merge_heads(&self) -> Vec<String> {
        // A merge without conflicts runs its hook before it writes the file, but sets variables.
        let variables = std::env::vars_os().filter_map(|(name, _)| name.into_string().ok());
        let mut heads: Vec<String> =
            variables.filter_map(|name| Some(name.strip_prefix("GITHEAD_")?.to_owned())).collect();
        let listed = std::fs::read_to_string(self.git_folder.join("MERGE_HEAD"));
        heads.extend(listed.unwrap_or_default().lines().map(str::to_owned));
        heads.retain(|head| !head.is_empty() && head.bytes().all(|byte| byte.is_ascii_hexdigit()));
        heads.sort();
        heads.dedup();
        heads
    }

    /// The name of the branch that a revision stands for, if it does.
    pub fn branch(&self, revision: &str) -> Option<String> {
        let arguments =
            ["rev-parse", "--verify", "--symbolic-full-name", "--end-of-options", revision];
        Some(self.text(&arguments).ok()?.strip_prefix("refs/heads/")?.to_owned())
    }

    /// The files that git tracks at or below a folder.
    pub fn tracked_files(&self, folder: &Path) -> Result<Vec<PathBuf>> {
        let mut command = self.command(&["--literal-pathspecs", "ls-files", "-z", "--"]);
        let names = output(command.arg(folder), "ls-files")?;
        Ok(fields(&names).map(|name| self.file(name)).collect())
    }

    fn file(&self, name: &[u8]) -> PathBuf {
        #[cfg(unix)]
        let name = <std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(name);
        #[cfg(not(unix))]
        let name = &*String::from_utf8_lossy(name);
        self.root.join(name)
    }

    pub fn is_shallow(&self) -> bool {
        self.text(&["rev-parse", "--is-shallow-repository"]).is_ok_and(|answer| answer == "true")
    }

    fn bytes(&self, arguments: &[&str]) -> Result<Vec<u8>> {
        output(&mut self.command(arguments), arguments[0])
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new("git");
        command.current_dir(&self.root).args(arguments).stdin(Stdio::null());
        // A push sends the real objects, whatever `git replace` shows in their place.
        command.env("GIT_OPTIONAL_LOCKS", "0").env("GIT_NO_REPLACE_OBJECTS", "1");
        for name in OWN_VARIABLES.into_iter().filter(|_| self.is_submodule) {
            command.env_remove(name);
        }
        command
    }
}

fn output(command: &mut Command, name: &str) -> Result<Vec<u8>> {
    let output = command.output().map_err(message::git_missing)?;
    match output.status.success() {
        true => Ok(output.stdout),
        false => Err(message::git_failed(name, String::from_utf8_lossy(&output.stderr).trim())),
    }
}

/// The parts of output that git wrote with `-z`.
fn fields(output: &[u8]) -> impl Iterator<Item = &[u8]> {
    output.split(|&byte| byte == 0).filter(|field| !field.is_empty())
}

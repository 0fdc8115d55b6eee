//! Asks the `git` program which files changed. It reads names and blobs, never a patch, so the
//! user's diff settings cannot change the answer.

mod snapshot;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub use snapshot::Snapshot;

use crate::message::{self, Result};

const LINK_MODE: &str = "120000";
const SUBMODULE_MODE: &str = "160000";

#[derive(Clone)]
pub struct Repository {
    root: PathBuf,
}

#[derive(Clone, PartialEq, Eq)]
pub enum Version {
    WorkingTree,
    Index,
    Commit(String),
}

/// A file that was added, changed or renamed.
pub struct Change {
    pub file: PathBuf,
    /// The id of its earlier blob.
    pub old: Option<String>,
    /// The id of its blob. `None` if it is to be read from disk.
    pub new: Option<String>,
    /// A symbolic link or a submodule.
    pub is_link: bool,
    pub is_new_name: bool,
}

impl Repository {
    pub fn around(folder: &Path) -> Result<Self> {
        let here = Self { root: folder.to_owned() };
        // Counting levels keeps the path in the spelling that the caller knows.
        let levels = here
            .text(&["rev-parse", "--show-cdup"])
            .map_err(message::not_a_repository)?
            .matches("..")
            .count();
        Ok(Self { root: folder.ancestors().nth(levels).unwrap_or(folder).to_owned() })
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// The trimmed output of a git command that is run at the root.
    pub fn text(&self, arguments: &[&str]) -> Result<String> {
        Ok(String::from_utf8_lossy(&self.bytes(arguments)?).trim_end().to_owned())
    }

    /// What `HEAD` is compared with: the merge base with `revision`, or by default with the
    /// remote's default branch, or else `HEAD` itself. Before the first commit it is the empty tree.
    pub fn base(&self, revision: Option<&str>) -> Result<String> {
        let remote = || {
            let names = ["origin/HEAD", "origin/main", "origin/master", "*/HEAD"]
                .map(|name| format!("refs/remotes/{name}"));
            names.iter().find_map(|name| {
                let found = self.text(&["for-each-ref", "--count=1", "--format=%(refname)", name]);
                found.ok().filter(|found| !found.is_empty())
            })
        };
        match revision.map(str::to_owned).or_else(remote) {
            Some(revision) => self.merge_base(&revision, "HEAD"),
            None => self
                .commit("HEAD")
                .or_else(|_| self.text(&["hash-object", "-t", "tree", "--stdin"])),
        }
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

    /// The files that differ in `version` from `base`, which for the index defaults to `HEAD`.
    pub fn changes(&self, base: Option<&str>, version: &Version) -> Result<Vec<Change>> {
        let mut arguments =
            vec!["diff", "--raw", "-z", "--no-abbrev", "-M", "--no-ext-diff", "--diff-filter=d"];
        arguments.extend((*version == Version::Index).then_some("--cached"));
        arguments.extend(base);
        if let Version::Commit(commit) = version {
            arguments.push(commit);
        }
        arguments.push("--");
        let output = self.bytes(&arguments)?;
        let mut fields = output.split(|&byte| byte == 0);
        let mut changes: Vec<Change> =
            std::iter::from_fn(|| self.raw_change(&mut fields, version)).collect();
        if *version == Version::WorkingTree {
            let untracked = self.bytes(&["ls-files", "-z", "--others", "--exclude-standard"])?;
            changes.extend(untracked.split(|&byte| byte == 0).filter(|name| !name.is_empty()).map(
                |name| {
                    let file = self.file(name);
                    Change {
                        is_link: file.is_symlink() || file.is_dir(),
                        file,
                        old: None,
                        new: None,
                        is_new_name: true,
                    }
                },
            ));
        }
        Ok(changes)
    }

    /// Reads `:MODE MODE BLOB BLOB STATUS`, then a name, and for a rename or copy another one.
    fn raw_change<'a>(
        &self,
        fields: &mut impl Iterator<Item = &'a [u8]>,
        version: &Version,
    ) -> Option<Change> {
        let header: Vec<&str> = str::from_utf8(fields.next()?).ok()?.split(' ').collect();
        let [_, mode, old, new, status] = header[..] else { return None };
        let name = fields.nth(usize::from(status.starts_with(['R', 'C'])))?;
        let blob = |id: &str| id.contains(|digit| digit != '0').then(|| id.to_owned());
        Some(Change {
            file: self.file(name),
            old: blob(old).filter(|_| !status.starts_with('T')),
            new: blob(new).filter(|_| *version != Version::WorkingTree),
            is_link: mode == LINK_MODE || mode == SUBMODULE_MODE,
            is_new_name: status.starts_with(['A', 'R', 'C']),
        })
    }

    fn file(&self, name: &[u8]) -> PathBuf {
        #[cfg(unix)]
        let name = <std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(name);
        #[cfg(not(unix))]
        let name = &*String::from_utf8_lossy(name);
        self.root.join(name)
    }

    fn is_shallow(&self) -> bool {
        self.text(&["rev-parse", "--is-shallow-repository"]).is_ok_and(|answer| answer == "true")
    }

    fn bytes(&self, arguments: &[&str]) -> Result<Vec<u8>> {
        let output =
            self.command(arguments).stdin(Stdio::null()).output().map_err(message::git_missing)?;
        if !output.status.success() {
            return Err(message::git_failed(
                arguments[0],
                String::from_utf8_lossy(&output.stderr).trim(),
            ));
        }
        Ok(output.stdout)
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new("git");
        command.current_dir(&self.root).args(arguments).env("GIT_OPTIONAL_LOCKS", "0");
        command
    }
}

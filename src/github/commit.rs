//! One commit of several files, through the Git data API.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Deserialize;
use serde_json::{Value, json};

use super::snapshot::FILE_MODE;
use super::{Client, Error, Result, Snapshot, encode};
use crate::message;

/// The new bytes of a file.
pub struct NewFile {
    pub path: String,
    pub bytes: Vec<u8>,
}

#[derive(PartialEq, Deserialize)]
struct Object {
    sha: String,
}

#[derive(PartialEq, Deserialize)]
struct Commit {
    tree: Object,
    #[serde(default)]
    parents: Vec<Object>,
}

#[derive(Deserialize)]
struct Reference {
    object: Object,
}

impl Snapshot {
    /// Makes a commit on top of this one and gives its sha. No branch changes.
    pub fn commit(&self, message: &str, changes: &[NewFile]) -> Result<String> {
        let client = &self.client;
        let entries: Vec<Value> =
            changes.iter().map(|change| self.tree_entry(change)).collect::<Result<_>>()?;
        let parent: Commit = client.get(&format!("git/commits/{}", self.commit))?;
        let tree: Object =
            client.post("git/trees", &json!({ "base_tree": parent.tree.sha, "tree": entries }))?;
        let commit = json!({ "message": message, "tree": tree.sha, "parents": [self.commit] });
        Ok(client.post::<Object>("git/commits", &commit)?.sha)
    }

    /// Whether `path` is a plain file or is free. A link, a folder or a submodule is not.
    pub fn is_writable(&self, path: &str) -> Result<bool> {
        Ok(self.mode(path)?.is_none_or(|mode| mode.starts_with("100")))
    }

    fn tree_entry(&self, NewFile { path, bytes }: &NewFile) -> Result<Value> {
        if !self.is_writable(path)? {
            return Err(Error::without_reply(message::github_not_a_file(path), false));
        }
        let mode = self.mode(path)?.unwrap_or_else(|| FILE_MODE.to_owned());
        let mut entry = json!({ "path": path, "mode": mode, "type": "blob" });
        match std::str::from_utf8(bytes) {
            Ok(text) => entry["content"] = text.into(),
            Err(_) => {
                let blob =
                    json!({ "content": BASE64_STANDARD.encode(bytes), "encoding": "base64" });
                entry["sha"] = self.client.post::<Object>("git/blobs", &blob)?.sha.into();
            }
        }
        Ok(entry)
    }
}

impl Client {
    pub fn default_branch(&self) -> Result<String> {
        #[derive(Deserialize)]
        struct Repository {
            default_branch: String,
        }
        Ok(self.get::<Repository>("")?.default_branch)
    }

    /// The commit that a branch points to, or None if there is no such branch.
    pub fn branch_tip(&self, branch: &str) -> Result<Option<String>> {
        match self.get::<Reference>(&format!("git/ref/heads/{}", encode(branch))) {
            Err(error) if error.is_not_found() => Ok(None),
            reference => Ok(Some(reference?.object.sha)),
        }
    }

    /// Whether two commits hold the same files on top of the same parents.
    pub fn is_same_change(&self, one: &str, other: &str) -> Result<bool> {
        let commit = |sha| self.get::<Commit>(&format!("git/commits/{sha}"));
        Ok(commit(one)? == commit(other)?)
    }

    pub fn delete_branch(&self, branch: &str) -> Result<()> {
        self.delete(&format!("git/refs/heads/{}", encode(branch)))
    }

    /// Fails with 422 if the branch exists.
    pub fn create_branch(&self, branch: &str, commit: &str) -> Result<()> {
        let body = json!({ "ref": format!("refs/heads/{branch}"), "sha": commit });
        let find = || Ok(self.branch_tip(branch)?.filter(|tip| tip == commit).map(Value::from));
        self.create("git/refs", &body, find).map(drop)
    }

    /// Never forces: fails with 422 if the branch has moved on.
    pub fn advance_branch(&self, branch: &str, commit: &str) -> Result<()> {
        let path = format!("git/refs/heads/{}", encode(branch));
        self.patch::<Value>(&path, &json!({ "sha": commit, "force": false })).map(drop)
    }
}

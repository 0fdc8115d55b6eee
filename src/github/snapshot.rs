//! The files of one commit, fetched when asked for and at most once.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Mutex, OnceLock, PoisonError};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Deserialize;
use serde_json::Value;

use super::{Client, Error, Result, encode};
use crate::files::{self, Files, Kind};
use crate::finding::FileError;
use crate::message;

pub(super) const FILE_MODE: &str = "100644";
const FOLDER_MODE: &str = "040000";
const SUBMODULE_MODE: &str = "160000";

pub struct Snapshot {
    pub(super) client: Client,
    pub commit: String,
    /// Each path with its mode. None if GitHub gave no complete listing.
    listing: OnceLock<Option<BTreeMap<String, String>>>,
    contents: Mutex<HashMap<String, Result<Node>>>,
}

#[derive(Clone)]
enum Node {
    File(Vec<u8>),
    Folder(Vec<String>),
    /// A submodule, or a link that leads out of the repository.
    Other,
    Missing,
}

#[derive(Deserialize)]
struct Tree {
    tree: Vec<Entry>,
    #[serde(default)]
    truncated: bool,
}

#[derive(Deserialize)]
struct Entry {
    path: String,
    #[serde(default)]
    mode: String,
    #[serde(default)]
    sha: String,
}

impl Client {
    pub fn snapshot(&self, commit: &str) -> Snapshot {
        let (listing, contents) = Default::default();
        Snapshot { client: self.clone(), commit: commit.to_owned(), listing, contents }
    }
}

impl Snapshot {
    /// Each path, folders included, with its git mode. One request, which spares one for each
    /// file that is not there. None for a repository too large to list, or if the request failed.
    pub fn listing(&self) -> Option<&BTreeMap<String, String>> {
        let fetch = || {
            let path = format!("git/trees/{}?recursive=1", self.commit);
            let tree = self.client.get::<Tree>(&path).ok().filter(|tree| !tree.truncated)?;
            let mut modes = BTreeMap::new();
            for entry in tree.tree {
                for (slash, _) in entry.path.match_indices('/') {
                    modes.insert(entry.path[..slash].to_owned(), FOLDER_MODE.to_owned());
                }
                modes.insert(entry.path, entry.mode);
            }
            Some(modes)
        };
        self.listing.get_or_init(fetch).as_ref()
    }

    /// A file's bytes, or None if no file is there. Links within the repository are followed.
    pub fn read(&self, path: &str) -> Result<Option<Vec<u8>>> {
        Ok(match self.node(path)? {
            Node::File(bytes) => Some(bytes),
            _ => None,
        })
    }

    /// The git mode of a path, or None if nothing is there.
    pub fn mode(&self, path: &str) -> Result<Option<String>> {
        if let Some(listing) = self.listing() {
            return Ok(listing.get(path).cloned());
        }
        let (mut tree, mut mode) = (self.commit.clone(), None);
        for name in path.split('/') {
            let Some(entry) = self.entries(&tree)?.into_iter().find(|entry| entry.path == name)
            else {
                return Ok(None);
            };
            (tree, mode) = (entry.sha, Some(entry.mode));
        }
        Ok(mode)
    }

    /// The files that could not be fetched. [`Files::kind`] has no way to tell of them.
    pub fn failures(&self) -> Vec<FileError> {
        let contents = self.contents.lock().unwrap_or_else(PoisonError::into_inner);
        let failure = |(path, node): (&String, &Result<Node>)| {
            Some(FileError::new(path, node.as_ref().err()?.clone().into()))
        };
        contents.iter().filter_map(failure).collect()
    }

    /// What one tree holds: nothing, if there is no such tree.
    fn entries(&self, tree: &str) -> Result<Vec<Entry>> {
        match self.client.get::<Tree>(&format!("git/trees/{tree}")) {
            Err(error) if error.is_not_found() => Ok(Vec::new()),
            listed => Ok(listed?.tree),
        }
    }

    fn node(&self, path: &str) -> Result<Node> {
        // In a URL, `..` would climb to another endpoint.
        if path.split(['/', '\\']).any(|part| part == "..") {
            return Ok(Node::Missing);
        }
        let mut contents = self.contents.lock().unwrap_or_else(PoisonError::into_inner);
        contents.entry(path.to_owned()).or_insert_with(|| self.fetch(path)).clone()
    }

    fn fetch(&self, path: &str) -> Result<Node> {
        if self.client.reserve.is_reached() {
            return Err(Error::without_reply(message::github_limit_near(), false));
        }
        if path.is_empty() {
            let names = self.entries(&self.commit)?.into_iter().map(|entry| entry.path);
            return Ok(Node::Folder(names.collect()));
        }
        let request = format!("contents/{}?ref={}", encode(path), self.commit);
        let mut file = match self.client.get::<Value>(&request) {
            Err(error) if error.is_not_found() => return Ok(Node::Missing),
            reply => reply?,
        };
        if let Some(entries) = file.as_array() {
            let names = entries.iter().filter_map(|entry| entry["name"].as_str());
            return Ok(Node::Folder(names.map(String::from).collect()));
        }
        if let Some(size) = file["size"].as_u64().and_then(|size| size.try_into().ok()) {
            files::check_size(size).map_err(|message| Error::without_reply(message, false))?;
        }
        // Above 1 MB the content is left out.
        if let (Some("none"), Some(sha)) = (file["encoding"].as_str(), file["sha"].as_str()) {
            file = self.client.get(&format!("git/blobs/{sha}"))?;
        }
        let Some(content) = file["content"].as_str() else { return Ok(Node::Other) };
        let decoded = BASE64_STANDARD.decode(content.replace(['\n', '\r'], ""));
        let unreadable =
            |cause| Error::without_reply(message::github_bad_reply(path, cause), false);
        decoded.map(Node::File).map_err(unreadable)
    }
}

impl Files for Snapshot {
    fn read(&self, path: &str) -> message::Result<Option<Vec<u8>>> {
        match self.listing() {
            Some(listing) if !listing.contains_key(path) => Ok(None),
            _ => Ok(Snapshot::read(self, path)?),
        }
    }

    fn kind(&self, path: &str) -> Option<Kind> {
        let is_folder = match self.listing() {
            _ if path.is_empty() => true,
            Some(listing) => [FOLDER_MODE, SUBMODULE_MODE].contains(&listing.get(path)?.as_str()),
            // After a failure the file gets the benefit of the doubt.
            None => match self.node(path) {
                Ok(Node::Missing) => return None,
                node => matches!(node, Ok(Node::Folder(_))),
            },
        };
        Some(if is_folder { Kind::Folder } else { Kind::File })
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let Some(listing) = self.listing() else {
            let Ok(Node::Folder(mut names)) = self.node(folder) else { return Vec::new() };
            names.sort_unstable();
            return names;
        };
        let prefix = files::join(folder, "");
        let below =
            listing.range(prefix.clone()..).map_while(|(path, _)| path.strip_prefix(&prefix));
        below.filter(|name| !name.contains('/')).map(String::from).collect()
    }
}

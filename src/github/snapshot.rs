//! The files of one commit, fetched when asked for and at most once.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Mutex, OnceLock, PoisonError};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Branch, Client, Error, Result, encode};
use crate::diff::EntryKind;
use crate::encoding::is_binary;
use crate::files::{self, Files, Kind};
use crate::finding::FileError;
use crate::message;

pub(super) const FILE_MODE: &str = "100644";
const FOLDER_MODE: &str = "040000";
/// GitHub ends a query after ten seconds.
const FILES_A_QUERY: usize = 250;
/// A query for fewer files would save no request worth having.
const FEWEST_TO_PREFETCH: usize = 4;

pub struct Snapshot {
    pub(super) client: Client,
    /// Its id, or the name of a branch.
    pub commit: String,
    /// None if GitHub gave no complete listing.
    listing: OnceLock<Option<BTreeMap<String, TreeEntry>>>,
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
    tree: Vec<TreeEntry>,
    #[serde(default)]
    truncated: bool,
}

#[derive(Clone, Default, Deserialize)]
pub struct TreeEntry {
    path: String,
    #[serde(default)]
    pub mode: String,
    #[serde(default)]
    pub sha: String,
}

impl Client {
    pub fn snapshot(&self, commit: &str) -> Snapshot {
        let (listing, contents) = Default::default();
        Snapshot { client: self.clone(), commit: commit.to_owned(), listing, contents }
    }

    /// A pull request's base branch as it is now. Its `sha` does not follow the branch, and only
    /// stands in for one that was deleted.
    pub fn snapshot_of_base(&self, base: &Branch) -> Result<Snapshot> {
        // Asking by name saves the request for the tip. A tag may have the same short name.
        let by_name = self.snapshot(&format!("refs/heads/{}", base.name));
        if by_name.listing().is_some() {
            return Ok(by_name);
        }
        Ok(self.snapshot(self.branch_tip(&base.name)?.as_ref().unwrap_or(&base.sha)))
    }
}

impl Snapshot {
    /// Each path, folders included. One request, which spares one for each
    /// file that is not there. None for a repository too large to list, or if the request failed.
    pub fn listing(&self) -> Option<&BTreeMap<String, TreeEntry>> {
        let fetch = || {
            let path = format!("git/trees/{}?recursive=1", as_segment(&self.commit));
            let tree = self.client.get::<Tree>(&path).ok().filter(|tree| !tree.truncated)?;
            let mut entries = BTreeMap::new();
            for entry in tree.tree {
                for folder in files::ancestors(files::folder_of(&entry.path)) {
                    let implied = || TreeEntry { mode: FOLDER_MODE.into(), ..TreeEntry::default() };
                    entries.entry(folder.to_owned()).or_insert_with(implied);
                }
                entries.insert(entry.path.clone(), entry);
            }
            Some(entries)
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

    /// The path that a symbolic link leads to.
    pub fn link_target(&self, path: &str) -> Result<Vec<u8>> {
        let Some(link) = self.entry(path)? else { return Ok(Vec::new()) };
        Ok(content(path, &self.client.get(&format!("git/blobs/{}", link.sha))?)?
            .unwrap_or_default())
    }

    /// The git mode of a path, or None if nothing is there.
    pub fn mode(&self, path: &str) -> Result<Option<String>> {
        Ok(self.entry(path)?.map(|entry| entry.mode))
    }

    pub fn entry(&self, path: &str) -> Result<Option<TreeEntry>> {
        if let Some(listing) = self.listing() {
            return Ok(listing.get(path).cloned());
        }
        let mut entry = TreeEntry { sha: self.commit.clone(), ..TreeEntry::default() };
        for name in path.split('/') {
            match self.entries(&entry.sha)?.into_iter().find(|inner| inner.path == name) {
                Some(inner) => entry = inner,
                None => return Ok(None),
            }
        }
        Ok(Some(entry))
    }

    /// Fetches the text of many plain files in few requests. What GraphQL does not give byte for
    /// byte, or a token that has no GraphQL, is left to [`Self::read`].
    pub fn prefetch<'a>(&self, paths: impl IntoIterator<Item = &'a str>) {
        let mut contents = self.contents.lock().unwrap_or_else(PoisonError::into_inner);
        let paths: Vec<&str> = paths.into_iter().filter(|&it| !contents.contains_key(it)).collect();
        let (mut rest, mut size) = (&paths[..], FILES_A_QUERY);
        while rest.len().min(size) >= FEWEST_TO_PREFETCH {
            let (batch, later) = rest.split_at(rest.len().min(size));
            match self.blobs(batch) {
                Ok(blobs) => {
                    contents.extend(batch.iter().enumerate().filter_map(|(index, &path)| {
                        let text = exact_text(&blobs[format!("file{index}")])?;
                        Some((path.to_owned(), Ok(Node::File(text.into()))))
                    }));
                    rest = later;
                }
                Err(error) if error.is_too_costly() => size = batch.len() / 2,
                Err(_) => return,
            }
        }
    }

    fn blobs(&self, paths: &[&str]) -> Result<Value> {
        let (mut parameters, mut fields) = (String::new(), String::new());
        let mut variables =
            json!({ "owner": self.client.site.owner, "name": self.client.site.name });
        for (index, path) in paths.iter().enumerate() {
            let name = format!("file{index}");
            parameters += &format!(", ${name}: String!");
            fields += &format!(
                "{name}: object(expression: ${name}) {{ ... on Blob {{ text byteSize isTruncated }} }} "
            );
            variables[name] = format!("{}:{path}", self.commit).into();
        }
        let query = format!(
            "query($owner: String!, $name: String!{parameters}) {{ \
             repository(owner: $owner, name: $name) {{ {fields}}} }}"
        );
        Ok(self.client.large_graphql(&query, variables)?["repository"].take())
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
    fn entries(&self, tree: &str) -> Result<Vec<TreeEntry>> {
        match self.client.get::<Tree>(&format!("git/trees/{}", as_segment(tree))) {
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
        let node = contents.get(path).cloned().unwrap_or_else(|| self.fetch(path));
        // An image or a video is searched once, and many of them would fill the memory.
        if !matches!(&node, Ok(Node::File(bytes)) if is_binary(bytes)) {
            contents.entry(path.to_owned()).or_insert_with(|| node.clone());
        }
        node
    }

    fn fetch(&self, path: &str) -> Result<Node> {
        if self.client.reserve.is_reached() {
            return Err(Error::without_reply(message::github_limit_near(), false));
        }
        if path.is_empty() {
            let names = self.entries(&self.commit)?.into_iter().map(|entry| entry.path);
            return Ok(Node::Folder(names.collect()));
        }
        let request = format!("contents/{}?ref={}", encode(path), encode(&self.commit));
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
        Ok(content(path, &file)?.map_or(Node::Other, Node::File))
    }
}

/// The name of a branch as one segment of a URL's path.
fn as_segment(name: &str) -> String {
    encode(name).replace('/', "%2F")
}

/// The text of a GraphQL `Blob`, if that is the file byte for byte. GitHub cuts a long one, and
/// has to alter one that is not UTF-8.
fn exact_text(blob: &Value) -> Option<&str> {
    blob["text"].as_str().filter(|text| {
        blob["isTruncated"] != true
            && blob["byteSize"] == text.len()
            && !text.contains(char::REPLACEMENT_CHARACTER)
    })
}

fn content(path: &str, file: &Value) -> Result<Option<Vec<u8>>> {
    let decoded =
        file["content"].as_str().map(|it| BASE64_STANDARD.decode(it.replace(['\n', '\r'], "")));
    let unreadable = |cause| Error::without_reply(message::github_bad_reply(path, cause), false);
    decoded.transpose().map_err(unreadable)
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
            Some(listing) => {
                // What may be behind a link or in a submodule gets the benefit of the doubt.
                let (known, entry) =
                    files::ancestors(path).find_map(|it| listing.get_key_value(it))?;
                let is_opaque = EntryKind::of_mode(&entry.mode) != EntryKind::File;
                (known == path || is_opaque).then_some(entry.mode == FOLDER_MODE)?
            }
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

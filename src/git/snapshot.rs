//! The files of the index or of a commit.

use std::path::Path;
use std::sync::OnceLock;

use super::{Objects, Repository, Version};
use crate::diff::EntryKind;
use crate::files::{self, Files, Kind, Listing};
use crate::message::Result;

/// In the git folder, once a checkout has been sparse.
pub(super) const SPARSE_PATTERNS: &str = "info/sparse-checkout";

pub struct Snapshot {
    repository: Repository,
    version: Version,
    pub objects: Objects,
    listing: OnceLock<Listing>,
}

impl Snapshot {
    pub fn new(repository: Repository, version: Version) -> Self {
        let objects = Objects::new(repository.clone());
        Self { repository, version, objects, listing: OnceLock::new() }
    }

    pub fn listing(&self) -> &Listing {
        self.listing.get_or_init(|| {
            let lines = match &self.version {
                Version::Commit(commit) => self.repository.text(&["ls-tree", "-r", "-z", commit]),
                _ => self.repository.text(&["ls-files", "--stage", "-z"]),
            };
            let entry = |line: &str| {
                let (facts, path) = line.split_once('\t')?;
                Some((path.to_owned(), EntryKind::of_mode(facts.split(' ').next()?)))
            };
            lines.unwrap_or_default().split('\0').filter_map(entry).collect()
        })
    }
}

impl Files for Snapshot {
    fn read(&self, path: &str) -> Result<Option<Vec<u8>>> {
        let name = match &self.version {
            // The blob of a link is its target's name, and not the page that a link rule asks for.
            _ if path.contains('\n') || self.listing.get().is_some_and(|it| it.is_opaque(path)) => {
                return Ok(None);
            }
            Version::Commit(commit) => format!("{commit}:{path}"),
            _ => format!(":0:{path}"),
        };
        self.objects.open(&name)?.map(files::read_whole).transpose()
    }

    fn kind(&self, path: &str) -> Option<Kind> {
        self.listing().kind(path)
    }

    fn list(&self, folder: &str) -> Vec<String> {
        self.listing().list(folder)
    }
}

/// The tracked files that a sparse checkout leaves off the disk.
pub fn outside_sparse_checkout(root: &Path) -> Listing {
    // Asking git would cost every other run a process. In a linked worktree `.git` is a file.
    let own = root.join(".git");
    let may_be_sparse = own.is_file() || own.join(SPARSE_PATTERNS).exists();
    let repository = may_be_sparse.then(|| Repository::around(root).ok()).flatten();
    let repository = repository.filter(|it| it.git_folder.join(SPARSE_PATTERNS).exists());
    let lines =
        repository.and_then(|it| it.text(&["ls-files", "-t", "-z"]).ok()).unwrap_or_default();
    let skipped = lines.split('\0').filter_map(|line| line.strip_prefix("S "));
    skipped.map(|path| (path.to_owned(), EntryKind::File)).collect()
}

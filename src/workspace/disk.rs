//! Reads and writes the files of a project on disk.

use std::fs;
use std::io::{Cursor, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use crate::diff::EntryKind;
use crate::files::{self, Files, Kind, Listing};
use crate::git;
use crate::message::{self, Message, Result};

pub struct Disk {
    root: PathBuf,
    /// The root with its links followed.
    real_root: OnceLock<PathBuf>,
    not_checked_out: OnceLock<Listing>,
}

impl Disk {
    pub fn new(root: &Path) -> Self {
        Self { root: root.to_owned(), real_root: OnceLock::new(), not_checked_out: OnceLock::new() }
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// The files outside a sparse checkout. Links to them are sound.
    pub fn not_checked_out(&self) -> &Listing {
        self.not_checked_out.get_or_init(|| git::outside_sparse_checkout(&self.root))
    }

    /// The path in the project of an absolute path below its root.
    pub fn path_of(&self, file: &Path) -> String {
        super::slashed(file.strip_prefix(&self.root).unwrap_or(file))
    }

    /// Replaces a file in one step, so that a crash leaves the old text or the new.
    /// It refuses if the file no longer holds `old`.
    pub fn replace(&self, file: &Path, old: &[u8], new: &[u8]) -> Result<()> {
        let file = self.confine(file)?;
        let metadata = fs::metadata(&file).map_err(message::cannot_write)?;
        if metadata.permissions().readonly() {
            return Err(message::read_only());
        }
        let write = || {
            let folder = file.parent().unwrap_or(&self.root);
            let mut temporary = tempfile::Builder::new()
                .prefix(".proofread-")
                .suffix(".tmp")
                .tempfile_in(folder)?;
            temporary.write_all(new)?;
            // Only a privileged user can keep another's ownership, and only there does it matter.
            #[cfg(unix)]
            {
                use std::os::unix::fs::{MetadataExt, fchown};
                _ = fchown(temporary.as_file(), Some(metadata.uid()), Some(metadata.gid()));
            }
            temporary.as_file().set_permissions(metadata.permissions())?;
            temporary.as_file().sync_data()?;
            std::io::Result::Ok(temporary)
        };
        let temporary = write().map_err(|error| message::cannot_write(error.kind()))?;
        if read(&file)? != old {
            return Err(message::changed_meanwhile());
        }
        temporary.persist(&file).map(drop).map_err(|error| message::cannot_write(error.error))
    }

    /// Where a path leads once its links are followed, if that is inside the project.
    pub fn confine(&self, file: &Path) -> Result<PathBuf> {
        let root = self
            .real_root
            .get_or_init(|| self.root.canonicalize().unwrap_or_else(|_| self.root.clone()));
        let real = file.canonicalize().map_err(unreadable)?;
        if real.starts_with(root) { Ok(real) } else { Err(message::link_leaves_project()) }
    }
}

impl Files for Disk {
    fn read(&self, path: &str) -> Result<Option<Vec<u8>>> {
        let file = self.root.join(path);
        match fs::symlink_metadata(&file) {
            Err(error)
                if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
            {
                Ok(None)
            }
            _ => read(&self.confine(&file)?).map(Some),
        }
    }

    fn kind(&self, path: &str) -> Option<Kind> {
        let Ok(metadata) = fs::metadata(self.root.join(path)) else {
            return self.not_checked_out().kind(path);
        };
        Some(if metadata.is_dir() { Kind::Folder } else { Kind::File })
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.root.join(folder)).into_iter().flatten().flatten();
        let mut names: Vec<String> =
            entries.map(|entry| entry.file_name().to_string_lossy().into_owned()).collect();
        names.extend(self.not_checked_out().list(folder));
        names.sort_unstable();
        names.dedup();
        names
    }
}

pub fn read(file: &Path) -> Result<Vec<u8>> {
    files::check_size(size_of_regular_file(file)?.try_into().unwrap_or(usize::MAX))?;
    fs::read(file).map_err(unreadable)
}

/// The bytes of a file, or the target's name of a link, which is what git publishes of it.
pub fn open(file: &Path, kind: EntryKind) -> Result<Box<dyn Read>> {
    // Where the system has no links, git writes that name into a plain file.
    if kind == EntryKind::Link
        && let Ok(target) = fs::read_link(file)
    {
        return Ok(Box::new(Cursor::new(target.into_os_string().into_encoded_bytes())));
    }
    size_of_regular_file(file)?;
    Ok(Box::new(fs::File::open(file).map_err(unreadable)?))
}

/// A pipe or a device could block for ever.
fn size_of_regular_file(file: &Path) -> Result<u64> {
    let metadata = fs::metadata(file).map_err(unreadable)?;
    if metadata.is_file() { Ok(metadata.len()) } else { Err(message::not_a_regular_file()) }
}

fn unreadable(error: std::io::Error) -> Message {
    if error.kind() == ErrorKind::NotFound {
        message::no_such_file()
    } else {
        message::cannot_read(error)
    }
}

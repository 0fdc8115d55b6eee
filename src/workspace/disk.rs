//! Reads and writes the files of a project on disk.

use std::fs;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use crate::files::{self, Files, Kind};
use crate::message::{self, Message, Result};

pub struct Disk {
    root: PathBuf,
    /// The root with its links followed.
    real_root: OnceLock<PathBuf>,
}

impl Disk {
    pub fn new(root: &Path) -> Self {
        Self { root: root.to_owned(), real_root: OnceLock::new() }
    }

    pub fn root(&self) -> &Path {
        &self.root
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
        let metadata = fs::metadata(self.root.join(path)).ok()?;
        Some(if metadata.is_dir() { Kind::Folder } else { Kind::File })
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.root.join(folder)).into_iter().flatten().flatten();
        let mut names: Vec<String> =
            entries.map(|entry| entry.file_name().to_string_lossy().into_owned()).collect();
        names.sort_unstable();
        names
    }
}

/// Reads a regular file. A pipe or a device could block for ever.
pub fn read(file: &Path) -> Result<Vec<u8>> {
    let metadata = fs::metadata(file).map_err(unreadable)?;
    if !metadata.is_file() {
        return Err(message::not_a_regular_file());
    }
    files::check_size(metadata.len().try_into().unwrap_or(usize::MAX))?;
    fs::read(file).map_err(unreadable)
}

fn unreadable(error: std::io::Error) -> Message {
    if error.kind() == ErrorKind::NotFound {
        message::no_such_file()
    } else {
        message::cannot_read(error)
    }
}

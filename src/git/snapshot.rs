//! The files of the index or of a commit, read through one `git cat-file` process.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout, Stdio};
use std::sync::{Mutex, OnceLock};

use super::{Repository, Version};
use crate::files::{self, Files, Kind, Listing};
use crate::message::{self, Result};

pub struct Snapshot {
    repository: Repository,
    version: Version,
    process: Mutex<Option<CatFile>>,
    listing: OnceLock<Listing>,
}

impl Snapshot {
    pub fn new(repository: Repository, version: Version) -> Self {
        Self { repository, version, process: Mutex::default(), listing: OnceLock::new() }
    }

    pub fn blob(&self, id: &str) -> Result<Vec<u8>> {
        self.object(id)?.ok_or_else(|| message::git_failed("cat-file", id))
    }

    fn object(&self, name: &str) -> Result<Option<Vec<u8>>> {
        let mut slot = self.process.lock().expect("no panic while it is held");
        // After an error the process is out of step, so it is put back only on success.
        let mut process = slot.take().map_or_else(|| CatFile::start(&self.repository), Ok)?;
        let object = process.read(name)?;
        *slot = Some(process);
        Ok(object)
    }

    fn listing(&self) -> &Listing {
        self.listing.get_or_init(|| {
            let names = match &self.version {
                Version::Commit(commit) => {
                    self.repository.text(&["ls-tree", "-r", "-z", "--name-only", commit])
                }
                _ => self.repository.text(&["ls-files", "-z"]),
            };
            Listing::new(
                names.unwrap_or_default().split_terminator('\0').map(str::to_owned).collect(),
            )
        })
    }
}

impl Files for Snapshot {
    fn read(&self, path: &str) -> Result<Option<Vec<u8>>> {
        match &self.version {
            _ if path.contains('\n') => Ok(None),
            Version::Commit(commit) => self.object(&format!("{commit}:{path}")),
            _ => self.object(&format!(":0:{path}")),
        }
    }

    fn kind(&self, path: &str) -> Option<Kind> {
        self.listing().kind(path)
    }

    fn list(&self, folder: &str) -> Vec<String> {
        self.listing().list(folder)
    }
}

struct CatFile {
    child: Child,
    output: BufReader<ChildStdout>,
}

impl CatFile {
    fn start(repository: &Repository) -> Result<Self> {
        let mut command = repository.command(&["cat-file", "--batch"]);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = command.spawn().map_err(message::git_missing)?;
        let output = BufReader::new(child.stdout.take().expect("it is piped"));
        Ok(Self { child, output })
    }

    /// The answer is `ID TYPE SIZE`, the contents and a newline, or else `NAME missing`.
    fn read(&mut self, name: &str) -> Result<Option<Vec<u8>>> {
        let failed = |error: io::Error| message::git_failed("cat-file", error);
        let mut header = String::new();
        self.child
            .stdin
            .as_mut()
            .expect("it is piped")
            .write_all(format!("{name}\n").as_bytes())
            .map_err(failed)?;
        if self.output.read_line(&mut header).map_err(failed)? == 0 {
            return Err(failed(io::ErrorKind::UnexpectedEof.into()));
        }
        let mut fields = header.trim_end().rsplit(' ');
        let Some(size) = fields.next().and_then(|size| size.parse().ok()) else { return Ok(None) };
        files::check_size(size)?;
        let mut contents = vec![0; size + 1];
        self.output.read_exact(&mut contents).map_err(failed)?;
        contents.pop();
        Ok((fields.next() == Some("blob")).then_some(contents))
    }
}

impl Drop for CatFile {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

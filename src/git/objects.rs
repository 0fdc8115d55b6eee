//! Reads blobs through one `git cat-file` process.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read, Write};
use std::process::{Child, ChildStdout, Stdio};
use std::sync::Mutex;

use super::Repository;
use crate::message::{self, Result};

/// A larger blob is not held in memory. Its reader takes the process with it.
const MAX_BUFFERED: u64 = 4 << 20;
const LFS_POINTER: &[u8] = b"version https://git-lfs.github.com/spec/v1\n";

pub struct Objects {
    repository: Repository,
    process: Mutex<Option<CatFile>>,
}

impl Objects {
    pub fn new(repository: Repository) -> Self {
        Self { repository, process: Mutex::default() }
    }

    /// The bytes of a blob, or None if `name` is no blob's.
    pub fn open(&self, name: &str) -> Result<Option<Box<dyn Read>>> {
        let failed = |error: io::Error| message::git_failed("cat-file", error);
        let mut slot = self.process.lock().expect("no panic while it is held");
        // After an error the process is out of step, so it is put back only on success.
        let mut process = slot.take().map_or_else(|| CatFile::start(&self.repository), Ok)?;
        let blob = match process.ask(name).map_err(failed)? {
            Some((true, size)) if size > MAX_BUFFERED => {
                return Ok(Some(Box::new(process.take(size))));
            }
            Some((is_blob, size)) => {
                let mut contents = vec![0; size as usize + 1];
                process.read_exact(&mut contents).map_err(failed)?;
                contents.pop();
                is_blob.then_some(contents)
            }
            None => None,
        };
        *slot = Some(process);
        drop(slot);
        Ok(blob.map(|bytes| match self.large_file(&bytes) {
            Some(file) => Box::new(file) as Box<dyn Read>,
            None => Box::new(Cursor::new(bytes)),
        }))
    }

    /// The file that a Git LFS pointer stands for. One that is not here is not pushed from here.
    fn large_file(&self, blob: &[u8]) -> Option<File> {
        let fields = str::from_utf8(blob.strip_prefix(LFS_POINTER)?).ok()?;
        let id = fields.lines().find_map(|line| line.strip_prefix("oid sha256:"))?;
        let id =
            Some(id).filter(|id| id.len() == 64 && id.bytes().all(|it| it.is_ascii_hexdigit()))?;
        let shared = self.repository.text(&["rev-parse", "--git-common-dir"]).ok()?;
        let folder = self.repository.root.join(shared).join("lfs/objects");
        File::open(folder.join(&id[..2]).join(&id[2..4]).join(id)).ok()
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

    /// Whether an object is a blob, and its size. Its contents and a newline follow.
    fn ask(&mut self, name: &str) -> io::Result<Option<(bool, u64)>> {
        let input = self.child.stdin.as_mut().expect("it is piped");
        input.write_all(format!("{name}\n").as_bytes())?;
        // The answer is `ID TYPE SIZE`, or else `NAME missing`.
        let mut header = String::new();
        if self.output.read_line(&mut header)? == 0 {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        let mut fields = header.trim_end().rsplit(' ');
        let size = fields.next().and_then(|size| size.parse().ok());
        Ok(size.map(|size| (fields.next() == Some("blob"), size)))
    }
}

impl Read for CatFile {
    /// git never ends its output, so an end means that a blob was cut short.
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.output.read(buffer)? {
            0 if !buffer.is_empty() => Err(io::ErrorKind::UnexpectedEof.into()),
            count => Ok(count),
        }
    }
}

impl Drop for CatFile {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

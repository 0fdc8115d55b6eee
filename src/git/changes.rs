//! Lists the files that differ between two versions.

use std::collections::HashSet;

use super::{Repository, Version, fields};
use crate::diff::{Content, Entry, EntryKind, FileChange};
use crate::message::Result;

/// The output that [`Repository::raw_change`] reads, whatever the user's settings are.
pub(super) const RAW: [&str; 6] =
    ["--raw", "-z", "--no-abbrev", "-M", "--no-ext-diff", "--ignore-submodules=dirty"];

impl Repository {
    /// The files that differ in `version` from `base`, which for the index defaults to `HEAD`.
    pub fn changes(&self, base: Option<&str>, version: &Version) -> Result<Vec<FileChange>> {
        let mut arguments = [&["diff"][..], &RAW].concat();
        arguments.extend((*version == Version::Index).then_some("--cached"));
        arguments.extend(base);
        if let Version::Commit(commit) = version {
            arguments.push(commit);
        }
        arguments.push("--");
        let output = self.bytes(&arguments)?;
        let (mut fields, is_on_disk) = (fields(&output), *version == Version::WorkingTree);
        let next = || self.raw_change(fields.next()?, &mut fields, is_on_disk);
        Ok(std::iter::from_fn(next).collect())
    }

    /// The files that are neither tracked nor ignored.
    pub fn untracked(&self) -> Result<Vec<FileChange>> {
        let names = self.bytes(&["ls-files", "-z", "--others", "--exclude-standard"])?;
        let added = |name: &[u8]| {
            let file = self.file(name);
            let kind = match () {
                () if file.is_symlink() => EntryKind::Link,
                () if file.is_dir() => EntryKind::Submodule,
                () => EntryKind::File,
            };
            let path = String::from_utf8_lossy(name).trim_end_matches('/').to_owned();
            let new = Some(Entry { path, kind, content: Content::Disk(file) });
            FileChange { old: None, new, has_same_content: false }
        };
        Ok(fields(&names).map(added).collect())
    }

    /// The files of a commit. Those that are the same on disk are read there, which is faster.
    pub fn entries(&self, commit: &str) -> Result<Vec<Entry>> {
        let (listing, edited) = rayon::join(
            || self.bytes(&["ls-tree", "-r", "-z", commit]),
            || {
                self.bytes(&[
                    "diff-index",
                    "--name-only",
                    "-z",
                    "--ignore-submodules",
                    commit,
                    "--",
                ])
            },
        );
        let edited: Option<HashSet<&[u8]>> = edited.as_ref().ok().map(|it| fields(it).collect());
        let is_sparse = self.git_folder.join(super::snapshot::SPARSE_PATTERNS).exists();
        let entry = |line: &[u8]| {
            let (facts, name) = line.split_at(memchr::memchr(b'\t', line)? + 1);
            let mut facts = str::from_utf8(facts).ok()?.split_whitespace();
            let (mode, id) = (facts.next()?, facts.nth(1)?);
            let is_on_disk = edited.as_ref().is_some_and(|edited| !edited.contains(name))
                && (!is_sparse || self.file(name).exists());
            self.entry(name, mode, id, is_on_disk)
        };
        Ok(fields(&listing?).filter_map(entry).collect())
    }

    /// Reads `:MODE MODE BLOB BLOB STATUS`, then a name, and for a rename or copy another one.
    pub(super) fn raw_change<'a>(
        &self,
        header: &[u8],
        names: &mut impl Iterator<Item = &'a [u8]>,
        is_on_disk: bool,
    ) -> Option<FileChange> {
        let header: Vec<&str> =
            str::from_utf8(header).ok()?.strip_prefix(':')?.split(' ').collect();
        let [old_mode, new_mode, old_id, new_id, status] = header[..] else { return None };
        let old_name = names.next()?;
        let new_name = if status.starts_with(['R', 'C']) { names.next()? } else { old_name };
        // A file with conflicts is only on disk, unless one side deleted it.
        let is_unmerged = status == "U" && self.file(new_name).is_file();
        let new_mode = if is_unmerged { "100644" } else { new_mode };
        let is_on_disk = is_on_disk || is_unmerged;
        Some(FileChange {
            old: self.entry(old_name, old_mode, old_id, false).filter(|_| !status.starts_with('C')),
            new: self.entry(new_name, new_mode, new_id, is_on_disk),
            has_same_content: old_id == new_id || status == "R100",
        })
    }

    fn entry(&self, name: &[u8], mode: &str, id: &str, is_on_disk: bool) -> Option<Entry> {
        let content = match is_on_disk {
            true => Content::Disk(self.file(name)),
            false => Content::Object(id.to_owned()),
        };
        let path = String::from_utf8_lossy(name).into_owned();
        (mode != "000000").then(|| Entry { path, kind: EntryKind::of_mode(mode), content })
    }
}

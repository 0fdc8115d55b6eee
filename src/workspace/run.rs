//! Checks files in parallel, fixes them if asked, and gathers a report.

use std::path::{Path, PathBuf};

use encoding_rs::Encoding;
use rayon::prelude::*;

use super::walk::{Origin, Target};
use super::{Root, Workspace, disk};
use crate::check::{Checked, Input, check, mend};
use crate::diff::changed_lines;
use crate::document::Format;
use crate::encoding::decode;
use crate::files::Files;
use crate::finding::FileError;
use crate::message::{Message, Result};
use crate::report::{self, Report};
use crate::settings::Treatment;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Fixing {
    #[default]
    Off,
    /// The report gets a patch, and no file changes.
    Preview,
    Write,
}

pub struct Run<'a> {
    pub workspace: &'a Workspace,
    pub fixing: Fixing,
    /// Whether the report keeps files without findings, as a model review needs.
    pub keep_clean: bool,
    /// Told after each file how many there are in all.
    pub progress: &'a (dyn Fn(usize) + Sync),
}

/// One file of a run, and where its text comes from.
pub(super) struct Job<'a> {
    pub root: &'a Root,
    pub file: &'a Path,
    pub origin: Origin,
    /// What its links are looked up in.
    pub files: &'a dyn Files,
    pub read: &'a dyn Fn() -> Result<Vec<u8>>,
    /// Gives its earlier bytes, when only what changed is under review.
    pub read_old: Option<&'a dyn Fn() -> Result<Vec<u8>>>,
    pub check_name: bool,
}

impl<'a> Job<'a> {
    fn whole(
        root: &'a Root,
        file: &'a Path,
        origin: Origin,
        read: &'a dyn Fn() -> Result<Vec<u8>>,
    ) -> Self {
        Self { root, file, origin, files: &root.files, read, read_old: None, check_name: true }
    }
}

impl Run<'_> {
    /// Checks files, and the Markdown below folders.
    pub fn paths(&self, paths: &[PathBuf]) -> Report {
        let (targets, errors) = self.workspace.targets(paths);
        let mut report = self
            .each(&targets, |Target { root, file, origin }| self.whole_file(root, file, *origin));
        report.errors.extend(errors);
        self.finish(report)
    }

    /// Checks bytes as if they were the file `name`, which is neither read nor written.
    /// Also returns them with the safe fixes, if `fixing` is `Write`.
    pub fn bytes(&self, name: &Path, bytes: Vec<u8>) -> (Report, Vec<u8>) {
        let (mut report, mut fixed) = (Report::default(), None);
        let file = &self.workspace.absolute(name);
        let outcome = self.workspace.locate(name).and_then(|(root, _)| {
            let read = || Ok(bytes.clone());
            let job = Job::whole(&root, file, Origin::Named, &read);
            self.review(&job, &mut report, |_, new| {
                fixed = Some(new.to_vec());
                Ok(())
            })
        });
        report.errors.extend(outcome.err());
        (self.finish(report), fixed.unwrap_or(bytes))
    }

    pub(super) fn each<T: Sync>(&self, items: &[T], run: impl Fn(&T) -> Report + Sync) -> Report {
        let run = |item| {
            let report = run(item);
            (self.progress)(items.len());
            report
        };
        // One file is done before a second thread has started.
        match items {
            [] | [_] => items.iter().map(run).fold(Report::default(), Report::merge),
            _ => items.par_iter().with_max_len(8).map(run).reduce(Report::default, Report::merge),
        }
    }

    pub(super) fn whole_file(&self, root: &Root, file: &Path, origin: Origin) -> Report {
        self.job(Job::whole(root, file, origin, &|| disk::read(file)))
    }

    pub(super) fn job(&self, job: Job) -> Report {
        let mut report = Report::default();
        let outcome =
            self.review(&job, &mut report, |old, new| job.root.disk.replace(job.file, old, new));
        report.errors.extend(outcome.err());
        report
    }

    pub(super) fn finish(&self, mut report: Report) -> Report {
        report.finish(&self.workspace.defaults().leaks);
        report
    }

    fn review(
        &self,
        job: &Job,
        report: &mut Report,
        write: impl FnOnce(&[u8], &[u8]) -> Result<()>,
    ) -> Result<(), FileError> {
        let path = job.root.disk.path_of(job.file);
        let settings = job
            .root
            .project
            .settings(&path)
            .map_err(|error| self.seen_from_here(job.root, error))?;
        let failed = |cause: Message| FileError::new(self.workspace.relative(job.file), cause);
        let (format, bytes) = match settings.treatment(&path, job.origin == Origin::Named) {
            Treatment::Skip => return Ok(()),
            Treatment::Read(format) if job.origin != Origin::Link => (format, Some((job.read)())),
            _ => (Format::Data, None),
        };
        let source = bytes
            .as_ref()
            .map(|bytes| decode(bytes.as_ref().map_err(Clone::clone)?, settings.encoding));
        // The name of a file that cannot be read may still leak.
        let source = source.transpose().unwrap_or_else(|cause| {
            report.errors.push(failed(cause));
            None
        });
        let is_read = source.is_some();
        let source = source.unwrap_or_default();
        let old = job
            .read_old
            .filter(|_| is_read)
            .map(|read| read().and_then(|old| decode(&old, settings.encoding)));
        let changed = old.and_then(Result::ok).map(|old| changed_lines(&old, &source));
        let input = Input {
            changed,
            check_name: job.check_name,
            ..Input::new(path, source, format, settings)
        };
        let mut checked = check(input, job.files).map_err(failed)?;
        if self.keep_clean || !checked.findings.is_empty() {
            checked.shown_path =
                checked.input.settings.leaks.mask(&self.workspace.relative(job.file));
        }
        if let Some(Ok(bytes)) = &bytes
            && let Err(cause) =
                self.fix(&mut checked, job.files, report, |new| write(bytes, new), bytes)
        {
            report.errors.push(failed(cause));
        }
        report.add(checked, is_read, self.keep_clean);
        Ok(())
    }

    /// If the write fails, the findings stay those of the text that is still there.
    fn fix(
        &self,
        checked: &mut Checked,
        files: &dyn Files,
        report: &mut Report,
        write: impl FnOnce(&[u8]) -> Result<()>,
        bytes: &[u8],
    ) -> Result<()> {
        if self.fixing == Fixing::Off || !checked.findings.iter().any(|finding| finding.safe) {
            return Ok(());
        }
        let mended = mend(checked.clone(), files, |_, _| true)?;
        if self.fixing == Fixing::Preview {
            let marked = Encoding::for_bom(bytes).map(|(encoding, _)| encoding);
            let encoding = marked.unwrap_or(checked.input.settings.encoding);
            let (after, has_bom) = (&mended.checked, marked.is_some());
            let exact = report::exact_patch(checked, after, has_bom, encoding);
            // People can still read the preview, and git passes over its lines.
            let commented = || {
                let masked = report::masked_patch(checked, after, has_bom);
                masked.split_inclusive('\n').flat_map(|line| ["# ", line]).collect()
            };
            let patch = exact.as_ref().map_or_else(|_| commented(), String::clone);
            report.patches.push((checked.shown_path.clone(), patch));
            exact?;
        } else if mended.fixes() > 0 {
            write(&mended.bytes(bytes, checked.input.settings.encoding)?)?;
            report.fixed += mended.fixes();
            *checked = mended.checked;
        }
        Ok(())
    }

    fn seen_from_here(&self, root: &Root, error: FileError) -> FileError {
        FileError { path: self.workspace.relative(&root.disk.root().join(&error.path)), ..error }
    }
}

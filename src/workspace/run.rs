//! Checks files in parallel, fixes them if asked, and gathers a report.

use std::path::{Path, PathBuf};

use encoding_rs::Encoding;
use rayon::prelude::*;

use super::contents::Contents;
use super::walk::{Origin, Target};
use super::{Root, Workspace};
use crate::check::{Checked, Input, check, mend};
use crate::document::Format;
use crate::files::Files;
use crate::finding::FileError;
use crate::message::{Message, Result};
use crate::report::{self, Report};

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

impl Run<'_> {
    /// Checks files, and those below folders.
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
            let contents = Contents { file, origin: Origin::Named, given: Some(&bytes) };
            self.review(&root, contents, &mut report, |_, new| {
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
        let mut report = Report::default();
        let write = |old: &[u8], new: &[u8]| root.disk.replace(file, old, new);
        let outcome = self.review(root, Contents { file, origin, given: None }, &mut report, write);
        report.errors.extend(outcome.err());
        report
    }

    pub(super) fn finish(&self, mut report: Report) -> Report {
        report.errors.extend(self.workspace.defaults().missing_private_terms.clone());
        report.finish(&self.workspace.defaults().leaks);
        report
    }

    fn review(
        &self,
        root: &Root,
        contents: Contents,
        report: &mut Report,
        write: impl FnOnce(&[u8], &[u8]) -> Result<()>,
    ) -> Result<(), FileError> {
        let Contents { file, origin, .. } = contents;
        let path = root.disk.path_of(file);
        let settings =
            root.project.settings(&path).map_err(|error| self.seen_from_here(root, error))?;
        let failed = |cause: Message| FileError::new(self.workspace.relative(file), cause);
        let mut input = Input::new(path, String::new(), Format::Data, settings);
        // The name of a file that cannot be read may still leak.
        let bytes = contents.read_into(&mut input).unwrap_or_else(|cause| {
            report.errors.push(failed(cause));
            None
        });
        let mut checked = check(input, &root.files).map_err(failed)?;
        if self.keep_clean || !checked.findings.is_empty() {
            checked.shown_path = checked.input.settings.leaks.mask(&self.workspace.relative(file));
        }
        if let Some(bytes) = &bytes
            && let Err(cause) =
                self.fix(&mut checked, &root.files, report, |new| write(bytes, new), bytes)
        {
            report.errors.push(failed(cause));
        }
        report.add(checked, bytes.is_some() && origin != Origin::Link, self.keep_clean);
        Ok(())
    }

    /// If the write fails, the findings stay those of the text that is still there.
    pub(super) fn fix(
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

    pub(super) fn seen_from_here(&self, root: &Root, error: FileError) -> FileError {
        FileError { path: self.workspace.relative(&root.disk.root().join(&error.path)), ..error }
    }
}

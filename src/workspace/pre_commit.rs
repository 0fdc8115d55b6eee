//! A run under the pre-commit framework, which passes the files that its own filters leave.

use std::collections::HashSet;
use std::path::PathBuf;

use super::history::merge_with_history;
use super::walk::Origin;
use super::{Comparison, DiffScope, Fixing, Run};
use crate::diff::FileChange;
use crate::document::Format;
use crate::finding::Finding;
use crate::report::Report;

impl Run<'_> {
    /// With `full`, the passed Markdown is checked whole, and so is always a file that was passed
    /// with nothing staged. Of the changed files that were kept back, only leaks count.
    /// `None` keeps none back.
    pub fn pre_commit(
        &self,
        comparison: Comparison,
        full: bool,
        passed: Option<&[PathBuf]>,
    ) -> Report {
        let push = if let Comparison::Pushed(_, push) = &comparison {
            Some(self.push(push))
        } else {
            None
        };
        let is_staged = matches!(comparison, Comparison::Staged(_));
        let scope = DiffScope { comparison, full, paths: Vec::new(), with_history: push.is_none() };
        let mut whole: Vec<PathBuf> = Vec::new();
        let report = self.in_repository(|repository| {
            let (mut report, head, changes) =
                Run { fixing: Fixing::Off, ..*self }.compare(repository, &scope)?;
            let (Some(passed), disk) = (passed, &head.root.disk) else { return Ok(report) };
            let changed: HashSet<&str> = changes.iter().map(FileChange::path).collect();
            let passed: HashSet<String> =
                passed.iter().map(|it| disk.path_of(&self.workspace.absolute(it))).collect();
            // In a merge or a range, such a file is one that the other side brought.
            let is_staged = is_staged && head.repository.merge_heads().is_empty();
            let is_whole = |path: &str| {
                passed.contains(path)
                    && if changed.contains(path) {
                        full && Format::of(path).is_some()
                    } else {
                        is_staged
                    }
            };
            let is_kept_back = |path: &str| changed.contains(path) && !passed.contains(path);
            report.files.retain(|file| file.commit.is_some() || !is_whole(&file.input.path));
            for file in report.files.iter_mut().filter(|file| is_kept_back(&file.input.path)) {
                file.findings.retain(Finding::is_leak);
            }
            report.checked -= report.checked.min(changed.iter().filter(|it| is_whole(it)).count());
            whole.extend(passed.iter().filter(|it| is_whole(it)).map(|it| disk.root().join(it)));
            Ok(report)
        });
        let whole = self.each(&whole, |file| {
            let origin = if file.is_symlink() { Origin::Link } else { Origin::Walked };
            let root = self.workspace.locate(file);
            root.map_or_else(Report::failed, |(root, _)| self.whole_file(&root, file, origin))
        });
        self.finish(push.into_iter().fold(report.merge(whole), merge_with_history))
    }
}

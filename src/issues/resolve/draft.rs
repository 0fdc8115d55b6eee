//! A commit's files with a model's changes on top, all in memory.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::overlay::Overlay;
use super::policy;
use crate::change::{Versions, keep_what_is_new};
use crate::check::{Checked, Input, check_all};
use crate::document::Format;
use crate::encoding::{decode, splice};
use crate::files::Files;
use crate::finding::Severity;
use crate::fix::{self, Edit};
use crate::github::{NewFile, Snapshot, TreeEntry};
use crate::issues::Desk;
use crate::issues::agent::{Stop, refuse};
use crate::message::Result;
use crate::review::{Miss, OPENER, rewrite};
use crate::settings::Settings;
use crate::text::{Language, Span, SpanSet};
use crate::{git, report};

const MAX_FILES: usize = 30;
const MAX_FILE_BYTES: usize = 1 << 20;
const DIRECTIVE: &str = "proofread-disable";

pub struct Draft<'a> {
    desk: &'a Desk<'a>,
    pub base: Arc<Snapshot>,
    /// The same commit in the clone that we run in, which is read without a request for each file.
    clone: Option<git::Snapshot>,
    changed: BTreeMap<String, Vec<u8>>,
}

impl<'a> Draft<'a> {
    pub fn new(desk: &'a Desk, base: Arc<Snapshot>) -> Self {
        let clone = git::Repository::around(desk.workspace.working_folder()).ok();
        let clone = clone.filter(|clone| clone.commit(&base.commit).is_ok());
        let version = git::Version::Commit(base.commit.clone());
        let clone = clone.map(|clone| git::Snapshot::new(clone, version));
        Self { desk, base, clone, changed: BTreeMap::new() }
    }

    pub fn has_clone(&self) -> bool {
        self.clone.is_some()
    }

    pub fn is_empty(&self) -> bool {
        self.changed.is_empty()
    }

    /// The plain files that a model may read. Of a repository too large to list, only new ones.
    pub fn paths(&self) -> Vec<&String> {
        let listed = self.base.listing().into_iter().flatten();
        let plain = listed.filter(|(path, TreeEntry { mode, .. })| {
            (mode.starts_with("100") || mode.is_empty()) && !self.changed.contains_key(*path)
        });
        let paths = plain.map(|(path, _)| path).chain(self.changed.keys());
        paths.filter(|path| policy::readable(path).is_ok()).collect()
    }

    /// The real path behind one that the model wrote.
    pub fn path(&self, given: &str) -> Result<String, Stop> {
        let mut path = policy::readable(given)?;
        if path.contains(OPENER) {
            let mut matching = self.paths();
            matching.retain(|real| self.desk.leaks.redact(real) == path);
            let [real] = matching[..] else { return refuse("that is not the path of one file.") };
            path.clone_from(real);
        }
        // A link could lead to what is off limits, and a commit would overwrite it.
        for (slash, _) in path.match_indices('/') {
            let folder = &path[..slash];
            let is_other = self.base.mode(folder)?.is_some_and(|mode| !mode.contains("40000"));
            if is_other || self.changed.contains_key(folder) {
                return refuse("a part of that path is not a folder.");
            }
        }
        let is_new_folder = self.changed.keys().any(|new| new.starts_with(&format!("{path}/")));
        if is_new_folder || !self.base.is_writable(&path)? {
            return refuse("that is a folder or a link, not a file.");
        }
        Ok(path)
    }

    pub fn text(&self, path: &str) -> Result<String, Stop> {
        match self.view().read(path)? {
            None => refuse("there is no such file. Find it with search_files."),
            Some(bytes) if bytes.len() > MAX_FILE_BYTES => refuse("the file is too large."),
            Some(bytes) => decode(&bytes, self.settings(path)?.encoding)
                .or_else(|_| refuse("the file is not text.")),
        }
    }

    pub fn may_write(&self, path: &str) -> Result<(), Stop> {
        let mut named = self.desk.all_settings.iter().flat_map(|it| policy::named_by(it));
        if named.any(|named| named == path.to_lowercase()) {
            return refuse("this file is a part of the project's settings.");
        }
        policy::writable(path, &*self.settings(path)?, self.desk.config().resolve.source_files)
    }

    pub fn edit(&mut self, path: &str, original: &str, replacement: &str) -> Result<(), Stop> {
        self.may_write(path)?;
        let source = self.text(path)?;
        let original = original.replace("\r\n", "\n");
        let edits = match rewrite(&self.desk.leaks, &source, &original, replacement) {
            Ok(edits) => edits,
            Err(Miss::Ambiguous) => {
                return refuse("`original` is ambiguous. Quote more, so that it occurs only once.");
            }
            Err(_) => {
                return refuse(
                    "`original` was not found, or `replacement` has a placeholder that it lacks. \
                     Copy it exactly from read_file.",
                );
            }
        };
        if fix::apply(&source, &edits) == source {
            return refuse("that changes nothing.");
        }
        self.apply(path, &source, &edits)
    }

    pub fn create(&mut self, path: &str, content: &str) -> Result<(), Stop> {
        self.may_write(path)?;
        if self.view().read(path)?.is_some() {
            return refuse("the file exists. Use edit_file.");
        }
        if content.trim().is_empty() {
            return refuse("`content` is empty.");
        }
        if content.contains(OPENER) || !self.desk.leaks.find(path).is_empty() {
            return refuse("a new file cannot hold anything confidential, or a placeholder.");
        }
        self.apply(path, "", &[Edit { span: Span::default(), text: content.to_owned() }])
    }

    fn apply(&mut self, path: &str, source: &str, edits: &[Edit]) -> Result<(), Stop> {
        let edited = fix::apply(source, edits);
        let leaks = |text: &'_ str| -> Vec<String> {
            self.desk.leaks.find(text).iter().map(|leak| text[leak.span].to_owned()).collect()
        };
        if leaks(source) != leaks(&edited) {
            return refuse("a change cannot add, alter or remove a secret or a banned term.");
        }
        if edited.matches(DIRECTIVE).count() > source.matches(DIRECTIVE).count() {
            return refuse("a change cannot switch the project's rules off.");
        }
        if edited.len() > MAX_FILE_BYTES
            || self.changed.len() >= MAX_FILES && !self.changed.contains_key(path)
        {
            return refuse("that is too much for one pull request.");
        }
        let bytes = self.view().read(path)?.unwrap_or_default();
        let bytes = splice(&bytes, self.settings(path)?.encoding, edits)
            .or_else(|cause| refuse(cause.text(Language::English)))?;
        if self.committed().read(path)?.as_ref() == Some(&bytes) {
            self.changed.remove(path);
        } else {
            self.changed.insert(path.to_owned(), bytes);
        }
        Ok(())
    }

    /// The errors and warnings that the changes brought, one a line.
    pub fn new_problems(&self) -> Result<Vec<String>> {
        let versions = |path: &String| {
            let mut versions = self.checked(path).map(|(old, new)| Versions::of(old, new))?;
            // The model cannot see an old leak on a line that it edits, so it cannot remove it.
            versions.new.iter_mut().for_each(|new| new.input.changed = Some(SpanSet::default()));
            Ok(versions)
        };
        let mut files = self.changed.keys().map(versions).collect::<Result<Vec<_>>>()?;
        keep_what_is_new(&mut files);
        let mut problems = Vec::new();
        for file in files.iter().filter_map(|file| file.new.as_ref()) {
            for finding in file.findings.iter().filter(|it| it.severity >= Severity::Warning) {
                let (path, rule, text) =
                    (&file.input.path, &finding.rule, file.shown(finding.span));
                let message = finding.message.text(Language::English);
                problems.push(format!("{path}: {rule} at \"{text}\": {message}"));
            }
        }
        Ok(problems)
    }

    /// A masked unified diff of all changes.
    pub fn patch(&self) -> Result<String> {
        let mut patch = String::new();
        for (path, bytes) in &self.changed {
            let (before, after) = self.checked(path)?;
            let diff =
                report::masked_patch(&before, &after, bytes.starts_with("\u{FEFF}".as_bytes()));
            match diff.split_once('\n').filter(|_| self.committed().kind(path).is_none()) {
                Some((_, rest)) => patch.extend(["--- /dev/null\n", rest]),
                None => patch += &diff,
            }
        }
        Ok(patch)
    }

    pub fn changes(&self) -> Vec<NewFile> {
        let change = |(path, bytes)| NewFile { path, bytes };
        self.changed.clone().into_iter().map(change).collect()
    }

    /// A file as it is committed, and as it is now.
    fn checked(&self, path: &str) -> Result<(Checked, Checked)> {
        let settings = self.settings(path)?;
        let other = if policy::is_prose(path) { Format::Plain } else { Format::Data };
        let check_in = |files: &dyn Files| {
            let source = decode(&files.read(path)?.unwrap_or_default(), settings.encoding)?;
            let format = Format::of(path).unwrap_or(other);
            let input = Input::new(path, source, format, settings.clone());
            check_all(Input { check_name: false, ..input }, files)
        };
        Ok((check_in(self.committed())?, check_in(&self.view())?))
    }

    fn settings(&self, path: &str) -> Result<Arc<Settings>> {
        self.desk.project.settings(path).map_err(|error| error.describe())
    }

    fn view(&self) -> Overlay<'_> {
        Overlay { committed: self.committed(), changed: &self.changed }
    }

    fn committed(&self) -> &dyn Files {
        self.clone.as_ref().map_or(&*self.base, |clone| clone)
    }
}

//! Finds the files that a change affects without touching them, and checks them on both sides.

use std::collections::HashSet;

use super::backlinks::Backlinks;
use super::symlinks::Symlinks;
use super::{Outcome, Review, Side, Versions, was_read_alike};
use crate::check::{Input, check_all};
use crate::diff::{Entry, FileChange};
use crate::files::Files;
use crate::finding::FileError;
use crate::message::Result;
use crate::text::SpanSet;

impl Review<'_> {
    /// Checks the unchanged files whose findings may be others now.
    pub(super) fn unchanged_files(
        &self,
        changes: &[FileChange],
        outcomes: &[Outcome],
    ) -> Result<Vec<Outcome>> {
        let targets = changes.iter().zip(outcomes).filter_map(|(change, outcome)| {
            change.vacated_path().or(outcome.breaks_links.then(|| change.path()))
        });
        let (mut targets, is_all) = (targets.collect::<Vec<_>>(), self.source.has_other_settings());
        if !is_all && targets.is_empty() {
            return Ok(Vec::new());
        }
        let sides = changes.iter().flat_map(|change| change.old.iter().chain(&change.new));
        let changed: HashSet<&str> = sides.map(|entry| entry.path.as_str()).collect();
        let mut entries = self.source.entries()?;
        let kept = || entries.iter().filter(|entry| !changed.contains(entry.path.as_str()));
        let (old, new) =
            (changes.iter().flat_map(|it| &it.old), changes.iter().flat_map(|it| &it.new));
        let before =
            Symlinks::over(&self.earlier, kept().chain(old), |it| self.source.open(Side::Old, it));
        let after = Symlinks::over(self.source.files(), kept().chain(new), |it| {
            self.source.open(Side::New, it)
        });
        targets.extend(before.leading_to(&targets));
        let backlinks = Backlinks::to(targets, self.source.files()).filter(|_| !is_all);
        entries.retain(|entry| {
            let path = entry.path.as_str();
            !changed.contains(path) && (self.options.is_wanted)(path) && self.may_differ(entry)
        });
        self.source.prefetch(&entries);
        Ok(self.each(&entries, |entry| {
            self.unchanged_file(entry, backlinks.as_ref(), [&before, &after])
        }))
    }

    /// Whether an unchanged file is a document, or is searched for other leaks than before.
    fn may_differ(&self, entry: &Entry) -> bool {
        let (Ok(old), Ok(new)) = (self.input(Side::Old, entry), self.input(Side::New, entry))
        else {
            return false;
        };
        new.format.has_prose() || !was_read_alike(&old, &new) || !has_same_guard(&old, &new)
    }

    fn unchanged_file(
        &self,
        entry: &Entry,
        backlinks: Option<&Backlinks>,
        [before, after]: [&dyn Files; 2],
    ) -> Outcome {
        let (Ok(old), Ok(mut input)) = (self.input(Side::Old, entry), self.input(Side::New, entry))
        else {
            return Outcome::default();
        };
        let is_comparable = was_read_alike(&old, &input);
        let loaded = self.load(Side::New, entry, &mut input);
        if backlinks.is_some_and(|links| !links.may_be_in(&input.source, input.format)) {
            return Outcome::default();
        }
        let mut new = match loaded.and_then(|()| check_all(input, after)) {
            Ok(new) if !new.findings.is_empty() => new,
            Err(cause) if !is_comparable => {
                return Outcome {
                    errors: vec![FileError::new(&entry.path, cause)],
                    ..Outcome::default()
                };
            }
            // A file that could not be read before either is no fault of the change.
            _ => return Outcome::default(),
        };
        let Input { source, format, .. } = &new.input;
        let old = is_comparable.then(|| Input { source: source.clone(), format: *format, ..old });
        new.input.changed = Some(SpanSet::default());
        let versions = match old.and_then(|old| check_all(old, before).ok()) {
            Some(old) => Versions::of(old, new),
            None => Versions::only(None, Some(new)),
        };
        Outcome { versions, ..Outcome::default() }
    }
}

fn has_same_guard(old: &Input, new: &Input) -> bool {
    let level = |input: &Input, rule| input.settings.level(rule, &input.path);
    old.settings.leaks.has_same_terms(&new.settings.leaks)
        && ["banned", "secret"].into_iter().all(|rule| level(old, rule) == level(new, rule))
}

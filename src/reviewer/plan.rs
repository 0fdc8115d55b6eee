//! Which files a model may see, and under which policy.

use std::collections::HashMap;
use std::sync::Arc;

use super::Options;
use crate::check::Checked;
use crate::finding::FileError;
use crate::message;
use crate::review::{Page, Policy};
use crate::text::SpanSet;

/// In megabytes.
const LARGEST_FILE: usize = 4;

#[derive(Default)]
pub struct Plan {
    /// The index of each file to review, and its policy.
    files: Vec<(usize, Arc<Policy>)>,
    pub errors: Vec<FileError>,
}

impl Plan {
    pub fn new(files: &[Checked], options: &Options) -> Self {
        let (mut plan, mut policies) = (Self::default(), HashMap::new());
        for (index, Checked { input, shown_path, .. }) in files.iter().enumerate() {
            let is_unchanged = input.changed.as_ref().is_some_and(SpanSet::is_empty);
            if !input.format.has_prose() || is_unchanged || input.source.trim().is_empty() {
                continue;
            }
            let settings = &input.settings;
            let policy = policies.entry(Arc::as_ptr(settings)).or_insert_with(|| {
                let mut policy =
                    Policy::new(settings, options.passes.as_deref(), options.note.as_deref())?;
                policy.verify = options.verify.or(policy.verify);
                Ok::<_, FileError>(Arc::new(policy))
            });
            match (policy, &settings.missing_private_terms) {
                (_, Some(error)) => plan.errors.push(error.clone()),
                (Err(error), _) => {
                    let cause = error.message.map(|text| settings.leaks.mask(text));
                    plan.errors.push(FileError {
                        message: message::review_not_run(cause),
                        ..error.clone()
                    });
                }
                _ if input.source.len() > LARGEST_FILE << 20 => {
                    plan.errors.push(FileError::new(
                        shown_path,
                        message::review_file_too_large(LARGEST_FILE),
                    ));
                }
                (Ok(policy), None) => plan.files.push((index, Arc::clone(policy))),
            }
        }
        plan
    }

    pub fn pages<'a>(&'a self, files: &'a [Checked]) -> Vec<(usize, Page<'a>)> {
        self.files
            .iter()
            .map(|(index, policy)| (*index, Page::new(&files[*index], policy)))
            .collect()
    }
}

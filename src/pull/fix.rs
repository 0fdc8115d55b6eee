//! `/fix`: commits the safe fixes for the changed lines to the pull request's branch.

use std::time::Duration;

use super::memory::{self, Recall, Standing};
use super::read::{self, Reading};
use super::{Head, MAX_READINGS, Request};
use crate::check::{Checked, Mended, mend};
use crate::finding::FileError;
use crate::github::{NewFile, PullRequest};
use crate::message::{self, Message, Result};
use crate::report::{self, short_id};
use crate::text::{Span, SpanSet};

/// Says what it did, or why it did nothing. Afterwards `head` is the newest that is known.
pub fn commit(request: &Request, head: &mut Head) -> Result<Message, FileError> {
    if let Some(refusal) = refusal(request, &head.pull)? {
        return Ok(refusal);
    }
    for _ in 0..MAX_READINGS {
        let reading = read::read(request, head)?;
        let outcome = commit_on(request, head, &reading);
        // A push meanwhile makes GitHub refuse the commit, and may have mixed the list of files.
        match outcome {
            Ok(Some((commit, fixes))) => {
                catch_up(request, head);
                return Ok(message::pull_fix_done(fixes, short_id(&commit)));
            }
            Ok(None) | Err(_) => match request.newer_head(head).map_err(Message::from)? {
                Some(newer) => *head = newer,
                None => {
                    return outcome
                        .map(|_| message::pull_fix_nothing())
                        .map_err(|cause| message::pull_fix_failed(cause).into());
                }
            },
        }
    }
    Err(message::pull_keeps_moving().into())
}

fn refusal(request: &Request, pull: &PullRequest) -> Result<Option<Message>> {
    let ours = request.client.site.repository();
    let Some(repository) =
        pull.head.repo.as_ref().filter(|it| it.full_name.eq_ignore_ascii_case(&ours))
    else {
        return Ok(Some(message::pull_fix_fork()));
    };
    let known = repository.default_branch.clone();
    let known = known.or_else(|| pull.base.repo.as_ref()?.default_branch.clone());
    let default_branch = known.map_or_else(|| request.client.default_branch(), Ok)?;
    Ok(if pull.head.name == default_branch {
        Some(message::pull_fix_default_branch())
    } else {
        (pull.state.as_deref() == Some("closed")).then(message::pull_fix_closed)
    })
}

/// The new commit and how many fixes it holds, if there were any.
fn commit_on(request: &Request, head: &Head, reading: &Reading) -> Result<Option<(String, usize)>> {
    let recall = memory::recall(request, reading)?;
    let (mut changes, mut fixes) = (Vec::new(), 0);
    for (file, mended) in mend_all(reading, &recall)? {
        let path = &file.input.path;
        if reading.head.is_writable(path)? {
            let old = reading.head.read(path)?.ok_or_else(message::no_such_file)?;
            changes.push(NewFile {
                path: path.clone(),
                bytes: mended.bytes(&old, file.input.settings.encoding)?,
            });
            fixes += mended.fixes();
        }
    }
    if changes.is_empty() {
        return Ok(None);
    }
    let subject = message::pull_fix_subject();
    let commit =
        reading.head.commit(subject.text(reading.language().unwrap_or_default()), &changes)?;
    request.client.advance_branch(&head.pull.head.name, &commit)?;
    Ok(Some((commit, fixes)))
}

/// What a commit would change, by path.
pub fn patches(reading: &Reading, recall: &Recall) -> Result<Vec<(String, String)>> {
    let patch = |(file, mended): (&Checked, Mended)| {
        (
            file.shown_path.clone(),
            report::masked_patch(file, &mended.checked, reading.change(file).has_bom),
        )
    };
    Ok(mend_all(reading, recall)?.into_iter().map(patch).collect())
}

/// The files that have safe fixes which nobody declined.
fn mend_all<'a>(reading: &'a Reading, recall: &Recall) -> Result<Vec<(&'a Checked, Mended)>> {
    let mut all = Vec::new();
    for (index, file) in reading.report.files.iter().enumerate() {
        let mended = mend(without_declined(file, index, recall), &reading.head, |_, _| true)?;
        all.extend((mended.fixes() > 0).then_some((file, mended)));
    }
    Ok(all)
}

/// The file with its declined findings cut out of the lines under review, for every round.
fn without_declined(file: &Checked, index: usize, recall: &Recall) -> Checked {
    let declined: SpanSet =
        recall.with(Standing::Declined, index, file).map(|(_, found)| found.span).collect();
    let whole = SpanSet::from_iter([Span::new(0, file.input.source.len())]);
    let mut kept = Vec::new();
    for lines in file.input.changed.as_ref().unwrap_or(&whole).spans() {
        let mut start = lines.start;
        for gap in declined.overlapping(*lines) {
            kept.push(Span::new(start, gap.start));
            start = gap.end;
        }
        kept.push(Span::new(start, lines.end));
    }
    let mut file = file.clone();
    file.input.changed = Some(kept.into_iter().filter(|span| span.start < span.end).collect());
    file.findings.retain(|finding| !declined.overlaps(finding.span));
    file
}

/// A pull request shows a push after a moment. The run that a workflow's own push starts waits for
/// approval, so this one reviews it.
fn catch_up(request: &Request, head: &mut Head) {
    const WAITS: [u64; 4] = [0, 1, 2, 4];
    for seconds in WAITS {
        std::thread::sleep(Duration::from_secs(seconds));
        if let Ok(Some(newer)) = request.newer_head(head) {
            *head = newer;
            return;
        }
    }
}

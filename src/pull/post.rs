//! Writes the review, and marks the comments that are fixed.

use serde_json::json;

use super::Request;
use super::inline::{self, Inline};
use super::marker::{self, CommentState};
use super::memory::{Recall, Standing};
use super::read::Reading;
use super::status::Status;
use crate::finding::FileError;
use crate::github::markdown;
use crate::message::{self, Message};
use crate::report::short_id;

/// Enough to single out one bad comment among thirty.
const MAX_SUBMISSIONS: usize = 12;

/// Posts one review. If GitHub refuses it, which it does for one bad comment without saying
/// which, its halves are tried. What stays unsaid is left to the summary.
pub fn review(
    request: &Request,
    reading: &Reading,
    recall: &mut Recall,
    status: &Status,
) -> Result<(), FileError> {
    let comments = if recall.is_available { inline::comments(reading, recall) } else { Vec::new() };
    let commit = &reading.head.commit;
    let text = message::pull_review_body(short_id(commit), status.url());
    let language = reading.language().unwrap_or_default();
    let body = markdown::marker(marker::REVIEW, &json!({ "commit": commit })) + text.text(language);
    let mut batches: Vec<Vec<&Inline>> = vec![comments.iter().collect()];
    for _ in 0..MAX_SUBMISSIONS {
        let Some(mut batch) = batches.pop().filter(|batch| !batch.is_empty()) else { break };
        let new: Vec<_> = batch.iter().map(|inline| &inline.comment).collect();
        match request.client.add_review(request.number, commit, &body, &new) {
            Ok(missing) => {
                let (left, posted): (Vec<_>, Vec<_>) = batch.into_iter().partition(|inline| {
                    missing.iter().any(|&other| std::ptr::eq(other, &inline.comment))
                });
                posted.into_iter().for_each(|inline| note_posted(recall, inline));
                batches.extend((!left.is_empty()).then_some(left));
            }
            Err(error) if error.is_invalid() && !error.reason.contains("pending review") => {
                if batch.len() > 1 {
                    let second = batch.split_off(batch.len() / 2);
                    batches.extend([second, batch]);
                }
            }
            Err(error) => return Err(message::pull_review_failed(Message::from(error)).into()),
        }
    }
    Ok(())
}

fn note_posted(recall: &mut Recall, inline: &Inline) {
    recall.posted += 1;
    for &finding in &inline.findings {
        recall.standings[inline.file][finding] = Standing::Inline;
    }
}

pub fn mark_fixed(
    request: &Request,
    reading: &Reading,
    recall: &mut Recall,
) -> Result<(), FileError> {
    for thread in std::mem::take(&mut recall.gone) {
        let language = reading.changes.get(&thread.path).map(|change| change.language);
        let language = language.or(reading.language()).unwrap_or_default();
        let state = CommentState { fixed: true, ..thread.state };
        let body = format!(
            "{}{}\n\n{}",
            markdown::marker(marker::COMMENT, &state),
            message::pull_fixed(short_id(&reading.head.commit)).text(language),
            findings_of(&thread.text),
        );
        match request.client.edit_review_comment(thread.id, &body) {
            Ok(()) => recall.fixed += 1,
            Err(error) if error.is_not_found() => {}
            Err(error) => return Err(Message::from(error).into()),
        }
    }
    Ok(())
}

/// The first paragraph of a comment, without the suggestion and the advice that follow it.
fn findings_of(text: &str) -> String {
    text.lines().take_while(|line| !line.trim().is_empty()).collect::<Vec<_>>().join("\n")
}

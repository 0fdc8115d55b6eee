//! Turns a draft into one commit, a branch and a pull request.

use serde::{Deserialize, Serialize};

use super::draft::Draft;
use crate::github::issues::OpenPull;
use crate::github::markdown::{clip, defuse, defuse_plain, marker, read_marker};
use crate::issues::desk::trusts;
use crate::issues::{Desk, Thread};
use crate::message::{self, Message, Result};

const MARKER: &str = "fix:v1";
const MAX_TITLE_CHARACTERS: usize = 120;
const MAX_BODY_CHARACTERS: usize = 4000;

#[derive(Serialize, Deserialize)]
struct Marked {
    issue: u64,
}

/// A model's title and description, made safe to post.
pub struct Proposal {
    pub title: String,
    pub body: String,
}

impl Proposal {
    pub(super) fn new(desk: &Desk, title: &str, body: &str) -> Self {
        let title = defuse_plain(&clip(&desk.mask(title), MAX_TITLE_CHARACTERS));
        Self { title, body: inert(desk, body) }
    }
}

pub(super) fn inert(desk: &Desk, text: &str) -> String {
    defuse(&clip(&desk.mask(text), MAX_BODY_CHARACTERS))
}

pub struct Published {
    pub branch: String,
    pub url: String,
    pub is_new: bool,
}

/// The open pull request that an earlier run made for an issue.
pub(super) fn earlier_pull(desk: &Desk, issue: u64) -> Result<Option<OpenPull>> {
    for pull in desk.github.open_pulls()? {
        if read_marker(MARKER, &pull.body).is_some_and(|(it, _): (Marked, _)| it.issue == issue)
            && pull.branch().starts_with(&branch_name(issue))
            && pull.branch() != desk.default_branch
            && trusts(&desk.github, pull.user.as_ref())?
        {
            return Ok(Some(pull));
        }
    }
    Ok(None)
}

pub(super) fn publish(
    desk: &Desk,
    thread: &Thread,
    draft: &Draft,
    Proposal { title, body }: &Proposal,
    earlier: Option<&OpenPull>,
) -> Result<Published> {
    let (github, issue) = (&desk.github, thread.number());
    // `[skip ci]` and its like would keep the project's checks off the pull request.
    let subject = title.replace('[', "(").replace(']', ")");
    let commit = draft.base.commit(&subject, &draft.changes())?;
    let footer = message::resolve_pull_footer();
    // GitHub knows the closing keyword in English only.
    let body = format!(
        "{}{body}\n\nCloses #{issue}\n\n{}",
        marker(MARKER, &Marked { issue }),
        footer.text(thread.language(desk)),
    );
    if let Some(pull) = earlier {
        github.advance_branch(pull.branch(), &commit)?;
        github.edit_pull(pull.number, title, &body).map_err(|cause| {
            message::resolve_description_failed(Message::from(cause), &pull.html_url)
        })?;
        let (branch, url) = (pull.branch().to_owned(), pull.html_url.clone());
        return Ok(Published { branch, url, is_new: false });
    }
    let branch = push(desk, issue, &commit)?;
    match github.open_pull(&branch, &desk.default_branch, title, &body) {
        Ok(pull) => Ok(Published { branch, url: pull.html_url, is_new: true }),
        Err(error) => {
            // Where Actions may not open pull requests, a person still can.
            if error.is_denied() || github.delete_branch(&branch).is_err() {
                let page = format!("compare/{}...{branch}", desk.default_branch);
                let cause = Message::from(error);
                return Err(message::resolve_only_branch(cause, github.site.web_url(&page)));
            }
            Err(error.into())
        }
    }
}

/// Gives the name of a new branch at the commit, or of one that a failed run left with this change.
fn push(desk: &Desk, issue: u64, commit: &str) -> Result<String> {
    const MAX_NAMES: usize = 20;
    let first = branch_name(issue);
    let others = (2..=MAX_NAMES).map(|count| format!("{first}-{count}"));
    for name in std::iter::once(first.clone()).chain(others) {
        match desk.github.branch_tip(&name)? {
            None => desk.github.create_branch(&name, commit)?,
            Some(tip) if desk.github.is_same_change(&tip, commit)? => {}
            Some(_) => continue,
        }
        return Ok(name);
    }
    Err(message::resolve_no_branch_name(first))
}

fn branch_name(issue: u64) -> String {
    format!("proofread/issue-{issue}")
}

//! The permission that each endpoint asks of a workflow's token, as GitHub's manual lists them.

use std::collections::BTreeMap;

use super::{Call, Reply, State};

/// A job's `permissions`, such as `contents: read`.
pub type Permissions = BTreeMap<String, String>;

pub(super) fn refusal(state: &State, call: &Call) -> Option<Reply> {
    let (granted, needed) = (state.permissions.as_ref()?, needed(state, call)?);
    let access = if call.is_write() { "write" } else { "read" };
    let is_granted = granted.get(needed).is_some_and(|level| level == access || level == "write");
    let accepted = format!("{}={access}", needed.replace('-', "_"));
    (!is_granted).then(|| Reply::forbidden().header("x-accepted-github-permissions", &accepted))
}

/// None for the repository's metadata, which every token may read.
fn needed(state: &State, call: &Call) -> Option<&'static str> {
    // Whatever its URL says, the conversation of a pull request belongs to the pull request.
    let of_number = |number: u64| match state.pulls.contains_key(&number) {
        true => "pull-requests",
        false => "issues",
    };
    Some(match call.segments()[..] {
        ["contents" | "compare" | "git", ..] => "contents",
        ["pulls", ..] => "pull-requests",
        ["issues", "comments", id, ..] => {
            of_number(state.comments.iter().find(|it| it.id.to_string() == id)?.number)
        }
        ["issues", number, ..] => of_number(number.parse().ok()?),
        ["issues" | "labels"] | ["", "search", "issues"] => "issues",
        ["", "graphql"] if call.text("query").contains("pullRequest") => "pull-requests",
        ["", "graphql"] if call.text("query").contains("on Blob") => "contents",
        _ => return None,
    })
}

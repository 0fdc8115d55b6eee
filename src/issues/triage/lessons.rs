//! Approved lessons. They are the list in an issue of ours, which only maintainers can edit.

use serde_json::{Value, json};

use crate::github::issues::Issue;
use crate::github::markdown::{clip, defuse_inline, marker, read_marker};
use crate::issues::Desk;
use crate::issues::desk::trusts;
use crate::issues::visible::visible;
use crate::message::{self, Result};
use crate::text::Language;

const MARKER: &str = "lessons:v1";
/// Only the newest go into a prompt.
const MAX_IN_PROMPT: usize = 30;
const MAX_CHARACTERS: usize = 300;

pub fn is_marked(issue: &Issue) -> bool {
    read_marker::<Value>(MARKER, &issue.body).is_some()
}

pub fn load(desk: &Desk) -> Result<Vec<String>> {
    let body = find(desk)?.map(|issue| visible(&issue.body)).unwrap_or_default();
    let items = body.lines().filter_map(|line| line.strip_prefix("- ").or(line.strip_prefix("* ")));
    let mut lessons: Vec<String> = items.map(|item| clip(item, MAX_CHARACTERS)).collect();
    Ok(lessons.split_off(lessons.len().saturating_sub(MAX_IN_PROMPT)))
}

/// Adds those that are not there yet.
pub fn keep(desk: &Desk, lessons: &[String], language: Language) -> Result<()> {
    if lessons.is_empty() {
        return Ok(());
    }
    let with_lessons = |body: &str| {
        let items = lessons.iter().map(|lesson| format!("\n- {}", defuse_inline(lesson)));
        items.filter(|item| !body.contains(item)).fold(body.to_owned(), |body, item| body + &item)
    };
    match find(desk)? {
        Some(issue) => desk.github.edit_issue(issue.number, &with_lessons(&issue.body))?,
        None => {
            let (title, about) = (message::triage_lessons_title(), message::triage_lessons_about());
            let body = format!("{}{}\n", marker(MARKER, &json!({})), about.text(language));
            desk.github.open_issue(title.text(language), &with_lessons(&body))?;
        }
    }
    Ok(())
}

fn find(desk: &Desk) -> Result<Option<Issue>> {
    for issue in desk.github.issues("open", None)? {
        if is_marked(&issue) && trusts(&desk.github, issue.user.as_ref())? {
            return Ok(Some(issue));
        }
    }
    Ok(None)
}

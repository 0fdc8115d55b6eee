//! Reviews, their inline comments, and the button that applies suggestions.

use std::ops::RangeInclusive;

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};
use serde_json::{Value, json};

use super::wire::refuse_body;
use super::{Call, MAINTAINER, Reply, State, user};

/// An inline comment and what became of it.
#[derive(Clone, Debug, Default)]
pub struct Thread {
    pub id: u64,
    pub number: u64,
    pub author: String,
    pub commit: String,
    pub path: String,
    pub first_line: usize,
    pub last_line: usize,
    pub body: String,
    /// The hunk from its header down to the commented line. GitHub keeps it for ever.
    pub diff_hunk: String,
    pub replies: Vec<String>,
    pub resolved: bool,
    pub thumbs_down: bool,
}

impl Thread {
    fn to_json(&self) -> Value {
        json!({
            "id": self.id, "user": user(&self.author), "body": self.body, "path": self.path,
            "original_commit_id": self.commit, "original_line": self.last_line,
            "diff_hunk": self.diff_hunk, "reactions": { "-1": u8::from(self.thumbs_down) },
        })
    }

    fn with_replies(&self) -> impl Iterator<Item = Value> {
        let reply = |body: &String| {
            json!({
                "id": 1, "in_reply_to_id": self.id, "user": user(MAINTAINER), "body": body,
                "path": self.path,
            })
        };
        std::iter::once(self.to_json()).chain(self.replies.iter().map(reply))
    }

    /// The lines in the suggestion block, as a Markdown parser sees them.
    pub fn suggestion(&self) -> Option<String> {
        let mut events = Parser::new(&self.body).skip_while(|event| {
            !matches!(event, Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) if &**info == "suggestion")
        });
        events.next()?;
        let text =
            |event| if let Event::Text(text) = event { Some(text.to_string()) } else { None };
        Some(events.map_while(text).collect())
    }
}

/// Replaces whole lines with the suggestions of `threads`. The file keeps its line endings.
pub fn apply_suggestions(text: &str, threads: &[&Thread]) -> String {
    let ending = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let mut lines: Vec<Option<String>> =
        text.split_inclusive('\n').map(|line| Some(line.into())).collect();
    let mut patched = vec![String::new(); lines.len()];
    for thread in threads {
        let Some(suggestion) = thread.suggestion() else { continue };
        let taken = lines[thread.first_line - 1..thread.last_line].iter_mut().map(Option::take);
        let old = taken.collect::<Option<String>>().expect("one suggestion a line");
        let mut new = suggestion.replace('\n', ending);
        if !old.ends_with('\n') {
            new.truncate(new.len().saturating_sub(ending.len()));
        }
        assert_ne!(new, old, "GitHub does not apply a suggestion that changes nothing");
        patched[thread.first_line - 1] = new;
    }
    lines.into_iter().zip(patched).map(|(kept, new)| kept.unwrap_or(new)).collect()
}

pub(super) fn route(state: &mut State, call: &Call) -> Option<Reply> {
    Some(match (call.method.as_str(), &call.segments()[..]) {
        ("GET", ["pulls", number, "comments"]) => {
            let threads =
                state.threads.iter().filter(|thread| thread.number.to_string() == *number);
            state.page(call, threads.flat_map(Thread::with_replies).collect())
        }
        ("POST", ["pulls", number, "reviews"]) => {
            let number = number.parse().ok().filter(|number| state.pulls.contains_key(number))?;
            submit(state, number, call).unwrap_or_else(|refusal| refusal)
        }
        ("PATCH", ["pulls", "comments", id]) => {
            let thread = state.threads.iter_mut().find(|thread| thread.id.to_string() == *id)?;
            refuse_body(call.text("body")).unwrap_or_else(|| {
                thread.body = call.text("body").into();
                Reply::ok(thread.to_json())
            })
        }
        _ => return None,
    })
}

/// One bad comment rejects the whole review.
fn submit(state: &mut State, number: u64, call: &Call) -> Result<Reply, Reply> {
    if call.text("event") != "COMMENT" {
        return Err(Reply::invalid("GitHub Actions may only comment"));
    }
    refuse_body(call.text("body")).map_or(Ok(()), Err)?;
    let commit = call.text("commit_id");
    let files =
        state.files(&state.pulls[&number], commit).ok_or(Reply::invalid("No such commit"))?;
    let comments = call.body["comments"].as_array().into_iter().flatten();
    let threads: Vec<Thread> =
        comments.map(|comment| place(comment, &files)).collect::<Result<_, _>>()?;
    for thread in threads {
        let (id, author) = (state.next_id(), state.login.clone());
        state.threads.push(Thread { id, number, author, commit: commit.into(), ..thread });
    }
    state.reviews.push(call.text("body").into());
    Ok(Reply::ok(json!({ "id": state.next_id(), "state": "COMMENTED" })))
}

fn place(comment: &Value, files: &[Value]) -> Result<Thread, Reply> {
    let text = |field: &str| comment[field].as_str().unwrap_or_default().to_owned();
    let line = |field: &str| comment[field].as_u64().map(|line| line as usize);
    refuse_body(&text("body")).map_or(Ok(()), Err)?;
    let file = files.iter().find(|file| file["filename"] == comment["path"]);
    let patch = file.ok_or(Reply::invalid("Path could not be resolved"))?["patch"].as_str();
    let last_line = line("line").filter(|_| text("side") == "RIGHT").unwrap_or(0);
    let (lines, diff_hunk) = hunk_down_to(patch.unwrap_or_default(), last_line)
        .ok_or(Reply::invalid("Line could not be resolved"))?;
    let first_line = match line("start_line") {
        None => last_line,
        Some(first) if first >= last_line => {
            return Err(Reply::invalid("start line must precede the end line"));
        }
        Some(first) if lines.contains(&first) && text("start_side") == "RIGHT" => first,
        Some(_) => {
            return Err(Reply::invalid("start line must be part of the same hunk as the line"));
        }
    };
    let (path, body) = (text("path"), text("body"));
    Ok(Thread { path, body, first_line, last_line, diff_hunk, ..Thread::default() })
}

/// The new lines of a hunk as far as `wanted`, and its text that far.
fn hunk_down_to(patch: &str, wanted: usize) -> Option<(RangeInclusive<usize>, String)> {
    let (mut first, mut next, mut hunk) = (0, 0, String::new());
    for line in patch.split_inclusive('\n') {
        if line.starts_with("@@") {
            first = line.split('+').nth(1)?.split([',', ' ']).next()?.parse().ok()?;
            (next, hunk) = (first, String::new());
        }
        hunk += line;
        if line.starts_with([' ', '+']) {
            if next == wanted {
                return Some((first..=wanted, hunk));
            }
            next += 1;
        }
    }
    None
}

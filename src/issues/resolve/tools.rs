//! The model's side of resolve: five tools, which change nothing but the draft.

use serde_json::json;

use super::draft::Draft;
use super::search::search;
use crate::github::issues::OpenPull;
use crate::github::markdown::clip;
use crate::issues::agent::{Limits, Step, Stop, Task, number, refuse, required, text};
use crate::issues::thread::shown_text;
use crate::issues::{Desk, Thread};
use crate::llm::{Call, Tool};

const PAGE_BYTES: usize = 24_000;
const MAX_ISSUE_CHARACTERS: usize = 16_000;
const MAX_NOTE_CHARACTERS: usize = 4000;
const MAX_PROBLEMS: usize = 20;

pub enum Conclusion {
    Propose {
        title: String,
        body: String,
    },
    /// With the model's reason.
    Decline(String),
}

pub struct Editing<'a> {
    pub desk: &'a Desk<'a>,
    pub thread: &'a Thread,
    pub note: &'a str,
    pub earlier: Option<&'a OpenPull>,
    pub draft: Draft<'a>,
    /// Whether the model has been told that it proposed a pull request without a change.
    pub was_reminded: bool,
}

impl Editing<'_> {
    fn read_file(&self, call: &Call) -> Result<String, Stop> {
        let path = self.draft.path(required(call, "path")?)?;
        let text = self.desk.leaks.redact(&self.draft.text(&path)?);
        let first = (number(call, "start_line").unwrap_or(1.0) as usize).max(1);
        let mut page = String::new();
        for (index, line) in text.split_inclusive('\n').enumerate().skip(first - 1) {
            if !page.is_empty() && page.len() + line.len() > PAGE_BYTES {
                return Ok(format!("{page}\n(The file goes on at start_line {}.)", index + 1));
            }
            page += &clip(line, PAGE_BYTES);
        }
        Ok(if page.is_empty() { "(There is no text here.)".to_owned() } else { page })
    }

    fn change_file(&mut self, call: &Call) -> Result<String, Stop> {
        let path = self.draft.path(required(call, "path")?)?;
        if call.name == "create_file" {
            self.draft.create(&path, required(call, "content")?)?;
        } else {
            self.draft.edit(&path, required(call, "original")?, required(call, "replacement")?)?;
        }
        Ok(match self.problems()? {
            Some(problems) => format!("Changed, but {problems}"),
            None => "Changed.".to_owned(),
        })
    }

    fn problems(&self) -> Result<Option<String>, Stop> {
        let mut problems = self.draft.new_problems()?;
        problems.truncate(MAX_PROBLEMS);
        let list = self.desk.leaks.redact(&problems.join("\n"));
        Ok((!list.is_empty()).then(|| format!("the rules find new errors. Fix them:\n{list}")))
    }

    fn conclude(&mut self, call: &Call, after_refusal: bool) -> Result<Conclusion, Stop> {
        let (title, body) = (text(call, "title").trim(), text(call, "body").to_owned());
        if title.is_empty() && body.trim().is_empty() {
            return refuse("give a `title`, or say in `body` why nothing should change.");
        }
        if title.is_empty() || self.draft.is_empty() && self.was_reminded {
            return Ok(Conclusion::Decline(body));
        }
        if after_refusal {
            return refuse("an earlier call in this reply was refused. Look at that first.");
        }
        if self.draft.is_empty() {
            self.was_reminded = true;
            return refuse("no file has changed. To change nothing, give an empty `title`.");
        }
        match self.problems()? {
            Some(problems) => refuse(problems),
            None => Ok(Conclusion::Propose { title: title.to_owned(), body }),
        }
    }
}

impl Task for Editing<'_> {
    type Outcome = Conclusion;
    const PROMPT: &'static str = include_str!("../../../prompts/resolve.md");
    const LIMITS: Limits = Limits { steps: 25, usd: 1.0, tokens: 500_000, history: 30_000 };

    fn tools() -> Vec<Tool> {
        let string = json!({ "type": "string" });
        vec![
            Tool::new(
                "search_files",
                "Finds a literal phrase, ignoring case and wrapping, in paths and in the files \
                 that you may change. An empty query lists paths.",
                json!({ "query": string }),
            ),
            Tool::new(
                "read_file",
                "Gives a file's text with your changes, from `start_line` on. The first is 1.",
                json!({ "path": string, "start_line": { "type": "integer" } }),
            ),
            Tool::new(
                "edit_file",
                "Replaces `original`, a short exact quote that occurs once in the file.",
                json!({ "path": string, "original": string, "replacement": string }),
            ),
            Tool::new(
                "create_file",
                "Adds a new file.",
                json!({ "path": string, "content": string }),
            ),
            Tool::new(
                "open_pull_request",
                "Proposes your changes and ends the work. With an empty `title` nothing changes.",
                json!({ "title": string, "body": string }),
            ),
        ]
    }

    fn brief(&self) -> String {
        let shown = |text| shown_text(text, MAX_NOTE_CHARACTERS, &self.desk.leaks);
        let source_files = self.desk.config().resolve.source_files;
        let mut brief = json!({
            "issue": self.thread.shown(MAX_ISSUE_CHARACTERS, &self.desk.leaks),
            "you_may_change": if source_files { "prose and source files" } else { "prose files" },
        });
        if !self.note.is_empty() {
            brief["note"] = shown(self.note).into();
        }
        if let Some(pull) = self.earlier {
            brief["your_open_pull_request"] =
                json!({ "title": shown(&pull.title), "body": shown(&pull.body) });
        }
        brief.to_string()
    }

    fn call(&mut self, call: &Call, after_refusal: bool) -> Result<Step<Conclusion>, Stop> {
        Ok(Step::Continue(match call.name.as_str() {
            "search_files" => search(&self.draft, &self.desk.leaks, text(call, "query"))?,
            "read_file" => self.read_file(call)?,
            "edit_file" | "create_file" => self.change_file(call)?,
            "open_pull_request" => return self.conclude(call, after_refusal).map(Step::Done),
            _ => return refuse("there is no such tool."),
        }))
    }

    fn hear(&mut self, text: &str) -> Step<Conclusion> {
        if self.draft.is_empty() {
            return Step::Done(Conclusion::Decline(text.to_owned()));
        }
        Step::Continue("Nothing is kept until you call open_pull_request.".to_owned())
    }
}

//! The model's side of triage: five tools, none of which writes.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::lessons;
use super::verdict::Verdict;
use crate::github::issues::{Issue, Label};
use crate::issues::agent::{Limits, Step, Stop, Task, number, refuse, text};
use crate::issues::thread::{shown_issue, shown_text};
use crate::issues::{Desk, Thread};
use crate::llm::{Call, Tool};
use crate::review::OPENER;

const MAX_SEARCHES: usize = 20;
const MAX_RESULTS: usize = 8;
const TITLE_CHARACTERS: usize = 120;
const EXCERPT_CHARACTERS: usize = 300;
const ISSUE_CHARACTERS: usize = 4000;
const MAX_LESSONS: usize = 2;
const MAX_LESSON_CHARACTERS: usize = 200;

pub struct Sorting<'a> {
    desk: &'a Desk<'a>,
    thread: &'a Thread,
    labels: &'a [Label],
    approved_lessons: &'a [String],
    /// Searches return only issues below this number.
    horizon: u64,
    searches: usize,
    /// Every issue that a search has returned.
    candidates: BTreeMap<u64, Issue>,
    new_lessons: Vec<String>,
}

impl<'a> Sorting<'a> {
    pub fn new(
        desk: &'a Desk,
        thread: &'a Thread,
        labels: &'a [Label],
        approved_lessons: &'a [String],
        horizon: u64,
    ) -> Self {
        let (searches, candidates, new_lessons) = Default::default();
        Self { desk, thread, labels, approved_lessons, horizon, searches, candidates, new_lessons }
    }

    fn get_issue(&self, number: u64) -> Result<Value, Stop> {
        match self.candidates.get(&number) {
            Some(issue) => Ok(shown_issue(issue, ISSUE_CHARACTERS, &self.desk.leaks)),
            None if [0, self.thread.number()].contains(&number) => {
                Ok(self.thread.shown(ISSUE_CHARACTERS, &self.desk.leaks))
            }
            None => refuse("only this issue and those that a search returned can be read."),
        }
    }

    fn search(&mut self, query: &str) -> Result<Value, Stop> {
        if query.trim().is_empty() {
            return refuse("`query` is empty.");
        }
        self.searches += 1;
        if self.searches > MAX_SEARCHES {
            return refuse("that is enough searching. Call send_verdict.");
        }
        let query = self.desk.mask(query);
        let words: Vec<&str> = query.split(' ').filter(|word| !word.contains(OPENER)).collect();
        let mut found = match self.desk.github.search_issues(&words.join(" ")) {
            Err(error) if error.is_invalid() => return refuse("GitHub cannot search for that."),
            found => found?,
        };
        found.retain(|issue| {
            issue.number != self.thread.number()
                && issue.number < self.horizon
                && !lessons::is_marked(issue)
        });
        found.truncate(MAX_RESULTS);
        let shown = |issue| shown_issue(issue, EXCERPT_CHARACTERS, &self.desk.leaks);
        let results = found.iter().map(shown).collect();
        self.candidates.extend(found.into_iter().map(|issue| (issue.number, issue)));
        Ok(results)
    }

    fn list_labels(&self) -> Value {
        let entry = |it: &Label| (it.name.clone(), self.desk.leaks.redact(&it.description));
        self.labels.iter().map(entry).collect()
    }

    fn remember(&mut self, call: &Call) -> Result<Value, Stop> {
        // The tool has one argument, so whatever the model calls it will do.
        let mut arguments = call.arguments.as_object().into_iter().flatten();
        let lesson = call.arguments["lesson"].as_str();
        let lesson = lesson.or_else(|| arguments.find_map(|(_, value)| value.as_str()));
        let lesson = lesson.unwrap_or_default().split_whitespace().collect::<Vec<_>>().join(" ");
        if !(1..=MAX_LESSON_CHARACTERS).contains(&lesson.chars().count()) {
            return refuse(format!("a lesson has 1 to {MAX_LESSON_CHARACTERS} characters."));
        }
        if self.new_lessons.len() == MAX_LESSONS {
            return refuse(format!("one issue teaches at most {MAX_LESSONS} lessons."));
        }
        self.new_lessons.push(lesson);
        Ok("It takes effect if a maintainer approves the verdict.".into())
    }
}

impl Task for Sorting<'_> {
    type Outcome = Verdict;
    const PROMPT: &'static str = include_str!("../../../prompts/triage.md");
    const LIMITS: Limits = Limits { steps: 15, usd: 0.10, tokens: 100_000, history: 8000 };

    fn tools() -> Vec<Tool> {
        let string = json!({ "type": "string" });
        let verdict = json!({
            "type": { "type": "string", "enum": ["bug", "feature", "question"] },
            "priority": { "type": "string", "enum": ["low", "medium", "high"] },
            "labels": { "type": "array", "items": string },
            "duplicate_of": { "type": "integer", "description": "0 for none" },
            "comment_draft": string,
            "confidence": { "type": "number" },
            "explanation": string,
        });
        vec![
            Tool::new(
                "get_issue",
                "Reads an issue that a search returned, or with 0 the issue to sort.",
                json!({ "number": { "type": "integer" } }),
            ),
            Tool::new(
                "search_issues",
                "Finds open and closed issues of this repository by plain words.",
                json!({ "query": string }),
            ),
            Tool::new("list_labels", "Gives the labels that you may add.", json!({})),
            Tool::new(
                "remember",
                "Proposes one short lesson about this repository's labels, for later issues.",
                json!({ "lesson": string }),
            ),
            Tool::new("send_verdict", "Gives the verdict and ends the work.", verdict),
        ]
    }

    fn brief(&self) -> String {
        let mut brief = json!({ "issue": self.thread.shown(ISSUE_CHARACTERS, &self.desk.leaks) });
        if !self.approved_lessons.is_empty() {
            let lessons = self.approved_lessons.iter().map(|it| self.desk.leaks.redact(it));
            brief["lessons_approved_by_maintainers"] = lessons.collect();
        }
        if !self.candidates.is_empty() {
            let candidate = |issue: &Issue| {
                let title = shown_text(&issue.title, TITLE_CHARACTERS, &self.desk.leaks);
                json!({ "number": issue.number, "title": title })
            };
            brief["found_by_your_searches"] = self.candidates.values().map(candidate).collect();
        }
        brief.to_string()
    }

    fn call(&mut self, call: &Call, _: bool) -> Result<Step<Verdict>, Stop> {
        let result = match call.name.as_str() {
            "get_issue" => self.get_issue(number(call, "number").unwrap_or(0.0) as u64)?,
            "search_issues" => self.search(text(call, "query"))?,
            "list_labels" => self.list_labels(),
            "remember" => self.remember(call)?,
            "send_verdict" => {
                let candidates: Vec<u64> = self.candidates.keys().copied().collect();
                let verdict = Verdict::read(call, self.labels, &candidates)?;
                return Ok(Step::Done(Verdict { lessons: self.new_lessons.clone(), ..verdict }));
            }
            _ => return refuse("there is no such tool."),
        };
        Ok(Step::Continue(result.to_string()))
    }

    fn hear(&mut self, _: &str) -> Step<Verdict> {
        Step::Continue("Answer with a tool call, and end with send_verdict.".to_owned())
    }
}

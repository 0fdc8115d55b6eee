//! Writes the three kinds of request: a review, the repair of its quotes, and a verification.

use serde_json::{Value, json};

use super::anchor::Miss;
use super::brief::{Brief, Part};
use super::policy::{Kind, Pass};
use super::{Candidate, Page, Remark};
use crate::text::Language;

const REVIEWER: &str = include_str!("../../prompts/review.md");
const TAGS: [&str; 9] =
    ["review", "context", "section", "document", "background", "note", "facts", "finding", "guide"];

/// A request, whose every text has been redacted.
pub struct Prompt {
    pub system: String,
    pub user: String,
    /// `user` without the background, which an edit elsewhere changes. The cache's key is made of it.
    pub essence: String,
    pub tool: &'static str,
    pub purpose: &'static str,
    /// The JSON schema of each argument of the tool.
    pub arguments: Value,
}

impl Brief<'_> {
    pub fn review(&self) -> Prompt {
        self.review_with(None)
    }

    /// Asks once more for findings whose quotes were not found.
    pub fn repair(&self, lost: &[(Remark, Miss)]) -> Prompt {
        let describe = |(remark, miss): &(Remark, Miss)| {
            let problem = match miss {
                Miss::Absent => "`original` is not in the text under review",
                Miss::Ambiguous => "`original` occurs more than once",
                Miss::Evidence => "`evidence` is not in the document or the facts",
            };
            tagged("finding", &json!({"finding": remark, "problem": problem}).to_string())
        };
        let findings: String = lost.iter().map(describe).collect();
        self.review_with(Some(findings + include_str!("../../prompts/repair.md")))
    }

    /// Asks for a second opinion. It is not told how sure the first was.
    pub fn verification(&self, candidate: &Candidate) -> Prompt {
        let narrow = Brief::new(self.job.around(candidate.quote, &candidate.remark));
        narrow.as_ref().unwrap_or(self).verification_of(&candidate.remark)
    }

    /// One for a remark on the middle block, to estimate the cost of those to come.
    pub fn sample_verification(&self) -> Prompt {
        let middle = self.job.view.units[self.job.blocks[self.job.blocks.len() / 2]].span;
        let narrow = Brief::new(self.job.around(middle, &Remark::default()));
        narrow.as_ref().unwrap_or(self).verification_of(&Remark::default())
    }

    fn verification_of(&self, remark: &Remark) -> Prompt {
        let arguments = json!({
            "explanation": {"type": "string", "description": "One sentence for the author on why."},
            "keep": {"type": "boolean", "description": "True to show the finding, false to reject it."},
        });
        let finding = tagged("finding", &json!(remark).to_string());
        let prompt = self.prompt(include_str!("../../prompts/verify.md"), &finding, arguments);
        Prompt { tool: "send_decision", purpose: "Keep or reject the finding.", ..prompt }
    }

    fn review_with(&self, repairs: Option<String>) -> Prompt {
        let text = |description: &str| json!({"type": "string", "description": description});
        let mut fields = json!({
            "original": text("The words concerned, copied exactly from the text under review."),
            "suggestion": text("What to write in place of `original`."),
            "comment": text("What is wrong, for the author."),
            "confidence": {"type": "number", "description": "From 0 to 1."},
        });
        let pass = self.job.pass;
        if pass.has_categories() {
            fields["category"] =
                json!({"type": "string", "enum": Vec::from_iter(pass.categories.keys())});
        }
        if pass.kind == Kind::Facts {
            fields["evidence"] =
                text("The words that contradict it, copied exactly. Empty if there are none.");
        }
        let arguments = json!({"reviews": {"type": "array", "items": {"type": "object", "properties": fields}}});
        let language = match self.job.page.language {
            Language::English => "Write your comments in English.\n",
            Language::Japanese => "Write your comments in Japanese (日本語).\n",
        };
        self.prompt(REVIEWER, &(repairs.unwrap_or_default() + language), arguments)
    }

    /// Every prompt is made here, so that nothing is sent without being redacted.
    fn prompt(&self, role: &str, closing: &str, arguments: Value) -> Prompt {
        let leaks = &self.job.page.checked.input.settings.leaks;
        let user = |wanted: fn(&&Part) -> bool| {
            let parts = self.parts.iter().filter(wanted).map(|part| tagged(part.tag, &part.text));
            leaks.redact(&(parts.collect::<String>() + closing))
        };
        Prompt {
            system: leaks.redact(&system(self.job.page, self.job.pass, role)),
            user: user(|_| true),
            essence: user(|part| part.is_essential),
            tool: "send_review",
            purpose: "Report the findings. Send an empty list if there are none.",
            arguments,
        }
    }
}

pub(super) fn review_system(page: &Page, pass: &Pass) -> String {
    system(page, pass, REVIEWER)
}

/// The same for every chunk of every document, so that providers can cache it.
fn system(page: &Page, pass: &Pass, role: &str) -> String {
    let policy = page.policy;
    let material = include_str!("../../prompts/material.md");
    let mut system = format!("{role}\n{material}\n# Pass: {}\n{}\n", pass.name, pass.prompt.trim());
    if pass.has_categories() {
        system += "\nThe only categories:\n";
        system
            .extend(pass.categories.iter().map(|(name, meaning)| format!("- {name}: {meaning}\n")));
    }
    if pass.has_categories() && !policy.public.is_empty() {
        system += &format!("\nThe team says that these are public: {}\n", policy.public.join(", "));
    }
    if !policy.guide.trim().is_empty() {
        system += &format!(
            "\n{}{}",
            include_str!("../../prompts/guide.md"),
            tagged("guide", &policy.guide)
        );
    }
    system
}

/// Text between tags. Its own copies of our tags get a full-width bracket, so that it cannot break out.
fn tagged(tag: &str, text: &str) -> String {
    let mut pieces = text.trim_matches('\n').split('<');
    let mut inside = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let name = piece.trim_start_matches('/').split(|c: char| !c.is_ascii_alphabetic()).next();
        let is_ours =
            name.is_some_and(|name| TAGS.iter().any(|tag| tag.eq_ignore_ascii_case(name)));
        inside.extend([if is_ours { "＜" } else { "<" }, piece]);
    }
    if inside.trim().is_empty() { String::new() } else { format!("<{tag}>\n{inside}\n</{tag}>\n") }
}

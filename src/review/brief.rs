//! What the model is shown for one job. Its quotes are looked for in this, and nowhere else.

use super::anchor::Shown;
use super::job::{Job, Run};
use super::policy::Kind;
use crate::message::Result;
use crate::text::Span;

/// The most bytes of a neighbouring block, and of a line about the document.
const LONGEST_CONTEXT: usize = 400;

pub struct Brief<'a> {
    pub(super) job: Job<'a>,
    /// The user message, in order.
    pub(super) parts: Vec<Part>,
    pub(super) under_review: Vec<Shown>,
    /// What was shown only to be read.
    pub(super) context: Vec<Shown>,
    /// The rest of the document, where that may be quoted as evidence.
    pub(super) rest: Vec<Shown>,
    /// The excerpts of each facts file, by its path.
    pub(super) facts: Vec<(&'a str, Shown)>,
}

pub(super) struct Part {
    pub tag: &'static str,
    pub text: String,
    /// Whether a change to it calls for a new review.
    pub is_essential: bool,
}

impl<'a> Brief<'a> {
    pub fn new(job: Job<'a>) -> Result<Self> {
        job.check_size()?;
        let mut brief = Self {
            job,
            parts: Vec::new(),
            under_review: Vec::new(),
            context: Vec::new(),
            rest: Vec::new(),
            facts: Vec::new(),
        };
        brief.introduce();
        if brief.job.pass.kind == Kind::Facts {
            brief.add_facts();
        }
        brief.job.runs().iter().for_each(|run| brief.add_run(run));
        for span in brief.job.related.clone() {
            let shown = brief.job.page.excerpt(span, brief.job.pass.sight());
            brief.add("context", shown.text.clone(), false);
            brief.rest.push(Shown::new(shown));
        }
        Ok(brief)
    }

    fn add(&mut self, tag: &'static str, text: String, is_essential: bool) {
        self.parts.push(Part { tag, text, is_essential });
    }

    fn introduce(&mut self) {
        let page = self.job.page;
        let line =
            |label: &str, value: &str| match value.split_whitespace().collect::<Vec<_>>().join(" ")
            {
                value if value.is_empty() => value,
                value => format!("{label}: {}\n", head(&value)),
            };
        let input = &page.checked.input;
        let path = input.settings.leaks.redact(&input.path);
        self.add(
            "document",
            line("title", &page.title) + &line("author", &page.public.authors().join(", ")),
            true,
        );
        self.add("background", line("path", &path) + &line("subject", &page.subject()), false);
        self.context.extend(self.parts.iter().map(|part| Shown::of(&part.text)));
        self.add("note", page.policy.note.clone(), true);
    }

    fn add_facts(&mut self) {
        let page = self.job.page;
        let claims: String = self.job.runs().iter().map(|run| page.text(run.span) + "\n").collect();
        for (path, excerpts) in page.policy.facts.relevant_to(&format!("{}\n{claims}", page.title))
        {
            self.add("facts", format!("file: {path}\n\n{excerpts}"), true);
            self.facts.push((path, Shown::of(&excerpts)));
        }
    }

    fn add_run(&mut self, run: &Run) {
        let (page, pass) = (self.job.page, self.job.pass);
        if !pass.reads_whole_document() {
            self.add("section", page.heading_path(run.span.start).join(" > "), true);
        }
        self.add_context(run.before, tail);
        let shown = page.excerpt(run.span, pass.sight());
        self.add("review", shown.text.clone(), true);
        self.under_review.push(Shown::new(shown));
        self.add_context(run.after, head);
    }

    fn add_context(&mut self, span: Option<Span>, nearest: fn(&str) -> &str) {
        let Some(span) = span else { return };
        let shown = self.job.page.excerpt(span, self.job.pass.sight());
        // For `facts` the context is evidence.
        if self.job.pass.reads_whole_document() {
            self.add("context", shown.text.clone(), true);
            self.rest.push(Shown::new(shown));
        } else {
            self.add("context", nearest(&shown.text).to_owned(), false);
            self.context.push(Shown::of(nearest(&shown.text)));
        }
    }
}

fn head(text: &str) -> &str {
    &text[..text.floor_char_boundary(LONGEST_CONTEXT)]
}

fn tail(text: &str) -> &str {
    &text[text.ceil_char_boundary(text.len().saturating_sub(LONGEST_CONTEXT))..]
}

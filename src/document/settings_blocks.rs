//! Labels and settings that stand among the paragraphs of a page, and that CommonMark reads as text.
//! Each reader returns `None` if its syntax is not there.

use super::cursor::{Cursor, Reach};
use super::reader::Reader;
use crate::text::Span;
use crate::text::cues::is_cue;

impl Reader<'_> {
    /// MyST: `(label)=` on a line of its own.
    pub fn target_label(&mut self, at: usize) -> Option<()> {
        let (label, span) = self.look_ahead(at, |cursor| {
            cursor.expect("(")?;
            let label = cursor.through(")", Reach::Line)?;
            (cursor.rest_of_line().trim_end() == "=").then_some(label)
        })?;
        self.document.ids.push(label);
        self.skip_block(span);
        Some(())
    }

    /// Nextra's `[#id]` and Docsify's `:id=id` at the end of a heading.
    pub fn heading_id(&mut self, at: usize) -> Option<()> {
        let (id, span) = self.look_ahead(at, |cursor| {
            let is_bracketed = cursor.eat("[#");
            (is_bracketed || cursor.eat(":id=")).then_some(())?;
            let id = cursor.take_while(|c| c.is_alphanumeric() || "-_.".contains(c));
            let is_closed = !is_bracketed || cursor.eat("]");
            (is_closed && cursor.rest_of_line().trim().is_empty()).then_some(id)
        })?;
        self.copy_until(at);
        self.add_id(id);
        self.skip_to(span.end);
        Some(())
    }

    /// mkdocstrings: `::: package.module`, and its options on the indented lines below.
    pub fn api_reference(&mut self, at: usize) -> Option<()> {
        let margin = at - self.source[..at].trim_end_matches([' ', '\t']).len();
        let ((), span) = self.look_ahead(at, |cursor| {
            cursor.expect("::: ")?;
            let name = cursor.line()?.trim();
            let has_options =
                cursor.rest().starts_with([' ', '\t']) && is_setting(first_line(cursor).trim());
            (!name.contains(' ') && (has_options || name.contains(['.', '_']))).then_some(())?;
            while indentation(first_line(cursor)) > margin {
                cursor.line();
            }
            Some(())
        })?;
        self.skip_block(span);
        Some(())
    }

    /// `::: mermaid` or `:::{toctree}`, through its closing line.
    pub fn code_container(&mut self, at: usize) -> Option<()> {
        let ((), span) = self.look_ahead(at, |cursor| {
            let fence = cursor.take_while(|c| c == ':');
            cursor.take_while(|c| c == ' ' || c == '{');
            let kind = cursor.take_while(|c| c.is_ascii_alphanumeric() || c == '-');
            (fence.len() >= 3 && is_cue(kind, "code-containers")).then_some(())?;
            cursor.through(fence, Reach::File).map(drop)
        })?;
        self.skip_block(span);
        Some(())
    }

    /// PlantUML without a fence.
    pub fn diagram(&mut self, at: usize) -> Option<()> {
        let (_, span) = self.look_ahead(at, |cursor| {
            cursor.expect("@startuml")?;
            cursor.through("@enduml", Reach::File)
        })?;
        self.skip_block(span);
        Some(())
    }

    /// MyST: `:name: value` at the top of a directive.
    pub fn option(&mut self, at: usize) -> Option<()> {
        let above = self.source[..at].trim_end();
        let above = above[above.rfind(['\n', '\r']).map_or(0, |end| end + 1)..].trim_start();
        let is_in_directive = above.starts_with(':') || above.starts_with("```{");
        let ((key, value), span) = self.look_ahead(at, |cursor| {
            (is_in_directive && cursor.eat(":")).then_some(())?;
            let key = cursor.take_while(|c| c.is_ascii_lowercase() || c == '-' || c == '_');
            (!key.is_empty() && cursor.eat(":")).then(|| (key, cursor.rest_of_line().trim()))
        })?;
        self.document.ids.extend(["name", "label"].contains(&key).then_some(value));
        self.skip_block(span);
        Some(())
    }

    /// YAML between two rules in mid-document, as each slide of Slidev and DocFX's overwrites have.
    /// `rule` is the first one, or a line of dashes that opens a directive.
    pub fn settings_after_rule(&mut self, rule: Span) -> Option<()> {
        let ((), span) = self.look_ahead(rule.start, |cursor| {
            (cursor.line()?.trim() == "---" && is_setting(cursor.line()?.trim())).then_some(())?;
            loop {
                match cursor.line()?.trim_end() {
                    line if line.trim_start() == "---" => return Some(()),
                    line if line.is_empty() || line.starts_with([' ', '-', '#']) => {}
                    line => is_setting(line).then_some(())?,
                }
            }
        })?;
        self.skip_block(span);
        Some(())
    }

    fn skip_block(&mut self, span: Span) {
        self.end_block();
        self.skip_to(span.end);
    }
}

/// `key: value`, with a key as programs spell one.
fn is_setting(line: &str) -> bool {
    line.split_once(':').is_some_and(|(key, value)| {
        key.starts_with(|c: char| c.is_ascii_lowercase() || c == '_')
            && key.chars().all(|c| c.is_ascii_alphanumeric() || "_-.".contains(c))
            && (value.is_empty() || value.starts_with(' '))
    })
}

fn first_line<'s>(cursor: &Cursor<'s>) -> &'s str {
    crate::text::surroundings::first_line(cursor.rest())
}

fn indentation(line: &str) -> usize {
    line.len() - line.trim_start().len()
}

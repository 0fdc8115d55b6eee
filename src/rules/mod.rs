//! The exact rules. Each reads a [`Context`] and adds violations; `check` applies levels, disable
//! comments and masking afterwards, so no rule needs to know about them.

pub mod leaks;
mod markup;
mod slips;
mod spelling;
pub mod wording;

use std::borrow::Cow;
use std::cell::OnceCell;

use crate::document::Document;
use crate::files::Files;
use crate::language::japanese;
use crate::message::Message;
use crate::place::Places;
use crate::settings::Settings;
use crate::text::Span;
use crate::violation::Violation;

pub use markup::links::loses_anchors;

pub type Check = fn(&Context, &mut Vec<Violation>);

/// The rules that read prose, the most certain first: where findings overlap, the earlier speaks.
pub const CHECKS: &[&[Check]] = &[
    &[leaks::internal_address::check],
    wording::CHECKS,
    slips::CERTAIN,
    spelling::CERTAIN,
    markup::CHECKS,
    slips::PROBABLE,
    spelling::PROBABLE,
];

pub struct Context<'a> {
    pub document: &'a Document<'a>,
    pub places: &'a Places<'a>,
    pub settings: &'a Settings,
    /// The file's path in `files`.
    pub path: &'a str,
    pub files: &'a dyn Files,
    /// Set by a rule that could not finish, so that the file does not pass as clean.
    pub failure: OnceCell<Message>,
}

impl Context<'_> {
    /// A violation on a span of the prose.
    pub fn flag(
        &self,
        rule: impl Into<Cow<'static, str>>,
        prose: Span,
        message: Message,
    ) -> Violation {
        Violation::new(rule, self.document.source_span(prose), message)
    }

    /// A violation that suggests other prose for a span of the prose.
    pub fn replace(
        &self,
        rule: impl Into<Cow<'static, str>>,
        prose: Span,
        replacement: &str,
        message: Message,
    ) -> Violation {
        self.flag(rule, prose, message).with_suggestion(self.document.rewrite(prose, replacement))
    }

    /// Like [`Context::replace`], but over whole Japanese words, which a reader can judge.
    pub fn replace_words(
        &self,
        rule: &'static str,
        prose: Span,
        replacement: &str,
        message: Message,
    ) -> Violation {
        let text = &self.document.prose;
        let whole = japanese::whole_words(text, prose);
        let parts = [&text[whole.start..prose.start], replacement, &text[prose.end..whole.end]];
        self.replace(rule, whole, &parts.concat(), message)
    }

    /// Whether the team accepts a spelling, as one of its words, names or terms.
    pub fn accepts(&self, word: &str) -> bool {
        self.settings.wording.accepts(word)
    }

    /// Lets a costly rule skip its work.
    pub fn is_on(&self, rule: &str) -> bool {
        self.settings.is_on(rule, self.path)
    }
}

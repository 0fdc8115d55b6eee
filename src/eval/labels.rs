//! Reads `labels.toml` and the documents that it describes.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::Spanned;

use crate::check::{self, Checked, Input};
use crate::document::{Document, Format};
use crate::files::{self, Files};
use crate::finding::FileError;
use crate::message::{self, Message};
use crate::rule::BuiltInRule;
use crate::text::{Language, Span};
use crate::workspace::Project;
use crate::{config, encoding};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenLabels {
    #[serde(default)]
    problems: Vec<WrittenProblem>,
    #[serde(default)]
    harmless: Vec<Spanned<String>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenProblem {
    pass: Spanned<String>,
    #[serde(default)]
    quotes: Vec<Spanned<String>>,
    #[serde(default)]
    fixes: Vec<String>,
    #[serde(default)]
    also: Vec<Spanned<String>>,
}

/// The documents, checked by the rules, and the labels of each.
#[derive(Default)]
pub struct Suite {
    pub files: Vec<Checked>,
    pub labels: Vec<Labels>,
}

pub struct Labels {
    pub(super) language: Language,
    pub(super) problems: Vec<Problem>,
    /// What only looks like a problem.
    pub(super) harmless: Vec<Span>,
}

pub struct Problem {
    pub pass: String,
    /// A finding on any of them is right: a contradiction has two ends.
    pub places: Vec<Span>,
    /// What the first place may become. If there are any, another suggestion is wrong.
    pub fixes: Vec<String>,
    /// Other passes that may report it.
    pub also: Vec<String>,
}

impl Suite {
    pub const LABELS: &str = "labels.toml";

    /// `path` is that of the labels, in the project that `files` shows.
    pub fn read(project: &Project, files: &dyn Files, path: &str) -> Result<Self, FileError> {
        let read = |path: &str| files.read(path)?.ok_or_else(message::no_such_file);
        let text = read(path).and_then(|bytes| encoding::decode_settings(&bytes));
        let text = text.map_err(|cause| FileError::new(path, message::eval_no_labels(cause)))?;
        let error = |offset, cause| FileError::at(path, &text, offset, cause);
        let mut suite = Self::default();
        for (name, written) in
            config::parse_toml::<BTreeMap<Spanned<String>, WrittenLabels>>(path, &text)?
        {
            let post = files::resolve(files::folder_of(path), name.get_ref());
            let post =
                post.ok_or_else(|| error(name.span().start, message::path_leaves_project(&name)))?;
            let (settings, format) =
                (project.settings(&post)?, Format::of(&post).unwrap_or(Format::Plain));
            let source = read(&post).and_then(|bytes| encoding::decode(&bytes, settings.encoding));
            let checked = source.and_then(|source| {
                check::check(Input::new(&post, source, format, settings), files)
            });
            let checked = checked.map_err(|cause| FileError::new(&post, cause))?;
            suite.labels.push(
                written.place_in(&checked.input).map_err(|(offset, cause)| error(offset, cause))?,
            );
            suite.files.push(checked);
        }
        Ok(suite)
    }
}

impl WrittenLabels {
    /// An error comes with its offset in the labels.
    fn place_in(&self, post: &Input) -> Result<Labels, (usize, Message)> {
        let places = |quote: &Spanned<String>| {
            let found = post
                .source
                .match_indices(quote.get_ref())
                .map(|(at, text)| Span::at(at, text.len()));
            Some(found.collect::<Vec<_>>())
                .filter(|found| !found.is_empty())
                .ok_or((quote.span().start, message::eval_quote_absent(&post.path)))
        };
        let only_place = |quote| match places(quote)?[..] {
            [place] => Ok(place),
            _ => Err((quote.span().start, message::eval_quote_ambiguous(&post.path))),
        };
        let mut problems = Vec::new();
        let is_pass = |name: &Spanned<String>| {
            let rule = format!("llm/{name}");
            BuiltInRule::named(&rule).is_some()
                || post.settings.config().llm.rule_names().contains(&rule)
        };
        for WrittenProblem { pass, quotes, fixes, also } in &self.problems {
            if let Some(name) = also.iter().chain([pass]).find(|name| !is_pass(name)) {
                return Err((name.span().start, message::review_unknown_pass(name)));
            }
            problems.push(Problem {
                pass: pass.to_string(),
                fixes: fixes.clone(),
                also: also.iter().map(ToString::to_string).collect(),
                places: quotes.iter().map(only_place).collect::<Result<_, _>>()?,
            });
        }
        let harmless = self.harmless.iter().map(places).collect::<Result<Vec<_>, _>>()?.concat();
        Ok(Labels {
            language: Language::of(&Document::parse(&post.source, post.format).prose),
            problems,
            harmless,
        })
    }
}

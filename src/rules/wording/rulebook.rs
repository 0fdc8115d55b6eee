//! Everything that a team's settings and imported files ask for, gathered before it is indexed.

use rustc_hash::{FxHashMap, FxHashSet};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::expression::Expression;
use super::import;
use super::name::Names;
use super::pattern::{Origin, Pattern};
use super::term::Term;
use crate::config::ConfigFile;
use crate::finding::FileError;
use crate::message::{self, Result};
use crate::text::{ColumnUnit, LineIndex};

#[derive(Default)]
pub struct Rulebook {
    pub accepted: Accepted,
    pub names: Vec<String>,
    pub variants: Vec<Term>,
    pub terms: Vec<Term>,
    pub patterns: Vec<Pattern>,
    pub notices: Vec<FileError>,
}

impl Rulebook {
    pub fn read(file: &ConfigFile) -> Result<Self, FileError> {
        let (mut book, config) = (Self::default(), &file.config);
        let lines = LineIndex::for_git(&file.text, ColumnUnit::Bytes);
        let origin = |offset| Origin { path: file.path.clone(), line: lines.line(offset) };
        let check = |right: &toml::Spanned<String>, wrong: &[String]| {
            let is_blank = wrong.iter().chain([right.get_ref()]).any(|text| text.trim().is_empty());
            if is_blank {
                Err(origin(right.span().start).error(message::term_blank()))
            } else {
                Ok(())
            }
        };
        config.words.iter().for_each(|word| book.accepted.insist_on(word));
        for name in &config.name {
            check(&name.correct, &name.variants)?;
            book.add_name(name.correct.get_ref().trim(), &name.variants);
        }
        for term in &config.term {
            check(&term.preferred, &term.instead_of)?;
            book.accepted.insist_on(term.preferred.get_ref());
            book.terms.extend(
                term.instead_of.iter().map(|wrong| Term::new(wrong, term.preferred.get_ref())),
            );
        }
        for table in &config.pattern {
            book.patterns.push(Pattern::configured(table, origin)?);
        }
        for path in &config.import {
            import::read(file, path.get_ref(), &origin(path.span().start), &mut book)?;
        }
        // No rule of ours may turn back what the team writes in. The rest are templates.
        let replacements = book.patterns.iter().flat_map(|pattern| &pattern.replacements);
        replacements
            .filter(|text| !text.contains('$'))
            .for_each(|text| book.accepted.insist_on(text));
        Ok(book)
    }

    pub fn add_name(&mut self, name: &str, variants: &[String]) {
        self.accepted.insist_on(name);
        self.variants.extend(variants.iter().map(|variant| Term::new(variant, name)));
        if Names::can_hold(name) {
            self.names.push(name.to_owned());
            if !name.is_ascii() {
                let unaccented: String = name.nfd().filter(|&c| !is_combining_mark(c)).collect();
                self.variants.push(Term::new(&unaccented, name));
            }
        } else {
            let spellings = [name.to_ascii_lowercase(), name.replace(' ', "").to_ascii_lowercase()];
            self.variants.extend(spellings.iter().map(|spelling| Term::new(spelling, name)));
        }
    }
}

/// The spellings that a team lists as right.
#[derive(Default)]
pub struct Accepted {
    as_written: FxHashSet<String>,
    /// Each entry and each of its words, with whether it is a whole entry.
    lower_case: FxHashMap<String, bool>,
    pub patterns: Vec<Expression>,
}

impl Accepted {
    /// Accepts the words of `text` as not misspelt.
    pub fn add(&mut self, text: &str) {
        for word in text.split([' ', '-']) {
            self.lower_case.entry(word.to_lowercase()).or_default();
        }
        self.lower_case.insert(text.to_lowercase(), true);
    }

    /// Also accepts its case and spacing, even against a built-in name.
    pub fn insist_on(&mut self, text: &str) {
        self.add(text);
        self.as_written.insert(text.to_owned());
    }

    pub fn as_written(&self, text: &str) -> bool {
        self.as_written.contains(text)
    }

    pub fn in_any_case(&self, word: &str) -> bool {
        self.lower_case.contains_key(&word.to_lowercase()) || self.as_a_whole(word)
    }

    pub fn as_a_whole(&self, text: &str) -> bool {
        self.lower_case.get(&text.to_lowercase()) == Some(&true)
            || self.patterns.iter().any(|pattern| pattern.is_in(text))
    }
}

//! Settings compiled and ready to run.

use std::sync::Arc;

use encoding_rs::{Encoding, ISO_2022_JP, UTF_8};
use ignore::gitignore::{Gitignore, GitignoreBuilder};
use toml::Spanned;

use crate::config::{self, Banned, Config, ConfigFile, Levels};
use crate::document::Format;
use crate::files::{self, NoFiles};
use crate::finding::FileError;
use crate::message::{self, Result};
use crate::rule::{BUILT_IN, Level};
use crate::rules::leaks::Leaks;
use crate::rules::wording::Wording;

pub struct Settings {
    pub file: ConfigFile,
    /// Banned terms of this and all outer settings, and the private ones.
    pub leaks: Leaks,
    /// Those of this and all outer settings.
    pub internal_domains: Vec<String>,
    pub wording: Wording,
    pub encoding: &'static Encoding,
    /// Set when private terms are required but absent: the run fails, and asks no model.
    pub missing_private_terms: Option<FileError>,
    /// The folder that patterns are relative to.
    folder: String,
    exclude: Gitignore,
    include: Gitignore,
    overrides: Vec<Gitignore>,
    /// The settings file further up, if this one is nested.
    outer: Option<Arc<Settings>>,
}

impl Settings {
    /// The settings of a file that has no `proofread.toml` above it.
    pub fn defaults(private_terms: &[Banned]) -> Result<Self, FileError> {
        let file = ConfigFile::parse(String::new(), String::new(), Arc::new(NoFiles))?;
        let leaks = Leaks::private(private_terms).map_err(message::in_private_terms)?;
        Self::compile(file, String::new(), leaks)
    }

    /// The settings of a folder below this one's that has its own file.
    pub fn nest(self: &Arc<Self>, file: ConfigFile) -> Result<Self, FileError> {
        let folder = files::folder_of(&file.path).to_owned();
        let outer = (!self.file.path.is_empty()).then(|| Arc::clone(self));
        Ok(Self { outer, ..self.replace(file, folder)? })
    }

    /// Other settings in place of these. What guards against leaks still adds up.
    pub fn replace(&self, file: ConfigFile, folder: String) -> Result<Self, FileError> {
        let leaks = self
            .leaks
            .with(&file.config.banned)
            .map_err(|error| FileError::new(&file.path, error))?;
        let mut settings = Self::compile(file, folder, leaks)?;
        settings.internal_domains.extend_from_slice(&self.internal_domains);
        settings.missing_private_terms =
            self.missing_private_terms.clone().or(settings.missing_private_terms);
        Ok(settings)
    }

    fn compile(file: ConfigFile, folder: String, leaks: Leaks) -> Result<Self, FileError> {
        let config = &file.config;
        let wording = Wording::new(&file)?;
        check_rule_names(&file, &wording)?;
        let overrides = config.overrides.iter().map(|entry| patterns(&file, &entry.paths));
        let missing_private_terms = (config.require_private_terms && leaks.private_terms() == 0)
            .then(|| FileError::new(&file.path, message::private_terms_missing()));
        Ok(Self {
            internal_domains: config.internal_domains.clone(),
            encoding: encoding(&file)?,
            exclude: patterns(&file, &config.exclude)?,
            include: patterns(&file, &config.include)?,
            overrides: overrides.collect::<Result<_, _>>()?,
            outer: None,
            missing_private_terms,
            wording,
            leaks,
            folder,
            file,
        })
    }

    pub fn config(&self) -> &Config {
        &self.file.config
    }

    /// Whether the outermost settings exclude a path. Only they can lift a public ban.
    pub fn excludes(&self, path: &str) -> bool {
        match &self.outer {
            Some(outer) => outer.excludes(path),
            None => self.matches(&self.exclude, path),
        }
    }

    /// How a file is read. `named` says that the user asked for this very file, which makes any
    /// type of it prose.
    pub fn format(&self, path: &str, named: bool) -> Format {
        // Standard input is Markdown, unless it is given another name.
        match Format::of(path).or((files::name_of(path) == "-").then_some(Format::Markdown)) {
            _ if self.is_own_file(path) || self.lists(path, |it| &it.exclude) => Format::Data,
            None if !named || self.includes(path) => Format::Data,
            format => format.unwrap_or(Format::Plain),
        }
    }

    /// Whether `check` reads a file for leaks even when no term is banned.
    pub fn includes(&self, path: &str) -> bool {
        self.lists(path, |settings| &settings.include)
    }

    /// Whether the public `[[banned]]` list holds for a file.
    pub fn bans_in(&self, path: &str) -> bool {
        !self.excludes(path) && !self.is_own_file(path) && self.is_on("banned", path)
    }

    /// Whether any term is banned in a file.
    pub fn has_terms_for(&self, path: &str) -> bool {
        self.leaks.private_terms() > 0 || !self.leaks.is_empty() && self.bans_in(path)
    }

    /// Whether anything in a folder could be a leak.
    pub fn guards_folder(&self, folder: &str) -> bool {
        let any_file = files::join(folder, "file");
        self.has_terms_for(&any_file) || self.is_on("secret", &any_file)
    }

    fn is_own_file(&self, path: &str) -> bool {
        files::name_of(path) == config::FILE_NAME || path == self.file.path
    }

    /// The level that the settings give a rule for a file, if they give one.
    pub fn level(&self, rule: &str, path: &str) -> Option<Level> {
        let overrides = self.config().overrides.iter().zip(&self.overrides).rev();
        let mut tables = overrides
            .filter(|(entry, paths)| entry.rules.contains_key(rule) && self.matches(paths, path))
            .map(|(entry, _)| &entry.rules)
            .chain([&self.config().rules]);
        let own = tables.find_map(|levels| levels.get(rule).copied());
        match &self.outer {
            // Nested settings cannot hush what outer ones ban.
            Some(outer) if rule == "banned" && !outer.leaks.is_empty() => {
                Some(own?.max(outer.level(rule, path)?))
            }
            _ => own,
        }
    }

    /// The model passes that an override chooses for a file, if one does.
    pub fn passes(&self, path: &str) -> Option<&[String]> {
        let overrides = self.config().overrides.iter().zip(&self.overrides).rev();
        let mut matching = overrides.filter(|(_, paths)| self.matches(paths, path));
        Some(matching.find_map(|(entry, _)| entry.passes.as_ref())?.get_ref())
    }

    pub fn is_on(&self, rule: &str, path: &str) -> bool {
        self.level(rule, path) != Some(Level::Off)
    }

    /// Whether a path is in a list of these or any outer settings.
    fn lists(&self, path: &str, patterns: fn(&Settings) -> &Gitignore) -> bool {
        let mut chain = std::iter::successors(Some(self), |settings| settings.outer.as_deref());
        chain.any(|settings| settings.matches(patterns(settings), path))
    }

    fn matches(&self, patterns: &Gitignore, path: &str) -> bool {
        !patterns.is_empty()
            && path.strip_prefix(&files::join(&self.folder, "")).is_some_and(|inside| {
                patterns.matched_path_or_any_parents(&*files::composed(inside), false).is_ignore()
            })
    }
}

fn patterns(file: &ConfigFile, lines: &[Spanned<String>]) -> Result<Gitignore, FileError> {
    let Some(first) = lines.first() else { return Ok(Gitignore::empty()) };
    let invalid = |line: &Spanned<String>, error| {
        file.error(line.span().start, message::invalid_path_pattern(error))
    };
    let mut builder = GitignoreBuilder::new(".");
    builder.allow_unclosed_class(false);
    for line in lines {
        let pattern = line.get_ref().strip_prefix('.').filter(|rest| rest.starts_with('/'));
        builder
            .add_line(None, &files::composed(pattern.unwrap_or(line.get_ref())))
            .map_err(|error| invalid(line, error))?;
    }
    builder.build().map_err(|error| invalid(first, error))
}

fn encoding(file: &ConfigFile) -> Result<&'static Encoding, FileError> {
    let Some(label) = &file.config.encoding else { return Ok(UTF_8) };
    // ISO-2022-JP has modes, so a fix could not change its own bytes only.
    let encoding = Encoding::for_label_no_replacement(label.get_ref().as_bytes())
        .filter(|found| *found != ISO_2022_JP);
    encoding
        .ok_or_else(|| file.error(label.span().start, message::unknown_encoding(label.get_ref())))
}

fn check_rule_names(file: &ConfigFile, wording: &Wording) -> Result<(), FileError> {
    let config = &file.config;
    let own_rules = [wording.rule_names(), config.llm.rule_names()].concat();
    let known: Vec<&str> =
        BUILT_IN.iter().map(|rule| rule.name).chain(own_rules.iter().map(String::as_str)).collect();
    let mut names = config
        .overrides
        .iter()
        .map(|entry| &entry.rules)
        .chain([&config.rules])
        .flat_map(Levels::keys);
    match names.find(|name| !known.contains(&name.get_ref().as_str())) {
        Some(name) => {
            let problem = message::unknown_rule(name.get_ref());
            Err(file.error(name.span().start, config::with_hint(problem, name.get_ref(), &known)))
        }
        None => Ok(()),
    }
}

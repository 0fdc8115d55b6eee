//! The passes and the team's policy, from `[llm]` and the files that it names.

use std::collections::BTreeMap;

use toml::Spanned;

use super::facts::Facts;
use super::page::Sight;
use crate::config;
use crate::config::llm::Category;
use crate::document::Format;
use crate::files;
use crate::finding::FileError;
use crate::message::{self, Message};
use crate::settings::Settings;

/// Of two findings on one problem, that of the earlier kind is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Security,
    Compliance,
    Typo,
    Facts,
    Clarity,
    Own,
    Structure,
}

const BUILT_IN: [(&str, Kind, &str); 6] = [
    ("structure", Kind::Structure, include_str!("../../prompts/structure.md")),
    ("facts", Kind::Facts, include_str!("../../prompts/facts.md")),
    ("typo", Kind::Typo, include_str!("../../prompts/typo.md")),
    ("clarity", Kind::Clarity, include_str!("../../prompts/clarity.md")),
    ("security", Kind::Security, include_str!("../../prompts/security.md")),
    ("compliance", Kind::Compliance, include_str!("../../prompts/compliance.md")),
];

pub struct Pass {
    pub name: String,
    pub(super) kind: Kind,
    pub(super) prompt: String,
    /// What each category that is on means, by its name.
    pub(super) categories: BTreeMap<String, String>,
}

impl Pass {
    pub(super) fn rule(&self) -> String {
        format!("llm/{}", self.name)
    }

    pub(super) fn has_categories(&self) -> bool {
        matches!(self.kind, Kind::Security | Kind::Compliance)
    }

    pub(super) fn reads_whole_document(&self) -> bool {
        matches!(self.kind, Kind::Structure | Kind::Facts)
    }

    /// The most bytes under review in one request. A model overlooks slips in a long text sooner
    /// than it overlooks a password or an insult.
    pub(super) fn largest_chunk(&self) -> usize {
        match self.kind {
            Kind::Typo | Kind::Own => 8 << 10,
            Kind::Clarity => 16 << 10,
            _ => 48 << 10,
        }
    }

    /// Only in `clarity` has a second request been seen to reject anything. A team's own pass is unknown.
    pub(super) fn is_worth_verifying(&self) -> bool {
        matches!(self.kind, Kind::Clarity | Kind::Own)
    }

    pub(super) fn sight(&self) -> Sight {
        if self.kind == Kind::Security { Sight::Everything } else { Sight::Prose }
    }
}

pub struct Policy {
    passes: Vec<Pass>,
    /// From the command line.
    asked: Option<Vec<String>>,
    pub(super) guide: String,
    pub(super) facts: Facts,
    pub(super) public: Vec<String>,
    pub(super) note: String,
    pub(super) min_confidence: f64,
    /// None leaves it to each pass.
    pub verify: Option<bool>,
}

impl Policy {
    /// `passes` come from the command line.
    pub fn new(
        settings: &Settings,
        passes: Option<&[String]>,
        note: Option<&str>,
    ) -> Result<Self, FileError> {
        let (file, llm) = (&settings.file, &settings.config().llm);
        let facts =
            llm.facts.iter().map(|path| read(settings, path)).collect::<Result<Vec<_>, _>>()?;
        let guide = llm.guide.as_ref().map(|path| read(settings, path)).transpose()?;
        let mut all = all_passes(settings)?;
        check_names(&all, passes.unwrap_or_default()).map_err(FileError::from)?;
        let overridden = file.config.overrides.iter().filter_map(|entry| entry.passes.as_ref());
        for names in llm.passes.iter().chain(overridden) {
            check_names(&all, names.get_ref())
                .map_err(|cause| file.error(names.span().start, cause))?;
        }
        all.retain(|pass| !(pass.has_categories() && pass.categories.is_empty()));
        Ok(Self {
            passes: all,
            asked: passes.map(<[String]>::to_vec),
            guide: guide.map(|(_, text)| text).unwrap_or_default(),
            facts: Facts::new(&facts),
            public: llm.public.clone(),
            note: note.unwrap_or_default().to_owned(),
            min_confidence: llm.min_confidence,
            verify: llm.verify,
        })
    }

    /// The passes for a file. The command line wins over `llm.passes`, but cannot send a file that
    /// an override keeps from a pass.
    pub(super) fn passes_for(&self, settings: &Settings, path: &str) -> Vec<&Pass> {
        let (asked, overridden) = (self.asked.as_deref(), settings.passes(path));
        let usual = settings.config().llm.passes.as_ref().map(|names| names.get_ref().as_slice());
        let lists = [asked, overridden, usual.filter(|_| asked.or(overridden).is_none())];
        let is_on = |pass: &&Pass| {
            let has_it = |names: &[String]| names.iter().any(|name| pass_name(name) == pass.name);
            lists.into_iter().flatten().all(has_it) && settings.is_on(&pass.rule(), path)
        };
        self.passes.iter().filter(is_on).collect()
    }
}

/// The path and the redacted text of a file that the settings name.
fn read(settings: &Settings, path: &Spanned<String>) -> Result<(String, String), FileError> {
    let file = &settings.file;
    let refused = |cause| file.error(path.span().start, cause);
    let (path, text) = file.read(path.get_ref()).map_err(refused)?;
    // A working folder holds more than its repository does, such as `.env`.
    if files::name_of(&path).starts_with('.') && Format::of(&path).is_none() {
        return Err(refused(message::review_hidden_file(path)));
    }
    Ok((path, settings.leaks.redact(&text)))
}

fn all_passes(settings: &Settings) -> Result<Vec<Pass>, FileError> {
    let pass = |name: &str, kind, prompt: &str| {
        Ok(Pass {
            name: name.to_owned(),
            kind,
            prompt: prompt.to_owned(),
            categories: categories(settings, kind)?,
        })
    };
    let built_in = BUILT_IN.iter().map(|&(name, kind, prompt)| pass(name, kind, prompt));
    let mut passes = built_in.collect::<Result<Vec<_>, FileError>>()?;
    for (name, path) in &settings.config().llm.prompts {
        let (_, prompt) = read(settings, path)?;
        match passes.iter_mut().find(|pass| pass.name == *name) {
            Some(replaced) => replaced.prompt = prompt,
            None => passes.push(pass(name, Kind::Own, &prompt)?),
        }
    }
    Ok(passes)
}

fn check_names(passes: &[Pass], names: &[String]) -> Result<(), Message> {
    let known: Vec<&str> = passes.iter().map(|pass| pass.name.as_str()).collect();
    match names.iter().map(|name| pass_name(name)).find(|name| !known.contains(name)) {
        Some(name) => Err(config::with_hint(message::review_unknown_pass(name), name, &known)),
        None => Ok(()),
    }
}

fn pass_name(written: &str) -> &str {
    written.trim().trim_start_matches("llm/")
}

fn categories(settings: &Settings, kind: Kind) -> Result<BTreeMap<String, String>, FileError> {
    let changes = &settings.config().llm.categories;
    let (built_in, changes) = match kind {
        Kind::Security => (include_str!("../../prompts/security.toml"), &changes.security),
        Kind::Compliance => (include_str!("../../prompts/compliance.toml"), &changes.compliance),
        _ => return Ok(BTreeMap::new()),
    };
    let mut categories: BTreeMap<String, String> =
        toml::from_str(built_in).expect("valid categories");
    for (name, change) in changes {
        let (offset, name) = (name.span().start, name.get_ref());
        match change {
            Category::Meaning(meaning) => {
                _ = categories.insert(settings.leaks.redact(name), meaning.clone())
            }
            Category::Switch(_) if !categories.contains_key(name) => {
                let known: Vec<&str> = categories.keys().map(String::as_str).collect();
                let problem =
                    config::with_hint(message::review_unknown_category(name), name, &known);
                return Err(settings.file.error(offset, problem));
            }
            Category::Switch(false) => _ = categories.remove(name),
            Category::Switch(true) => {}
        }
    }
    Ok(categories)
}

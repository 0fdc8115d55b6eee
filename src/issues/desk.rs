//! What both commands work with: a repository on GitHub, its settings, and a way to a model.

use std::sync::Arc;

use super::visible::without_invisible;
use crate::config::{self, Config};
use crate::files;
use crate::finding::FileError;
use crate::github::{Client, Snapshot, User};
use crate::llm::{self, UserSettings};
use crate::message::Result;
use crate::rules::leaks::{self, Leaks};
use crate::settings::Settings;
use crate::text::{Language, Span};
use crate::workspace::{Project, Workspace};

/// The account of a workflow's own token.
const WORKFLOW_ACCOUNT: &str = "github-actions[bot]";

pub struct Desk<'a> {
    pub github: Client,
    /// Whether anything may be written.
    pub post: bool,
    pub(super) workspace: &'a Workspace,
    pub(super) default_branch: String,
    /// The tip of the default branch.
    pub(super) base: Arc<Snapshot>,
    /// The settings of each file, as the default branch has them.
    pub(super) project: Project,
    /// An issue belongs to no folder, so every term that any settings ban counts.
    pub(super) leaks: Leaks,
    settings: Arc<Settings>,
    /// Every settings file of the default branch, and the working folder's.
    pub(super) all_settings: Vec<Arc<Settings>>,
}

impl<'a> Desk<'a> {
    pub fn open(workspace: &'a Workspace, github: Client, post: bool) -> Result<Self, FileError> {
        if post {
            github.require_token()?;
        }
        let (default_branch, base) = default_branch(&github)?;
        let project = workspace.project(base.clone())?;
        let (root, path) = workspace.locate("-".as_ref())?;
        let (local, remote) = (root.project.settings(&path)?, project.settings("-")?);
        let mut all = vec![remote.clone()];
        let paths = base.listing().into_iter().flatten().map(|(path, _)| path);
        for path in paths.filter(|path| files::name_of(path) == config::FILE_NAME) {
            all.push(project.settings(path)?);
        }
        let banned: Vec<_> = all.iter().flat_map(|each| each.config().banned.clone()).collect();
        all.push(local.clone());
        Ok(Self {
            leaks: local.leaks.with(&banned)?,
            settings: if local.file.path.is_empty() { remote } else { local },
            github,
            post,
            workspace,
            default_branch,
            base,
            project,
            all_settings: all,
        })
    }

    /// The settings of the working folder, or where it has none, those of the default branch.
    pub fn config(&self) -> &Config {
        self.settings.config()
    }

    pub(super) fn model(&self, user: &UserSettings) -> Result<llm::Client> {
        let mut all = self.all_settings.iter();
        if let Some(missing) = all.find_map(|each| each.missing_private_terms.as_ref()) {
            return Err(missing.describe());
        }
        llm::Client::new(llm::Model::choose(user, self.config().llm.model.as_deref())?)
    }

    /// `text` as it may be printed or posted: without secrets, and without any banned term.
    pub fn mask(&self, text: &str) -> String {
        let text = without_invisible(text);
        let spans = self.leaks.find(&text).iter().map(|leak| leak.span).collect();
        leaks::masked(&text, Span::new(0, text.len()), &spans)
    }

    /// The language to write in under an issue with this text.
    pub(super) fn language(&self, text: &str) -> Language {
        self.config().language.unwrap_or_else(|| Language::of(text))
    }
}

/// Whether a marker by this author counts. A workflow and a maintainer's laptop write under
/// different names, and each must see what the other did.
pub(super) fn trusts(github: &Client, author: Option<&User>) -> Result<bool> {
    let Some(user) = author else { return Ok(false) };
    Ok(user.login == WORKFLOW_ACCOUNT || github.is_us(author) || github.may_command(user)?)
}

fn default_branch(github: &Client) -> Result<(String, Arc<Snapshot>)> {
    let name = github.default_branch()?;
    // A repository that only tracks issues may have no commit, which GitHub calls a conflict.
    let tip = match github.branch_tip(&name) {
        Err(error) if error.status == Some(409) => None,
        tip => tip?,
    };
    let base = github.snapshot(tip.as_ref().unwrap_or(&name));
    Ok((name, Arc::new(base)))
}

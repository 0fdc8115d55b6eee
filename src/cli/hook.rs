//! `proofread hook`, and what the pre-commit framework's stages mean.

use std::env;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Outcome, Session, output};
use crate::git::{Push, PushedRef};
use crate::message;
use crate::report::Report;
use crate::workspace::{Comparison, Fixing, Run};

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    hook: Hook,
}

#[derive(clap::Subcommand)]
enum Hook {
    /// Search a commit message for leaks
    CommitMsg {
        file: PathBuf,
        #[command(flatten)]
        output: output::Args,
    },
    /// Search the refs that git lists on standard input, and their new commits, for leaks
    PrePush {
        remote: String,
        url: Option<String>,
        #[command(flatten)]
        output: output::Args,
    },
}

pub fn run(session: &Session, args: &Args) -> Outcome {
    let run = Run {
        workspace: &session.workspace,
        fixing: Fixing::Off,
        keep_clean: false,
        progress: &|_| {},
    };
    let (report, output) = match &args.hook {
        Hook::CommitMsg { file, output } => (commit_message(&run, file), output),
        Hook::PrePush { remote, url, output } => {
            let lines = crate::files::read_whole(std::io::stdin())?;
            let refs: Result<Vec<_>, _> =
                String::from_utf8_lossy(&lines).lines().map(pushed_ref).collect();
            let refs = refs?.into_iter().flatten().collect();
            (run.push(&Push { remote: remote.clone(), url: url.clone(), refs }), output)
        }
    };
    let is_silent = report.errors.is_empty() && report.findings().next().is_none();
    if is_silent && output.is_for_people() {
        return Ok(0);
    }
    output.print(&report, session.language_here())
}

/// The framework runs one command in every stage, and tells them apart by its variables.
pub fn in_framework(run: &Run, files: &[PathBuf], full: bool) -> Report {
    if let [file] = files
        && ["COMMIT_EDITMSG", "MERGE_MSG"].iter().any(|name| file.ends_with(name))
    {
        return commit_message(run, file);
    }
    let variable =
        |name: &str| env::var(format!("PRE_COMMIT_{name}")).ok().filter(|it| !it.is_empty());
    let (from, to) = (variable("FROM_REF"), variable("TO_REF"));
    let comparison = match (variable("REMOTE_NAME").zip(variable("REMOTE_BRANCH")), from, to) {
        (Some((remote, name)), old, to) => {
            // For a branch that starts at the first commit, the framework gives no range.
            let new = to.or_else(|| variable("LOCAL_BRANCH")).unwrap_or_else(|| "HEAD".into());
            let refs = vec![PushedRef { name, new: new.clone(), old }];
            Comparison::Pushed(new, Arc::new(Push { remote, url: variable("REMOTE_URL"), refs }))
        }
        (None, Some(from), Some(to)) => Comparison::Range(from, to),
        _ => Comparison::Staged(None),
    };
    // The framework passes no file when its filters leave none. A person means all of them.
    let passed = (!files.is_empty() || env::var_os("PRE_COMMIT").is_some()).then_some(files);
    run.pre_commit(comparison, full, passed)
}

fn commit_message(run: &Run, file: &Path) -> Report {
    // git sets this when it opens no editor, and then it keeps lines that look like comments.
    run.commit_message(file, env::var_os("GIT_EDITOR").is_none_or(|editor| editor != ":"))
}

/// Reads `LOCAL_REF LOCAL_ID REMOTE_REF REMOTE_ID`. None for a deletion, which publishes nothing.
fn pushed_ref(line: &str) -> message::Result<Option<PushedRef>> {
    let id = |id: &str| id.contains(|digit| digit != '0').then(|| id.to_owned());
    let fields: Vec<&str> = line.rsplitn(4, ' ').collect();
    let [old, name, new, _] = fields[..] else { return Err(message::bad_push_line()) };
    Ok(id(new).map(|new| PushedRef { name: name.to_owned(), new, old: id(old) }))
}

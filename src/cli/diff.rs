//! `proofread diff`

use std::path::PathBuf;

use super::progress::Progress;
use super::{Outcome, Session, hook, model, output, pull};
use crate::workspace::{Comparison, DiffScope, Run};

#[derive(clap::Args)]
pub struct Args {
    /// Compare with the merge base of this revision, or review the commits `A...B`
    /// [default: the remote's default branch, else HEAD]
    #[arg(conflicts_with = "pr")]
    base: Option<String>,
    /// Only findings at or below these paths
    #[arg(last = true, value_name = "PATH", conflicts_with = "pr")]
    paths: Vec<PathBuf>,
    /// Read the text that is staged for the next commit
    #[arg(long, alias = "cached", conflicts_with = "pr")]
    staged: bool,
    /// Review changed files whole
    #[arg(long)]
    pub full: bool,
    /// Apply the safe fixes of what is reported
    #[arg(long, conflicts_with_all = ["staged", "pr"])]
    fix: bool,
    /// For the pre-commit framework: what its stage publishes, and unchanged PATHs whole
    #[arg(long, conflicts_with_all = ["base", "staged", "pr"])]
    pre_commit: bool,
    #[command(flatten)]
    pub pull: pull::Args,
    #[command(flatten)]
    pub output: output::Args,
    #[command(flatten)]
    pub model: model::Args,
}

pub fn run(session: &Session, args: &Args) -> Outcome {
    if let Some(number) = args.pull.pr {
        return pull::run(session, number, args);
    }
    let (fixing, progress) = (args.output.fixing(args.fix), Progress::new());
    let step = |total| progress.step(total);
    let run = Run {
        workspace: &session.workspace,
        fixing,
        keep_clean: args.model.is_on(),
        progress: &step,
    };
    let mut report = match args.pre_commit {
        true => hook::in_framework(&run, &args.paths, args.full),
        false => run.changes(&DiffScope {
            comparison: args.comparison(),
            full: args.full,
            paths: args.paths.clone(),
            with_history: true,
        }),
    };
    drop(progress);
    args.model.review(session, &mut report);
    args.output.print(&report, session.language_here())
}

impl Args {
    fn comparison(&self) -> Comparison {
        let or_head =
            |revision: &str| if revision.is_empty() { "HEAD" } else { revision }.to_owned();
        match self
            .base
            .as_ref()
            .and_then(|base| base.split_once("...").or_else(|| base.split_once("..")))
        {
            Some((from, to)) => Comparison::Range(or_head(from), or_head(to)),
            None if self.staged => Comparison::Staged(self.base.clone()),
            None => Comparison::WorkingTree(self.base.clone()),
        }
    }
}

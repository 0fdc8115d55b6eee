//! `proofread eval`

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use super::{Outcome, Session, model, output};
use crate::eval::{Score, Shipped, Suite};
use crate::finding::FileError;
use crate::message;
use crate::report::{self, Report};
use crate::reviewer::{self, Options, Recording};
use crate::text::Language;

#[derive(clap::Args)]
pub struct Args {
    /// A folder of documents with a labels.toml [default: the posts that are built in]
    folder: Option<PathBuf>,
    /// Write the model's replies to this file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["replay", "dry_run"])]
    record: Option<PathBuf>,
    /// Take the replies from this file, and ask no model
    #[arg(long, value_name = "FILE", conflicts_with = "dry_run")]
    replay: Option<PathBuf>,
    /// Verify the findings of every pass
    #[arg(long, conflicts_with = "no_verify")]
    verify: bool,
    /// Score the findings without verifying them
    #[arg(long)]
    no_verify: bool,
    /// How the score is written
    #[arg(long, default_value = "text", value_parser = ["text", "json"])]
    format: String,
    #[command(flatten)]
    model: model::Args,
}

pub fn run(session: &Session, args: &Args) -> Outcome {
    if args.model.is_refused() && args.replay.is_none() {
        return Err(message::eval_needs_model().into());
    }
    let Suite { files, labels } = suite(session, args)?;
    let replay = args.replay.as_deref().map(Recording::read).transpose()?;
    let recording = replay.or_else(|| args.record.as_ref().map(|_| Recording::default()));
    let mut options = Options {
        verify: (args.verify || args.no_verify).then_some(args.verify),
        ..args.model.options()
    };
    options.no_cache |= recording.is_some();

    let (mut report, started) = (Report { files, ..Report::default() }, Instant::now());
    let review =
        reviewer::review_recorded(&mut report, &options, recording.as_ref(), model::progress_bar());
    let (quotes, language) = (model::block_on(review), session.language_here());
    if options.dry_run {
        print_plan(&report, args, language)?;
    } else if !quotes.is_empty() {
        let score =
            Score::new(&report, &labels, &quotes, started.elapsed().as_secs_f64(), language);
        output::to_stdout(|out| {
            if args.format == "json" {
                report::write_json(out, &score)
            } else {
                score.write(out, language)
            }
        })?;
        args.record
            .iter()
            .zip(&recording)
            .try_for_each(|(path, recording)| recording.write(path))?;
    } else if report.errors.is_empty() {
        return Err(message::eval_nothing().into());
    }
    report.notices.iter().for_each(|notice| output::problem("note", notice, language));
    report.errors.iter().for_each(|error| output::problem("error", error, language));
    Ok(if report.errors.is_empty() { 0 } else { 2 })
}

fn suite(session: &Session, args: &Args) -> Result<Suite, FileError> {
    let Some(folder) = &args.folder else {
        let files = Arc::new(Shipped::default());
        return Suite::read(&session.workspace.project(files.clone())?, &*files, Suite::LABELS);
    };
    let (root, path) = session.workspace.locate(&folder.join(Suite::LABELS))?;
    Suite::read(&root.project, &*root.disk, &path)
}

fn print_plan(report: &Report, args: &Args, language: Language) -> Result<(), FileError> {
    output::to_stdout(|out| match args.format.as_str() {
        "json" => report::write_json(out, &report.planned.requests),
        _ => report.planned.write(out, language),
    })?;
    report
        .llm
        .model
        .iter()
        .for_each(|model| output::say(&report.planned.estimate(model), language));
    Ok(())
}

//! `proofread check`

use std::io;
use std::path::{Path, PathBuf};

use super::progress::Progress;
use super::{Outcome, Session, model, output};
use crate::files;
use crate::finding::FileError;
use crate::report::Report;
use crate::workspace::{Fixing, Run};

const STDIN: &str = "-";

#[derive(clap::Args)]
pub struct Args {
    /// Files and folders, or `-` for standard input
    #[arg(value_name = "PATH", default_value = ".")]
    paths: Vec<PathBuf>,
    /// Apply the safe fixes. With `-`, the fixed text goes to standard output
    #[arg(long)]
    fix: bool,
    /// The file that standard input stands for, which decides its settings and its type
    #[arg(long, value_name = "PATH", default_value = STDIN, hide_default_value = true)]
    stdin_filename: PathBuf,
    #[command(flatten)]
    pub output: output::Args,
    #[command(flatten)]
    model: model::Args,
}

pub fn run(session: &Session, args: &Args) -> Outcome {
    let (stdin, paths): (Vec<PathBuf>, Vec<PathBuf>) =
        args.paths.iter().cloned().partition(|path| path == Path::new(STDIN));
    let (fixing, progress) = (args.output.fixing(args.fix), Progress::new());
    let step = |total| progress.step(total);
    let run = Run {
        workspace: &session.workspace,
        fixing,
        keep_clean: args.model.is_on(),
        progress: &step,
    };
    let (mut report, mut fixed_input) = (run.paths(&paths), None);
    if !stdin.is_empty() {
        let bytes = files::read_whole(io::stdin()).map_err(|cause| FileError::new(STDIN, cause))?;
        let (of_stdin, bytes) = run.bytes(&args.stdin_filename, bytes);
        report = Report::merge(report, of_stdin);
        fixed_input = (fixing == Fixing::Write).then_some(bytes);
    }
    drop(progress);
    args.model.review(session, &mut report);
    let language = session.language_here();
    let Some(bytes) = fixed_input else { return args.output.print(&report, language) };
    output::to_stdout(|out| out.write_all(&bytes))?;
    _ = report.write(&mut io::stderr(), args.output.format, language, false);
    Ok(args.output.close(&report, language))
}

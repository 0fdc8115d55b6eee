//! `proofread init`

mod hook;
mod imports;

use std::fs::{self, OpenOptions};
use std::io::{ErrorKind, Write};
use std::path::Path;

use super::{Outcome, Session, output};
use crate::config;
use crate::finding::FileError;
use crate::message::{self, Message};

const WORKFLOW_PATH: &str = ".github/workflows/proofread.yml";
const WORKFLOW: &str = include_str!("../../../examples/workflows/proofread.yml");

#[derive(clap::Args)]
pub struct Args {
    /// Also write a GitHub Actions workflow that reviews pull requests
    #[arg(long)]
    workflow: bool,
    /// Also install git hooks that check each commit, its message and each push
    #[arg(long)]
    hook: bool,
}

pub fn run(session: &Session, args: &Args) -> Outcome {
    let top = session.workspace.top_of(session.workspace.working_folder());
    write_settings(session, &top)?;
    if args.workflow {
        write_workflow(session, &top.join(WORKFLOW_PATH))?;
    }
    let status = if args.hook { hook::install(session)? } else { 0 };
    say(session, &message::init_next())?;
    Ok(status)
}

fn write_settings(session: &Session, top: &Path) -> Result<(), FileError> {
    let file = top.join(config::FILE_NAME);
    if file.symlink_metadata().is_ok() {
        return say(session, &message::init_kept(session.workspace.relative(&file)));
    }
    let (usable, notes) = imports::find(top, session.workspace.defaults());
    let import = match usable.is_empty() {
        true => r#"# import = ["prh.yml"]"#.to_owned(),
        false => imports::setting(&usable),
    };
    let text = message::init_settings(import);
    create(session, &file, text.text(session.language), &mut OpenOptions::new())?;
    notes.iter().try_for_each(|note| say(session, note))
}

fn write_workflow(session: &Session, file: &Path) -> Result<(), FileError> {
    create(session, file, WORKFLOW, &mut OpenOptions::new())?;
    if fs::read_to_string(file).is_ok_and(|text| text.contains("OWNER/proofread")) {
        say(session, &message::init_workflow_owner(session.workspace.relative(file)))?;
    }
    Ok(())
}

/// Writes a new file, or says that one is there.
fn create(
    session: &Session,
    file: &Path,
    text: &str,
    options: &mut OpenOptions,
) -> Result<(), FileError> {
    let path = session.workspace.relative(file);
    let failed = |cause| FileError::new(&path, message::cannot_create(cause));
    file.parent().map_or(Ok(()), fs::create_dir_all).map_err(failed)?;
    match options.write(true).create_new(true).open(file) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {
            say(session, &message::init_kept(path))
        }
        opened => {
            opened.and_then(|mut file| file.write_all(text.as_bytes())).map_err(failed)?;
            say(session, &message::init_created(path))
        }
    }
}

fn say(session: &Session, message: &Message) -> Result<(), FileError> {
    output::print_text(message.text(session.language_here()))
}

//! The plain git hook.

use std::fs::{self, OpenOptions};

use super::Session;
use crate::finding::FileError;
use crate::git::Repository;
use crate::message;

const ARGUMENTS: &str = "diff --staged --no-llm";

pub fn install(session: &Session) -> Result<(), FileError> {
    let repository = Repository::around(session.workspace.working_folder())?;
    // git knows about `core.hooksPath`, and about the hooks that worktrees share.
    let folder = repository.text(&["rev-parse", "--git-path", "hooks"])?;
    let file = session.workspace.absolute(&repository.root().join(folder).join("pre-commit"));
    let runs_check = |script: Vec<u8>| String::from_utf8_lossy(&script).contains(ARGUMENTS);
    if file.symlink_metadata().is_ok() && !fs::read(&file).is_ok_and(runs_check) {
        let advice = message::init_foreign_hook(format!("proofread {ARGUMENTS}"));
        return Err(FileError::new(session.workspace.relative(&file), advice));
    }
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o777);
    super::create(session, &file, &script(session)?, &mut options)
}

fn script(session: &Session) -> Result<String, FileError> {
    let binary = std::env::current_exe().map_err(message::cannot_read)?;
    let binary = quoted(&binary.to_string_lossy());
    let advice = quoted(message::init_hook_advice().text(session.language_here()));
    Ok(format!(
        r#"#!/bin/sh
# Written by `proofread init --hook`. It checks the staged text, offline.
# Graphical git clients often have a shorter PATH, hence the second place to look.
binary=$(command -v proofread) || binary={binary}
"$binary" {ARGUMENTS} && exit
echo {advice} >&2
exit 1
"#
    ))
}

fn quoted(text: &str) -> String {
    format!("'{}'", text.replace('\'', r"'\''"))
}

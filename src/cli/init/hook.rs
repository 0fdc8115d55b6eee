//! The plain git hooks.

use std::fs::{self, OpenOptions};
use std::path::Path;

use super::{Outcome, Session, output};
use crate::finding::FileError;
use crate::git::Repository;
use crate::message::{self, Message};

const SIGNATURE: &str = "# Written by `proofread init --hook`.";

struct Hook {
    name: &'static str,
    arguments: &'static str,
    advice: fn() -> Message,
}

const HOOKS: [Hook; 3] = [
    Hook {
        name: "pre-commit",
        arguments: "diff --staged --no-llm",
        advice: message::init_hook_advice,
    },
    Hook {
        name: "commit-msg",
        arguments: r#"hook commit-msg "$1""#,
        advice: message::init_message_advice,
    },
    Hook {
        name: "pre-push",
        arguments: r#"hook pre-push "$1" "$2""#,
        advice: message::init_push_advice,
    },
];

/// A hook that cannot be installed does not keep the others out.
pub fn install(session: &Session) -> Outcome {
    let repository = Repository::around(session.workspace.working_folder())?;
    // git knows about `core.hooksPath`, and about the hooks that worktrees share.
    let folder = repository.text(&["rev-parse", "--git-path", "hooks"])?;
    let folder = session.workspace.absolute(&repository.root().join(folder));
    let mut status = 0;
    for hook in &HOOKS {
        if let Err(error) = hook.install(session, &folder.join(hook.name)) {
            output::problem("error", &error, session.language_here());
            status = 2;
        }
    }
    Ok(status)
}

impl Hook {
    fn install(&self, session: &Session, file: &Path) -> Result<(), FileError> {
        let (path, script) = (session.workspace.relative(file), self.script(session)?);
        let there = String::from_utf8_lossy(&fs::read(file).unwrap_or_default()).into_owned();
        if there != script && !file.is_symlink() && self.is_unedited(&there) {
            fs::write(file, script)
                .map_err(|it| FileError::new(&path, message::cannot_create(it)))?;
            return super::say(session, &message::init_updated(path));
        }
        let command = self.arguments.split(r#" "$"#).next().unwrap_or_default();
        if file.symlink_metadata().is_ok() && !there.contains(command) {
            let line = format!("proofread {}", self.arguments);
            let advice = match self.name {
                // Both programs read the refs from standard input, so it must be kept.
                "pre-push" => message::init_foreign_push_hook(format!(
                    r#"refs=$(mktemp) && cat >"$refs" && exec <"$refs" && {line} <"$refs" && rm "$refs""#
                )),
                _ => message::init_foreign_hook(line),
            };
            return Err(FileError::new(path, advice));
        }
        let mut options = OpenOptions::new();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o777);
        super::create(session, file, &script, &mut options)
    }

    /// Whether some release wrote a script, and nobody has added to it or changed its command.
    fn is_unedited(&self, script: &str) -> bool {
        let command = self.command();
        let starts =
            ["#!/bin/sh", SIGNATURE, "# ", "binary=$(command -v", &command, "echo '", "exit 1"];
        script.lines().count() == starts.len()
            && script.lines().zip(starts).all(|(line, start)| line.starts_with(start))
    }

    fn command(&self) -> String {
        format!(r#""$binary" {} && exit"#, self.arguments)
    }

    fn script(&self, session: &Session) -> Result<String, FileError> {
        let binary = std::env::current_exe().map_err(message::cannot_read)?;
        let (binary, command) = (quoted(&binary.to_string_lossy()), self.command());
        let advice = quoted((self.advice)().text(session.language_here()));
        Ok(format!(
            r#"#!/bin/sh
{SIGNATURE} It asks no model.
# Graphical git clients often have a shorter PATH, hence the second place to look.
binary=$(command -v proofread) || binary={binary}
{command}
echo {advice} >&2
exit 1
"#
        ))
    }
}

fn quoted(text: &str) -> String {
    format!("'{}'", text.replace('\'', r"'\''"))
}

//! What a change brings about, and what it publishes, with real git.

mod findings;
mod guard;
mod histories;
mod hooks;
mod private_list;

use crate::support::{Output, Sandbox};

const TERM: &str = "Nightjar";

fn token() -> String {
    ["ghp", "_", "q8Zr4Lw1Vt7Ny3Kd9Xb2Hs6Mc5Jf0Ag8Ue4P"].concat()
}

/// A repository with these files committed, and one private term.
fn guarded(files: &[(&str, &str)]) -> Sandbox {
    Sandbox::repository(files).env("PROOFREAD_BANNED", TERM)
}

/// Also with a remote that has its `main`, and with the hooks installed.
fn with_hooks(files: &[(&str, &str)]) -> Sandbox {
    let sandbox = guarded(files);
    sandbox.git(&["init", "-q", "--bare", "-b", "main", "../remote"]);
    sandbox.git(&["remote", "add", "origin", "../remote"]);
    sandbox.git(&["push", "-q", "origin", "main"]);
    assert_eq!(sandbox.run("init --hook").status, 0);
    sandbox
}

/// Runs git, whose hooks may refuse.
fn try_git(sandbox: &Sandbox, arguments: &[&str]) -> Output {
    let output = Output::of(sandbox.command("git").args(arguments));
    let ours =
        output.stderr.lines().filter(|line| line.contains("[banned]") || line.contains(" | "));
    assert!(!ours.collect::<String>().contains(TERM), "{}", output.stderr);
    output
}

/// Each finding of a command as `path:line rule`, with `old` after one that was already there.
fn reported(sandbox: &Sandbox, arguments: &str) -> Vec<String> {
    let describe = |it: serde_json::Value| {
        let (path, rule) = (it["path"].as_str().unwrap(), it["rule"].as_str().unwrap());
        format!(
            "{path}:{} {rule}{}",
            it["line"],
            if it["already_there"] == true { " old" } else { "" }
        )
    };
    sandbox.findings(arguments).into_iter().map(describe).collect()
}

/// What the working tree's changes bring, which must be the same once they are staged or committed.
#[track_caller]
fn brought(sandbox: &Sandbox) -> Vec<String> {
    sandbox.git(&["add", "-A"]);
    let found = reported(sandbox, "diff HEAD");
    assert_eq!(reported(sandbox, "diff --staged"), found);
    sandbox.git(&["commit", "-q", "--no-verify", "-m", "Change"]);
    assert_eq!(reported(sandbox, "diff HEAD~1...HEAD"), found);
    found
}

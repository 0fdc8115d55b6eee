//! Messages, ref names and earlier commits, through the installed hooks and through `diff`.

use super::{TERM, reported, token, try_git, with_hooks};
use crate::support::{BINARY, Output, Sandbox};

fn commit_unchecked(sandbox: &Sandbox, message: &str) {
    sandbox.git(&["add", "-A"]);
    sandbox.git(&["commit", "-q", "--no-verify", "--allow-empty", "-m", message]);
}

#[track_caller]
fn assert_refused(sandbox: &Sandbox, push: &[&str], advice: &str) {
    let output = try_git(sandbox, &[&["push", "origin"], push].concat());
    assert!(output.status == 1 && output.all().contains(advice), "{}", output.all());
}

#[test]
fn clean_commits_merges_and_pushes_pass() {
    let sandbox = with_hooks(&[("old.md", &format!("An adress of {TERM}.\n\nOne.\n"))]);
    sandbox.git(&["switch", "-qc", "topic"]);
    sandbox.write("old.md", format!("An adress of {TERM}.\n\nTwo.\n"));
    sandbox.commit();
    sandbox.git(&["switch", "-q", "main"]);
    sandbox.git(&["mv", "old.md", "new.md"]);
    sandbox.commit();
    sandbox.git(&["merge", "-q", "--no-edit", "topic"]);
    sandbox.git(&["tag", "-am", "First", "v1"]);
    assert_eq!(sandbox.run("diff").status, 0);
    sandbox.git(&["push", "-q", "origin", "main", "topic", "v1"]);
}

#[test]
fn a_message_is_checked_as_git_will_keep_it() {
    let sandbox = with_hooks(&[("a.md", &format!("{TERM}\n"))]);
    for message in [format!("Ship {TERM}"), format!("#12 {TERM}"), format!("Use\n\n{}", token())] {
        let output = try_git(&sandbox, &["commit", "--allow-empty", "-m", &message]);
        assert!(
            output.status == 1 && output.stderr.contains("(commit message)"),
            "{}",
            output.all()
        );
    }
    // The editor's comments name the branch, and its diff shows the removed term.
    sandbox.git(&["switch", "-qc", TERM]);
    sandbox.write("a.md", "Fine.\n");
    let mut commit = sandbox.command("git");
    let output =
        Output::of(commit.env("GIT_EDITOR", "true").args(["commit", "-avem", "Remove it"]));
    assert_eq!(output.status, 0, "{}", output.all());
}

#[test]
fn a_leak_that_a_later_commit_removes_is_still_found() {
    let sandbox = with_hooks(&[]);
    sandbox.write("a.svg", TERM);
    commit_unchecked(&sandbox, "Add");
    let commit = sandbox.git(&["rev-parse", "HEAD"]);
    assert_eq!(reported(&sandbox, "diff"), ["a.svg:1 banned"]);
    assert!(sandbox.run("diff").stdout.contains("git rebase -i"));
    sandbox.git(&["rm", "-q", "a.svg"]);
    commit_unchecked(&sandbox, "Remove");
    assert_eq!(sandbox.findings("diff")[0]["commit"], commit);
    assert_refused(&sandbox, &["main"], &commit[..7]);
    sandbox.git(&["reset", "-q", "--soft", "origin/main"]);
    sandbox.commit();
    sandbox.git(&["push", "-q", "origin", "main"]);
}

#[test]
fn a_message_in_history_and_a_leak_that_a_merge_adds_are_found() {
    let sandbox = with_hooks(&[]);
    sandbox.git(&["switch", "-qc", "topic"]);
    commit_unchecked(&sandbox, TERM);
    assert_eq!(reported(&sandbox, "diff"), ["(commit message):1 banned"]);
    assert_refused(&sandbox, &["topic"], "(commit message)");
    sandbox.git(&["commit", "-q", "--amend", "--allow-empty", "-m", "Fine"]);
    sandbox.git(&["switch", "-q", "main"]);
    sandbox.git(&["merge", "-q", "--no-ff", "--no-commit", "topic"]);
    sandbox.write("a.txt", TERM);
    commit_unchecked(&sandbox, "Merge");
    assert_refused(&sandbox, &["main"], "a.txt");
}

#[test]
fn the_names_and_messages_of_pushed_refs_are_checked() {
    let sandbox = with_hooks(&[]);
    sandbox.git(&["switch", "-qc", "feature/nightjar-post"]);
    assert_eq!(reported(&sandbox, "diff"), ["(ref name):1 banned"]);
    assert_refused(&sandbox, &["HEAD"], "(ref name)");
    sandbox.git(&["push", "-q", "origin", "HEAD:post"]);
    sandbox.git(&["tag", "-am", TERM, "v1"]);
    assert_refused(&sandbox, &["v1"], "(tag)");
    sandbox.git(&["push", "-q", "--no-verify", "origin", "HEAD"]);
    sandbox.git(&["push", "-q", "origin", "--delete", "feature/nightjar-post"]);
}

#[test]
fn what_one_remote_has_is_still_checked_for_another() {
    let sandbox = with_hooks(&[("a.md", TERM)]);
    sandbox.git(&["init", "-q", "--bare", "../public"]);
    sandbox.git(&["remote", "add", "public", "../public"]);
    for remote in ["public", "../public"] {
        assert_eq!(try_git(&sandbox, &["push", remote, "main"]).status, 1);
    }
}

#[test]
fn a_sample_that_a_later_commit_marks_needs_no_rewrite() {
    let sandbox = with_hooks(&[]);
    sandbox.write("a.md", token());
    commit_unchecked(&sandbox, "Add");
    sandbox.write("a.md", format!("<!-- proofread-disable-next-line secret -->\n{}", token()));
    sandbox.commit();
    sandbox.git(&["push", "-q", "origin", "main"]);
}

#[test]
fn init_upgrades_its_own_hook_and_keeps_one_that_was_edited() {
    let released = "#!/bin/sh\n# Written by `proofread init --hook`. It checks the staged text, offline.\n\
        # Graphical git clients often have a shorter PATH, hence the second place to look.\n\
        binary=$(command -v proofread) || binary='/gone/proofread'\n\
        \"$binary\" diff --staged --no-llm && exit\necho 'Stopped.' >&2\nexit 1\n";
    let edited = released.replace("binary=$(", "npm test || exit\nbinary=$(");
    for (script, is_kept) in [(released, false), (&edited, true)] {
        let sandbox = Sandbox::repository(&[]);
        sandbox.write(".git/hooks/pre-commit", script);
        assert_eq!(sandbox.run("init --hook").status, 0);
        assert_eq!(sandbox.read(".git/hooks/pre-commit") == script, is_kept);
        assert!(sandbox.read(".git/hooks/pre-push").contains("hook pre-push"));
        assert_eq!(sandbox.run("init --hook").status, 0);
    }
}

#[test]
fn a_remote_that_now_points_elsewhere_has_nothing_yet() {
    let sandbox = with_hooks(&[("a.md", TERM)]);
    sandbox.git(&["push", "-q", "origin", "main:copy"]);
    sandbox.git(&["init", "-q", "--bare", "../public"]);
    sandbox.git(&["remote", "set-url", "origin", "../public"]);
    assert_refused(&sandbox, &["main"], "a.md");
    assert_refused(&sandbox, &["main:other"], "a.md");
}

#[test]
fn a_tag_is_read_through_other_tags_and_may_hold_a_blob() {
    let sandbox = with_hooks(&[]);
    sandbox.git(&["tag", "-am", TERM, "rc"]);
    sandbox.git(&["tag", "-am", "Fine", "v2", "rc"]);
    assert_refused(&sandbox, &["v2"], "(tag)");
    for (name, text, status) in [("key", "Fine", 0), ("note", TERM, 1)] {
        sandbox.write("../blob", text);
        sandbox.git(&["tag", name, &sandbox.git(&["hash-object", "-w", "../blob"])]);
        assert_eq!(try_git(&sandbox, &["push", "origin", name]).status, status);
    }
}

#[test]
fn comments_that_git_is_set_to_keep_are_checked() {
    let sandbox = with_hooks(&[]).env("GIT_EDITOR", "true");
    let message = format!("Fine\n\n# {TERM}");
    for (cleanup, status) in [("strip", 0), ("scissors", 1)] {
        sandbox.git(&["config", "commit.cleanup", cleanup]);
        assert_eq!(try_git(&sandbox, &["commit", "--allow-empty", "-em", &message]).status, status);
    }
}

#[cfg(unix)]
#[test]
fn the_line_for_another_push_hook_leaves_it_its_input() {
    let (sandbox, hook) = (with_hooks(&[]), ".git/hooks/pre-push");
    sandbox.write(hook, "#!/bin/sh\ncat >../seen\n");
    let advice = sandbox.run("init --hook").stderr;
    let line = advice
        .split_once("command: ")
        .unwrap()
        .1
        .replace("proofread hook", &format!("'{BINARY}' hook"));
    sandbox.write(hook, format!("#!/bin/sh\n{line}cat >../seen\n"));
    assert_refused(&sandbox, &["main:nightjar"], "(ref name)");
    sandbox.git(&["push", "-q", "origin", "main:fine"]);
    assert!(sandbox.read("../seen").contains("refs/heads/fine"));
}

use std::path::Path;

use crate::support::{BINARY, Output, Sandbox};

const PRH: &str = "version: 1\nrules:\n  - expected: sign in\n    pattern: log on\n";

fn commit_in(sandbox: &Sandbox, folder: &Path) -> Output {
    Output::of(sandbox.command("git").current_dir(folder).args(["commit", "-m", "Change"]))
}

#[test]
fn the_settings_load_in_both_languages_with_their_examples_switched_on() {
    for language in ["en", "ja"] {
        let sandbox = Sandbox::new(&[("post.md", "Fine.\n")]);
        assert_eq!(sandbox.run(&format!("init --language {language}")).status, 0);
        assert_eq!(sandbox.run("check").status, 0);
        let is_example = |line: &&str| line.contains(" = ") || line.starts_with('[');
        let text = sandbox.read("proofread.toml");
        let examples: Vec<_> =
            text.lines().filter_map(|it| it.strip_prefix("# ")).filter(is_example).collect();
        sandbox.write("proofread.toml", examples.join("\n"));
        sandbox.write("prh.yml", PRH);
        assert!(sandbox.run("check").stderr.contains("require_private_terms"));
        assert!(examples.iter().any(|line| line.starts_with("aliases = ")));
        assert_eq!(sandbox.env("PROOFREAD_BANNED", "Nightjar").run("check").status, 0);
    }
}

#[test]
fn rule_files_are_imported_once_and_only_if_they_load() {
    let sandbox = Sandbox::repository(&[
        ("prh.yml", "version: 1\nimports:\n  - ./dict/prh-base.yml\n"),
        ("dict/prh-base.yml", PRH),
        (".textlintrc.json", r#"{"rules": {"prh": {"rulePaths": ["./house.yaml"]}}}"#),
        ("house.yaml", "version: 1\nrules:\n  - expected: Lumenite\n"),
        (".github/workflows/prh.yml", "on: push\n"),
        ("cspell.json", r#"{"words": ["teh"]}"#),
        ("_typos.toml", "[broken"),
        ("docs/post.md", "Please log on for teh tarik.\n"),
    ]);
    let output =
        Output::of(sandbox.command(BINARY).current_dir(sandbox.root().join("docs")).arg("init"));
    assert!(output.stdout.contains("_typos.toml is not imported"), "{}", output.all());
    let expected = "\nimport = [\"house.yaml\", \"prh.yml\", \"cspell.json\"]\n";
    assert!(sandbox.read("proofread.toml").contains(expected));
    let findings = sandbox.findings("check");
    assert_eq!(findings.iter().map(|it| &it["original"]).collect::<Vec<_>>(), ["log on"]);
}

#[test]
fn nothing_is_overwritten() {
    let files = ["proofread.toml", ".github/workflows/proofread.yml", ".git/hooks/pre-commit"];
    let sandbox = Sandbox::repository(&[]);
    assert_eq!(sandbox.run("init --workflow --hook").status, 0);
    assert!(sandbox.read(files[1]).contains("pull_request"));
    assert_eq!(sandbox.run("init --workflow --hook").status, 0);
    files.iter().for_each(|file| sandbox.write(file, "# Mine\n"));
    let output = sandbox.run("init --workflow --hook");
    assert_eq!(output.status, 2);
    assert!(output.stderr.contains("add this line to it: proofread diff --staged"));
    files.iter().for_each(|file| assert_eq!(sandbox.read(file), "# Mine\n"));
}

#[test]
fn the_hook_checks_the_staged_text_and_asks_no_model() {
    let sandbox =
        Sandbox::repository(&[]).env("PROOFREAD_BANNED", "Nightjar").env("PROOFREAD_LLM", "1");
    sandbox.git(&["config", "core.hooksPath", "our hooks"]);
    sandbox.run("init --hook");
    assert!(sandbox.root().join("our hooks/pre-commit").exists());
    for (staged, on_disk, status) in [("Nightjar\n", "Fine.\n", 1), ("Fine.\n", "Nightjar\n", 0)] {
        sandbox.write("post.md", staged);
        sandbox.git(&["add", "post.md"]);
        sandbox.write("post.md", on_disk);
        let output = commit_in(&sandbox, &sandbox.root());
        assert_eq!(output.status, status, "{}", output.all());
        assert!(!output.all().contains("Nightjar"));
        assert_eq!(output.all().contains("run `git add`"), status == 1);
    }
}

#[test]
fn the_hook_is_installed_and_runs_from_a_linked_worktree() {
    let sandbox = Sandbox::repository(&[]).env("PROOFREAD_BANNED", "Nightjar");
    let linked = sandbox.home().join("linked");
    sandbox.git(&["worktree", "add", "../linked"]);
    Output::of(sandbox.command(BINARY).current_dir(&linked).args(["init", "--hook"]));
    sandbox.write("../linked/post.md", "Nightjar\n");
    sandbox.git(&["-C", "../linked", "add", "post.md"]);
    assert!(commit_in(&sandbox, &linked).all().contains("banned"));
}

#[test]
fn the_placeholder_in_the_workflow_is_pointed_out() {
    assert!(Sandbox::new(&[]).run("init --workflow").stdout.contains("replace OWNER/proofread"));
}

#[test]
fn a_hook_needs_a_repository() {
    assert_eq!(Sandbox::new(&[]).run("init --hook").status, 2);
}

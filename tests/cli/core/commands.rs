//! What `check` and `rules` print, and how they exit.

use crate::support::{BINARY, Output, Sandbox};

#[test]
fn marks_stand_under_wide_characters() {
    let output = Sandbox::new(&[("a.md", "\n日本語で teh を使う。\n")]).run("check");
    let wanted = "warning[typo]: `teh` is a misspelling of `the`\n --> a.md:2:6\n2 | 日本語で teh を使う。\n  |          ^^^ the\n\n";
    assert_eq!(output.stdout, wanted);
    assert_eq!(output.stderr, "Checked 1 file: 1 warning. `--fix` would mend 1.\n");
}

#[test]
fn messages_follow_the_flag_then_the_setting_then_the_locale() {
    let speaks_japanese = |sandbox: &Sandbox, flags: &str| {
        sandbox.run(&format!("check {flags}")).stdout.contains("綴り間違い")
    };
    let sandbox = Sandbox::new(&[("a.md", "teh")]).env("LANG", "ja_JP.UTF-8");
    assert!(speaks_japanese(&sandbox, ""));
    sandbox.write("proofread.toml", "language = \"en\"");
    assert!(!speaks_japanese(&sandbox, ""));
    assert!(speaks_japanese(&sandbox, "--language ja"));
}

#[test]
fn fail_on_sets_the_exit_status() {
    let sandbox = Sandbox::new(&[("a.md", "teh")]);
    let statuses = ["info", "warning", "error", "never"]
        .map(|level| sandbox.run(&format!("check --fail-on {level}")).status);
    assert_eq!(statuses, [1, 1, 0, 0]);
}

#[test]
fn standard_input_is_checked_and_fixed() {
    let sandbox = Sandbox::new(&[("docs/proofread.toml", "words = [\"teh\"]")]);
    assert!(
        sandbox
            .run_with_input("check --format short -", "teh")
            .stdout
            .starts_with("-:1:1: warning[typo]")
    );
    assert_eq!(sandbox.run_with_input("check - --stdin-filename docs/a.md", "teh").status, 0);
    assert_eq!(
        sandbox.run_with_input("check --fix -", "See teh `teh`.\r\n").stdout,
        "See the `teh`.\r\n"
    );
}

#[test]
fn the_preview_is_a_patch_that_git_applies() {
    let sandbox = Sandbox::repository(&[
        ("a.md", "\u{FEFF}See teh page.\r\n\r\nEnd"),
        ("b/c.md", "Use github.\n"),
    ]);
    sandbox.write("../fixes.patch", sandbox.run("check --format diff").stdout);
    assert_eq!(sandbox.git(&["status", "--short"]), "");
    sandbox.git(&["apply", "../fixes.patch"]);
    assert_eq!(
        [sandbox.read("a.md"), sandbox.read("b/c.md")],
        ["\u{FEFF}See the page.\r\n\r\nEnd", "Use GitHub.\n"]
    );
}

#[test]
fn rules_that_undo_each_other_change_nothing() {
    let pattern =
        |from, to| format!("[[pattern]]\nregex = '{from}(\\d)'\nreplacement = '{to}$1'\n");
    let sandbox = Sandbox::new(&[
        ("proofread.toml", &(pattern("a", "bb") + &pattern("b", "a"))),
        ("a.md", "Row a1."),
    ]);
    sandbox.run("check --fix");
    assert_eq!(sandbox.read("a.md"), "Row a1.");
}

#[test]
fn paths_are_relative_to_the_working_folder_and_checked_once() {
    let sandbox = Sandbox::repository(&[("a.md", "teh"), ("b/c.md", "teh")]);
    let mut command = sandbox.command(BINARY);
    let output = Output::of(
        command
            .current_dir(sandbox.root().join("b"))
            .args(["check", "--format", "json", "..", "./c.md"]),
    );
    assert_eq!(
        output.findings().iter().map(|finding| &finding["path"]).collect::<Vec<_>>(),
        ["../a.md", "c.md"]
    );
}

#[test]
fn rules_are_listed_and_explained() {
    let sandbox = Sandbox::new(&[]);
    assert!(sandbox.run("rules").stdout.contains("doubled-word"));
    assert!(sandbox.run("rules typo").stdout.contains("- We recieve"));
    assert!(sandbox.run("rules tpyo").stderr.contains("did you mean `typo`?"));
}

#[test]
fn notices_and_completions_ship_with_the_binary() {
    let sandbox = Sandbox::new(&[]);
    let notices = sandbox.run("licenses").stdout;
    for credit in
        ["Kevin Atkinson", "typos-dict", "ICOT", "The Kubernetes Authors", "Preferred Networks"]
    {
        assert!(notices.contains(credit), "{credit}");
    }
    assert!(sandbox.run("completions bash").stdout.contains("--fail-on"));
}

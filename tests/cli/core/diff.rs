//! `proofread diff` against real git.

use crate::support::{BINARY, Output, Sandbox};

fn places(sandbox: &Sandbox, arguments: &str) -> Vec<String> {
    sandbox
        .findings(arguments)
        .iter()
        .map(|found| format!("{}:{}", found["path"].as_str().unwrap(), found["line"]))
        .collect()
}

#[test]
fn only_changed_lines_are_reported_whatever_git_is_set_to() {
    let sandbox = Sandbox::repository(&[
        ("記事 [1].md", "Old teh.\n\n```\ncode\n```\n"),
        (".gitattributes", "*.md -diff\n"),
    ]);
    for (key, value) in [
        ("diff.noprefix", "true"),
        ("color.ui", "always"),
        ("diff.external", "false"),
        ("diff.relative", "true"),
    ] {
        sandbox.git(&["config", key, value]);
    }
    sandbox.write("記事 [1].md", "Old teh.\r\n\r\n```\r\nteh\r\n```\r\n\r\nNew teh.");
    sandbox.write("untracked.md", "teh\n");
    assert_eq!(places(&sandbox, "diff"), ["untracked.md:1", "記事 [1].md:7"]);
    assert_eq!(places(&sandbox, "diff --full").len(), 3);
    assert_eq!(places(&sandbox, "diff -- untracked.md"), ["untracked.md:1"]);
    sandbox.run("diff --fix");
    assert_eq!(sandbox.read("記事 [1].md"), "Old teh.\r\n\r\n```\r\nteh\r\n```\r\n\r\nNew the.");
}

#[test]
fn the_base_is_the_merge_base_with_the_remote() {
    let sandbox = Sandbox::repository(&[("a.md", "One teh.\n")]);
    sandbox.git(&["switch", "-qc", "topic"]);
    sandbox.write("b.md", "Two teh.\n");
    sandbox.commit();
    sandbox.git(&["switch", "-q", "main"]);
    sandbox.write("a.md", "One.\n");
    sandbox.commit();
    sandbox.git(&["switch", "-q", "topic"]);
    assert_eq!(places(&sandbox, "diff"), [""; 0]);
    assert_eq!(places(&sandbox, "diff main"), ["b.md:1"]);
    sandbox.git(&["update-ref", "refs/remotes/origin/main", "main"]);
    assert_eq!(places(&sandbox, "diff"), ["b.md:1"]);
    sandbox.git(&["switch", "-q", "main"]);
    assert_eq!(places(&sandbox, "diff main...topic"), ["b.md:1"]);
}

#[test]
fn staged_reads_the_index_even_before_the_first_commit() {
    let sandbox = Sandbox::new(&[("a.md", "See teh page.\n")]);
    sandbox.git(&["init", "-q"]);
    assert_eq!(places(&sandbox, "diff"), ["a.md:1"]);
    sandbox.git(&["add", "a.md"]);
    sandbox.write("a.md", "Clean.\n\nBut teh rest is not staged.\n");
    assert_eq!(places(&sandbox, "diff --staged"), ["a.md:1"]);
}

#[test]
fn a_rename_brings_only_its_name_under_review() {
    let files = [
        ("proofread.toml", "[[banned]]\nterm = \"Marlin\""),
        ("a.md", "Old teh.\n"),
        ("a.png", "x"),
        ("marlin-old.md", ""),
    ];
    let sandbox = Sandbox::repository(&files);
    sandbox.git(&["mv", "a.md", "b.md"]);
    sandbox.git(&["mv", "a.png", "marlin.png"]);
    sandbox.write("marlin-old.md", "Clean.\n");
    assert_eq!(places(&sandbox, "diff --staged"), ["marlin.png:1"]);
    assert_eq!(places(&sandbox, "diff"), ["marlin.png:1"]);
}

#[test]
fn a_missing_base_says_what_to_do() {
    let fails_with = |output: Output, advice: &str| {
        assert!(output.status == 2 && output.stderr.contains(advice), "{}", output.stderr)
    };
    fails_with(Sandbox::new(&[]).run("diff"), "proofread check");
    let sandbox = Sandbox::repository(&[]);
    fails_with(sandbox.run("diff nowhere"), "git fetch");
    sandbox.commit();
    sandbox.git(&[
        "clone",
        "-q",
        "--depth=1",
        &format!("file://{}", sandbox.root().display()),
        "../shallow",
    ]);
    fails_with(
        Output::of(
            sandbox
                .command(BINARY)
                .current_dir(sandbox.home().join("shallow"))
                .args(["diff", "HEAD~1"]),
        ),
        "fetch-depth: 0",
    );
}

#[test]
fn a_path_in_place_of_the_base_is_explained() {
    let output = Sandbox::repository(&[("posts/a.md", "Fine.\n")]).run("diff posts");
    assert_eq!(output.status, 2);
    assert!(output.stderr.contains("proofread diff -- posts"), "{}", output.stderr);
}

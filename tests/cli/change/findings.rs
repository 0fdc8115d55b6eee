//! Which findings are new.

use super::{brought, reported, token};
use crate::support::{BINARY, Output, Sandbox};

const NONE: [&str; 0] = [];
const LONG: &str = "The gateway will recieve every request before the workers see it.";

#[test]
fn an_old_finding_on_an_edited_line_is_shown_and_fails_nothing() {
    let sandbox = Sandbox::repository(&[("a.md", "We recieve it.\n\nAn adress.\n")]);
    sandbox.write("a.md", "They recieve mail.\n\nAn adress.\n");
    let output = sandbox.run("diff --fail-on info");
    assert!(output.status == 0 && output.stdout.contains("already there"), "{}", output.all());
    assert_eq!(brought(&sandbox), ["a.md:1 typo old"]);
}

#[test]
fn the_same_slip_once_more_or_in_another_sentence_is_new() {
    let sandbox = Sandbox::repository(&[("a.md", "We recieve it.\n\nFine.\n\nAlso fine.\n")]);
    sandbox.write("a.md", "We recieve it, and recieve more.\n\nFine.\n\nAlso fine.\n");
    assert_eq!(brought(&sandbox), ["a.md:1 typo old", "a.md:1 typo"]);
    sandbox.write("a.md", "We get it.\n\nFine.\n\nAlso fine.\n\nYou recieve mail.\n");
    assert_eq!(brought(&sandbox), ["a.md:7 typo"]);
}

#[test]
fn moved_and_rewrapped_text_keeps_its_old_findings() {
    let filler = "One.\n\nTwo.\n\nThree.\n\n";
    let sandbox = Sandbox::repository(&[("a.md", &format!("{LONG}\n\n{filler}"))]);
    sandbox.write("a.md", format!("{filler}{}\n", LONG.replace("will ", "will\n")));
    assert_eq!(brought(&sandbox), ["a.md:8 typo old"]);
    sandbox.write("a.md", filler);
    sandbox.write("b.md", format!("# Gateway\n\n{LONG}\n"));
    assert_eq!(brought(&sandbox), ["b.md:3 typo old"]);
    sandbox.write("c.md", format!("{LONG}\n"));
    assert_eq!(brought(&sandbox), ["c.md:1 typo"]);
}

#[test]
fn a_formatter_brings_no_finding() {
    let sandbox = Sandbox::repository(&[("a.md", "* See [this]() for\nthe the rest.\n")]);
    sandbox.write("a.md", "- See [this](<>) for the\n  the rest.\n");
    assert_eq!(brought(&sandbox), ["a.md:1 broken-link old", "a.md:1 doubled-word old"]);
}

#[test]
fn text_that_is_uncommented_or_no_longer_silenced_is_new() {
    let comment = "<!-- proofread-disable-next-line secret -->\n";
    let sandbox = Sandbox::repository(&[
        ("a.md", "<!--\n\nWe recieve it.\n\n-->\n"),
        ("b.md", &format!("{comment}{}\n", token())),
    ]);
    sandbox.write("a.md", "\nWe recieve it.\n\n");
    sandbox.write("b.md", format!("{}\n", token()));
    assert_eq!(brought(&sandbox), ["a.md:2 typo", "b.md:1 secret"]);
}

#[test]
fn caps_apply_last_and_say_what_they_leave_out() {
    let notes = |range: std::ops::Range<usize>| {
        range.map(|it| format!("TODO: step {it}\n\n")).collect::<String>()
    };
    let sandbox = Sandbox::repository(&[("a.md", &notes(0..10))]);
    sandbox.write("a.md", notes(0..11));
    assert_eq!(brought(&sandbox), ["a.md:21 placeholder"]);
    assert!(sandbox.run("check").stderr.contains("Left out 1 more"));
    let (off, on) = ("<!-- proofread-disable -->\n\n", "<!-- proofread-enable -->\n\n");
    sandbox.write("a.md", [off, &notes(0..10), on, &notes(10..11)].concat());
    assert_eq!(reported(&sandbox, "check"), ["a.md:25 placeholder"]);
}

#[test]
fn links_that_a_change_breaks_elsewhere_are_reported_and_old_ones_are_not() {
    let links = "[a](guide/a.md#setup)\n\n[b](%E6%89%8B%E9%A0%86%201.md)\n\n![c](c.png)\n\n\
                 [d](far/away/d.md)\n\n[e](e/#usage)\n\n[old](guide/a.md#never)\n";
    let sandbox = Sandbox::repository(&[
        ("index.md", links),
        ("guide/a.md", "# Setup\n\nSee [the top](#setup).\n"),
        ("手順 1.md", "One.\n"),
        ("c.png", "\0"),
        ("far/away/d.md", "Two.\n"),
        ("e/README.md", "# Usage\n"),
    ]);
    sandbox.write("guide/a.md", "# Install\n\nSee [the top](#setup).\n");
    sandbox.write("e/README.md", "# Use\n");
    let anchors = ["guide/a.md:3 broken-link", "index.md:1 broken-link", "index.md:9 broken-link"];
    assert_eq!(brought(&sandbox), anchors);
    sandbox.git(&["mv", "手順 1.md", "guide/steps.md"]);
    sandbox.git(&["rm", "-q", "c.png"]);
    assert_eq!(brought(&sandbox), ["index.md:3 broken-link", "index.md:5 broken-link"]);
    sandbox.git(&["rm", "-qr", "far"]);
    assert_eq!(sandbox.findings("diff --staged")[0]["severity"], "warning");
}

#[test]
fn a_moved_page_breaks_its_own_links() {
    let sandbox =
        Sandbox::repository(&[("a.md", "See [this](b.md).\n"), ("b.md", ""), ("c/d.md", "D.\n")]);
    sandbox.git(&["mv", "a.md", "c/a.md"]);
    assert_eq!(brought(&sandbox), ["c/a.md:1 broken-link"]);
}

#[test]
fn staged_links_are_judged_by_the_index_and_not_the_disk() {
    let sandbox = Sandbox::repository(&[("a.md", "See [this](b.md).\n"), ("b.md", "B.\n")]);
    sandbox.git(&["rm", "-q", "b.md"]);
    sandbox.write("a.md", "Mended, but not staged.\n");
    assert_eq!(reported(&sandbox, "diff --staged"), ["a.md:1 broken-link"]);
}

#[test]
fn changed_settings_bring_their_findings_and_new_settings_do_not() {
    let sandbox = Sandbox::repository(&[
        ("a.md", "We log on to teh site.\n"),
        ("drafts/b.md", "An adress.\n"),
        ("words.txt", "teh\n"),
    ]);
    let settings = "import = ['words.txt']\n[[term]]\nuse = 'sign in'\ninstead_of = ['log on']\n";
    sandbox.write("proofread.toml", format!("exclude = ['drafts']\n{settings}"));
    assert_eq!(brought(&sandbox), NONE);
    sandbox.write("proofread.toml", settings);
    assert_eq!(brought(&sandbox), ["drafts/b.md:1 typo"]);
    sandbox.write("words.txt", "other\n");
    assert_eq!(brought(&sandbox), ["a.md:1 typo"]);
}

#[test]
fn a_merge_brings_only_what_neither_parent_has() {
    let sandbox = Sandbox::repository(&[("a.md", "One.\n"), ("gone.md", "Bye.\n")]);
    sandbox.git(&["switch", "-qc", "topic"]);
    sandbox.write("a.md", "Theirs has an adress.\n");
    sandbox.write("b.md", format!("We recieve {}.\n\nSee [this](gone.md).\n", token()));
    sandbox.commit();
    sandbox.git(&["switch", "-q", "main"]);
    sandbox.write("a.md", "Ours.\n");
    sandbox.git(&["rm", "-q", "gone.md"]);
    sandbox.commit();
    assert_eq!(Output::of(sandbox.command("git").args(["merge", "topic"])).status, 1);
    sandbox.write("a.md", "Ours.\n\nTheirs has an adress.\n\nIt occured.\n");
    sandbox.git(&["add", "-A"]);
    assert_eq!(reported(&sandbox, "diff --staged"), ["a.md:5 typo", "b.md:3 broken-link"]);
}

#[test]
fn fix_mends_what_is_reported_and_tells_old_from_new_afterwards() {
    let sandbox = Sandbox::repository(&[("a.md", "See [it](x.md).\n\nAn adress.\n")]);
    sandbox.write("a.md", "See [it](x.md), which we recieve.\n\nAn adress.\n");
    assert_eq!(reported(&sandbox, "diff --fix"), ["a.md:1 broken-link old"]);
    assert_eq!(sandbox.read("a.md"), "See [it](x.md), which we receive.\n\nAn adress.\n");
}

#[test]
fn a_remote_without_a_base_is_an_error() {
    let sandbox = Sandbox::repository(&[("a.md", "Fine.\n")]);
    sandbox.git(&["switch", "-qc", "topic"]);
    sandbox.write("a.md", "We recieve it.\n");
    sandbox.commit();
    let url = format!("file://{}", sandbox.root().display());
    sandbox.git(&["clone", "-q", "--depth=1", &url, "../of-its-head"]);
    sandbox.git(&["switch", "-q", "main"]);
    sandbox.git(&["clone", "-q", "--depth=1", "-b", "topic", &url, "../of-a-branch"]);
    for clone in ["of-its-head", "of-a-branch"] {
        let output =
            Output::of(sandbox.command(BINARY).current_dir(sandbox.home().join(clone)).arg("diff"));
        assert!(output.status == 2 && output.stderr.contains("fetch-depth: 0"), "{}", output.all());
    }
}

#[test]
fn a_tracked_file_is_checked_even_if_it_is_ignored() {
    let sandbox = Sandbox::repository(&[("notes/a.md", "An adress.\n")]);
    sandbox.write(".gitignore", "notes/\n");
    sandbox.write("notes/untracked.md", "An adress.\n");
    assert_eq!(reported(&sandbox, "check"), ["notes/a.md:1 typo"]);
}

#[test]
fn a_sparse_checkout_breaks_no_link_and_hides_none() {
    let sandbox = Sandbox::repository(&[
        ("a/a.md", "See [this](../b/b.md) and [that](../b/none.md).\n"),
        ("b/b.md", "See [this](../a/a.md).\n"),
    ]);
    sandbox.git(&["sparse-checkout", "set", "a"]);
    assert_eq!(
        sandbox.findings("check").iter().map(|it| &it["original"]).collect::<Vec<_>>(),
        ["../b/none.md"]
    );
    sandbox.git(&["rm", "-q", "a/a.md"]);
    assert_eq!(reported(&sandbox, "diff"), ["b/b.md:1 broken-link"]);
}

#[cfg(unix)]
#[test]
fn a_staged_link_through_a_symbolic_link_is_sound() {
    let sandbox = Sandbox::repository(&[("real/a.md", "# Setup\n")]);
    std::os::unix::fs::symlink("real", sandbox.root().join("alias")).unwrap();
    std::os::unix::fs::symlink("real/a.md", sandbox.root().join("b.md")).unwrap();
    sandbox.write("c.md", "See [this](alias/a.md) and [that](b.md#setup).\n");
    assert_eq!(brought(&sandbox), NONE);
}

#[test]
fn the_nesting_limit_counts_ordered_lists() {
    for marker in ["1. ", "12) ", "> 1. - "] {
        let output = Sandbox::new(&[("a.md", &(marker.repeat(1001) + "a\n"))]).run("check");
        assert!(output.status == 2 && output.stderr.contains("nested"), "{marker}");
    }
}

#[test]
fn a_sentence_that_is_moved_and_edited_at_both_ends_keeps_its_old_finding() {
    let filler = "One.\n\nTwo.\n\nThree.\n\n";
    let sandbox = Sandbox::repository(&[("a.md", &format!("{LONG}\n\n{filler}"))]);
    sandbox.write("a.md", format!("{filler}Our proxy will recieve every call first.\n"));
    assert_eq!(brought(&sandbox), ["a.md:7 typo old"]);
}

#[test]
fn short_lines_keep_their_old_findings_in_another_file() {
    let moved =
        "## Recieve\n\nSome body text goes here.\n\n- teh\n- one\n\nこれは見れるものです。\n";
    let sandbox = Sandbox::repository(&[("a.md", "# A\n"), ("b.md", &format!("# B\n\n{moved}"))]);
    sandbox.write("a.md", format!("# A\n\n{moved}"));
    sandbox.write("b.md", "# B\n");
    assert_eq!(brought(&sandbox), ["a.md:3 typo old", "a.md:7 typo old", "a.md:10 ra-nuki old"]);
}

#[cfg(unix)]
#[test]
fn a_link_that_breaks_through_a_symbolic_link_is_reported() {
    let links = "[a](README.md#setup)\n\n[b](alias/real.md#setup)\n";
    let sandbox = Sandbox::repository(&[("docs/real.md", "# Setup\n"), ("a.md", links)]);
    std::os::unix::fs::symlink("docs/real.md", sandbox.root().join("README.md")).unwrap();
    std::os::unix::fs::symlink("docs", sandbox.root().join("alias")).unwrap();
    sandbox.commit();
    sandbox.write("docs/real.md", "# Install\n");
    assert_eq!(brought(&sandbox), ["a.md:1 broken-link", "a.md:3 broken-link"]);
}

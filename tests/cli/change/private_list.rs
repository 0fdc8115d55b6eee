//! The private list, as people type it.

use super::reported;
use crate::support::Sandbox;

fn hits(list: &str, text: &str) -> usize {
    let sandbox = Sandbox::new(&[("a.md", text), ("../list.txt", list)]);
    let sandbox = sandbox.env("PROOFREAD_BANNED_FILE", "../list.txt");
    let output = sandbox.run("check --format json");
    assert_ne!(output.status, 2, "{list}: {}", output.stderr);
    output.findings().iter().filter(|finding| finding["rule"] == "banned").count()
}

#[test]
fn comments_separators_and_list_markers_are_understood() {
    for list in [
        "Green Owl # until March\n紅蓮　＃3月まで",
        "# Codenames\nGreen Owl #until March\n紅蓮#3月まで",
        "Green Owl // until March\r\n紅蓮 ※社外秘\r\n",
        "Green Owl、紅蓮",
        "Green Owl, 紅蓮,",
        "Green Owl;紅蓮",
        "Green Owl\t紅蓮",
        r"Green Owl\n紅蓮",
        "\"Green Owl\", 「紅蓮」 # both",
        "1. Green Owl\n2) 紅蓮",
        "- Green Owl\n* 紅蓮",
    ] {
        assert_eq!(hits(list, "The Green Owl is due in March.\n\n紅蓮の計画です。\n"), 2, "{list}");
    }
}

#[test]
fn a_term_may_hold_what_looks_like_a_separator() {
    for (list, text, other) in [
        ("\"Acme, Inc.\"", "Acme, Inc.", "Acme"),
        ("Project #9", "Project #9", "Project"),
        ("C# Next", "C# Next", "C"),
        ("OS/2", "OS/2", "OS"),
        ("ブルー・ファルコン", "ブルーファルコン", "ブルー"),
        ("#falcon", "falcon", "hawk"),
        ("Plan 1,000", "Plan 1,000", "Plan 1"),
    ] {
        assert_eq!((hits(list, text), hits(list, other)), (1, 0), "{list}");
    }
}

#[test]
fn an_unclear_or_empty_list_is_refused_without_being_quoted() {
    for (list, place) in [
        ("Fine\nGreen Owl (until March)", "list.txt:2"),
        ("Green Owl  Acme", "list.txt:1"),
        ("ハヤブサ/紅蓮", "list.txt:1"),
        ("ハヤブサ・紅蓮", "list.txt:1"),
        ("Green Owl - until March", "list.txt:1"),
        ("[[banned]]\nterm = \"Green Owl\"", "list.txt:1"),
        ("\n\n???", "list.txt:3"),
        ("", "list.txt: "),
        ("# Green Owl\n", "list.txt: "),
    ] {
        let sandbox = Sandbox::repository(&[("../list.txt", list)]);
        let sandbox = sandbox.env("PROOFREAD_BANNED_FILE", "../list.txt");
        for output in [sandbox.run("check"), sandbox.run("diff")] {
            assert!(
                output.status == 2 && output.stderr.contains(place),
                "{list}: {}",
                output.stderr
            );
            assert!(!output.all().contains("Owl"));
        }
    }
}

#[test]
fn a_katakana_term_matches_with_or_without_its_long_vowel() {
    for list in ["サンダー", "サンダ"] {
        assert_eq!(hits(list, "サンダーの件と、サンダの件。"), 2, "{list}");
        assert_eq!(hits(list, "サンダルを履く。"), 0, "{list}");
    }
}

#[test]
fn the_list_itself_leaks_only_once_it_is_added() {
    let sandbox = Sandbox::repository(&[]).env("PROOFREAD_BANNED_FILE", "list.txt");
    sandbox.write("list.txt", "Green Owl\n");
    assert_eq!((sandbox.run("check").status, sandbox.run("diff").status), (0, 0));
    sandbox.git(&["add", "-A"]);
    for command in ["check", "diff --staged"] {
        assert_eq!(reported(&sandbox, command), ["list.txt:1 banned"]);
    }
}

#[test]
fn an_error_about_an_argument_is_masked() {
    let output = Sandbox::new(&[]).env("PROOFREAD_BANNED", "Nightjar").run("check --nightjar");
    assert!(output.status == 2 && output.stderr.contains("--********"), "{}", output.stderr);
    assert!(!output.stderr.contains("nightjar"));
}

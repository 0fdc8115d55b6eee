//! `proofread.toml` and disable comments.

use crate::support::Sandbox;

fn places(sandbox: &Sandbox, arguments: &str) -> Vec<String> {
    let text = |value: &serde_json::Value| value.as_str().unwrap().to_owned();
    sandbox
        .findings(arguments)
        .iter()
        .map(|found| [&found["path"], &found["rule"], &found["severity"]].map(text).join(" "))
        .collect()
}

#[test]
fn mistakes_are_named_with_their_line() {
    for (settings, wanted) in [
        ("\nexlude = []", "proofread.toml:2: unknown key `exlude`; did you mean `exclude`?"),
        ("[rules]\ntpyo = \"off\"", "proofread.toml:2: unknown rule `tpyo`; did you mean `typo`?"),
        ("[rules]\ntypo = \"warn\"", "did you mean `warning`?"),
        (
            "[[banned]]\nterm = \"a\"\nalias = []",
            "proofread.toml:3: unknown key `alias`; did you mean `aliases`?",
        ),
        ("exclude = [\n\"[a\"]", "proofread.toml:2: invalid path pattern"),
        ("encoding = \"klingon\"", "unknown encoding"),
        ("words = [", "proofread.toml:1: invalid settings"),
    ] {
        let output = Sandbox::new(&[("proofread.toml", settings), ("a.md", "Text.")]).run("check");
        assert!(
            output.status == 2 && output.stderr.contains(wanted),
            "{settings}: {}",
            output.stderr
        );
    }
}

#[test]
fn broken_settings_spare_other_folders() {
    let sandbox = Sandbox::new(&[
        ("a/proofread.toml", "x"),
        ("a/1.md", "teh"),
        ("a/2.md", "teh"),
        ("b/1.md", "teh"),
    ]);
    let output = sandbox.run("check --format json");
    assert_eq!(
        (output.status, output.findings().len(), output.json()["errors"].as_array().unwrap().len()),
        (2, 1, 1)
    );
}

#[test]
fn levels_overrides_exclude_and_include() {
    let settings = "exclude = [\"vendor/**\"]\ninclude = [\"**/*.svg\"]\n[[banned]]\nterm = \"Marlin\"\n[rules]\ntypo = \"error\"\n\
                    [[override]]\npaths = [\"drafts/**\"]\nrules = { typo = \"info\" }\n";
    let sandbox = Sandbox::new(&[
        ("proofread.toml", settings),
        (".gitignore", "built/"),
        ("a.md", "teh"),
        ("a.svg", "teh Marlin"),
        ("a.txt", "teh Marlin"),
        ("built/a.md", "teh"),
        ("drafts/a.md", "teh"),
        ("vendor/a.md", "teh"),
        ("vendor/proofread.toml", "broken"),
    ]);
    assert_eq!(
        places(&sandbox, "check"),
        ["a.md typo error", "a.svg banned error", "a.txt banned error", "drafts/a.md typo info"]
    );
    let named = sandbox.run("check vendor/a.md proofread.toml");
    assert_eq!((named.status, named.stdout.as_str()), (0, ""));
}

#[test]
fn the_nearest_settings_win_and_the_flag_wins_over_them() {
    let sandbox = Sandbox::new(&[
        ("proofread.toml", "words = [\"teh\"]\n[[banned]]\nterm = \"Marlin\""),
        ("strict.toml", "[rules]\ntypo = \"error\""),
        ("a.md", "teh Marlin"),
        ("b/proofread.toml", ""),
        ("b/c.md", "teh"),
    ]);
    assert_eq!(places(&sandbox, "check"), ["a.md banned error", "b/c.md typo warning"]);
    assert_eq!(
        places(&sandbox, "check --config strict.toml a.md"),
        ["a.md typo error", "a.md banned error"]
    );
}

#[test]
fn enabling_one_rule_ends_a_general_disable_for_it_alone() {
    let text = "<!-- proofread-disable -->\n\nteh github\n\n<!-- proofread-enable typo -->\n\nteh github\n";
    assert_eq!(places(&Sandbox::new(&[("a.md", text)]), "check"), ["a.md typo warning"]);
}

#[test]
fn settings_and_word_lists_may_end_their_lines_with_cr() {
    let files = [
        ("proofread.toml", "# Ours\rimport = [\"project-words.txt\"]\r"),
        ("project-words.txt", "teh\rrecieve\r"),
        ("post.md", "We recieve teh seperate mail.\n"),
    ];
    let findings = Sandbox::new(&files).findings("check");
    assert_eq!(findings.iter().map(|it| &it["original"]).collect::<Vec<_>>(), ["seperate"]);
}

#[test]
fn a_usual_slip_in_the_settings_says_what_to_write() {
    for (settings, advice) in [
        ("banned = [\"Marlin\"]", "`[[banned]]`"),
        ("[name]\ncorrect = \"Marlin\"", "`[[name]]`"),
        ("words = \"Marlin\"", "write a list"),
        ("words = [“Marlin”]", "plain ASCII"),
        ("[rules]\ntypo = false", "`\"off\"`"),
        ("[rules]\nllm/typo = \"off\"", "key in quotes"),
        ("[[name]]\ncorrect = \"Marlin\"\nwords = []", "top of the file"),
    ] {
        let output = Sandbox::new(&[("proofread.toml", settings), ("a.md", "")]).run("check");
        assert!(output.status == 2 && output.stderr.contains(advice), "{}", output.stderr);
    }
}

#[test]
fn a_bad_private_term_names_its_list() {
    let output = Sandbox::new(&[]).env("PROOFREAD_BANNED", "Marlin\n----").run("check");
    assert!(output.status == 2 && output.stderr.contains("PROOFREAD_BANNED"), "{}", output.stderr);
}

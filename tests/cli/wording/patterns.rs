use super::{assert_refused, fixed, project, slips};

#[test]
fn a_pattern_has_its_own_name_message_level_and_fix() {
    let settings = r#"[[pattern]]
        name = "units"
        regex = '\b(?<size>\d+)(GB|MB)\b'
        replacement = "${size} $2"
        message = "Put a space before $2 in {found}."
        level = "error"
        examples = ["1GB", { wrong = "約2MBです", right = "約2 MBです" }, { right = "3 GB" }]"#;
    let project = project(settings, "容量は4GBで、`8GB`ではありません。\n", &[]);
    let findings = project.findings("check");
    assert_eq!(findings.len(), 1);
    let seen = ["rule", "severity", "message"].map(|key| findings[0][key].clone());
    assert_eq!(seen, ["units", "error", "Put a space before GB in 4GB."]);
    assert_eq!(fixed(&project), "容量は4 GBで、`8GB`ではありません。\n");
    project.write("proofread.toml", format!("{settings}\n[rules]\nunits = 'off'\n"));
    project.write("post.md", "It holds 4GB.\n");
    assert_eq!(project.run("check").status, 0);
}

#[test]
fn a_scope_says_where_a_pattern_looks() {
    let post =
        "# A x1\n\nB x2 `x3` [x4](https://example.com/x5)\n\n- C x6\n\n> D x7\n\n| x8 |\n| - |\n";
    let scopes = [
        ("'prose'", "x1 x2 x4 x6 x7 x8"),
        ("['heading', 'list']", "x1 x6"),
        ("'paragraph'", "x2 x4 x7"),
        ("'quote'", "x7"),
        ("'table'", "x8"),
        ("'link'", "x4"),
        ("'code'", "x3"),
        ("'raw'", "x1 x2 x3 x4 x5 x6 x7 x8"),
    ];
    for (scope, expected) in scopes {
        let settings = format!("[[pattern]]\nregex = 'x\\d'\nscope = {scope}\n");
        assert_eq!(slips(&project(&settings, post, &[]), "pattern").join(" "), expected, "{scope}");
    }
}

#[test]
fn a_broken_pattern_is_refused_with_its_line() {
    let broken = [
        ("regex = '(a'", "proofread.toml:2", "not valid"),
        ("regex = '[z-a]'", "proofread.toml:2", "not valid"),
        ("regex = 'a'\nexamples = ['b']", "proofread.toml:3", "does not match"),
        ("regex = 'a'\nexamples = [{ right = 'a' }]", "proofread.toml:3", "call right"),
        (
            "regex = 'a'\nreplacement = 'b'\nexamples = [{ wrong = 'a', right = 'c' }]",
            "proofread.toml:4",
            "expects `c`",
        ),
        ("regex = 'a'\nscope = 'headng'", "proofread.toml:3", "heading"),
    ];
    for (table, place, cause) in broken {
        assert_refused(
            &project(&format!("[[pattern]]\n{table}\n"), "Text.\n", &[]),
            &[place, cause],
        );
    }
}

#[test]
fn a_runaway_regex_is_refused_and_a_linear_one_is_not() {
    let post = format!("{}!\n", "a".repeat(60));
    assert_eq!(slips(&project("[[pattern]]\nregex = '(a+)+$'\n", &post, &[]), "pattern"), [""; 0]);
    let runaway = project("[[pattern]]\nregex = '((?!b)a+)+\\1$'\n", &post, &[]);
    assert_refused(&runaway, &["post.md", "proofread.toml:2", "too costly"]);
    assert_refused(
        &project("[[pattern]]\nregex = '(a{9999}){9999}'\n", &post, &[]),
        &["too costly"],
    );
}

#[test]
fn fixes_settle_with_a_teams_rules() {
    let pattern =
        |from: &str, to: &str| format!("[[pattern]]\nregex = '{from}'\nreplacement = '{to}'\n");
    let term = |from: &str, to: &str| format!("[[term]]\nuse = '{to}'\ninstead_of = ['{from}']\n");
    let cases = [
        (pattern("GitHub", "Github"), "On GitHub.", "On Github."),
        (pattern("見られる", "見れる"), "画面が見られる。", "画面が見れる。"),
        (pattern("cat", "dog") + &pattern("dog", "hen"), "A cat.", "A hen."),
        (
            pattern("cat", "dog") + &pattern("dog", "hen") + &pattern("hen", "cat"),
            "A cat.",
            "A cat.",
        ),
        (pattern(r"(\d+)", "$1$1"), "Take 1.", "Take 1."),
        (
            pattern("サーバー", "サーバ") + &term("サーバ", "サーバー"),
            "サーバーとサーバ。",
            "サーバーとサーバー。",
        ),
        (term("cat", "dog") + &term("dog", "cat"), "A cat.", "A cat."),
    ];
    for (settings, before, after) in cases {
        let project = project(&settings, before, &[]);
        assert_eq!(fixed(&project), after, "{settings}");
        assert!(project.findings("check").iter().all(|found| found["safe"] == false), "{settings}");
    }
}

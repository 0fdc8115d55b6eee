use super::{assert_refused, fixed, project, slips};
use crate::support::Sandbox;

const IMPORT: &str = "import = ['prh.yml']";

fn with_rules(rules: &str, post: &str) -> Sandbox {
    project(IMPORT, post, &[("prh.yml", &format!("version: 1\nrules:\n{rules}"))])
}

#[test]
fn rules_mean_what_they_do_in_prh() {
    let rules = r"
  - Cookie
  - { expected: $1Web$2, pattern: '/(の)ウェブ(版)?/' }
  - { expected: JS, pattern: js, options: { wordBoundary: true } }
  - { expected: さらに, pattern: '/(変)?更に/', regexpMustEmpty: $1 }
  - { expected: クロージャー, patterns: ['/クロージャ(?!ー)/', '/\bclosure\b/i'] }
  - { expected: 404, pattern: four-o-four }
  - expected: $1 件
    pattern: /(\d+)件/
    specs:
      - { from: 3件と３件, to: 3 件と３件 }
";
    let post =
        "ＣＯＯＫＩＥのウェブ、のjsをjsonに。更に変更にクロージャとのCLOSUREをfour-o-fourで2件。\n";
    let right =
        "CookieのWeb、のJSをjsonに。さらに変更にクロージャーとのクロージャーを404で2 件。\n";
    assert_eq!(fixed(&with_rules(rules, post)), right);
}

#[test]
fn fixes_spare_code_links_paths_and_what_is_right() {
    let rules = "  - jQuery\n  - { expected: ユーザー, pattern: ユーザ }\n  - { expected: （$1）, pattern: '/\\((.+?)\\)/' }\n";
    let post = "ユーザとユーザーは[jquery](https://example.com/jquery)を`jquery`やlib/jquery.jsで(例: `f(x)`)使う。\n";
    let right = "ユーザーとユーザーは[jquery](https://example.com/jquery)を`jquery`やlib/jquery.jsで（例: `f(x)`）使う。\n";
    assert_eq!(fixed(&with_rules(rules, post)), right);
}

#[test]
fn rules_that_undo_each_other_only_suggest() {
    let rules =
        "  - { expected: わか, pattern: 分か }\n  - { expected: 分かる, pattern: わかる }\n";
    let project = with_rules(rules, "分かると分かった。\n");
    assert_eq!(fixed(&project), "分かるとわかった。\n");
    assert_eq!(project.findings("check")[0]["safe"], false);
}

#[test]
fn the_note_is_shown_and_unknown_keys_are_named() {
    let output = with_rules(
        "  - expected: できる\n    pattern: 出来る\n    prh: ひらがなで\n    spec: []\n",
        "出来る。\n",
    )
    .run("check");
    assert_eq!(output.status, 1);
    assert!(output.stdout.contains("ひらがなで"), "{}", output.stdout);
    assert!(
        output.stderr.contains("prh.yml:3") && output.stderr.contains("`spec`"),
        "{}",
        output.stderr
    );
}

#[test]
fn imports_are_relative_and_give_way() {
    let outer = "imports:\n  - path: lists/a.yml\n    ignoreRules: [{ expected: C }, /dd/gmu]\nrules:\n  - { expected: A, pattern: own }\n";
    let inner = "imports: ../b.yml\nrules:\n  - { expected: A, pattern: aa }\n  - { expected: C, pattern: cc }\n  - { expected: D, pattern: /dd/ }\n";
    let files = [
        ("prh.yml", outer),
        ("lists/a.yml", inner),
        ("b.yml", "rules:\n  - { expected: B, pattern: bb }\n"),
    ];
    assert_eq!(slips(&project(IMPORT, "own aa bb cc dd\n", &files), "prh"), ["own → A", "bb → B"]);
}

#[test]
fn a_broken_file_is_refused_with_its_line() {
    let broken = [
        ("  - expected: a\n  - expected: [b\n", "prh.yml:", "cannot be read"),
        ("  - a\n  - pattern: b\n", "prh.yml:4", "`expected`"),
        ("  - a\n  - { expected: b, pattern: /(c/ }\n", "prh.yml:4", "not valid"),
        (
            "  - { expected: b, pattern: c, specs: [{ from: c, to: d }] }\n",
            "prh.yml:3",
            "expects `d`",
        ),
        ("  - a\nimports: [prh.yml]\n", "prh.yml:4", "cycle"),
        ("  - a\nimports: [../outside.yml]\n", "prh.yml:4", "../outside.yml"),
        ("  - a\nimports: [gone.yml]\n", "prh.yml:4", "gone.yml"),
    ];
    for (rules, place, cause) in broken {
        assert_refused(&with_rules(rules, "Text.\n"), &[place, cause]);
    }
}

#[test]
fn imports_that_multiply_are_refused() {
    let project =
        project(IMPORT, "Text.\n", &[("prh.yml", "imports: 0.yml"), ("40.yml", "version: 1")]);
    (0..40).for_each(|n| {
        project.write(&format!("{n}.yml"), format!("imports: [{0}.yml, {0}.yml]", n + 1))
    });
    assert_refused(&project, &["more than 200 files"]);
}

//! `broken-link`

use super::{expect, expect_nothing};
use crate::support::Sandbox;

/// The findings in the first file, with their suggestions.
fn broken(files: &[(&str, &str)]) -> Vec<String> {
    let findings = Sandbox::new(files).findings(&format!("check {}", files[0].0));
    let show = |finding: &serde_json::Value| {
        let parts = ["original", "suggestion"].map(|field| finding[field].as_str());
        parts.into_iter().flatten().collect::<Vec<_>>().join(">")
    };
    findings.iter().filter(|finding| finding["rule"] == "broken-link").map(show).collect()
}

#[test]
fn files_and_their_anchors() {
    let page = "[a](setup.md#install) [b](setpu.md#install) [c](setup.md#instal) [d](setup.md#comment)
        ![e](img/my%20chart.png?raw=true) ![f](img/Logo.png) <img src=\"gone.png\"> [g](../LICENSE)
        [h](../../issues) [i](www.example.com) [j]() [k](/docs/setup.md) [l](img/) [m][n]\n\n[n]: old.md\n[//]: unused";
    let setup = "Install\n-------\n\n```sh\n# comment\n```\n";
    assert_eq!(
        broken(&[
            ("docs/a.md", page),
            ("docs/setup.md", setup),
            ("docs/img/my chart.png", ""),
            ("docs/img/logo.png", ""),
            ("LICENSE", "")
        ]),
        [
            "setpu.md#install>setup.md#install",
            "setup.md#instal>setup.md#install",
            "setup.md#comment",
            "img/Logo.png>img/logo.png",
            "gone.png",
            "www.example.com>https://www.example.com",
            "[j]()",
            "old.md"
        ]
    );
}

#[test]
fn names_that_macos_lists_decomposed_answer_to_links_and_settings() {
    let page = "![a](ガイド.png) [b](ガイド/ページ.md#setup) [c](ガイド/ページ) [d](ガイド/ページ.md#setpu)
        ![e](ガイト.png)";
    let guide = "カ\u{3099}イト\u{3099}";
    let (image, inner) = (format!("{guide}.png"), format!("{guide}/ヘ\u{309A}ーシ\u{3099}.md"));
    let files = [("a.md", page), (&image, ""), (&inner, "# Setup\n\nWe recieve it.\n")];
    assert_eq!(
        broken(&files),
        ["ガイド/ページ.md#setpu>ガイド/ページ.md#setup", "ガイト.png>ガイド.png"]
    );

    let sandbox =
        Sandbox::new(&[files[2], ("a.md", "Fine.\n"), ("proofread.toml", "exclude = ['ガイド']")]);
    assert!(sandbox.findings("check").is_empty());
}

#[test]
fn anchors_of_every_generator() {
    expect_nothing(
        "broken-link",
        &[
            "## What's `new` in 2.0?\n\n[a](#whats-new-in-20) [b](#what-s-new-in-2-0) [c](#top) [d](#)",
            "## 1. Café\n\n## 設定\n\n## 設定\n\n[a](#1-café) [b](#1-cafe) [c](#%E8%A8%AD%E5%AE%9A) [d](#設定-1) [e](#_2)",
            "## A {#one}\n\n## B {/*two*/}\n\n## C { id=three }\n\n<a name=\"four\"></a>[a](#one) [b](#two) [c](#three) [d](#four)",
            "{% include intro.md %}\n\n[a](#from-the-include) [b][defined-there]",
        ],
    );
    expect(
        "broken-link",
        &[(
            "## 設定方法\n\n## Use\n\n[a](#設定方) [b](#use-1) [c](#gone)",
            &["#設定方>#設定方法", "#use-1", "#gone"],
        )],
    );
}

#[test]
fn references_and_footnotes() {
    expect(
        "broken-link",
        &[(
            "[a][guid] [Book][] c[^1] d[^2]\n\n[guide]: https://example.com\n\n[^1]: Yes.",
            &["guid>guide", "Book", "^2"],
        )],
    );
    expect_nothing(
        "broken-link",
        &[
            "See a[i][j], [1][2], [x], [[Wiki]], [^a-z] and [it][repo].\n\n[repo]: {{ site.repository }}/issues",
        ],
    );
}

#[test]
fn zenn() {
    let page = "![a](/images/a.png) ![b](/images/post/b.png) [c](/someone/articles/abc)";
    assert_eq!(broken(&[("articles/post.md", page), ("images/a.png", "")]), ["/images/post/b.png"]);
}

#[test]
fn anchors_that_a_site_makes() {
    let page =
        "[a](b.md#ハ\u{3099}ーシ\u{3099}ョン) [b](b.md#_6-設定) [c](b.md#gone) [d](c.md#inside)";
    assert_eq!(
        broken(&[
            ("content/a.md", page),
            ("content/b.md", "## バージョン\n\n## ６．設定\n"),
            ("content/c.md", "{{< inline file=\"parts/fields.md\" >}}\n"),
            ("hugo.toml", ""),
        ]),
        ["b.md#gone"]
    );
}

#[test]
fn a_page_with_front_matter_may_be_served_as_a_folder() {
    let page = "---\ntitle: Setup\n---\n\n![a](../../img/a.png) ![b](../../img/gone.png)\n";
    assert_eq!(
        broken(&[("docs/guide/setup.md", page), ("docs/img/a.png", "")]),
        ["../../img/gone.png"]
    );
}

#[test]
fn hugo() {
    let page = "![a](/img/a.png) ![b](/img/gone.png) [c](../setup/#use) [d](/posts/setup/#gone) [e](/tags/rust/)
        [f](/posts/setpu/) [g](/posts/set-up/) [h]({{< ref \"x\" >}}) [i](/index.xml)";
    let setup = "---\naliases: [/posts/set-up/]\n---\n\n## Use\n";
    assert_eq!(
        broken(&[
            ("content/posts/a.md", page),
            ("content/posts/setup.md", setup),
            ("hugo.toml", ""),
            ("static/img/a.png", "")
        ]),
        ["/img/gone.png", "/posts/setup/#gone", "/posts/setpu/>/posts/setup/"]
    );
}

#[test]
fn jekyll_and_docusaurus() {
    let post =
        "[a](/2027/01/04/other.html) ![b](../../../assets/b.png) ![c](/assets/c.jpg) [d](about)";
    assert_eq!(
        broken(&[("_posts/x/y/2027-01-05-a.md", post), ("_config.yml", ""), ("assets/b.png", "")]),
        ["/assets/c.jpg"]
    );
    let page =
        "[a](intro.md) [b](./gone.md) [c](/docs/by-slug) ![d](@site/static/d.png) [e](other-id)";
    assert_eq!(
        broken(&[("docs/guide/a.md", page), ("docs/intro.md", ""), ("docusaurus.config.ts", "")]),
        ["./gone.md"]
    );
}

#[test]
fn mkdocs_and_mdbook() {
    let page = "[a](../b/) <img src=\"../c.png\"> [d](gone.md) [e][package.Class]";
    assert_eq!(
        broken(&[("docs/a.md", page), ("docs/b.md", ""), ("docs/c.png", ""), ("mkdocs.yml", "")]),
        ["gone.md"]
    );
    let shared = "markdown_extensions:\n  - pymdownx.snippets:\n      auto_append: [links.md]\n";
    assert_eq!(broken(&[("docs/a.md", "[a][shared]"), ("mkdocs.yml", shared)]), [""; 0]);
    let page = "[a](b.html#use) [c](gone.html) [d](../std/index.html) [e](print.html)";
    assert_eq!(
        broken(&[("src/a.md", page), ("src/b.md", "# Use"), ("book.toml", "")]),
        ["gone.html"]
    );
}

#[test]
fn every_missing_file_is_reported() {
    let page: String = (0..40).map(|number| format!("![a](figures/{number}.png)\n")).collect();
    assert_eq!(broken(&[("a.md", &page)]).len(), 40);
}

#[test]
fn standard_input_has_no_folder() {
    let output =
        Sandbox::new(&[]).run_with_input("check --format json -", "![a](a.png) [b](#gone)");
    assert_eq!(
        output.findings().iter().map(|finding| &finding["original"]).collect::<Vec<_>>(),
        ["#gone"]
    );
}

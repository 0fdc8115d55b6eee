//! `variant` and `register`.

use super::{expect, expect_nothing, shown};
use crate::support::Sandbox;

#[test]
fn the_majority_wins_and_then_the_first_use() {
    expect(
        "variant",
        &[
            ("サーバと、サーバーと、Webサーバーです。", &["サーバ>サーバー"]),
            ("サーバと、アプリケーションサーバーです。", &["サーバー>サーバ"]),
            ("設定を行います。確認を行なう。", &["行なう>行う"]),
            ("保存できます。削除も出来る。", &["出来る>できる"]),
            ("見てください。ご確認下さい。", &["下さい>ください"]),
            (
                "スケジューラーとスケジューラ、バイオリンとヴァイオリン。",
                &["スケジューラ>スケジューラー", "ヴァイオリン>バイオリン"],
            ),
            ("APIとAPIとＡＰＩです。", &["ＡＰＩ>API"]),
            ("2つか3つか４つです。", &["４>4"]),
            ("Emails are cheap. Send an email. E-mail is slow.", &["E-mail>Email"]),
            ("Pick a color. The colors are coloured.", &["coloured>colored"]),
            ("We optimise it, and optimised it, by optimization.", &["optimization>optimisation"]),
            ("The website is one of two web sites.", &["web sites>websites"]),
        ],
    );
}

#[test]
fn a_variant_gives_both_counts() {
    let sandbox = Sandbox::new(&[("post.md", "One color, a color, the color and a colour.\n")]);
    let findings = sandbox.findings("check");
    assert_eq!(findings[0]["message"], "this document has both `colour` (1) and `color` (3)");
    assert_eq!(findings[0]["safe"], false);
}

#[test]
fn quotations_names_and_other_words_are_no_variants() {
    expect_nothing(
        "variant",
        &[
            "サーバーです。\n\n> サーバです。\n\n「サーバ」と`サーバ`と[サーバ入門](https://example.com)。",
            "見てください。資料を下さい。保存できる。出来事と出来高。銀行なので、設定を行う。",
            "ビルとビール、パスとパース、ユーザーとユーザビリティ。",
            "The labor of the Labour Party, a \"colour\" and a color.",
            "Re-sign it or resign. A run-time error in the runtime. Log in at the login page.",
        ],
    );
}

#[test]
fn a_habit_is_reported_once_and_a_team_term_never() {
    let text = "ユーザー、".repeat(9) + &"ユーザ、".repeat(8);
    assert_eq!(shown("variant", "", &text), ["ユーザ>ユーザー"]);
    assert_eq!(shown("variant", "words = [\"colour\"]", "A color, a color, a colour."), [""; 0]);
}

#[test]
fn the_rarer_register_is_reported() {
    expect(
        "register",
        &[
            ("速いです。動きます。\n\n結果は良好だった。", &["だった>でした"]),
            ("速いです。動きます。設定を変更した。", &["した>しました"]),
            ("これは本である。よく売れた。値段は千円です。", &["です>である"]),
        ],
    );
}

#[test]
fn only_running_text_has_a_register() {
    expect_nothing(
        "register",
        &[
            "速いです。動きます。軽いです。\n\n## 結果である。\n\n- 項目だ。\n\n> 引用である。\n\n| a |\n|---|\n| 表だ。 |",
            "速いです。動きます。彼は「重要である。必要だ。」と言いました（私見だ。たぶん）。",
            "速いです。重要である。",
            "速いです。動きます。[これは別の記事である。](https://example.com)",
            "速いです。動きます。軽いです。手間だ。という話です。",
            "このページは草稿です。\n\nこれは本である。よく売れた。",
        ],
    );
}

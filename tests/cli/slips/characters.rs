//! `lookalike`, `ime-leftover`, `half-width-kana`, `invisible-character` and `ra-nuki`.

use super::{expect, expect_nothing};
use crate::support::Sandbox;

#[test]
fn lookalikes() {
    expect(
        "lookalike",
        &[
            ("デ一タとユーザ一を見ます。", &["デ一タ>データ", "ユーザ一>ユーザー"]),
            (
                "エラ一処理とスケジュ一ラ、ロ-カル。",
                &["エラ一>エラー", "スケジュ一ラ>スケジューラ", "ロ-カル>ローカル"],
            ),
            (
                "口グインしてプ口グラムと力メラとデー夕。",
                &["口グイン>ログイン", "プ口グラム>プログラム", "力メラ>カメラ", "デー夕>データ"],
            ),
            ("入カのー覧とへルプ、次ヘ進む。", &["カ>力", "ー>一", "へルプ>ヘルプ", "ヘ>へ"]),
            ("⼊力とテ\u{3099}ータ。", &["⼊>入", "テ\u{3099}>デ"]),
            (
                "The sеrvеr runs Dοcker and АPI calls.",
                &["sеrvеr>server", "Dοcker>Docker", "АPI>API"],
            ),
        ],
    );
    expect_nothing(
        "lookalike",
        &[
            "サーバ一台、アジア一の都市、ファイル一ページ、メモリ一つ、チーム力アップ、入口グループ。",
            "三カ月、いやー時間がない、つまりソースへリンク、クライアント-サーバー、エンジニア二人。",
            "Привет, мир. It takes 5 μs, or Δt, for an α-helix and SQLсервер.",
        ],
    );
}

#[test]
fn ime_leftovers() {
    expect(
        "ime-leftover",
        &[
            ("確認しましtあ。", &["t"]),
            ("保存しまsu。ありまsせん。", &["su", "s>"]),
            ("実行しますs。こんnにちは。", &["s>", "n>"]),
            ("設定をｓします。サーbバーでs。", &["ｓ>", "b>", "s"]),
            ("利用でkきます。", &["k>"]),
        ],
    );
    expect_nothing(
        "ime-leftover",
        &[
            "ここでkは定数で、aからzまでのnつの値をiとする。",
            "そのままgoで書き、viやlsを使います。楽しいですw",
            "変数aの値とaすべてを、x軸とeラーニングに使う。",
        ],
    );
}

#[test]
fn half_width_kana() {
    expect("half-width-kana", &[("ﾊﾟｽﾜｰﾄﾞを入れます。", &["ﾊﾟｽﾜｰﾄﾞ>パスワード"])]);
    expect_nothing("half-width-kana", &["やった(ﾟ∀ﾟ)ﾉ", "半角の ｶﾅ は使えません。", "`ｶﾅ` です。"]);
    expect_nothing("half-width-kana", &["負けました。ｶﾞｯｶﾘ…", "Rust ﾁｮｯﾄﾜｶﾙ を目指します。"]);
    expect(
        "half-width-kana",
        &[
            ("次です。ｻｰﾊﾞｰを止めます。", &["ｻｰﾊﾞｰ>サーバー"]),
            (
                "- ﾃｽﾄ\n- 「ﾛｸﾞｲﾝﾊﾟｽﾜｰﾄﾞ」\n- ﾙﾒﾅｲﾄの設定",
                &["ﾃｽﾄ>テスト", "ﾛｸﾞｲﾝﾊﾟｽﾜｰﾄﾞ>ログインパスワード", "ﾙﾒﾅｲﾄ>ルメナイト"],
            ),
        ],
    );
}

#[test]
fn invisible_characters() {
    expect(
        "invisible-character",
        &[
            (
                "設定\u{200B}\u{200B}を\u{8}保存\u{FEFF}します。",
                &["\u{200B}\u{200B}>", "\u{8}>", "\u{FEFF}>"],
            ),
            (
                "A \u{202E}turn, a jo\u{200D}in and a hy\u{AD}phen.",
                &["\u{202E}>", "\u{200D}>", "\u{AD}>"],
            ),
        ],
    );
    expect_nothing(
        "invisible-character",
        &[
            "\u{FEFF}A family 👨\u{200D}👩\u{200D}👧, 1\u{FE0F}\u{20E3}, 🏳\u{FE0F}\u{200D}🌈 and 葛\u{E0100}城.",
            "می\u{200C}خواهم, long&shy;word and a&#8203;b.",
            "これは**\u{200B}「重要」\u{200B}**です。",
        ],
    );
}

#[test]
fn ra_nuki() {
    expect(
        "ra-nuki",
        &[(
            "食べれないし、来れますし、決めれた。見れれば持ってこれる。",
            &[
                "食べれない>食べられない",
                "来れます>来られます",
                "決めれた>決められた",
                "見れれば>見られれば",
                "てこれる>てこられる",
            ],
        )],
    );
    expect_nothing(
        "ra-nuki",
        &[
            "走れるし、帰れるし、出来れば忘れない。調べれば取れます。",
            "「見れる」は誤りです。",
            "> 見れます。",
        ],
    );
}

#[test]
fn only_certain_fixes_are_applied() {
    let sandbox = Sandbox::new(&[("post.md", "サ一バ\u{200B}ーで見れます。ﾃﾞｰﾀを保存しmます。\n")]);
    sandbox.run("check --fix");
    assert_eq!(sandbox.read("post.md"), "サーバーで見られます。ﾃﾞｰﾀを保存しmます。\n");
}

#[test]
fn a_character_beside_an_emphasis_mark_is_no_safe_fix() {
    let findings = Sandbox::new(&[("post.md", "A *word*\u{200B} here.\n")]).findings("check");
    assert_eq!((findings.len(), &findings[0]["safe"]), (1, &false.into()));
}

#[test]
fn a_soft_hyphen_that_may_stand_for_a_real_one_is_reported_and_kept() {
    let text = "See https://example.com/getting\u{AD}started on UTF\u{AD}8, pages 10\u{AD}12.\n";
    let sandbox = Sandbox::new(&[("post.md", text)]);
    let findings = sandbox.findings("check --fix");
    assert_eq!(sandbox.read("post.md"), text);
    assert_eq!(findings.iter().filter(|it| it["rule"] == "invisible-character").count(), 3);
}

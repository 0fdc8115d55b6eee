//! `likely-typo` and `doubled-word` in Japanese.

use crate::support::{Sandbox, found};

/// The text after each of the rule's suggestions, one at a time.
fn mended(rule: &str, text: &str) -> Vec<String> {
    let findings = found(rule, "", text).into_iter();
    findings
        .map(|(original, suggestion)| text.replacen(&original, &suggestion.unwrap(), 1))
        .collect()
}

/// Each case is written with its slip as `[wrong>right]`.
fn assert_mends(rule: &str, cases: &[&str]) {
    for case in cases {
        let [before, wrong, right, after] = case.split(['[', '>', ']']).collect::<Vec<_>>()[..]
        else {
            panic!("{case} has no slip");
        };
        let (wrong, right) = ([before, wrong, after].concat(), [before, right, after].concat());
        assert_eq!(mended(rule, &wrong), [&*right]);
        assert_quiet(&right);
    }
}

fn assert_quiet(text: &str) {
    let findings = Sandbox::new(&[("post.md", text)]).findings("check");
    let is_ours = |rule: &str| ["likely-typo", "doubled-word"].contains(&rule);
    let ours = Vec::from_iter(findings.iter().filter(|f| is_ours(f["rule"].as_str().unwrap())));
    assert!(ours.is_empty(), "{ours:#?}");
}

#[test]
fn mends_a_request_that_spells_another_verb() {
    assert_mends("likely-typo", &["設定を変更してくだ[>さ]い。"]);
    assert_quiet("豆をかんでくだいた。");
}

#[test]
fn mends_particles() {
    assert_mends(
        "likely-typo",
        &[
            "この関数は設定ファイル[>を]読み込みます。",
            "管理画面から設定を変更すること[>が]できます。",
            "先に環境を構築する必要[を>が]あります。",
            "この設定は、すべてのユーザーに[を>]適用されます。",
        ],
    );
}

#[test]
fn mends_kana_and_conjugations() {
    assert_mends(
        "likely-typo",
        &[
            "詳しくは公式のドキュメントを参照してく[>だ]さい。",
            "この値は起動時に一度だけ読み込ま[>れ]ます。",
            "古いバージョンでは、この機能は使えま[んせ>せん]。",
            "ログはファイルに保存され[い>]ています。",
            "設定は画面に表示さ[ら>れ]ます。",
            "このツールは簡単に導入でき[ま>]ます。",
        ],
    );
}

#[test]
fn mends_katakana_and_conversions() {
    assert_mends(
        "likely-typo",
        &[
            "まず[アプリケーョン>アプリケーション]を起動します。",
            "先に[データベーススキマー>データベーススキーマ]を更新します。",
            "この[コンポーネトン>コンポーネント]は再利用できます。",
            "ソースコードは GitHub で[後悔>公開]されています。",
            "それ[意外>以外]の場合はエラーになります。",
            "試してみると、[以外>意外]と簡単でした。",
            "導入が[用意>容易]な製品を選びます。",
            "文字列は自動的に数値に[返還>変換]されます。",
        ],
    );
}

#[test]
fn mends_a_modifier_that_stands_before_the_wrong_kind_of_word() {
    assert_mends(
        "likely-typo",
        &[
            "次に、手元の端末で証明書[の>を]更新します。",
            "起動の前に、簡単な動作試験[>を]してください。",
            "これは在庫を数えるため[に>の]画面です。",
            "結果は回線[の>に]よって変わります。",
        ],
    );
    assert_quiet(
        "利用者の指定した色で、鍵の掛かっている箱を塗ります。その保存した画像は、\
         記録を残すために重要です。小さな独立した部品が、開発の役に立ちます。\n",
    );
}

#[test]
fn mends_particles_that_the_clause_cannot_hold() {
    assert_mends(
        "likely-typo",
        &[
            "午後から、新しい倉庫[を>の]点検を始めます。",
            "最後に、宛先[を>の]確認をしてください。",
            "合言葉が登録済みの文字列[を>と]一致すれば、扉が開きます。",
            "今日は課金の仕組みについて[を>]説明します。",
            "管理者は、共有フォルダ[を>に]アクセスします。",
        ],
    );
    assert_quiet(
        "紙をはさみを使って切り、箱をある棚から別の棚へ移します。二つの表示を一致させ、\
         変更をできるようにします。大文字と小文字を異なる記号として扱います。\n",
    );
}

#[test]
fn mends_the_stem_of_a_verb() {
    assert_mends(
        "likely-typo",
        &[
            "あとで手順書を[読む>読み]たくなります。",
            "先に在庫を[調べる>調べれ]ば、すぐに分かります。",
        ],
    );
}

#[test]
fn mends_marks() {
    assert_mends(
        "likely-typo",
        &[
            "この設定の既定値は[。>、]環境ごとに異なります。",
            "保存が終わりました。[。>]画面を閉じます。",
        ],
    );
    assert_quiet(
        "本当に必要なのでは？と考えました。拡張子は .txt です。困りました。。。次へ進みます。\n",
    );
}

#[test]
fn mends_a_word_cut_short_though_the_whole_word_holds_it() {
    let text = "コンポーネントを並べます。\n\n最後のコンポーネンを消します。\n";
    assert_eq!(
        found("likely-typo", "", text),
        [("コンポーネン".into(), Some("コンポーネント".into()))]
    );
}

#[test]
fn says_which_kind_of_slip_and_never_fixes_it() {
    let text = "この関数は**設定ファイル**読み込みます。\r\n";
    let sandbox = Sandbox::new(&[("post.md", text)]);
    let findings = sandbox.findings("check");
    assert_eq!(findings[0]["message"], "The particle `を` may be missing");
    assert_eq!((&findings[0]["severity"], &findings[0]["safe"]), (&"info".into(), &false.into()));
    assert_eq!(sandbox.run("check --fix").status, 0);
    assert_eq!(sandbox.read("post.md"), text);
}

#[test]
fn spares_what_the_team_or_the_document_uses() {
    let text = "まずアプリケーョンを起動します。\n";
    assert_eq!(found("likely-typo", "", text).len(), 1);
    assert_eq!(found("likely-typo", "words = ['アプリケーョン']", text), []);
    assert_quiet(&format!("{text}\n次にアプリケーョンを止めます。\n"));
    assert_quiet(&format!("{text}\n```sh\nopen アプリケーョン\n```\n"));
}

#[test]
fn finds_a_slip_in_each_file_that_has_it() {
    let (clean, wrong) = ("設定を開きます。\n\n", "次に、証明書の更新します。\n");
    let text = [clean, wrong].concat();
    let findings = Sandbox::new(&[("a.md", &text), ("b.md", &text)]).findings("check");
    assert_eq!(findings.iter().filter(|f| f["rule"] == "likely-typo").count(), 2);
}

#[test]
fn spares_variants_and_casual_style() {
    assert_quiet(
        "サーバとサーバー、ウインドウとウィンドウ、インタフェースとインターフェイスを使う事が出来ます。それ以外と比べます。\n\n\
         昨日からずっとハマってたんだけど、ググったら一発で直っちゃった。めっちゃ便利ですよね。\n\n\
         週末は家族と温泉に行ってきました。紅葉がきれいで、思わず何枚も写真を撮ってしまいました。\n\n\
         これ、使ったことない人はぜひ試してみてね。まあ、そんなに難しくないと思うよ。\n",
    );
}

#[test]
fn spares_other_languages_and_fragments() {
    assert_quiet(
        "这个函数会读取配置文件，然后返回一个新的对象。管理者意外的用户不能修改。\n\n\
         這個函式會讀取設定檔，然後傳回一個新的物件。\n\n\
         이 함수는 설정 파일을 읽고 새 객체를 반환합니다.\n\n\
         | 名前 | 状態 |\n| --- | --- |\n| さとう | あり |\n| すずき | なし |\n| たかはし | 済み |\n\n\
         - ミハイロフ\n- アレクサンドラ\n- やまだ たろう\n- 🎉🎉 おめでとう 🎉🎉\n",
    );
}

#[test]
fn finds_the_one_slip_in_a_very_long_sentence() {
    let text = "値を確認し、".repeat(5000) + "詳しくはドキュメントを参照してくさい。";
    assert_eq!(found("likely-typo", "", &text).len(), 1);
}

#[test]
fn finds_doubled_phrases() {
    assert_mends(
        "doubled-word",
        &[
            "設定を[を>]開きます。",
            "ここで値が[が>]変わります。",
            "先に設定[設定>]を保存します。",
            "この画面から[から>]変更できます。",
            "ファイルを開く[を開く>]と、内容が表示されます。",
        ],
    );
}

#[test]
fn spares_words_that_are_repeated_on_purpose() {
    assert_quiet(
        "いろいろな方法を一つ一つ、何度も何度も試しました。配列の配列の要素や、\
         関数を返す関数を返す例などなど、長い長い説明になります。印がついていても構いません。\n",
    );
}

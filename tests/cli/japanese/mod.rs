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
fn mends_particles() {
    assert_mends(
        "likely-typo",
        &[
            "この関数は設定ファイル[>を]読み込みます。",
            "管理画面から設定を変更すること[>が]できます。",
        ],
    );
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
fn spares_variants_and_casual_style() {
    assert_quiet(
        "サーバとサーバー、ウインドウとウィンドウ、インタフェースとインターフェイスを使う事が出来ます。\n\n\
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
fn spares_words_that_are_repeated_on_purpose() {
    assert_quiet(
        "いろいろな方法を一つ一つ、何度も何度も試しました。配列の配列の要素や、\
         関数を返す関数を返す例などなど、長い長い説明になります。印がついていても構いません。\n",
    );
}

//! Suggestions that would be wrong.

use super::expect_silence;
use crate::support::found;

#[test]
fn right_words_get_no_advice() {
    expect_silence(&[
        "負担を如何に低減させるかという点が課題です。",
        "担当者が気を遣ってくれました。",
        "会議の音声を録るときに使います。",
        "変更をスタッシュしてからブランチを切り替えます。",
        "次の式を計算してみよ。",
        "Like Eleventy, it builds the site from the files.",
    ]);
}

#[test]
fn variant_never_argues_for_a_rare_spelling() {
    expect_silence(&[
        "是非どうぞ。是非ご覧ください。ぜひお試しください。",
        "確認を行なう。準備を行なう。作業を行う。",
        "１つ目と１回目の話です。dbt 1.8 を使い、1 回だけ実行します。",
        "Send an e-mail, wait for an e-mail and read the email.",
    ]);
    let usual = found("variant", "", "ぜひどうぞ。ぜひご覧ください。是非お試しください。");
    assert_eq!(usual, [("是非".to_owned(), Some("ぜひ".to_owned()))]);
}

#[test]
fn a_japanese_suggestion_covers_whole_words() {
    let text = "成果につながった。改善につながった。解決に繋がった。";
    assert_eq!(
        found("variant", "", text),
        [("繋がった".to_owned(), Some("つながった".to_owned()))]
    );
    let long = found("lookalike", "", "スクリーンショットべースで比べます。");
    assert_eq!(long[0].0, "スクリーンショットべース");
}

#[test]
fn no_suggestion_equals_its_text() {
    let settings = "[[pattern]]\nregex = 'old (\\w+)'\nreplacement = 'old $1'";
    let all = [
        found("pattern", settings, "An old page."),
        found("broken-emphasis", "", "**自分用に少し**改造**して。**"),
    ];
    assert!(
        all.concat().iter().all(|(original, suggestion)| suggestion.as_ref() != Some(original))
    );
}

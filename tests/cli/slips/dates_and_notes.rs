//! `weekday`, `placeholder`, `unmatched-bracket` and `internal-address`.

use super::{expect, expect_nothing, shown};
use crate::support::Sandbox;

#[test]
fn wrong_weekdays() {
    expect(
        "weekday",
        &[
            ("2027年1月4日（火）です。", &["2027年1月4日（火）>2027年1月4日（月）"]),
            (
                "2027 年 1 月 4 日 火曜日です。",
                &["2027 年 1 月 4 日 火曜日>2027 年 1 月 4 日 月曜日"],
            ),
            ("令和９年１月４日(水)です。", &["令和９年１月４日(水)>令和９年１月４日(月)"]),
            (
                "2027/1/4(金)と2027-01-04 (Tue)。",
                &["2027/1/4(金)>2027/1/4(月)", "2027-01-04 (Tue)>2027-01-04 (Mon)"],
            ),
            (
                "On Friday, January 4th, 2027.",
                &["Friday, January 4th, 2027>Monday, January 4th, 2027"],
            ),
            ("On Tue, 4 Jan 2027.", &["Tue, 4 Jan 2027>Mon, 4 Jan 2027"]),
            ("Jan. 4, 2027 (Sunday).", &["Jan. 4, 2027 (Sunday)>Jan. 4, 2027 (Monday)"]),
            ("2027年1月4日(月)から1月6日(木)まで。", &["1月6日(木)>1月6日(水)"]),
        ],
    );
    expect_nothing(
        "weekday",
        &[
            "1月4日(火) and Tuesday, January 4 have no year.",
            "Monday, 4/1/2027 and Monday, 1/4/2027. It was a Friday. January 4, 2027 came later.",
            "`2027-01-04 (Tue)`、2027年1月4日(日本時間)、2027年1月4日 火災訓練。",
        ],
    );
}

#[test]
fn the_front_matter_gives_the_year() {
    let post = |text: &str| {
        shown("weekday", "", &format!("---\ndate: 2026-12-20T10:00:00+09:00\n---\n\n{text}"))
    };
    assert_eq!(
        post("12/24(金) and Monday, December 22."),
        ["12/24(金)>12/24(木)", "Monday, December 22>Tuesday, December 22"]
    );
    assert_eq!(post("1月4日(月)に再開します。昨年は12月24日(水)でした。"), [""; 0]);
}

#[test]
fn impossible_dates() {
    expect(
        "weekday",
        &[
            ("2月30日と2027年2月29日と13月1日。", &["2月30日", "2027年2月29日", "13月1日"]),
            (
                "On February 29, 2027, 31 June or 2027-11-31.",
                &["February 29, 2027", "31 June", "2027-11-31"],
            ),
        ],
    );
    expect_nothing(
        "weekday",
        &[
            "2月29日、2028年2月29日、1月30日間。",
            "In June 31 people came to 2027.2.31.",
            "February 30 is invalid.",
        ],
    );
}

#[test]
fn placeholders() {
    expect(
        "placeholder",
        &[
            (
                "It works. TODO add numbers.\n\nFIXME(ann): no.\n\nThe price is TBD.",
                &["TODO", "FIXME", "TBD"],
            ),
            (
                "Lorem ipsum dolor. It is XX% faster. [Insert chart here]",
                &["Lorem ipsum", "XX", "Insert chart here"],
            ),
            (
                "TODO: あとで書く\n\n（ここに図を入れる）\n\n三倍です【要確認】。詳細は後で追記する。",
                &["TODO", "ここに図を入れる", "要確認", "後で追記する"],
            ),
        ],
    );
    expect_nothing(
        "placeholder",
        &[
            "## TODO\n\nA TODO list, the todo app, `TODO: x` and \"TBD\". <!-- TODO: hidden -->",
            "TODOアプリを作ります。TODO を追加します。あとで書くコードです。保存した後で削除する。",
            "Read [add a link](https://example.com) and Super Bowl XXX.",
            "## Lorem Ipsum\n\nUse a lorem ipsum generator for a work in progress (WIP).",
            "```md\n> Lorem ipsum dolor\n```\n\n> Lorem ipsum dolor",
        ],
    );
}

#[test]
fn unmatched_brackets() {
    expect(
        "unmatched-bracket",
        &[
            ("設定（任意を開き、「保存」を押します。", &["（"]),
            ("まず画面の保存」を押します。", &["」"]),
            ("設定（任意)と「保存』です。", &[")>）", "』>」"]),
            ("It works (mostly (see [this](https://example.com)).", &["("]),
            ("It works, mostly).", &[")"]),
        ],
    );
    expect_nothing(
        "unmatched-bracket",
        &[
            "Try 1) this or ii) that :-) in [0, 1) with `(` or \"(\".",
            "彼は言った。「長い話だ。\n\n続きもある」\n\n例）これ",
        ],
    );
}

#[test]
fn internal_hosts_are_found_everywhere() {
    let text = "Ask me@Corp.Example.com, not notcorp.example.com or corp.example.com.example.org.\n\n```sh\ncurl https://db-1.eu.corp.example.com:8080/\n```\n";
    let hosts = shown("internal-address", "internal_domains = [\"corp.example.com\"]", text);
    assert_eq!(hosts, ["Corp.Example.com", "db-1.eu.corp.example.com"]);
}

#[test]
fn private_addresses_are_infos_unless_they_are_examples() {
    let findings = Sandbox::new(&[("post.md", "```\nssh 172.22.14.7\n```\n")]).findings("check");
    assert_eq!(
        (&findings[0]["original"], &findings[0]["severity"]),
        (&"172.22.14.7".into(), &"info".into())
    );
    expect_nothing(
        "internal-address",
        &[
            "10.0.0.5, 192.168.1.20, 10.42.0.0/16, 172.32.5.9, 192.0.2.44, v10.2.3.4 and 1.10.5.6.7.",
            "targets: ['10.8.5.20:80', '10.8.5.31:80']",
            "10.7.3.11, 10.7.3.12 and 10.7.3.13. For example, 10.9.8.77.",
            "In this example the cache is shared by two hosts, 172.21.9.40 and 172.21.9.52.",
            "```\nweb   1/1   Running   0   16s   10.7.44.12\n$ curl 10.7.44.12\n```",
        ],
    );
}

use super::{fixed, project, slips};

fn term(right: &str, wrong: &str) -> String {
    format!("[[term]]\nuse = \"{right}\"\ninstead_of = [\"{wrong}\"]\n")
}

#[test]
fn a_term_takes_the_case_of_its_place() {
    let post = "Repo names: the repo's REPO, a report, repos, `repo`, repo/docs and @repo.\n";
    let right = "Repository names: the repository's REPOSITORY, a report, repos, `repo`, repo/docs and @repo.\n";
    assert_eq!(fixed(&project(&term("repository", "repo"), post, &[])), right);
}

#[test]
fn a_phrase_is_found_across_a_line_break_and_either_apostrophe() {
    let settings = term("sign in", "log on") + &term("do not", "don't");
    let post = "Please don’t log\non, or log online.\n";
    assert_eq!(fixed(&project(&settings, post, &[])), "Please do not sign in, or log online.\n");
}

#[test]
fn case_counts_where_it_tells_words_apart() {
    let settings = term("technology", "IT") + &term("Web", "WEB");
    let found = slips(&project(&settings, "IT made it a WEB, a Web and a web.\n", &[]), "term");
    assert_eq!(found, ["IT → technology", "WEB → Web"]);
}

#[test]
fn a_sign_is_not_replaced_between_letters() {
    assert_eq!(fixed(&project(&term("and", "&"), "R&D & sales.\n", &[])), "R&D and sales.\n");
}

#[test]
fn what_is_right_is_never_lengthened() {
    let settings = term("single sign-on", "sign-on") + &term("お問い合わせ", "問い合わせ");
    let post = "Single sign-on is a sign-on.\n\nお問い合わせと問い合わせ。\n";
    let right = "Single sign-on is a single sign-on.\n\nお問い合わせとお問い合わせ。\n";
    assert_eq!(fixed(&project(&settings, post, &[])), right);
}

#[test]
fn japanese_terms_keep_to_word_edges() {
    let settings = term("サーバー", "サーバ") + &term("こと", "事") + &term("ください", "下さい");
    let post = "Webサーバとサーバント。メールサーバとサーバサイド。書く事は仕事で、事件です。ご確認下さい。\n";
    let right = "Webサーバーとサーバント。メールサーバーとサーバーサイド。書くことは仕事で、事件です。ご確認ください。\n";
    assert_eq!(fixed(&project(&settings, post, &[])), right);
}

#[test]
fn a_japanese_term_is_not_part_of_another_word() {
    let settings = term("ユーザー", "ユーザ")
        + &term("単語", "ワード")
        + &term("京", "京都")
        + &term("時", "とき");
    let post = "ユーザビリティとワードローブとクロスワードの話を、東京都でときどきします。\n";
    assert_eq!(slips(&project(&settings, post, &[]), "term"), [""; 0]);
}

#[test]
fn the_longest_of_thousands_of_terms_wins() {
    let many: String =
        (0..3000).map(|n| term(&format!("new {n}"), &format!("old term {n}"))).collect();
    let settings = many + &term("phrase", "old term");
    let found = slips(&project(&settings, "An old term 2999 and an old term 3000.\n", &[]), "term");
    assert_eq!(found, ["old term 2999 → new 2999", "old term → phrase"]);
}

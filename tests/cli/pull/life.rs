//! A pull request from opening to the last fix, and what one review looks like.

use super::fake::Reply;
use super::rig::{Rig, assert_has, assert_lacks, paragraphs};
use crate::support::Output;

#[test]
fn a_whole_life() {
    let old = "# Guide\n\nAn old line with a mistaek.\n\n";
    let new = format!("{old}We recieve events.\n\nKeep them seperate.\n\nIt is definately so.\n");
    let rig = Rig::new(&[("guide.md", old)], &[("guide.md", &new)]);

    assert_eq!(rig.event("opened").status, 1);
    assert_eq!(rig.places(), ["guide.md:5", "guide.md:7", "guide.md:9"]);
    assert_eq!(rig.fake.state().reviews.len(), 1);
    assert_has(&rig.threads()[0].body, &["`<!-- proofread-disable-next-line typo -->`"]);
    assert_has(&rig.summary(), &["3 warnings", "3 new", "only the rules ran", "/actions/runs/77"]);

    rig.calls();
    rig.event("reopened");
    assert!(rig.calls().iter().all(|call| !call.starts_with("POST") || call == "POST /graphql"));

    rig.apply(0);
    rig.fake.state().threads[1].thumbs_down = true;
    rig.push("guide.md", &rig.read("guide.md").replace("We r", "It occured twice.\n\nWe r"));
    rig.event("synchronize");
    assert_eq!(rig.places()[3..], ["guide.md:5"]);
    assert_eq!(rig.fixed(), [true, false, false, false]);
    assert_eq!(rig.threads()[0].suggestion(), None);
    assert_has(&rig.summary(), &["1 new, 1 still open, 1 fixed", "Declined findings: 1"]);

    rig.command("/review full");
    assert_eq!(rig.places()[4..], ["guide.md:3"]);

    let before = rig.head();
    assert_eq!(rig.command("/fix").status, 0);
    let fixed =
        "It occurred twice.\n\nWe receive events.\n\nKeep them seperate.\n\nIt is definitely so.\n";
    assert_eq!(rig.read("guide.md"), format!("{old}{fixed}"));
    assert_eq!(rig.fake.state().git.run(&["rev-parse", "topic^"]), Some(before));
    assert_eq!(rig.fixed(), [true, false, true, true, false]);
    assert_has(&rig.summary(), &["committed the safe fixes (2)", &rig.head()[..7]]);
    assert_eq!(rig.fake.state().reviews.len(), 3);
}

#[test]
fn the_summary_says_reviewing_before_any_file_is_read() {
    let rig = Rig::adding("Fine.\n");
    assert_eq!(rig.post().status, 0);
    let state = rig.fake.state();
    let position =
        |method, path| state.calls.iter().position(|call| call.is(method, path)).unwrap();
    let opening = position("POST", "issues/1/comments");
    assert!(opening < position("GET", "post.md"));
    assert_has(state.calls[opening].text("body"), &["reviewing", "/actions/runs/77"]);
    assert!(state.reviews.is_empty());
    assert_has(&state.comments[0].body, &["no findings"]);
}

#[test]
fn a_preview_prints_and_writes_nothing() {
    let rig = Rig::new(&[], &[("post.md", "We recieve it.\n"), ("shot.png", "\0")]);
    let output = rig.run("diff --pr 1");
    assert_eq!(output.status, 1);
    assert_has(&output.stdout, &["recieve", "shot.png"]);
    assert_eq!(rig.run("diff --pr 1 --format json").findings()[0]["suggestion"], "receive");
    assert_has(&rig.run("diff --pr 1 --format diff").stdout, &["+We receive it."]);
    assert!(rig.fake.state().calls.iter().all(|call| !call.is_write()));
}

#[test]
fn thirty_comments_errors_first_and_the_rest_once_there_is_room() {
    let text = paragraphs(1..=34, "we recieve it.") + "Ask Falcon.\n";
    let rig = Rig::new(&[("proofread.toml", "[[banned]]\nterm = 'Falcon'")], &[("post.md", &text)]);
    rig.post();
    assert_eq!((rig.places().len(), &*rig.places()[0]), (30, "post.md:69"));
    let link = format!("/blob/{}/post.md?plain=1#L", rig.head());
    assert_eq!(rig.summary().matches(&link).count(), 5);

    rig.push("other.md", "Fine.\n");
    rig.post();
    assert_eq!(rig.places().len(), 30);

    // The lines that wait differ from the fixed ones only by their numbers.
    rig.push(
        "post.md",
        &text.replacen("recieve", "receive", 2).replace("Step 3: we recieve it.\n\n", ""),
    );
    rig.post();
    assert_eq!(rig.places()[30..], ["post.md:57", "post.md:59", "post.md:61"]);
    assert_eq!(rig.fixed()[..5], [false, true, true, true, false]);
    assert_eq!(rig.summary().matches("?plain=1#L").count(), 2);
}

#[test]
fn infos_and_lines_outside_the_hunks_go_into_the_summary() {
    let old = format!("An old mistaek.\n\n{}", paragraphs(1..=5, "fine."));
    let base = [("post.md", &*old), ("proofread.toml", "[rules]\ndoubled-word = 'info'")];
    let rig = Rig::new(&base, &[("post.md", &format!("{old}It is the the end.\n"))]);
    rig.run("diff --pr 1 --post --full");
    assert!(rig.threads().is_empty());
    let summary = rig.summary();
    let (open, folded) = summary.split_once("<details>").unwrap();
    assert_has(open, &["mistaek", "post.md?plain=1#L1)"]);
    assert_has(folded, &["doubled-word", "#L13)"]);
}

#[test]
fn it_speaks_the_language_of_the_documents() {
    let rig = Rig::new(&[], &[("記事/はじめに 1.md", "イベントを recieve してから処理します。\n")]);
    rig.post();
    assert_eq!(rig.places(), ["記事/はじめに 1.md:1"]);
    assert_has(&rig.threads()[0].body, &["綴り間違い", "今後"]);
    assert_has(&rig.summary(), &["レビューしました", "警告 1 件"]);
    assert_lacks(
        &rig.fake.state().calls.iter().map(|call| call.text("body")).collect::<String>(),
        &["reviewing"],
    );
}

#[test]
fn ten_files_take_at_most_25_calls() {
    let paths: Vec<String> =
        (0..10).map(|index| format!("docs/part{index}/deep/post.md")).collect();
    let all = |text| paths.iter().map(|path| (path.as_str(), text)).collect::<Vec<_>>();
    let base =
        [all("Fine.\n"), vec![("proofread.toml", "words = ['teh']"), ("README.md", "Hello.\n")]]
            .concat();
    let reviews: [fn(&Rig) -> Output; 2] =
        [|rig| rig.command("/review"), |rig| rig.event("synchronize")];
    for (review, has_graphql) in reviews.into_iter().flat_map(|it| [(it, true), (it, false)]) {
        let rig = Rig::new(&base, &[]);
        rig.fake.hook(move |_, call| {
            (!has_graphql && call.is("POST", "/graphql")).then(Reply::forbidden)
        });
        let mut text = "Fine.\n".to_owned();
        for (slip, comments) in [("recieve", 10), ("seperate", 20)] {
            text += &format!("\nWe {slip} [it](../../../README.md).\n");
            rig.fake
                .state()
                .git
                .push("topic", &paths.iter().map(|it| (&**it, &text)).collect::<Vec<_>>());
            review(&rig);
            assert_eq!(rig.places().len(), comments);
            let calls = rig.calls();
            assert!(calls.len() <= 25, "{calls:#?}");
        }
    }
}

#[test]
fn a_new_likely_typo_goes_inline_after_the_warnings() {
    const OLD: &str = "The scheduler keeps a separate queue for each connectoon pool";
    let new = format!("{OLD} today.\n\nThe settings are read form the nearest file.\n\n");
    let with_warnings = |count| {
        let text = new.clone() + &paragraphs(1..=count, "we recieve it.");
        let rig = Rig::new(&[("a.md", &format!("{OLD}.\n"))], &[("a.md", &text)]);
        rig.post();
        rig
    };
    let rig = with_warnings(1);
    assert_eq!(rig.places(), ["a.md:5", "a.md:3"]);
    let fixed = "The settings are read from the nearest file.\n";
    assert_eq!(rig.threads()[1].suggestion().unwrap(), fixed);

    let crowded = with_warnings(30);
    assert!(!crowded.places().contains(&"a.md:3".to_owned()));
    let summary = crowded.summary();
    let (open, folded) = summary.split_once("<details>").unwrap();
    assert_has(open, &["`form`"]);
    assert_has(folded, &["connectoon"]);
}

#[test]
fn a_summary_of_very_many_findings_fits_and_says_how_many_it_leaves_out() {
    let rig = Rig::adding(&paragraphs(1..=600, "we recieve it."));
    let output = rig.run("diff --pr 1 --post --format short");
    assert_eq!((output.status, output.stdout.lines().count()), (1, 600));
    let summary = rig.summary();
    let left_out = 600 - 30 - summary.matches("?plain=1#L").count();
    assert_has(&summary, &[&format!("{left_out} more do not fit")]);
}

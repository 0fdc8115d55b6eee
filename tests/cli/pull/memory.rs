//! Nothing is said twice, and nothing new is taken for old.

use super::fake::{Reply, Thread};
use super::rig::{BRANCH, Rig, assert_has, assert_lacks, paragraphs};

const FILLER: &str = "One.\n\nTwo.\n\nThree.\n\n";

#[test]
fn a_finding_is_followed_through_moves_edits_wrapping_and_renames() {
    let rig = Rig::adding(&format!("Now we recieve all events.\n\n{FILLER}"));
    rig.post();
    for text in [
        format!("{FILLER}Now we recieve all events.\n"),
        format!("Today they recieve some news.\n\n{FILLER}"),
        format!("Intro.\n\nNow we\nrecieve all events.\n\n{FILLER}"),
        format!("Now we recieve all events.\n\n{FILLER}").replace('\n', "\r\n"),
    ] {
        rig.push("post.md", &text);
        rig.post();
        assert_eq!(rig.fixed(), [false], "{text}");
    }
    let text = rig.read("post.md");
    rig.fake
        .state()
        .git
        .push_entries(BRANCH, &[("0", "post.md", b""), ("100644", "new.md", text.as_bytes())]);
    rig.post();
    assert_eq!(rig.fixed(), [false]);
}

#[test]
fn the_same_slip_in_another_place_is_new() {
    let rig = Rig::adding(&format!("We recieve it.\n\n{FILLER}"));
    rig.post();
    rig.apply(0);
    rig.push("post.md", &(rig.read("post.md") + "They recieve it.\n"));
    rig.post();
    assert_eq!(rig.places(), ["post.md:1", "post.md:9"]);
    assert_eq!(rig.fixed(), [true, false]);
}

#[test]
fn identical_lines_are_told_apart() {
    let rig = Rig::adding(&format!("We recieve it.\n\n{FILLER}We recieve it.\n"));
    rig.post();
    rig.push("post.md", &format!("We recieve it.\n\n{FILLER}We receive it.\n"));
    rig.post();
    assert_eq!(rig.fixed(), [false, true]);
}

#[test]
fn what_was_declined_stays_out_of_comments_suggestions_and_the_exit_status() {
    let rig = Rig::adding(&format!("We recieve it.\n\nKeep it seperate.\n\n{FILLER}"));
    rig.fake.state().page_size = 1;
    rig.post();
    rig.fake.state().threads[0].thumbs_down = true;
    rig.fake.state().threads[1].resolved = true;
    rig.push(
        "post.md",
        &format!("We recieve it.\n\n{FILLER}All stays seperate now.\n\nThey recieve it.\n"),
    );
    assert_eq!(rig.post().status, 0);
    assert_eq!(rig.fixed(), [false, false]);
    assert_lacks(&rig.summary(), &["recieve", "seperate"]);

    rig.push("post.md", &rig.read("post.md").replace("We recieve it", "We definately recieve it"));
    rig.post();
    assert_eq!(rig.threads()[2].suggestion().unwrap(), "We definitely recieve it.\n");
}

#[test]
fn declining_a_banned_term_does_not_pass_the_run() {
    let rig = Rig::new(
        &[("proofread.toml", "[[banned]]\nterm = 'Falcon'")],
        &[("post.md", "Ask Falcon.\n")],
    );
    rig.post();
    assert_has(&rig.threads()[0].body, &["allowed_within"]);
    rig.fake.state().threads[0].resolved = true;
    assert_eq!((rig.post().status, rig.threads().len()), (1, 1));
}

#[test]
fn a_comment_is_marked_fixed_once_and_not_after_a_reply() {
    let rig = Rig::new(
        &[],
        &[("a.md", &paragraphs(1..=2, "we recieve it.")), ("b.md", "We recieve it.\n")],
    );
    rig.post();
    rig.fake.state().threads[0].replies.push("Is it?".into());
    rig.fake
        .state()
        .git
        .push_entries(BRANCH, &[("100644", "a.md", b"Fine.\n"), ("0", "b.md", b"")]);
    rig.post();
    assert_eq!(rig.fixed(), [false, true, true]);
    rig.calls();
    rig.post();
    assert!(!rig.calls().iter().any(|call| call.starts_with("PATCH pulls/")));
}

#[test]
fn a_file_that_cannot_be_read_keeps_its_comments_open() {
    let rig = Rig::adding("We recieve it.\n");
    rig.post();
    rig.fake.hook(|_, call| call.is("GET", "post.md").then(Reply::forbidden));
    assert_eq!(rig.post().status, 2);
    assert_eq!(rig.fixed(), [false]);
}

#[test]
fn other_accounts_markers_do_not_count() {
    let rig = Rig::adding("We recieve it.\n");
    rig.post();
    let forged = {
        let mut state = rig.fake.state();
        state.comments[0].author = "github-actions".into();
        state.threads[0] =
            Thread { author: "other[bot]".into(), resolved: true, ..state.threads[0].clone() };
        state.comments[0].body.clone()
    };
    rig.post();
    assert_eq!(rig.threads().len(), 2);
    assert_has(&rig.summary(), &["1 new"]);
    assert_eq!(rig.fake.state().comments[0].body, forged);
}

#[test]
fn without_graphql_nothing_is_repeated() {
    for login in ["github-actions[bot]", "writer", "docs-app[bot]"] {
        let rig = Rig::adding("We recieve it.\n");
        rig.fake.state().login = login.into();
        rig.fake.hook(|_, call| call.is("POST", "/graphql").then(Reply::not_found));
        rig.post();
        rig.push("other.md", "Fine.\n");
        assert_eq!(rig.post().status, 1);
        assert_has(&rig.summary(), &["0 new, 1 still open"]);
    }
}

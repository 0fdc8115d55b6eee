//! When GitHub misbehaves, no finding is lost and none is posted twice.

use serde_json::json;

use super::fake::{Call, Reply, State, TOKEN};
use super::rig::{BRANCH, Rig, assert_has, assert_lacks, paragraphs};

fn four_slips() -> Rig {
    Rig::adding(&paragraphs(1..=4, "we recieve it."))
}

fn write_then_fail(state: &mut State, call: &Call) -> Reply {
    state.answer(call);
    Reply::error(502, "Server Error")
}

const ALL_FOUR: [&str; 4] = ["post.md:1", "post.md:3", "post.md:5", "post.md:7"];

#[test]
fn a_server_error_after_a_write_does_not_repeat_it() {
    let rig = four_slips();
    rig.fake.once("POST", "issues/1/comments", write_then_fail);
    rig.fake.once("POST", "reviews", write_then_fail);
    assert_eq!(rig.post().status, 1);
    assert_eq!(rig.places(), ALL_FOUR);
    assert_has(&rig.summary(), &["4 new"]);
}

#[test]
fn a_server_error_before_or_during_a_write_loses_nothing() {
    let rig = four_slips();
    rig.fake.once("GET", "post.md", |_, _| Reply::error(500, "Server Error"));
    rig.fake.once("POST", "reviews", |state, call| {
        let reply = write_then_fail(state, call);
        state.threads.truncate(1);
        reply
    });
    rig.fake.once("POST", "reviews", |_, _| Reply::error(503, "Unavailable"));
    assert_eq!(rig.post().status, 1);
    assert_eq!(rig.places(), ALL_FOUR);
}

#[test]
fn one_refused_comment_goes_into_the_summary_and_the_others_inline() {
    let rig = four_slips();
    rig.fake.hook(|_, call| {
        let refused = call.body["comments"].as_array()?.iter().any(|comment| comment["line"] == 5);
        refused.then(|| Reply::invalid("Line could not be resolved"))
    });
    for _ in 0..2 {
        assert_eq!(rig.post().status, 1);
        assert_eq!(rig.places(), ["post.md:1", "post.md:3", "post.md:7"]);
        assert_has(&rig.summary(), &["post.md:5"]);
    }
}

#[test]
fn a_review_that_cannot_be_posted_is_in_the_summary_and_is_tried_again() {
    let rig = four_slips();
    rig.fake.once("POST", "reviews", |_, _| {
        Reply::invalid("User can only have one pending review per pull request")
    });
    assert_eq!(rig.post().status, 2);
    assert_has(&rig.summary(), &[&ALL_FOUR[..], &["pending review"]].concat());
    rig.post();
    assert_eq!(rig.places(), ALL_FOUR);
}

#[test]
fn rate_limits_are_waited_out() {
    let rig = four_slips();
    rig.fake.once("GET", "files", |_, _| Reply::error(429, "Slow down").header("retry-after", "0"));
    rig.fake.once("POST", "issues/1/comments", |_, _| {
        Reply::error(403, "You have exceeded a secondary rate limit").header("retry-after", "0")
    });
    rig.fake.once("POST", "reviews", |_, _| exhausted_until("1"));
    assert_eq!(rig.event("opened").status, 1);
    assert_eq!(rig.places(), ALL_FOUR);
}

fn exhausted_until(reset: &str) -> Reply {
    let reply = Reply::error(403, "API rate limit exceeded");
    reply.header("x-ratelimit-remaining", "0").header("x-ratelimit-reset", reset)
}

#[test]
fn a_long_rate_limit_is_an_error_and_no_read_only_token() {
    let rig = four_slips();
    rig.fake.hook(|_, call| call.is_write().then(|| exhausted_until("99999999999")));
    let output = rig.event("opened");
    assert_eq!(output.status, 2);
    assert_has(&output.all(), &["rate limit is used up", "recieve"]);
}

#[test]
fn the_last_requests_of_the_hour_are_kept_for_the_result() {
    let rig = Rig::new(&[], &["a.md", "b.md"].map(|path| (path, "We recieve it.\n")));
    // Either file may be read first.
    rig.fake.once("GET", ".md", |state, call| {
        let reply = state.answer(call).header("x-ratelimit-resource", "core");
        reply.header("x-ratelimit-limit", "1000").header("x-ratelimit-remaining", "49")
    });
    assert_eq!(rig.post().status, 2);
    assert_eq!(rig.places().len(), 1);
    assert_has(&rig.summary(), &[".md: not fetched"]);
}

#[test]
fn a_push_during_the_run_is_what_gets_reviewed() {
    let rig = four_slips();
    rig.fake.once("GET", "files", |state, call| {
        state
            .git
            .push(BRANCH, &[("post.md", "Fine.\n\nIt occured.\n"), ("new.md", "We recieve it.\n")]);
        state.answer(call)
    });
    assert_eq!(rig.post().status, 1);
    assert_eq!(rig.places(), ["new.md:1", "post.md:3"]);
    assert_eq!(rig.threads()[1].commit, rig.head());
}

#[test]
fn every_list_is_read_to_its_end() {
    let rig = Rig::new(&[], &["a.md", "b.md", "c.md"].map(|path| (path, "We recieve it.\n")));
    rig.fake.state().page_size = 2;
    for _ in 0..3 {
        rig.fake.state().comment(1, "visitor", "Hello");
    }
    rig.post();
    rig.push("d.md", "Fine.\n");
    rig.post();
    assert_has(&rig.summary(), &["4 files", "0 new, 3 still open"]);
}

#[test]
fn without_the_earlier_comments_nothing_goes_inline() {
    let rig = four_slips();
    rig.fake.once("GET", "pulls/1/comments", |_, _| Reply::forbidden());
    assert_eq!(rig.post().status, 2);
    assert!(rig.threads().is_empty());
    assert_has(&rig.summary(), &ALL_FOUR);
}

#[test]
fn the_summary_tells_of_a_failed_run() {
    let rig = Rig::new(&[("proofread.toml", "wrods = []")], &[("post.md", "Fine.\n")]);
    assert_eq!(rig.post().status, 2);
    assert_has(&rig.summary(), &["could not finish", "proofread.toml:1", "wrods"]);
    rig.fake.once("GET", "files", |_, _| Reply::invalid("The diff is taking too long"));
    assert_eq!(rig.post().status, 2);
    assert_has(&rig.summary(), &["failed", "taking too long"]);
}

#[test]
fn a_wrong_number_token_or_repository_is_explained() {
    let fails = |rig: Rig, arguments, advice| {
        let output = rig.run(arguments);
        assert_eq!(output.status, 2);
        assert_has(&output.stderr, &[advice]);
        assert!(rig.fake.state().comments.is_empty());
    };
    let with = |name, value: &str| four_slips().env([(name, value.to_owned())]);
    fails(four_slips(), "diff --pr 9 --post", "Check the number");
    fails(with("GITHUB_TOKEN", "wrong"), "diff --pr 1 --post", "valid token");
    fails(with("GITHUB_TOKEN", ""), "diff --pr 1 --post", "needs a token");
    fails(with("GITHUB_REPOSITORY", ""), "diff --pr 1", "Set GITHUB_REPOSITORY");
    fails(four_slips(), "ci", "GITHUB_EVENT_PATH");
}

#[test]
fn on_a_laptop_the_remote_names_the_repository() {
    let rig = four_slips().env([("GITHUB_REPOSITORY", String::new())]);
    rig.sandbox.git(&["init", "-q"]);
    rig.sandbox.git(&["remote", "add", "origin", "git@github.test:acme/docs.git"]);
    assert_eq!(rig.run("diff --pr 1 --format json").findings().len(), 4);
}

#[test]
fn what_a_server_does_not_implement_is_asked_for_once() {
    let rig = four_slips();
    rig.fake.hook(|_, call| call.query.contains_key("recursive").then(|| Reply::error(501, "No")));
    assert_eq!(rig.post().status, 1);
    let mut trees = rig.calls();
    trees.retain(|call| call.contains("git/trees"));
    assert!(!trees.is_empty() && trees.windows(2).all(|pair| pair[0] != pair[1]), "{trees:?}");
}

#[test]
fn a_comment_without_a_body_stops_nothing() {
    let rig = four_slips();
    let comments = json!([{ "id": 1, "body": null, "user": null }]);
    rig.fake.once("GET", "issues/1/comments", |_, _| Reply::ok(comments));
    assert_eq!(rig.post().status, 1);
    assert_eq!(rig.places(), ALL_FOUR);
}

#[test]
fn an_error_that_repeats_the_token_is_shown_without_it() {
    let rig = four_slips();
    rig.fake.once("POST", "reviews", |_, _| Reply::error(400, &format!("Bad header: {TOKEN}")));
    let shown = rig.post().all() + &rig.summary();
    assert_has(&shown, &["Bad header"]);
    assert_lacks(&shown, &[TOKEN]);
}

#[test]
fn links_are_followed_where_no_tree_can_be_listed() {
    let rig = Rig::new(&[("b.md", "# B\n")], &[("a.md", "See [b](b.md) and [c](/c).\n")]);
    rig.fake.hook(|_, call| call.path.starts_with("git/trees").then(Reply::not_found));
    let output = rig.post();
    assert_eq!(output.status, 0, "{}", output.all());
}

//! `proofread eval`

use serde_json::json;

use super::fake::{FakeModel, Reply};
use super::{project, slip};
use crate::support::Sandbox;

const POST: &str =
    "# Cache\n\nThe cache hold ten entries.\nIt drop the oldest.\nIts colour is grey.\n";
const LABELS: &str = r#"
["post.md"]
problems = [{ pass = "typo", quotes = ["cache hold"] }, { pass = "typo", quotes = ["It drop"] }]
harmless = ["colour"]
"#;

#[test]
fn scores_a_teams_posts_and_replays_the_replies() {
    let fake = FakeModel::start(|asked| match asked.is_verification() {
        true => Reply::keep(asked.user.contains("holds")),
        false => Reply::reviews([
            slip(),
            json!({"original": "colour", "suggestion": "color"}),
            json!({"original": "absent"}),
        ]),
    });
    let sandbox = project(&fake, "[llm]\npasses = ['typo']\nverify = true", POST);
    sandbox.write("labels.toml", LABELS);
    let live = sandbox.run("eval . --format json --record replies.jsonl").json();
    assert_eq!(
        (&live["passes"]["typo"], &live["languages"]["en"]),
        (&live["total"], &live["total"])
    );
    let figures = ["recall", "precision", "anchored", "quotes"]
        .map(|name| live["total"][name].as_f64().unwrap());
    assert_eq!((figures, &live["misses"][0]["text"]), ([0.5, 1.0, 2.0, 3.0], &json!("It drop")));

    let (sandbox, sent) = (sandbox.env("PROOFREAD_MODEL", ""), fake.requests().len());
    let replayed = sandbox.run("eval . --format json --replay replies.jsonl").json();
    assert_eq!(
        (&replayed["total"], &replayed["llm"], fake.requests().len()),
        (&live["total"], &live["llm"], sent)
    );
    let unverified = sandbox.run("eval . --replay replies.jsonl --no-verify").stdout;
    for expected in [
        "post.md:5: false alarm [typo] \"colour\"",
        "50.0% (1/2)       50.0% (1/2)",
        "harmless passages: 1",
    ] {
        assert!(unverified.contains(expected), "{unverified}");
    }
    sandbox.write("post.md", format!("{POST}More.\n"));
    sandbox.run("eval . --replay replies.jsonl").assert_fails_with("record again");
}

#[test]
fn the_shipped_posts_need_no_files() {
    let fake = FakeModel::script(vec![Reply::reviews([])]);
    let output = project(&fake, "", "").run("eval --format json");
    let score = output.json();
    assert_eq!((output.status, &score["total"]["recall"]), (0, &json!(0.0)));
    let tallies =
        ["passes", "languages"].iter().flat_map(|name| score[name].as_object().unwrap().values());
    assert_eq!(tallies.filter(|tally| tally["problems"].as_u64() >= Some(3)).count(), 8);
}

#[test]
fn wrong_labels_are_named() {
    let run =
        |labels: &str| Sandbox::new(&[("post.md", POST), ("labels.toml", labels)]).run("eval .");
    run(&LABELS.replace("It drop", "It drops"))
        .assert_fails_with("labels.toml:3: this quote is not in post.md");
    run(&LABELS.replace("It drop", "It")).assert_fails_with("more than once");
    run(&LABELS.replace("typo", "tone")).assert_fails_with("unknown pass");
    run("['absent.md']").assert_fails_with("absent.md");
    Sandbox::new(&[]).run("eval .").assert_fails_with("labels.toml");
}

#[test]
fn a_wrong_suggestion_is_no_find_and_another_pass_may_be_one() {
    let fake = FakeModel::reviewing(vec![
        ("typo", json!({"original": "cache hold", "suggestion": "cache held"})),
        ("typo", json!({"original": "It drop", "suggestion": "It drops"})),
        ("clarity", json!({"original": "Its colour is grey."})),
    ]);
    let sandbox = project(&fake, "", POST);
    let labels = r#"["post.md"]
        problems = [
          { pass = "typo", quotes = ["cache hold"], fixes = ["cache holds"] },
          { pass = "typo", quotes = ["It drop the"], fixes = ["It dropped the", "It drops the"] },
          { pass = "facts", quotes = ["is grey"], also = ["clarity"] },
        ]"#;
    sandbox.write("labels.toml", labels);
    let score = sandbox.run("eval . --format json").json();
    let counts = [&score["total"]["found"], &score["total"]["right"], &score["wrong_suggestions"]];
    assert_eq!(
        (counts.map(|it| it.as_u64().unwrap()), &score["misses"][0]["text"]),
        ([2, 2, 1], &json!("cache hold"))
    );
}

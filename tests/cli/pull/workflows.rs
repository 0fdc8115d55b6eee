//! The example workflows: their permissions suffice, and their queues lose nothing.

use serde_json::{Value, json};

use super::fake::{Fake, MAINTAINER, Permissions};
use super::rig::{Rig, assert_has};
use crate::issues::rig::{self as issues, edit, propose, search, verdict};
use crate::model::fake::{FakeModel, Reply};

const PULLS: &str = include_str!("../../../examples/workflows/proofread.yml");
const ISSUES: &str = include_str!("../../../examples/workflows/issues.yml");

fn jobs(workflow: &str) -> Value {
    serde_saphyr::from_str::<Value>(workflow).unwrap()["jobs"].take()
}

/// Gives the token the permissions of that job, and no others.
fn start_job(fake: &Fake, workflow: &str, job: &str) {
    let permissions: Permissions =
        serde_json::from_value(jobs(workflow)[job]["permissions"].take()).unwrap();
    fake.state().permissions = Some(permissions);
}

#[test]
fn the_jobs_for_pull_requests_may_do_their_work_and_only_fix_may_commit() {
    let rig = Rig::adding("We recieve it.\n\nIt occured.\n");
    start_job(&rig.fake, PULLS, "review");
    rig.event("opened");
    rig.apply(0);
    rig.command("/review");
    assert_eq!((rig.fixed(), rig.fake.state().refused), (vec![true, false], 0));
    assert_has(&rig.command("/fix").all(), &["contents=write"]);

    start_job(&rig.fake, PULLS, "fix");
    rig.fake.state().refused = 0;
    assert_eq!(rig.command("/fix").status, 0);
    assert_eq!((rig.fixed(), rig.fake.state().refused), (vec![true, true], 0));
}

#[test]
fn the_jobs_for_issues_may_do_their_work() {
    let rig = issues::Rig::with_issue(&[("a.md", "A dog.\n")], "It is a fox.");
    let run = |flag, event, replies| {
        let output = rig.ci(flag, &event, &FakeModel::script(replies));
        assert_eq!((output.status, rig.github.state().refused), (0, 0), "{}", output.all());
    };
    start_job(&rig.github, ISSUES, "triage");
    let lesson = Reply::call("remember", json!({ "lesson": "Animals are bugs." }));
    let replies = vec![search("fox"), lesson, verdict(json!({ "confidence": 0.5 }))];
    run("--triage", rig.issue_event(1, "opened", issues::READER), replies);
    run("--triage", rig.comment_event(1, MAINTAINER, "/approve"), Vec::new());
    run("--triage", ("schedule", json!({})), Vec::new());
    assert_eq!(rig.labels(1), ["bug"]);

    start_job(&rig.github, ISSUES, "resolve");
    for (old, new) in [("dog", "fox"), ("fox", "red fox")] {
        let replies = vec![edit("a.md", old, new), propose()];
        run("--resolve", rig.comment_event(1, MAINTAINER, "/resolve"), replies);
    }
    assert_eq!(rig.file(issues::BRANCH, "a.md").unwrap(), "A red fox.\n");
}

/// Dependabot's runs get the job's permissions, and an empty string for each secret.
#[test]
fn a_run_without_secrets_posts_the_review_of_the_rules() {
    let secrets = ["PROOFREAD_API_KEY", "PROOFREAD_BANNED"].map(|name| (name, String::new()));
    let rig = Rig::adding("We recieve it.\n").env(secrets);
    let rig = rig.env([("PROOFREAD_MODEL", "openai/any".to_owned())]);
    start_job(&rig.fake, PULLS, "review");
    assert_eq!(rig.event("opened").status, 1);
    assert_eq!(rig.places(), ["post.md:1"]);
    assert_has(&rig.summary(), &["only the rules ran"]);
}

#[test]
fn no_waiting_job_is_cancelled_by_a_later_one() {
    for jobs in [PULLS, ISSUES].map(jobs) {
        for (name, job) in jobs.as_object().unwrap() {
            assert_eq!(job["concurrency"]["queue"], "max", "{name}");
        }
    }
}

//! The action's scripts, run as the steps of one job after another.

use std::path::Path;

use serde_json::json;

use super::fake::REPOSITORY;
use super::rig::Rig;
use crate::model::fake::{FakeModel, Reply};
use crate::support::{BINARY, Output};

/// Runs a script in the job whose temporary folder is `job`.
fn step(rig: &Rig, job: &str, script: &str, variables: &[(&str, &str)]) -> Output {
    let mut bash = rig.sandbox.command("bash");
    bash.arg(Path::new(env!("CARGO_MANIFEST_DIR")).join("action").join(script));
    let folder = Path::new(BINARY).parent().unwrap().display();
    bash.env("PATH", format!("{folder}:{}", std::env::var("PATH").unwrap()));
    bash.envs(rig.fake.environment()).env("RUNNER_TEMP", job).env("GITHUB_JOB", "review");
    bash.env("GITHUB_REF", "refs/pull/1/merge").env("GITHUB_OUTPUT", format!("{job}/output"));
    Output::of(bash.envs(variables.iter().copied()))
}

#[test]
fn replies_are_kept_only_where_no_fork_can_read_or_write_them() {
    let rig = Rig::adding("Fine.\n");
    for (event, head, is_kept) in [
        ("pull_request", REPOSITORY, true),
        ("pull_request", "visitor/docs", false),
        ("pull_request", "", false),
        ("pull_request_target", REPOSITORY, false),
        ("issue_comment", "", false),
        ("push", "", false),
    ] {
        let variables = [("GITHUB_EVENT_NAME", event), ("HEAD_REPOSITORY", head)];
        let outputs = step(&rig, "job", "cache.sh", &variables).stdout;
        assert!(outputs.starts_with("folder=job/"), "{outputs}");
        assert_eq!(outputs.contains("\nprefix="), is_kept, "{event} from {head}");
    }
}

#[test]
fn a_job_with_findings_saves_its_replies_and_the_next_push_asks_for_none_again() {
    let model = FakeModel::start(|_| Reply::reviews([]));
    let rig = Rig::adding("# Pets\n\nWe recieve a dog daily.\n");
    let event = json!({ "action": "synchronize", "pull_request": { "number": 1 } });
    rig.sandbox.write("event.json", event.to_string());
    let run = |job: &str| {
        let (cache, model) = (format!("{job}/cache"), model.env());
        let mut variables = vec![
            ("GITHUB_EVENT_NAME", "pull_request"),
            ("GITHUB_EVENT_PATH", "event.json"),
            ("FAIL_ON", "warning"),
            ("ARGS", ""),
            ("CACHE_FOLDER", &cache),
            ("PROOFREAD_CACHE_DIR", &cache),
        ];
        variables.extend(model.iter().map(|(name, value)| (*name, value.as_str())));
        rig.sandbox.write(&format!("{job}/output"), "");
        assert_eq!(step(&rig, job, "run.sh", &variables).status, 1);
        rig.sandbox.read(&format!("{job}/output"))
    };
    assert_eq!(run("first"), "has-new-replies=true\n");
    let asked = model.requests().len();

    std::fs::rename(rig.sandbox.root().join("first"), rig.sandbox.root().join("second")).unwrap();
    rig.push("main.rs", "fn main() {}\n");
    assert_eq!((run("second"), model.requests().len()), (String::new(), asked));
}

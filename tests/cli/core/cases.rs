//! Runs `tests/cases/`: each case is a kind of fault that other linters have had.

use serde_json::Value;

use crate::support::Sandbox;

#[test]
fn known_faults_of_other_linters_are_absent() {
    for line in include_str!("../../cases/check.jsonl").lines() {
        run(&serde_json::from_str(line).unwrap());
    }
}

#[test]
fn faults_that_real_sites_have_shown_are_absent() {
    // `<<>>` splits made-up secrets, so that scanners pass the file.
    for line in include_str!("../../cases/sites.jsonl").replace("<<>>", "").lines() {
        run(&serde_json::from_str(line).unwrap());
    }
}

fn run(case: &Value) {
    let id = format!("{}: {}", case["id"], case["why"]);
    let files = |key: &str| {
        let files = case[key].as_object().into_iter().flatten();
        files.map(|(path, text)| (path.as_str(), text.as_str().unwrap())).collect::<Vec<_>>()
    };
    let sandbox = Sandbox::new(&files("files"));
    sandbox.write("proofread.toml", case["config"].as_str().unwrap_or(""));

    let mut findings = sandbox.findings("check");
    findings.retain(|finding| case["rules"].as_array().unwrap().contains(&finding["rule"]));
    for wanted in case["expect"].as_array().unwrap() {
        let matches = |finding: &Value| {
            wanted.as_object().unwrap().iter().all(|(key, value)| finding[key] == *value)
        };
        let found = findings
            .iter()
            .position(matches)
            .unwrap_or_else(|| panic!("{id}\nno {wanted} in {findings:#?}"));
        findings.remove(found);
    }
    assert!(findings.is_empty(), "{id}\nunwanted: {findings:#?}");

    sandbox.run("check --fix");
    for (path, text) in files("fixed") {
        assert_eq!(sandbox.read(path), text, "{id}");
    }
}

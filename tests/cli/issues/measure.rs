//! Scores the model in the environment on `eval/issues/`. `docs/issues.md` says how to run it.

use std::collections::{BTreeMap, BTreeSet};

use regex::Regex;
use serde::Deserialize;
use serde_json::Value;

use super::rig::{BRANCH, READER, Rig};

#[derive(Deserialize)]
struct Set {
    #[serde(default)]
    labels: BTreeMap<String, String>,
    #[serde(default)]
    files: BTreeMap<String, String>,
    #[serde(default)]
    earlier: Vec<Case>,
    case: Vec<Case>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Case {
    title: String,
    body: String,
    labels: Vec<String>,
    comments: Vec<String>,
    settings: String,
    change: Vec<Change>,
}

#[derive(Deserialize)]
struct Change {
    path: String,
    old: String,
    new: String,
}

/// The user's choice of a model, and the keys that go with it.
fn model() -> Vec<(String, String)> {
    let is_for_model = |name: &str| name.starts_with("PROOFREAD_") || name.ends_with("_API_KEY");
    std::env::vars().filter(|(name, _)| is_for_model(name)).collect()
}

fn run(rig: &Rig, arguments: &str) -> crate::support::Output {
    let variables = model();
    rig.run_with(arguments, variables.iter().map(|(k, v)| (k.as_str(), v.clone())).collect())
}

fn at_once<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    std::thread::scope(|scope| {
        let threads: Vec<_> = items.iter().map(|item| scope.spawn(|| work(item))).collect();
        threads.into_iter().map(|thread| thread.join().unwrap()).collect()
    })
}

#[test]
#[ignore = "needs a real model"]
fn triage() {
    let set: Set = toml::from_str(include_str!("../../../eval/issues/triage.toml")).unwrap();
    let rig = Rig::new(&[]);
    rig.board().labels = set.labels;
    let open = |case: &Case| {
        let number = rig.open(&case.title, &case.body);
        rig.set_labels(number, &case.labels);
        number
    };
    let numbers: Vec<u64> = set.earlier.iter().chain(&set.case).map(open).collect();
    let numbers = &numbers[set.earlier.len()..];
    let replay = |number: &u64| run(&rig, &format!("triage {number} --eval --format json")).json();
    let reports = at_once(numbers, replay);
    for report in &reports {
        println!("{} {} {}", report["cases"], report["errors"], report["spent"]);
    }
    let sum = |part: &str, field: &str| -> u64 {
        let tallies = |report: &'_ Value| match part {
            "labels" => report[part].as_object().unwrap().values().cloned().collect(),
            _ => vec![report[part].clone()],
        };
        reports.iter().flat_map(tallies).filter_map(|tally| tally[field].as_u64()).sum()
    };
    for part in ["labels", "duplicates"] {
        let [right, given, expected] = ["right", "given", "expected"].map(|it| sum(part, it));
        println!("{part}: {right} right, {given} given, {expected} expected");
    }
    let right = reports.iter().filter(|report| report["type_accuracy"] == 1.0).count();
    println!("type right: {right} of {}", numbers.len());
    assert!(right * 10 >= numbers.len() * 9);
}

#[test]
#[ignore = "needs a real model"]
fn resolve() {
    let set: Set = toml::from_str(include_str!("../../../eval/issues/resolve.toml")).unwrap();
    let results = at_once(&set.case, |case| {
        let mut files: Vec<(&str, &str)> = set.files.iter().map(|(k, v)| (&**k, &**v)).collect();
        files.push(("proofread.toml", &case.settings));
        let rig = Rig::new(&files);
        let number = rig.open(&case.title, &case.body);
        for comment in &case.comments {
            rig.github.state().comment(number, &format!("another-{READER}"), comment);
        }
        let output = run(&rig, &format!("resolve {number} --post"));
        let is_right = output.status == 0 && is_resolved(&rig, case);
        let diff = rig.github.state().git.run(&["diff", "-U0", "main", BRANCH]).unwrap_or_default();
        println!("{is_right}: {}\n{}{diff}\n", case.title, output.all());
        is_right
    });
    let right = results.iter().filter(|&&is_right| is_right).count();
    println!("resolved: {right} of {}", results.len());
    assert!(right * 10 >= results.len() * 9);
}

fn is_resolved(rig: &Rig, case: &Case) -> bool {
    let expected: BTreeSet<String> = case.change.iter().map(|it| it.path.clone()).collect();
    let is_made = |Change { path, old, new }: &Change| {
        let before = rig.file("main", path).unwrap_or_default();
        let (head, tail) = before.split_once(old).unwrap();
        let whole = format!(r"\A{}(?:{new}){}\z", regex::escape(head), regex::escape(tail));
        rig.file(BRANCH, path).is_some_and(|after| Regex::new(&whole).unwrap().is_match(&after))
    };
    rig.pulls().len() == usize::from(!expected.is_empty())
        && expected.into_iter().eq(rig.changed_files(BRANCH))
        && case.change.iter().all(is_made)
}

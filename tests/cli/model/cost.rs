//! The cache, edits, concurrency, the budget and the dry run.

use std::time::Duration;

use serde_json::Value;

use super::fake::{FakeModel, Reply};
use super::{POST, TYPO_PASS, project, slip};
use crate::support::Sandbox;

const ALL_PASSES: &str = "check --llm --format json";

/// About 30 KB in blocks of many sizes.
fn long_post(random: &mut fastrand::Rng) -> Vec<String> {
    let block = |index| match random.usize(..8) {
        0 => format!("## Part {index}"),
        sentences => (0..sentences)
            .map(|_| {
                format!("The job number {} writes its result to the shared disk. ", random.u16(..))
            })
            .collect(),
    };
    (0..140).map(block).collect()
}

#[test]
fn a_repeat_is_free_until_something_that_matters_changes() {
    let fake = FakeModel::reviewing(vec![("typo", slip())]);
    let sandbox = project(&fake, "[llm]\nverify = true", POST);
    let requests = |sandbox: &Sandbox, flags: &str| {
        let output = sandbox.run(&format!("{TYPO_PASS} {flags}"));
        assert_eq!(output.quoted(), ["hold"]);
        output.llm("requests")
    };
    let counts =
        ["--no-cache", "", "", "--no-cache", "--note Hello"].map(|flags| requests(&sandbox, flags));
    assert_eq!(counts, [2, 2, 0, 2, 2]);
    for entry in std::fs::read_dir(sandbox.home().join(".cache/proofread/replies-1")).unwrap() {
        std::fs::write(entry.unwrap().path(), "[{\"revi").unwrap();
    }
    assert_eq!(requests(&sandbox, ""), 2);
    assert_eq!(requests(&sandbox.env("PROOFREAD_MODEL", "openai/other"), ""), 2);
}

#[test]
fn the_cache_is_bounded() {
    let fake = FakeModel::script(vec![Reply::reviews([])]);
    let (sandbox, old) = (project(&fake, "", POST), "../.cache/proofread/replies-1/old.json");
    sandbox.write(old, "");
    std::fs::File::create(sandbox.root().join(old)).unwrap().set_len(64 << 20).unwrap();
    sandbox.run(TYPO_PASS);
    assert_eq!(
        (sandbox.root().join(old).exists(), sandbox.run(TYPO_PASS).llm("cached")),
        (false, 1.into())
    );
}

#[test]
fn one_more_sentence_costs_at_most_six_requests() {
    let (fake, mut random) =
        (FakeModel::script(vec![Reply::reviews([])]), fastrand::Rng::with_seed(1));
    let mut blocks = long_post(&mut random);
    let sandbox = project(&fake, "", &blocks.join("\n\n"));
    assert!(sandbox.run(ALL_PASSES).llm("requests").as_u64() >= Some(9));
    for round in 0..9 {
        let (at, sentence) = (
            if round == 0 { 0 } else { random.usize(..blocks.len()) },
            format!("Here is remark {round}. "),
        );
        match round % 3 {
            _ if blocks[at].starts_with('#') => blocks.insert(at + 1, sentence),
            0 => blocks[at].push_str(&sentence),
            1 => blocks[at].insert_str(0, &sentence),
            _ => blocks.insert(at, sentence),
        }
        sandbox.write("post.md", blocks.join("\n\n"));
        let requests = sandbox.run(ALL_PASSES).llm("requests").as_u64().unwrap();
        assert!((5..=6).contains(&requests), "round {round}: {requests}");
    }
}

#[test]
fn requests_do_not_wait_for_each_other() {
    // None is answered, so all that arrive were under way together.
    let fake = FakeModel::script(vec![Reply::After(
        Duration::from_secs(30),
        Box::new(Reply::reviews([])),
    )]);
    let post = long_post(&mut fastrand::Rng::with_seed(2)).join("\n\n");
    project(&fake, "", &post.repeat(3))
        .env("PROOFREAD_TIMEOUT", "2")
        .run(ALL_PASSES)
        .assert_fails_with("timed out");
    assert_eq!(fake.requests().len(), 12);
}

#[test]
fn a_budget_stops_the_run_and_the_next_goes_on() {
    for (budget, amount) in [("PROOFREAD_BUDGET_TOKENS", "3500"), ("PROOFREAD_BUDGET_USD", "0.006")]
    {
        let fake = FakeModel::script(vec![Reply::reviews([])]);
        let sandbox = project(&fake, "", POST)
            .env("PROOFREAD_MODEL", "openai/gpt-6.1-terra")
            .env(budget, amount);
        let first = sandbox.run("check --llm --format json");
        first.assert_fails_with(budget);
        first.assert_fails_with("post.md: not reviewed");
        assert!(first.llm("input_tokens").as_u64() < Some(3500));
        assert!((0..4).any(|_| sandbox.run("check --llm").status == 0));
        assert_eq!(fake.requests().len(), 6);
    }
}

#[test]
fn a_dry_run_shows_exactly_what_is_then_sent() {
    let fake = FakeModel::script(vec![Reply::reviews([])]);
    let sandbox = project(&fake, "", POST).env("PROOFREAD_CONCURRENCY", "1");
    let planned = sandbox.run("check --llm --dry-run --format json").json();
    assert!(fake.requests().is_empty());
    sandbox.run("check --llm");
    let planned: Vec<&Value> =
        planned["requests"].as_array().unwrap().iter().map(|request| &request["body"]).collect();
    assert!(
        planned.len() == 6 && fake.requests().iter().all(|asked| planned.contains(&&asked.body))
    );

    let keyless = Sandbox::new(&[("post.md", POST)]).run("check --dry-run --show-requests");
    assert!(
        keyless.status == 0
            && keyless.stdout.contains(POST)
            && keyless.stderr.contains("cost: $0.0"),
        "{}",
        keyless.all()
    );
}

#[test]
fn a_dry_run_gives_a_table_by_pass_and_warns_of_the_budget() {
    let sandbox =
        Sandbox::new(&[("post.md", &long_post(&mut fastrand::Rng::with_seed(1)).join("\n\n"))]);
    let (text, json) =
        (sandbox.run("check --dry-run"), sandbox.run("check --dry-run --format json").json());
    assert!(
        !text.stdout.contains("shared disk") && !text.stderr.contains("budget"),
        "{}",
        text.all()
    );
    let plan = &json["plan"];
    for (name, figures) in [
        ("typo", &plan["passes"]["typo"]),
        ("verification", &plan["verification"]),
        ("all", &plan["total"]),
    ] {
        let row = text.stdout.lines().find(|line| line.starts_with(name)).unwrap();
        let cells: Vec<&str> = row.split_whitespace().collect();
        assert!(figures["requests"].as_u64() > Some(0));
        assert_eq!(
            [cells[1], cells[4]],
            ["requests", "estimated_tokens"].map(|key| figures[key].to_string())
        );
    }
    let short =
        sandbox.env("PROOFREAD_BUDGET_TOKENS", "10000").run("check --dry-run --format json");
    assert!(short.stderr.contains("the budget would stop this run"), "{}", short.stderr);
    assert_eq!(
        (&plan["exceeds_budget"], &short.json()["plan"]["exceeds_budget"]),
        (&false.into(), &true.into())
    );
}

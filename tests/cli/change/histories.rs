//! What must hold for any history. Each run draws the same ones, from fixed seeds.

use std::collections::BTreeMap;
use std::fs;

use fastrand::Rng;
use serde_json::Value;

use super::{TERM, try_git, with_hooks};
use crate::support::{Output, Sandbox};

const SEEDS: std::ops::Range<u64> = 0..6;
const STEPS: usize = 14;
const SETTINGS: (&str, &str) = ("proofread.toml", "exclude = ['drafts']\n");
const PATHS: [&str; 7] =
    ["a.md", "b.md", "docs/c.md", "docs/d.md", "drafts/e.md", "f.txt", "g.svg"];

/// Edits, deletes or renames one file. `extra` may go into its text.
fn edit(sandbox: &Sandbox, rng: &mut Rng, extra: &str) {
    let (path, other) = (*rng.choice(&PATHS).unwrap(), *rng.choice(&PATHS).unwrap());
    let (file, number) = (sandbox.root().join(path), rng.u32(..));
    let text = fs::read_to_string(&file).unwrap_or_default();
    let mut blocks: Vec<String> = text.split_terminator("\n\n").map(str::to_owned).collect();
    let (at, up) = (rng.usize(..=blocks.len()), if path.contains('/') { "../" } else { "" });
    match rng.u8(..14) {
        0 => return drop(fs::remove_file(file)),
        1 | 2 if file.exists() && !sandbox.root().join(other).exists() => {
            sandbox.write(other, text);
            return fs::remove_file(file).unwrap();
        }
        3 | 4 if at < blocks.len() => _ = blocks.remove(at),
        5 if at < blocks.len() => blocks[at] = blocks[at].replacen(" the ", "\nthe ", 1),
        6 => rng.shuffle(&mut blocks),
        7 => {
            blocks.insert(at, ["<!--", "-->", "<!-- proofread-disable -->"][rng.usize(..3)].into())
        }
        8 | 9 => blocks.insert(at, format!("# Part {}", rng.u8(..2))),
        10 | 11 => blocks.insert(at, format!("See [{number}]({up}{other}#part-{}).", rng.u8(..2))),
        _ => blocks.insert(at, format!("We recieve the order {number}. {extra}")),
    }
    sandbox.write(path, blocks.iter().map(|block| format!("{block}\n\n")).collect::<String>());
}

fn grown(sandbox: &Sandbox, rng: &mut Rng, extra: &str) {
    (0..rng.usize(1..5)).for_each(|_| edit(sandbox, rng, extra));
    sandbox.git(&["add", "-A"]);
}

/// How often each rule speaks of each text.
fn counts(findings: &[Value]) -> BTreeMap<String, usize> {
    let mut counts = BTreeMap::new();
    for finding in findings {
        *counts.entry(format!("{} {}", finding["rule"], finding["original"])).or_default() += 1;
    }
    counts
}

#[test]
fn diff_reports_whatever_check_finds_only_at_the_head() {
    let mut seen = 0;
    for seed in SEEDS {
        let (sandbox, rng) = (Sandbox::repository(&[SETTINGS]), &mut Rng::with_seed(seed));
        (0..25).for_each(|_| grown(&sandbox, rng, ""));
        sandbox.commit();
        for step in 0..STEPS {
            let (base, before) = (sandbox.git(&["rev-parse", "HEAD"]), sandbox.findings("check"));
            if rng.u8(..4) == 0 {
                sandbox.git(&["switch", "-qC", "topic"]);
                grown(&sandbox, rng, "");
                sandbox.commit();
                sandbox.git(&["switch", "-q", "main"]);
                grown(&sandbox, rng, "");
                sandbox.commit();
                Output::of(sandbox.command("git").args(["merge", "--no-commit", "topic"]));
            }
            grown(&sandbox, rng, "");
            sandbox.commit();
            let (after, diff) =
                (sandbox.findings("check"), sandbox.findings(&format!("diff {base}")));
            let place =
                |it: &Value| ["path", "line", "column", "rule"].map(|key| it[key].to_string());
            assert!(diff.iter().all(|it| after.iter().any(|found| place(found) == place(it))));
            let new: Vec<Value> =
                diff.into_iter().filter(|it| it["already_there"] != true).collect();
            let (before, new) = (counts(&before), counts(&new));
            for (key, count) in counts(&after) {
                let more = count.saturating_sub(before.get(&key).copied().unwrap_or(0));
                assert!(
                    new.get(&key).copied().unwrap_or(0) >= more,
                    "seed {seed}, step {step}: {key}"
                );
                seen += more;
            }
        }
    }
    assert!(seen > 50, "{seen}");
}

#[test]
fn no_private_term_reaches_a_remote_through_the_hooks() {
    let (mut refused, mut pushed) = (0, 0);
    for seed in SEEDS {
        let (sandbox, rng) = (with_hooks(&[SETTINGS]), &mut Rng::with_seed(seed));
        let maybe = |rng: &mut Rng, odds: u8| if rng.u8(..odds) == 0 { TERM } else { "fine" };
        for step in 0..STEPS {
            let branch = format!("{}-{step}", maybe(rng, 8));
            sandbox.git(&["switch", "-qfc", &branch, "origin/main"]);
            for _ in 0..rng.usize(1..4) {
                if rng.u8(..3) == 0 {
                    let earlier = sandbox.git(&["branch", "--format=%(refname)"]);
                    let earlier = rng.choice(earlier.lines().collect::<Vec<_>>()).unwrap();
                    try_git(&sandbox, &["merge", "--no-ff", "--no-commit", earlier]);
                }
                let (extra, message) = (maybe(rng, 3), maybe(rng, 10));
                grown(&sandbox, rng, extra);
                // Commits from another machine, or from a rebase, have passed no hook.
                if try_git(&sandbox, &["commit", "--allow-empty", "-m", message]).status != 0 {
                    sandbox.git(&["commit", "-q", "--no-verify", "--allow-empty", "-m", message]);
                }
            }
            let target = if rng.bool() { "HEAD:main" } else { "HEAD" };
            match try_git(&sandbox, &["push", "origin", target]).status {
                0 => pushed += 1,
                _ => refused += 1,
            }
        }
        let remote = |arguments: &[&str]| sandbox.git(&[&["-C", "../remote"], arguments].concat());
        let all = remote(&["cat-file", "--batch-all-objects", "--batch"]) + &remote(&["show-ref"]);
        assert!(!all.contains(TERM), "seed {seed}");
    }
    assert!(refused > 10 && pushed > 10, "{refused} refused, {pushed} pushed");
}

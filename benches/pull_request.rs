//! Times `proofread diff --pr` against the fake GitHub of the tests.
#![allow(dead_code, unused_imports, reason = "the tests use the rest of their rig")]

#[path = "../tests/cli/pull/fake/mod.rs"]
mod fake;
#[path = "../tests/cli/pull/rig.rs"]
mod rig;
#[path = "../tests/cli/support/mod.rs"]
mod support;

use std::time::Instant;

use rig::Rig;

const POST: &str = include_str!("../examples/post.md");

fn main() {
    println!(
        "\n| Pull request, with the fake's own time | Time | API calls |\n| --- | ---: | ---: |"
    );
    for count in [1, 10, 100] {
        let paths: Vec<String> = (0..count).map(|index| format!("posts/{index}.md")).collect();
        let files: Vec<(&str, &str)> = paths.iter().map(|path| (path.as_str(), POST)).collect();
        let rig = Rig::new(&[], &files);
        for flag in ["", " --post"] {
            let start = Instant::now();
            let output = rig.run(&format!("diff --pr {}{flag}", rig.number));
            let elapsed = start.elapsed().as_millis();
            assert_eq!(output.status, 1, "{}", output.stderr);
            println!(
                "| `diff --pr{flag}`, {count} changed | {elapsed} ms | {} |",
                rig.calls().len()
            );
        }
    }
}

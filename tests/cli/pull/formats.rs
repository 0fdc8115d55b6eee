//! The formats of code hosts, each with the columns and the escaping that its reader expects.

use serde_json::{Value, json};

use super::rig::{assert_has, assert_lacks};
use crate::support::{BINARY, Output, Sandbox};

const PATH: &str = "記事/a,b 100%.md";
/// Before the slip: 4 code points, 5 UTF-16 units, 9 bytes.
const TEXT: &str = "😀 あ recieve\n\nWe recieve it.\n";

fn report(format: &str) -> Output {
    Sandbox::new(&[(PATH, TEXT)]).run(&format!("check --format {format}"))
}

#[test]
fn github_escapes_properties_and_messages() {
    let start =
        "::warning file=記事/a%2Cb 100%25.md,line=1,endLine=1,col=5,endColumn=12,title=typo::";
    assert!(report("github").stdout.starts_with(start));

    let settings =
        "[[pattern]]\nname = 'own'\nregex = 'so good'\nmessage = \"100%\\n::error::##[x]\"";
    let output = Sandbox::new(&[("proofread.toml", settings), ("a.md", "It is so\ngood.\n")])
        .run("check --format github");
    assert_has(
        &output.all(),
        &["file=a.md,line=1,endLine=2,title=own::100%25%0A::error::## [x]\n"],
    );
}

#[test]
fn sarif_counts_utf16_and_encodes_its_uris() {
    let run = &report("sarif").json()["runs"][0];
    let place = &run["results"][0]["locations"][0]["physicalLocation"];
    assert_eq!(place["artifactLocation"]["uri"], "%E8%A8%98%E4%BA%8B/a%2Cb%20100%25.md");
    assert_eq!(
        place["region"],
        json!({ "startLine": 1, "startColumn": 6, "endLine": 1, "endColumn": 13 })
    );
    assert_eq!(run["columnKind"], "utf16CodeUnits");
    assert_eq!(run["tool"]["driver"]["rules"][0]["id"], run["results"][0]["ruleId"]);
}

#[test]
fn sarif_keeps_the_gravest_25000_results_and_counts_the_rest() {
    let settings = "[[banned]]\nterm = 'Falcon'";
    let sandbox = Sandbox::new(&[("proofread.toml", settings), ("z.md", "Ask Falcon.\n")]);
    for page in 0..50 {
        sandbox.write(&format!("{page}.md"), "We recieve it.\n\n".repeat(500));
    }
    let run = sandbox.run("check --format sarif").json()["runs"][0].take();
    assert_eq!(run["results"].as_array().unwrap().len(), 25_000);
    assert_eq!(run["results"][0]["ruleId"], "banned");
    let notification = &run["invocations"][0]["toolExecutionNotifications"][0];
    assert!(notification["message"]["text"].as_str().unwrap().starts_with("1 more"));
}

#[test]
fn rdjson_counts_bytes() {
    let diagnostic = &report("rdjson").json()["diagnostics"][0];
    let range = json!({ "start": { "line": 1, "column": 10 }, "end": { "line": 1, "column": 17 } });
    assert_eq!(diagnostic["location"], json!({ "path": PATH, "range": range }));
    assert_eq!(diagnostic["suggestions"], json!([{ "range": range, "text": "receive" }]));
    assert_eq!(diagnostic["severity"], "WARNING");
}

#[test]
fn gitlab_fingerprints_differ_and_survive_moved_lines_and_paths_start_at_the_root() {
    let fingerprints = |report: &Value| [0, 1].map(|index| report[index]["fingerprint"].clone());
    let before = report("gitlab").json();
    assert_ne!(fingerprints(&before)[0], fingerprints(&before)[1]);

    let sandbox = Sandbox::repository(&[(PATH, &format!("New.\n\n{TEXT}"))]);
    let mut command = sandbox.command(BINARY);
    let after = Output::of(
        command.current_dir(sandbox.root().join("記事")).args(["check", "--format", "gitlab"]),
    )
    .json();
    assert_eq!(fingerprints(&after), fingerprints(&before));
    assert_eq!(after[1]["location"], json!({ "path": PATH, "lines": { "begin": 5, "end": 5 } }));
}

#[test]
fn every_format_masks_and_tells_of_failures() {
    let sandbox = Sandbox::new(&[("nightjar.md", "Nightjar will recieve it.\n")])
        .env("PROOFREAD_BANNED", "Nightjar");
    sandbox.write("bad.md", b"\x80\xff");
    for format in ["github", "sarif", "rdjson", "gitlab"] {
        let output = sandbox.run(&format!("check --format {format}"));
        assert_eq!(output.status, 2);
        assert_has(&output.all(), &["recieve", "bad.md"]);
        assert_lacks(&output.all(), &["ightjar"]);
    }
}

//! Where a quote lands, and what its rewrite becomes.

use serde_json::{Value, json};

use super::fake::{FakeModel, Reply, Wire};
use super::{POST, TYPO_PASS, project, slip, using};
use crate::support::Sandbox;

/// `text` with the suggestion of a finding, whose range must hold its `original`.
fn applied(text: &str, finding: &Value) -> String {
    let ends = text.match_indices(['\n', '\r']).filter(|&(at, _)| !text[at..].starts_with("\r\n"));
    let bom = text.len() - text.trim_start_matches('\u{FEFF}').len();
    let starts: Vec<usize> = std::iter::once(bom).chain(ends.map(|(at, _)| at + 1)).collect();
    let number = |name: &str| finding[name].as_u64().unwrap() as usize - 1;
    let offset = |line, column| {
        let start = starts[number(line)];
        start + text[start..].chars().take(number(column)).map(char::len_utf8).sum::<usize>()
    };
    let (start, end) = (offset("line", "column"), offset("end_line", "end_column"));
    assert_eq!(finding["original"], text[start..end]);
    [&text[..start], finding["suggestion"].as_str().unwrap_or("(withheld)"), &text[end..]].concat()
}

#[test]
fn each_case_is_fixed_or_dropped() {
    let cases: Vec<Value> = include_str!("anchoring.jsonl")
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    let path = |case: &Value| format!("{}.md", case["id"].as_str().unwrap());
    let known = cases.clone();
    let fake = FakeModel::start(move |asked| {
        let case = known.iter().find(|case| asked.user.contains(&format!("path: {}", path(case))));
        Reply::reviews([case.unwrap()["review"].clone()])
    });
    let sandbox = project(&fake, "[llm]\nverify = false", "");
    cases.iter().for_each(|case| sandbox.write(&path(case), case["text"].as_str().unwrap()));
    let output = sandbox.run(&format!("{TYPO_PASS} --no-cache"));
    let findings = output.model_findings();
    let wrong = cases.iter().filter_map(|case| {
        let finding = findings.iter().find(|finding| finding["path"] == path(case));
        let fixed = json!(finding.map(|finding| applied(case["text"].as_str().unwrap(), finding)));
        (fixed != case["fixed"]).then(|| format!("{}: {fixed}", case["id"]))
    });
    assert_eq!(wrong.collect::<Vec<_>>(), [""; 0]);
    assert_eq!(output.llm("dropped"), cases.len() - findings.len());
}

#[test]
fn a_finding_is_narrow_advisory_and_never_applied() {
    let fake = FakeModel::reviewing(vec![("typo", slip())]);
    let sandbox = project(&fake, "", POST);
    let output = sandbox.run(&format!("{TYPO_PASS} --fix --fail-on info"));
    let expected = json!({
        "path": "post.md", "rule": "llm/typo", "severity": "info", "message": "A comment.", "line": 3, "column": 11,
        "end_line": 3, "end_column": 15, "original": "hold", "suggestion": "holds", "safe": false,
    });
    assert_eq!(
        (output.status, output.findings(), sandbox.read("post.md")),
        (0, vec![expected], POST.into())
    );
    sandbox.write("proofread.toml", "[rules]\n\"llm/typo\" = \"warning\"");
    assert_eq!(sandbox.run(TYPO_PASS).status, 1);
}

#[test]
fn a_lost_quote_gets_one_repair() {
    let lost =
        || Reply::reviews([json!({"original": "store hold ten", "suggestion": "store holds ten"})]);
    for (second, quoted, dropped) in
        [(Reply::reviews([slip()]), vec!["hold"], 0), (lost(), vec![], 1)]
    {
        let fake = FakeModel::script(vec![lost(), second]);
        let output = project(&fake, "[llm]\nverify = false", POST).run(TYPO_PASS);
        assert_eq!(output.quoted(), quoted);
        assert_eq!(
            (output.status, output.llm("dropped"), output.llm("requests")),
            (0, dropped.into(), 2.into())
        );
        assert!(fake.requests()[1].user.contains("store hold ten"));
    }
}

#[test]
fn a_diff_reviews_whole_changed_blocks_and_reports_changed_lines() {
    let before = "# Jobs\n\nFar away.\n\n## Night\n\nIt start at two.\n\nThe job run twice\nand then stops.\n\nBelow.\n\nFar below.\n";
    let review = |original: &str, suggestion: &str| {
        ("typo", json!({"original": original, "suggestion": suggestion}))
    };
    let fake = FakeModel::reviewing(vec![
        review("It start at", "It starts at"),
        review("job run twice", "job runs twice"),
        review("log it result", "log its result"),
    ]);
    let sandbox = using(Sandbox::repository(&[("post.md", before)]), &fake, Wire::Chat);
    sandbox.write("post.md", before.replace("and then stops", "to log it result"));
    let output = sandbox.run("diff --llm --format json --passes typo");
    assert_eq!((output.quoted(), output.llm("dropped")), (vec!["it".into()], 2.into()));
    let shown = "<section>\nJobs > Night\n</section>\n<context>\nIt start at two.\n</context>\n\
        <review>\nThe job run twice\nto log it result.\n</review>\n<context>\nBelow.\n</context>\n";
    assert!(fake.requests()[0].user.contains(shown), "{}", fake.requests()[0].user);
    assert!(!fake.requests()[0].user.contains("Far below"));
}

#[test]
fn advice_needs_no_quote_and_comes_in_the_language_of_the_document() {
    let fake = FakeModel::reviewing(vec![(
        "structure",
        json!({"original": "", "comment": "結論がありません。"}),
    )]);
    let output =
        project(&fake, "", "# 設定\n\nこれは説明です。\n").run("check --llm --format json");
    let [advice] = &output.model_findings()[..] else { panic!("{}", output.all()) };
    let place = ["line", "column", "end_line", "end_column"].map(|name| advice[name].as_u64());
    assert_eq!((&advice["rule"], place), (&json!("llm/structure"), [Some(1); 4]));
    assert!(
        fake.requests()
            .iter()
            .all(|asked| asked.is_verification() || asked.user.contains("in Japanese"))
    );
}

/// Whatever is quoted and suggested, ranges hold their text and the code survives.
#[test]
fn random_rewrites_never_touch_code_or_links() {
    const PIECES: [&str; 22] = [
        "the ",
        "cat ",
        "runs ",
        "**",
        "`code` ",
        "[a](b.html) ",
        "\n",
        "\r\n",
        "\n\n",
        "- ",
        "> ",
        "設定",
        "を",
        "。",
        "&amp;",
        "“",
        "…",
        "ＡＢ",
        "<b>",
        "🎉",
        "_",
        " ",
    ];
    let mut random = fastrand::Rng::with_seed(7);
    let mut cases = Vec::new();
    for _ in 0..300 {
        let pieces: Vec<&str> = (0..14).map(|_| PIECES[random.usize(..PIECES.len())]).collect();
        let quoted = &pieces[random.usize(..5)..random.usize(6..14)];
        let mut suggested = quoted.to_vec();
        let at = random.usize(..suggested.len());
        suggested
            .splice(at..at + random.usize(..2), random.choice(PIECES).filter(|_| random.bool()));
        cases.push((
            pieces.concat(),
            json!({"original": quoted.concat(), "suggestion": suggested.concat()}),
        ));
    }
    let known = cases.clone();
    let number = |text: &str| text.split(['=', '.']).nth(1).unwrap().parse::<usize>().unwrap();
    let fake = FakeModel::start(move |asked| {
        Reply::reviews([known[number(asked.user.split_once("path: ").unwrap().1)].1.clone()])
    });
    let sandbox = project(&fake, "[llm]\nverify = false", "");
    cases
        .iter()
        .enumerate()
        .for_each(|(index, (text, _))| sandbox.write(&format!("n={index}.md"), text));
    let output = sandbox.run(&format!("{TYPO_PASS} --no-cache"));
    assert!(output.status < 2 && output.model_findings().len() > 30, "{}", output.all());
    for finding in output.model_findings() {
        let text = &cases[number(finding["path"].as_str().unwrap())].0;
        let kept =
            |text: &str| ["`code`", "(b.html)", "**"].map(|markup| text.matches(markup).count());
        assert_eq!(kept(text), kept(&applied(text, &finding)), "{text:?}: {finding}");
    }
}

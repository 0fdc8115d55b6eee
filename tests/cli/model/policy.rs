//! Categories, public names, verification, and a team's own guide and passes.

use serde_json::{Value, json};

use super::fake::{FakeModel, Reply};
use super::{POST, TYPO_PASS, project, slip};

const ALL_PASSES: &str = "check --llm --format json";

fn leak(original: &str, category: &str) -> (&'static str, Value) {
    ("security", json!({"original": original, "category": category}))
}

#[test]
fn a_finding_needs_a_category_that_is_on() {
    let fake = FakeModel::reviewing(vec![
        leak("alpha", "credentials"),
        leak("beta", "style"),
        leak("gamma", ""),
        leak("delta", "personal-data"),
        leak("epsilon", "customers"),
    ]);
    let settings =
        "[llm.categories.security]\npersonal-data = false\ncustomers = 'the name of a customer'";
    let output = project(&fake, settings, "We have alpha, beta, gamma, delta and epsilon.\n")
        .run(ALL_PASSES);
    assert_eq!(
        (output.quoted(), output.llm("dropped")),
        (vec!["alpha".into(), "epsilon".into()], 3.into())
    );
    let asked = fake.requests().into_iter().find(|asked| asked.is_pass("security")).unwrap();
    assert!(
        asked.system.contains("the name of a customer")
            && !asked.body.to_string().contains("personal-data")
    );
}

#[test]
fn public_names_are_no_finding_but_what_stands_beside_them_is() {
    let harmless = [
        ("Jane Doe", "personal-data"),
        ("This was written by Doe, an engineer at Lumenite", "personal-data"),
        ("Lumenite の山田です", "personal-data"),
        ("lumenite's", "unreleased-plans"),
        ("About Lanternfish", "internal-systems"),
    ];
    let real = [
        ("Doe lives at 41 Alder Row", "personal-data"),
        ("Lumenite will buy Inkwell", "unreleased-plans"),
        ("the Lumenite admin password is swordfish", "credentials"),
        ("vault.lumenite.corp", "internal-systems"),
        ("the Lumenite admin console takes any login", "internal-systems"),
        ("Lumenite の甲野さんは休職中", "personal-data"),
    ];
    let quotes = || harmless.iter().chain(&real);
    let fake =
        FakeModel::reviewing(quotes().map(|(quote, category)| leak(quote, category)).collect());
    let body: String = quotes().map(|(quote, _)| format!("\n{quote}\n")).collect();
    let sandbox = project(
        &fake,
        "[llm]\npublic = ['Lumenite']",
        &format!(
            "---\nauthors:\n  - name: Doe Jane\n  - 山田 太郎\n---\n# About Lanternfish\n{body}"
        ),
    );
    let mut quoted = sandbox.run(ALL_PASSES).quoted();
    assert_eq!(quoted.split_off(quoted.len() - real.len()), real.map(|(quote, _)| quote));
    assert_eq!(quoted, [""; 0]);
}

#[test]
fn only_security_sees_code_comments_and_front_matter() {
    let post = "---\ntitle: Jobs\nowner: pager-7\n---\n\nRun it. <!-- ask bob -->\n\n```sh\nlogin --pin 4412\n```\n";
    let suggestion =
        json!({"original": "--pin 4412", "suggestion": "--pin PIN", "category": "credentials"});
    let fake = FakeModel::reviewing(vec![("security", suggestion)]);
    let findings = project(&fake, "[llm]\nverify = false", post).run(ALL_PASSES).model_findings();
    assert_eq!((&findings[0]["line"], &findings[0]["suggestion"]), (&json!(9), &json!(null)));
    for asked in fake.requests() {
        assert!(asked.user.contains("title: Jobs"));
        let sees = ["pager-7", "ask bob", "4412"].map(|text| asked.user.contains(text));
        assert_eq!(sees, [asked.is_pass("security"); 3], "{}", asked.user);
    }
}

#[test]
fn a_second_request_keeps_or_rejects_each_finding() {
    let fake = FakeModel::start(|asked| match asked.is_verification() {
        true => Reply::keep(asked.user.contains("holds")),
        false => Reply::reviews([slip(), json!({"original": "entries", "suggestion": "items"})]),
    });
    let sandbox = project(&fake, "[llm]\nguide = 'style.txt'\nverify = true", POST);
    sandbox.write("style.txt", "We say entries.");
    let output = sandbox.run(&format!("{TYPO_PASS} --note Thanks!"));
    assert_eq!(
        (output.quoted(), output.llm("dropped"), output.llm("requests")),
        (vec!["hold".into()], 1.into(), 3.into())
    );
    for asked in fake.requests() {
        assert!(
            asked.system.contains("We say entries.")
                && asked.user.contains("Thanks!")
                && asked.user.contains(POST)
        );
    }
}

#[test]
fn unsure_repeated_and_known_findings_are_dropped() {
    let fake = FakeModel::reviewing(vec![
        ("typo", slip()),
        ("typo", slip()),
        ("structure", slip()),
        ("facts", slip()),
        ("typo", json!({"original": "entries", "suggestion": "items", "confidence": 0.3})),
        ("typo", json!({"original": "Zorp", "suggestion": "Zap"})),
        leak("db.corp.example.net", "internal-systems"),
    ]);
    let settings = "words = ['Zorp']\ninternal_domains = ['corp.example.net']";
    let output =
        project(&fake, settings, &format!("{POST}\nZorp is at db.corp.example.net now.\n"))
            .run(ALL_PASSES);
    let rules: Vec<Value> =
        output.findings().iter().map(|finding| finding["rule"].clone()).collect();
    assert_eq!(
        (rules, output.llm("dropped")),
        (vec!["llm/typo".into(), "internal-address".into()], 6.into())
    );
}

#[test]
fn a_team_adds_a_pass_and_replaces_a_prompt() {
    let fake = FakeModel::reviewing(vec![("tone", json!({"original": "ten entries"}))]);
    let settings = "[llm.prompts]\ntone = 'tone.txt'\ntypo = 'typo.txt'\n[rules]\n'llm/tone' = 'error'\n'llm/facts' = 'off'";
    let sandbox = project(&fake, settings, POST);
    sandbox.write("tone.txt", "Find boasting.");
    sandbox.write("typo.txt", "Find only slips.");
    let output = sandbox.run(ALL_PASSES);
    assert_eq!((output.status, &output.findings()[0]["rule"]), (1, &json!("llm/tone")));
    let was_asked = |pass: &str, prompt: &str| {
        fake.requests().iter().any(|asked| asked.is_pass(pass) && asked.system.contains(prompt))
    };
    assert!(was_asked("tone", "Find boasting.") && was_asked("typo", "Find only slips."));
    assert!(!was_asked("facts", "") && !was_asked("typo", "slips of the pen"));
}

#[test]
fn wrong_settings_are_named_and_nothing_is_sent() {
    let fake = FakeModel::script(vec![Reply::reviews([])]);
    for (settings, cause) in [
        ("passes = ['typos']", "`typo`"),
        ("guide = 'absent.md'", "absent.md"),
        ("facts = ['../outside.md']", "../outside.md"),
        ("categories.security.credential = false", "`credentials`"),
    ] {
        let output = project(&fake, &format!("[llm]\n{settings}"), POST).run(ALL_PASSES);
        output.assert_fails_with(cause);
        output.assert_fails_with("proofread.toml:2");
    }
    project(&fake, "", POST).run("check --llm --passes tyop").assert_fails_with("unknown pass");
    assert!(fake.requests().is_empty());
}

#[test]
fn a_comment_silences_the_model_too() {
    let fake = FakeModel::reviewing(vec![("typo", slip())]);
    let post = POST.replace("The", "<!-- proofread-disable-next-line llm/typo -->\nThe");
    assert_eq!(project(&fake, "", &post).run(TYPO_PASS).quoted(), [""; 0]);
    assert!(fake.requests()[0].user.contains("cache hold ten"));
}

#[test]
fn by_default_only_clarity_and_a_teams_own_passes_are_verified() {
    let fake = FakeModel::start(|asked| match asked.is_verification() {
        true => Reply::keep(false),
        false => Reply::reviews([slip()]),
    });
    let sandbox = project(&fake, "[llm.prompts]\ntone = 'tone.txt'", POST);
    sandbox.write("tone.txt", "Find rude words.");
    let findings =
        |pass| sandbox.run(&format!("check --llm --format json --passes {pass}")).quoted().len();
    assert_eq!(["typo", "clarity", "tone"].map(findings), [1, 0, 0]);
}

//! What a long page costs: at first, after an edit, and in a diff.

use fastrand::Rng;
use serde_json::json;

use super::fake::{Asked, FakeModel, Reply};
use super::project;
use crate::support::Sandbox;

const REVIEW: &str = "check --llm --format json";
const CLAIM: &str = "The ferry cluster has 12 nodes.";

/// About 45 KB, with a claim near the start and its subject again near the end.
fn blocks() -> Vec<String> {
    let random = &mut Rng::with_seed(1);
    let mut block = |index| match random.usize(..8) {
        0 => format!("## Part {index}"),
        count => (0..count)
            .map(|_| {
                format!("The job number {} writes its result to the shared disk. ", random.u16(..))
            })
            .collect(),
    };
    let mut blocks: Vec<String> = (0..220).map(&mut block).collect();
    blocks.insert(0, "# Jobs".into());
    blocks.insert(5, CLAIM.into());
    blocks.insert(200, "The ferry cluster has a dozen nodes.".into());
    blocks
}

fn sent_since(fake: &FakeModel, count: usize) -> (Vec<Asked>, usize) {
    let asked = fake.requests().split_off(count);
    let bytes = asked.iter().map(|asked| asked.user.len()).sum();
    (asked, bytes)
}

fn contradiction() -> serde_json::Value {
    json!({"original": "has 15 nodes", "suggestion": "has 12 nodes", "evidence": CLAIM})
}

#[test]
fn every_block_is_sent_once_to_each_pass_in_few_requests() {
    let (fake, blocks) = (FakeModel::script(vec![Reply::reviews([])]), blocks());
    project(&fake, "", &blocks.join("\n\n")).run(REVIEW);
    let asked = fake.requests();
    assert!(asked.len() <= 14, "{}", asked.len());
    for pass in ["typo", "clarity", "security", "compliance", "structure", "facts"] {
        let users = asked.iter().filter(|asked| asked.is_pass(pass)).map(|asked| &asked.user);
        let reviewed = users.flat_map(|user| user.split("<review>\n").skip(1));
        let reviewed: Vec<&str> =
            reviewed.map(|it| it.split("\n</review>").next().unwrap()).collect();
        assert_eq!(reviewed.join("\n\n"), blocks.join("\n\n"), "{pass}");
    }
}

#[test]
fn an_edit_sends_only_its_own_blocks_and_keeps_the_other_findings() {
    let advice = json!({"original": "", "comment": "It breaks off."});
    let slip = json!({"original": "cache hold ten", "suggestion": "cache holds ten"});
    let fake = FakeModel::reviewing(vec![
        ("typo", slip),
        ("structure", advice),
        ("facts", contradiction()),
    ]);
    let mut blocks = blocks();
    blocks[100] = "The cache hold ten entries.".into();
    let sandbox = project(&fake, "", &blocks.join("\n\n"));
    assert_eq!(sandbox.run(REVIEW).quoted(), ["", "hold"]);

    let edit = |blocks: &[String]| {
        sandbox.write("post.md", blocks.join("\n\n"));
        let count = fake.requests().len();
        (sandbox.run(REVIEW).quoted(), sent_since(&fake, count))
    };
    blocks[200] = blocks[200].replace("a dozen", "15");
    let (quoted, (asked, bytes)) = edit(&blocks);
    assert_eq!(quoted, ["", "hold", "15"]);
    assert!(asked.len() == 5 && bytes < 15_000, "{} requests, {bytes} bytes", asked.len());
    let (quoted, (asked, _)) = edit(&blocks);
    assert_eq!((quoted.len(), asked.len()), (3, 0));

    // Mending the other end of a contradiction takes the finding away.
    blocks[5] = CLAIM.replace("12", "15");
    blocks.insert(50, "Here is a new paragraph.".into());
    let (quoted, (asked, _)) = edit(&blocks);
    assert!(!quoted.contains(&"15".into()) && asked.iter().any(|it| it.is_pass("structure")));
    assert_eq!(asked.iter().filter(|it| !it.user.contains("<finding>")).count(), 6);
}

#[test]
fn a_small_diff_sends_the_passages_that_bear_on_it_and_not_the_page() {
    let (fake, mut blocks) = (FakeModel::reviewing(vec![("facts", contradiction())]), blocks());
    let sandbox = project(&fake, "[llm]\nverify = true", &blocks.join("\n\n"));
    sandbox.git(&["init", "-q"]);
    sandbox.commit();
    blocks[200] = blocks[200].replace("a dozen", "15");
    sandbox.write("post.md", blocks.join("\n\n"));
    assert_eq!(sandbox.run("diff --llm --format json").quoted(), ["15"]);
    let (asked, bytes) = sent_since(&fake, 0);
    assert!(bytes < 20_000 && !asked.iter().any(|it| it.is_pass("structure")), "{bytes}");
    assert!(asked.iter().any(|it| it.is_verification() && it.user.matches(CLAIM).count() == 2));
}

fn passes_asked(fake: &FakeModel, sandbox: &Sandbox, arguments: &str) -> Vec<&'static str> {
    let count = fake.requests().len();
    assert!(sandbox.run(&format!("check --llm --no-cache {arguments}")).status < 2);
    let (asked, _) = sent_since(fake, count);
    let all = ["typo", "clarity", "security", "compliance", "structure", "facts"];
    all.into_iter().filter(|pass| asked.iter().any(|it| it.is_pass(pass))).collect()
}

#[test]
fn a_page_in_another_language_is_sent_only_for_security() {
    let fake = FakeModel::script(vec![Reply::reviews([])]);
    let text = "# Le cache\n\nLe cache garde dix entrées, et nous les effaçons chaque nuit avec une tâche qui est dans le dépôt.\n";
    assert_eq!(passes_asked(&fake, &project(&fake, "", text), "post.md"), ["security"]);
}

#[test]
fn an_override_chooses_the_passes_of_its_paths() {
    let fake = FakeModel::script(vec![Reply::reviews([])]);
    let settings = "[llm]\npasses = ['typo']\n[[override]]\npaths = ['news']\npasses = ['security', 'facts']\n\
                    [[override]]\npaths = ['news/private']\npasses = []\n";
    let sandbox = project(&fake, settings, "Fine.\n");
    ["news/a.md", "news/private/b.md"].iter().for_each(|path| sandbox.write(path, "Fine.\n"));
    assert_eq!(passes_asked(&fake, &sandbox, "post.md"), ["typo"]);
    assert_eq!(passes_asked(&fake, &sandbox, "news/a.md"), ["security", "facts"]);
    assert_eq!(passes_asked(&fake, &sandbox, "news/a.md --passes facts,typo"), ["facts"]);
    assert_eq!(passes_asked(&fake, &sandbox, "news/private --passes typo"), [""; 0]);
    sandbox.write("proofread.toml", settings.replace("facts", "fact"));
    sandbox.run("check --llm").assert_fails_with("proofread.toml:5: ");
}

#[test]
fn clarity_does_not_repeat_a_slip_or_a_wrong_fact() {
    let text = format!(
        "The cache hold ten.\n\n{CLAIM} It has 15 nodes.\n\nWe told the team that it failed.\n"
    );
    let unclear = |quote: &str| ("clarity", json!({"original": quote}));
    let fake = FakeModel::reviewing(vec![
        ("typo", json!({"original": "cache hold", "suggestion": "cache holds"})),
        ("facts", contradiction()),
        unclear("The cache hold ten."),
        unclear(CLAIM),
        unclear("that it failed"),
    ]);
    assert_eq!(project(&fake, "", &text).run(REVIEW).quoted(), ["hold", "15", "that it failed"]);
}

#[test]
fn a_chunk_that_does_not_fit_the_model_is_divided() {
    let fake = FakeModel::start(|asked| match asked.user.contains(CLAIM) {
        _ if asked.user.len() > 6000 => {
            Reply::error(400, "the request exceeds the available context size")
        }
        true => Reply::reviews([json!({"original": CLAIM, "category": "internal-systems"})]),
        false => Reply::reviews([]),
    });
    let sandbox = project(&fake, "", &blocks().join("\n\n"));
    let output = sandbox.run(&format!("{REVIEW} --passes security"));
    assert_eq!((output.status, output.quoted()), (0, vec![CLAIM.to_owned()]), "{}", output.stderr);
    assert_eq!(sandbox.run(&format!("{REVIEW} --passes security")).llm("requests"), 0);
}

//! From an issue to a pull request, a second run, and outages on the way.

use serde_json::json;

use super::rig::{BRANCH, Rig, create, edit, propose, results};
use crate::model::fake::{FakeModel, Reply};
use crate::pull::fake;

const GUIDE: &str = "# Guide\n\nThe **quick** dog runs on\nport 80.\n\nThe cat sleeps.\n";

fn rig() -> Rig {
    Rig::with_issue(&[("docs/guide.md", GUIDE)], "It is a fox, not a dog.")
}

fn fix() -> Vec<Reply> {
    vec![edit("docs/guide.md", "dog", "fox"), propose()]
}

#[test]
fn an_issue_becomes_one_commit_and_a_pull_request() {
    let rig = rig();
    let main = rig.github.state().git.tip("main");
    let script = vec![
        Reply::call("search_files", json!({ "query": "Quick dog runs on port" })),
        Reply::call("read_file", json!({ "path": "./docs/guide.md" })),
        edit("docs/guide.md", "a wolf", "a fox"),
        edit("docs/guide.md", "The", "A"),
        edit("docs/guide.md", "quick dog runs on port 80", "quick fox runs on port 80"),
        propose(),
    ];
    let (output, model) = rig.succeed("resolve 1 --post", script);
    let tools = ["search_files", "read_file", "edit_file", "create_file", "open_pull_request"];
    assert_eq!(model.requests()[0].tools, tools);
    let results = results(&model);
    assert_eq!(results[..2], ["docs/guide.md:3: The **quick** dog runs on", GUIDE]);
    assert!(results[2].contains("not found") && results[3].contains("ambiguous"));

    assert_eq!(rig.file(BRANCH, "docs/guide.md").unwrap(), GUIDE.replace("dog", "fox"));
    assert_eq!(rig.changed_files(BRANCH), ["docs/guide.md"]);
    assert_eq!(rig.github.state().git.tip("main"), main);
    assert_eq!(rig.github.state().git.run(&["rev-parse", &format!("{BRANCH}^")]), main);
    let [pull] = &rig.pulls()[..] else { panic!() };
    assert!(pull.base == "main" && pull.title == "Fix a word" && pull.body.contains("Closes #1"));
    assert!(output.stdout.contains("/pull/2"));
    let comment = rig.comment(1);
    assert!(
        ["/pull/2", "/tree/proofread/issue-1", "/runs/77"].iter().all(|it| comment.contains(it))
    );
}

#[test]
fn without_post_it_prints_a_diff_that_git_applies() {
    let rig = rig();
    let script = [vec![create("docs/new.md", "# New\n")], fix()].concat();
    let (output, _) = rig.succeed("resolve 1", script);
    assert!(rig.writes().is_empty());
    rig.sandbox.write("docs/guide.md", GUIDE);
    rig.sandbox.write("fix.patch", output.stdout);
    rig.sandbox.git(&["apply", "fix.patch"]);
    assert_eq!(rig.sandbox.read("docs/guide.md"), GUIDE.replace("dog", "fox"));
    assert_eq!(rig.sandbox.read("docs/new.md"), "# New\n");
}

#[test]
fn a_clone_of_the_same_commit_spares_the_requests_for_files() {
    let rig = rig();
    let remote = rig.github.state().git.run(&["rev-parse", "--absolute-git-dir"]).unwrap();
    rig.sandbox.git(&["clone", "-q", "-b", "main", &remote, "."]);
    rig.sandbox.write("docs/guide.md", "Uncommitted dog.\n");
    let (output, _) = rig.succeed("resolve 1", fix());
    assert!(output.stdout.contains("+The **quick** fox"));
    assert!(rig.github.state().calls.iter().all(|call| !call.path.starts_with("contents/")));
}

#[test]
fn new_errors_go_back_to_the_model_and_old_ones_do_not() {
    let rig = Rig::with_issue(&[("a.md", "We recieve a dog.\n")], "It is the fox.");
    let script =
        vec![edit("a.md", "a dog", "teh fox"), propose(), edit("a.md", "teh", "the"), propose()];
    let (_, model) = rig.succeed("resolve 1 --post", script);
    let results = results(&model);
    assert!(results[0].contains("typo at \"teh\"") && !results[0].contains("recieve"));
    assert!(results[1].starts_with("Refused") && results[2] == "Changed.");
    assert_eq!(rig.file(BRANCH, "a.md").unwrap(), "We recieve the fox.\n");
}

#[test]
fn a_file_keeps_its_encoding_and_line_endings() {
    let utf16 =
        |text: &str| -> Vec<u8> { text.encode_utf16().flat_map(u16::to_le_bytes).collect() };
    let rig = rig();
    rig.github.state().git.push("main", &[("a.md", utf16("\u{FEFF}One\r\ndog\r\n"))]);
    let script = vec![edit("a.md", "One\ndog", "One\nred\nfox"), propose()];
    let (_, model) = rig.succeed("resolve 1 --post", script);
    assert_eq!(results(&model), ["Changed."]);
    let bytes = rig.github.state().git.bytes(BRANCH, "a.md").unwrap();
    assert_eq!(bytes, utf16("\u{FEFF}One\r\nred\r\nfox\r\n"));
}

#[test]
fn a_second_run_updates_its_own_pull_request_and_keeps_others_commits() {
    let rig = rig();
    rig.succeed("resolve 1 --post", fix());
    rig.github.state().git.push(BRANCH, &[("note.md", "By hand.\n")]);
    let finish = Reply::call("open_pull_request", json!({ "title": "Fix two words" }));
    let script = vec![edit("docs/guide.md", "cat", "owl"), finish];
    let (_, model) = rig.succeed("resolve 1 --post --note owl", script);
    assert!(model.requests()[0].user.contains(r#""note":"owl""#));
    let expected = GUIDE.replace("dog", "fox").replace("cat", "owl");
    assert_eq!(rig.file(BRANCH, "docs/guide.md").unwrap(), expected);
    assert_eq!(rig.changed_files(BRANCH), ["docs/guide.md", "note.md"]);
    assert!(matches!(&rig.pulls()[..], [pull] if pull.title == "Fix two words"));
    assert!(rig.comment(1).contains("Updated"));
}

#[test]
fn a_branch_with_someone_elses_work_is_left_alone() {
    let rig = rig();
    let theirs = rig.github.state().git.push(BRANCH, &[("note.md", "By hand.\n")]);
    rig.github.state().open_pull(BRANCH);
    rig.succeed("resolve 1 --post", fix());
    assert_eq!(rig.github.state().git.tip(BRANCH), Some(theirs));
    assert_eq!(rig.pulls()[1].head, format!("{BRANCH}-2"));
}

#[test]
fn it_says_so_when_nothing_should_change() {
    let decline = Reply::call("open_pull_request", json!({ "title": "", "body": "It was wrong." }));
    let undone = vec![edit("docs/guide.md", "dog", "fox"), edit("docs/guide.md", "fox", "dog")];
    let talk = Reply::Text("It was wrong.".into());
    let rig = rig();
    for script in [vec![decline], vec![talk], [undone, vec![propose()]].concat()] {
        let (output, _) = rig.succeed("resolve 1 --post", script);
        assert!(output.stdout.contains("nothing was changed. It was wrong."));
        assert!(rig.comment(1).starts_with("Nothing was changed.") && rig.branches() == "main");
    }
}

#[test]
fn a_model_that_loops_or_fails_leaves_only_the_reason() {
    let rig = rig();
    let looping = Reply::call("read_file", json!({ "path": "docs/guide.md" }));
    for (last, reason) in [(looping, "25 steps"), (Reply::error(401, "Bad key"), "401")] {
        let model = FakeModel::script(vec![edit("docs/guide.md", "dog", "fox"), last]);
        assert_eq!(rig.run("resolve 1 --post", &model).status, 2);
        assert!(rig.comment(1).contains(reason), "{}", rig.comment(1));
        assert_eq!(rig.branches(), "main");
    }
}

#[test]
fn a_failure_of_github_half_way_leaves_no_branch() {
    let rig = rig();
    for path in ["git/trees", "git/refs", "pulls"] {
        rig.github.once("POST", path, |_, _| fake::Reply::invalid("Broken"));
        assert_eq!(rig.run("resolve 1 --post", &FakeModel::script(fix())).status, 2);
        assert!(rig.comment(1).contains("Broken") && rig.branches() == "main");
    }
}

#[test]
fn where_it_may_not_open_a_pull_request_it_links_to_the_branch() {
    let rig = rig();
    rig.github.once("POST", "pulls", |_, _| fake::Reply::forbidden());
    assert_eq!(rig.run("resolve 1 --post", &FakeModel::script(fix())).status, 2);
    let link = "https://github.test/acme/docs/compare/main...proofread/issue-1";
    assert!(rig.comment(1).contains(link), "{}", rig.comment(1));
    rig.succeed("resolve 1 --post", fix());
    assert_eq!(rig.branches(), format!("main\n{BRANCH}"));
}

#[test]
fn a_branch_that_a_failed_run_left_is_never_forced() {
    let rig = rig();
    rig.github.once("POST", "pulls", |_, _| fake::Reply::forbidden());
    rig.run("resolve 1 --post", &FakeModel::script(fix()));
    let left = rig.github.state().git.tip(BRANCH).unwrap();
    rig.succeed("resolve 1 --post", vec![edit("docs/guide.md", "cat", "owl"), propose()]);
    assert_eq!(rig.github.state().git.tip(BRANCH), Some(left));
    assert_eq!(rig.pulls()[0].head, format!("{BRANCH}-2"));
}

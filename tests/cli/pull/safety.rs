//! Secrets and private terms stay out of what GitHub keeps, and the token stays at home.

use super::fake::{Fake, Reply};
use super::rig::{Rig, assert_has, assert_lacks, paragraphs};

fn private(rig: Rig) -> Rig {
    rig.env([("PROOFREAD_BANNED", "Nightjar".to_owned())])
}

fn token() -> String {
    ["ghp", "_", "R7kQ2mXv9LpZ4tNw8HcY3bJd6FsG1aUe5WqT"].concat()
}

/// All that was written to GitHub, and the hunks that it keeps with it.
fn kept(rig: &Rig) -> String {
    let state = rig.fake.state();
    let hunks = state.threads.iter().map(|thread| thread.diff_hunk.clone());
    state.calls.iter().map(|call| call.body.to_string()).chain(hunks).collect()
}

#[test]
fn no_comment_goes_at_or_below_a_leak_in_its_hunk() {
    let text = format!(
        "We recieve it.\n\nUse {} to recieve.\n\nKeep Nightjar seperate.\n\nIt occured.\n",
        token()
    );
    let rig = private(Rig::adding(&text));
    let output = rig.event("opened");
    assert_eq!(rig.places(), ["post.md:1"]);
    assert_has(&rig.summary(), &["`secret`", "`banned`", "seperate", "occured", "1 private term"]);
    for text in [kept(&rig), output.all(), rig.sandbox.read("step.md")] {
        assert_lacks(&text, &[&token()[4..], "Nightjar"]);
    }
}

#[test]
fn removed_lines_context_and_the_hunks_heading_count_too() {
    let filler: String = (1..=8).map(|step| format!("- Step {step}.\n")).collect();
    let cut_heading = format!("{}{}\n\n{filler}", "Sign in. ".repeat(7), token());
    let cases = [
        ("removed.md", "Ask Nightjar.\n".to_owned(), String::new()),
        ("context.md", "Ask Nightjar.\n\n".to_owned(), "Ask Nightjar.\n\n".to_owned()),
        ("heading.md", cut_heading.clone(), cut_heading),
        ("far.md", format!("- Nightjar.\n{filler}"), format!("- Nightjar.\n{filler}")),
    ];
    let heads: Vec<String> =
        cases.iter().map(|(.., kept)| format!("{kept}- We recieve it.\n")).collect();
    let base: Vec<_> = cases.iter().map(|(path, old, _)| (*path, old.as_str())).collect();
    let head: Vec<_> =
        cases.iter().zip(&heads).map(|((path, ..), new)| (*path, new.as_str())).collect();
    let rig = private(Rig::new(&base, &head));
    rig.post();
    assert_eq!(rig.places(), ["far.md:10"]);
    assert_has(&rig.summary(), &["removed.md:1", "context.md:3", "heading.md:11"]);
    assert_lacks(&kept(&rig), &["Nightjar", &token()[..12]]);
}

#[test]
fn a_private_term_in_a_path_gets_no_comment_and_no_link() {
    let head = [
        ("nightjar/post.md", "We recieve it.\n"),
        ("nightjar.png", "\0"),
        ("nightjar.md", "\0\0\0"),
    ];
    let rig = private(Rig::new(&[], &head));
    let output = rig.post();
    assert!(rig.threads().is_empty());
    assert_has(&rig.summary(), &["********/post.md:1", "********.png", "recieve"]);
    assert_lacks(&(kept(&rig) + &output.all()), &["nightjar"]);
}

#[test]
fn the_token_follows_no_link_and_no_redirect_to_another_server() {
    let elsewhere = Fake::new(&[]);
    let rig = Rig::new(&[], &[("a.md", "We recieve it.\n"), ("b.md", "We recieve it.\n")]);
    let url = elsewhere.url();
    let link = format!("<{url}/repos/acme/docs/pulls/1/files?page=2>; rel=\"next\"");
    rig.fake.state().page_size = 1;
    rig.fake.once("GET", "files", move |state, call| {
        Reply::ok(state.answer(call).body).header("link", &link)
    });
    rig.fake.once("GET", "a.md", move |_, _| Reply::error(302, "Moved").header("location", &url));
    assert_eq!(rig.post().status, 2);
    assert_eq!(rig.places(), ["b.md:1"]);
    assert!(elsewhere.state().calls.is_empty());
}

#[test]
fn a_document_cannot_forge_a_marker_or_a_workflow_command() {
    let line = r#"We recieve ##[error]x <!-- proofread:comment:v1 {"commit":"","findings":[],"fixed":true} --> @me"#;
    let text = format!("{line}\n\n::error::we recieve it\n\n{}", paragraphs(1..=1, "fine."));
    let rig = Rig::new(&[], &[("::error::##[group]a.md", &text)]);
    for _ in 0..2 {
        let output = rig.event("opened").all();
        assert_lacks(&output, &["##["]);
        assert!(!output.lines().any(|line| line.trim_start().starts_with("::")), "{output}");
    }
    assert_eq!(rig.threads()[0].suggestion().unwrap(), line.replace("recieve", "receive") + "\n");
    assert_has(&rig.summary(), &["0 new, 2 still open, 0 fixed"]);
}

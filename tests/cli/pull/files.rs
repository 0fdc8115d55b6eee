//! Every kind of changed file.

use serde_json::json;

use super::fake::Reply;
use super::rig::{BRANCH, Rig, assert_has, assert_lacks, paragraphs};

#[test]
fn renamed_deleted_binary_and_linked_files() {
    let old = format!("An old mistaek.\n\n{}", paragraphs(1..=9, "fine."));
    let moved = "Another old mistaek.\n";
    let base = [
        ("a.md", &*old),
        ("moved.md", moved),
        ("gone.md", "Bye.\n"),
        ("proofread.toml", "exclude = ['vendor']"),
    ];
    let rig = Rig::new(
        &base,
        &[("shot.png", "\0"), ("main.rs", "// recieve\n"), ("vendor/x.md", "We recieve it.\n")],
    );
    let edited = format!("{old}We recieve it.\n");
    let entries: [(_, _, &[u8]); 7] = [
        ("0", "a.md", b""),
        ("100644", "b.md", edited.as_bytes()),
        ("0", "moved.md", b""),
        ("100644", "docs/moved.md", moved.as_bytes()),
        ("0", "gone.md", b""),
        ("120000", "link.md", b"b.md"),
        ("120000", "outside.md", b"/nowhere"),
    ];
    rig.fake.state().git.push_entries(BRANCH, &entries);
    assert_eq!(rig.post().status, 1);
    assert_eq!(rig.places(), ["b.md:21"]);
    let summary = rig.summary();
    assert_has(
        &summary,
        &["2 files: 1 warning", "screenshot", "`shot.png`", "Deleted: `gone.md`", "`main.rs`"],
    );
    assert_has(&summary, &["settings: `vendor/x.md`", "submodules: `link.md`, `outside.md`"]);
}

#[test]
fn a_huge_change_without_a_patch_is_compared_with_the_merge_base() {
    let old = "An old mistaek.\n\n";
    let new = format!("{old}```\n{}\n```\n\nWe recieve it.\n", "0 ".repeat(600_000));
    let rig = Rig::new(&[("post.md", old)], &[("post.md", &new)]);
    rig.fake.state().git.push("main", &[("post.md", "Mended since.\n")]);
    assert_eq!(rig.post().status, 1);
    assert!(rig.threads().is_empty());
    assert_has(&rig.summary(), &["1 warning", "post.md:7"]);
}

#[test]
fn files_that_github_does_not_list_or_that_do_not_decode_are_named() {
    let rig = Rig::adding("We recieve it.\n");
    rig.fake.state().git.push(BRANCH, &[("bad.md", b"\x80\xff")]);
    rig.fake.once("GET", "pulls/1", |state, call| {
        let mut reply = state.answer(call);
        reply.body["changed_files"] = 3002.into();
        reply
    });
    assert_eq!(rig.post().status, 2);
    assert_eq!(rig.places(), ["post.md:1"]);
    assert_has(&rig.summary(), &["bad.md", "3000 of the changed files"]);
}

#[test]
fn a_change_of_line_endings_alone_is_not_reviewed() {
    let head = [("crlf.md", "An old mistaek.\r\n"), ("end.md", "An old mistaek.\n\nIt occured.\n")];
    let rig = Rig::new(&[("crlf.md", "An old mistaek.\n"), ("end.md", "An old mistaek.")], &head);
    rig.post();
    assert_eq!(rig.places(), ["end.md:3"]);
}

#[test]
fn other_encodings_get_no_suggestion_but_keep_their_bytes_under_fix() {
    let rig = Rig::new(&[("proofread.toml", "encoding = 'shift_jis'")], &[]);
    let sjis = |word: &str| [b"\x82\xa0\x82\xa2 ", word.as_bytes(), b"\r\n"].concat();
    let utf16 = |word: &str| {
        format!("\u{FEFF}We {word} it.\n")
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<_>>()
    };
    let entries =
        [("100755", "sjis.md", &*sjis("recieve")), ("100644", "utf16.md", &utf16("recieve"))];
    rig.fake.state().git.push_entries(BRANCH, &entries);
    rig.post();
    assert!(rig.threads().is_empty());
    assert_has(&rig.summary(), &["sjis.md:1", "utf16.md:1"]);
    rig.command("/fix");
    let git = &rig.fake.state().git;
    assert_eq!(git.bytes(BRANCH, "sjis.md"), Some(sjis("receive")));
    assert_eq!(git.bytes(BRANCH, "utf16.md"), Some(utf16("receive")));
    assert_has(&git.run(&["ls-tree", BRANCH, "sjis.md"]).unwrap(), &["100755"]);
}

#[test]
fn a_repository_too_large_to_list_is_asked_file_by_file() {
    let base = [("docs/proofread.toml", "words = ['seperate']"), ("docs/there.md", "Hello.\n")];
    let rig = Rig::new(&base, &[]);
    let text = b"We recieve it, seperate.\n\nSee [this](there.md) and [that](absent.md).\n";
    rig.fake.state().git.push_entries(BRANCH, &[("100755", "docs/post.md", text)]);
    let truncated = || Reply::ok(json!({ "tree": [], "truncated": true }));
    rig.fake.hook(move |_, call| call.query.contains_key("recursive").then(truncated));
    rig.command("/fix");
    assert_has(&rig.read("docs/post.md"), &["We receive it, seperate."]);
    assert_has(
        &rig.fake.state().git.run(&["ls-tree", BRANCH, "docs/post.md"]).unwrap(),
        &["100755"],
    );
    assert_eq!(rig.places(), ["docs/post.md:3"]);
    assert_has(&rig.threads()[0].body, &["absent.md"]);
    assert_lacks(&rig.summary(), &["2 warnings"]);
}

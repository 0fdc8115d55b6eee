//! The leak guard reads every kind of file.

use std::io::Write;

use encoding_rs::{EUC_JP, SHIFT_JIS};
use fastrand::Rng;
use flate2::Compression;
use flate2::write::ZlibEncoder;

use super::{TERM, brought, guarded, reported, token, try_git, with_hooks};
use crate::support::Sandbox;

const NONE: [&str; 0] = [];

fn noise(length: usize) -> Vec<u8> {
    let mut bytes = vec![0; length];
    Rng::with_seed(length as u64).fill(&mut bytes);
    bytes
}

fn png(kind: &str, data: &[u8]) -> Vec<u8> {
    let chunk = |kind: &str, data: &[u8]| {
        [&(data.len() as u32).to_be_bytes(), kind.as_bytes(), data, b"\x9A\xF1\x80\xC3"].concat()
    };
    let chunks = [
        chunk("IHDR", &[1; 13]),
        chunk("IDAT", &noise(999)),
        chunk(kind, data),
        chunk("IEND", b""),
    ];
    [b"\x89PNG\r\n\x1A\n".to_vec(), chunks.concat()].concat()
}

fn deflated(text: &str) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::best());
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

fn in_jpeg(bytes: &[u8]) -> Vec<u8> {
    [b"\xFF\xD8\xFF\xE1\0\x40Exif\0\0II*\0\x08\0\0\0\x01\0", bytes, b"\0\0", &noise(5000)].concat()
}

fn utf16(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn a_leak_in_any_file_stops_the_commit() {
    for leak in [TERM.to_owned(), token()] {
        let sandbox = with_hooks(&[("proofread.toml", "exclude = ['drafts']\n")]);
        let text = |before: &str| format!("{before}{leak}\n").into_bytes();
        let digits: String =
            format!("<a>{leak}</a>").bytes().map(|it| format!("{it:02x}")).collect();
        let profile =
            format!("\nxmp\n      {}\n{}\n{}\n", digits.len() / 2, &digits[..12], &digits[12..]);
        let files = [
            ("a.svg", text("<text>")),
            ("a.html", text("<!-- ")),
            ("a.yml", text("name: ")),
            ("a.txt", text("")),
            ("a.ipynb", text(r#"{"source": ["A line\n"#)),
            ("a.json", text(r#"{"name": ""#)),
            ("Makefile", text("# ")),
            ("latin1.txt", [b"caf\xE9 ", &*text("")].concat()),
            ("text.png", png("tEXt", &text("Title\0"))),
            ("compressed.png", png("zTXt", &[b"Title\0\0", &*deflated(&leak)].concat())),
            ("xmp.png", png("iTXt", &[b"XML\0\x01\0en\0\0", &*deflated(&leak)].concat())),
            (
                "magick.png",
                png("zTXt", &[b"Raw profile type xmp\0\0", &*deflated(&profile)].concat()),
            ),
            ("gimp.png", png("tEXt", format!("Raw profile type iptc\0{profile}").as_bytes())),
            ("exif.jpg", in_jpeg(leak.as_bytes())),
            ("windows.jpg", in_jpeg(&utf16(&leak))),
            ("drafts/a.md", text("")),
            ("proofread.toml", text("exclude = ['drafts']\n# ")),
        ];
        for (path, bytes) in files {
            sandbox.write(path, bytes);
            sandbox.git(&["add", "-A"]);
            let output = try_git(&sandbox, &["commit", "-m", "Add"]);
            assert!(
                output.status == 1 && output.stderr.contains(&format!("{path}:")),
                "{path}: {}",
                output.all()
            );
            assert!(!output.all().contains(&leak), "{path}");
            assert_eq!(sandbox.run("diff").status, 1, "{path}");
            assert_eq!(sandbox.run("check").status, 1, "{path}");
            sandbox.git(&["reset", "-q", "--hard"]);
        }
    }
}

#[test]
fn japanese_terms_are_found_in_other_encodings() {
    let sandbox = Sandbox::repository(&[]).env("PROOFREAD_BANNED", "紅蓮");
    let text = "一行目です。\n紅蓮の計画です。\n";
    sandbox.write("a.csv", SHIFT_JIS.encode(text).0);
    sandbox.write("b.txt", EUC_JP.encode(text).0);
    sandbox.write("c.txt", utf16(&format!("\u{FEFF}{text}")));
    sandbox.write("d.jpg", in_jpeg(&SHIFT_JIS.encode("紅蓮").0));
    sandbox.write("e.jpg", in_jpeg(&utf16("紅蓮")));
    sandbox.write("f.png", png("iTXt", "Title\0\0\0\0\0紅蓮".as_bytes()));
    let places = ["a.csv:2", "b.txt:2", "c.txt:2", "d.jpg:1", "e.jpg:1", "f.png:1"];
    assert_eq!(brought(&sandbox), places.map(|place| format!("{place} banned")));
}

#[test]
fn clean_binaries_pass_even_with_a_short_term() {
    let sandbox = Sandbox::repository(&[]).env("PROOFREAD_BANNED", "Iris\n紅蓮");
    sandbox.write(
        "a.jpg",
        in_jpeg(&[noise(3000), b"\x81Iris\x92".to_vec(), noise(2_000_000)].concat()),
    );
    sandbox.write("b.txt", b"caf\xE9\n");
    assert_eq!(sandbox.run("diff").status, 0);
    assert_eq!(sandbox.run("check a.jpg").status, 0);
    sandbox.write("c.png", png("tEXt", b"Title\0Iris"));
    assert_eq!(reported(&sandbox, "diff"), ["c.png:1 banned"]);
}

#[test]
fn a_large_file_is_searched_to_its_end_and_across_windows() {
    let sandbox = guarded(&[]);
    let at_an_edge = [vec![0; (1 << 20) - 4], TERM.into(), vec![0; 4 << 20]];
    sandbox.write("a.bin", at_an_edge.concat());
    sandbox.write("b.csv", format!("{}{TERM}\n", "1,2,3\n".repeat(800_000)));
    assert_eq!(brought(&sandbox), ["a.bin:1 banned", "b.csv:1 banned"]);
}

#[test]
fn a_file_that_was_not_read_like_this_before_is_wholly_new() {
    let text = format!("We recieve {TERM}.\n");
    let settings = ("proofread.toml", "exclude = ['drafts']");
    let sandbox = with_hooks(&[settings, ("drafts/a.md", &text), ("b.txt", &format!("B: {text}"))]);
    for (from, to) in [("drafts/a.md", "a.md"), ("b.txt", "b.md")] {
        sandbox.git(&["mv", from, to]);
        assert_eq!(try_git(&sandbox, &["commit", "-m", "Move"]).status, 1);
        assert_eq!(brought(&sandbox), [format!("{to}:1 typo"), format!("{to}:1 banned")]);
    }
}

#[test]
fn an_old_leak_counts_only_on_an_edited_line() {
    let sandbox = guarded(&[("a.yml", &format!("name: {TERM}\nsize: 1\n"))]);
    sandbox.write("a.yml", format!("name: {TERM}\nsize: 2\n"));
    assert_eq!(brought(&sandbox), NONE);
    sandbox.write("a.yml", format!("title: {TERM}\nsize: 2\n"));
    assert_eq!(brought(&sandbox), ["a.yml:1 banned"]);
}

#[test]
fn exclude_lifts_only_public_terms_and_an_override_only_secrets() {
    let settings = "exclude = ['vendor']\n[[banned]]\nterm = 'Marlin'\n\
                    [[override]]\npaths = ['samples']\nrules = { secret = 'off', banned = 'off' }\n";
    let sandbox = guarded(&[]);
    sandbox.write("proofread.toml", settings);
    for path in ["vendor/a.md", "samples/a.txt"] {
        sandbox.write(path, format!("Marlin\n\n{TERM}\n\n{}\n", token()));
    }
    let found = ["samples/a.txt:3 banned", "vendor/a.md:3 banned", "vendor/a.md:5 secret"];
    assert_eq!(reported(&sandbox, "check"), found);
    assert_eq!(brought(&sandbox), found);
}

#[test]
fn a_comment_silences_a_secret_only_by_naming_it() {
    let token = token();
    let sandbox = with_hooks(&[
        ("a.md", "<!-- proofread-disable -->\n"),
        ("proofread.toml", "exclude = ['c.md']"),
    ]);
    sandbox.write("a.md", format!("<!-- proofread-disable -->\n{token}\n"));
    assert_eq!(try_git(&sandbox, &["commit", "-am", "Add"]).status, 1);
    sandbox.write("b.md", format!("<!-- proofread-disable-next-line -->\n{token}\n"));
    let named =
        format!("<!-- proofread-disable secret -->\n{token}\n<!-- proofread-enable -->\n{token}\n");
    sandbox.write("c.md", named);
    assert_eq!(brought(&sandbox), ["a.md:2 secret", "b.md:2 secret", "c.md:4 secret"]);
}

#[cfg(unix)]
#[test]
fn the_target_of_a_symbolic_link_counts() {
    let sandbox = guarded(&[]);
    std::os::unix::fs::symlink("../nightjar/plan.md", sandbox.root().join("plan.md")).unwrap();
    assert_eq!(reported(&sandbox, "check"), ["plan.md:1 banned"]);
    assert_eq!(brought(&sandbox), ["plan.md:1 banned"]);
}

#[test]
fn the_file_behind_an_lfs_pointer_counts() {
    let (sandbox, id) = (guarded(&[]), "ab".repeat(32));
    sandbox.write(&format!(".git/lfs/objects/ab/ab/{id}"), in_jpeg(TERM.as_bytes()));
    sandbox.write(
        "a.jpg",
        format!("version https://git-lfs.github.com/spec/v1\noid sha256:{id}\nsize 1\n"),
    );
    sandbox.git(&["add", "-A"]);
    assert_eq!(reported(&sandbox, "diff --staged"), ["a.jpg:1 banned"]);
}

#[test]
fn a_submodule_is_read_or_named() {
    let sandbox = with_hooks(&[("proofread.toml", "")]);
    let inside = |arguments: &[&str]| sandbox.git(&[&["-C", "theme"], arguments].concat());
    sandbox.git(&["init", "-q", "theme"]);
    for (text, status) in [("Fine", 0), (TERM, 1)] {
        sandbox.write("theme/a.html", text);
        inside(&["add", "-A"]);
        inside(&["commit", "-qm", "Edit"]);
        sandbox.git(&["add", "-A"]);
        assert_eq!(try_git(&sandbox, &["commit", "-m", "Update"]).status, status);
    }
    assert_eq!(brought(&sandbox), ["theme/a.html:1 banned"]);
    assert_eq!(try_git(&sandbox, &["push", "origin", "main"]).status, 1);
    std::fs::remove_dir_all(sandbox.root().join("theme/.git")).unwrap();
    let output = sandbox.run("diff HEAD~1...HEAD");
    assert!(
        output.status == 2 && output.stderr.contains("theme: this submodule"),
        "{}",
        output.all()
    );
}

#[test]
fn check_reads_tracked_dependencies_for_terms_and_not_for_prose() {
    let sandbox = guarded(&[("node_modules/a/README.md", &format!("We recieve {TERM}.\n"))]);
    assert_eq!(reported(&sandbox, "check"), ["node_modules/a/README.md:1 banned"]);
}

#[test]
fn tests_may_have_keys_of_their_own_but_no_vendors_token() {
    let body = "MC4CAQAwBQYDK2VwBCIEIJq8Zr4Lw1Vt7Ny3Kd9Xb2Hs6Mc5Jf0Ag8Ue4PzQ7hTk";
    let key = format!("-----BEGIN {0} KEY-----\n{body}\n-----END {0} KEY-----\n", "PRIVATE");
    let url = |host: &str| format!("postgres:{}app:w7Kd92mQx@{host}/shop\n", "//");
    let sandbox = Sandbox::repository(&[]);
    for path in ["server.key", "pkg/testdata/server.key", "pkg/tls_test.go"] {
        sandbox.write(path, &key);
    }
    sandbox.write("tests/a.json", [url("example.com"), url("db.lumenite.io"), token()].join("\n"));
    sandbox.write("app.min.js", format!("new URL('https:{}a:b@c')", "//"));
    assert_eq!(
        brought(&sandbox),
        ["server.key:1 secret", "tests/a.json:3 secret", "tests/a.json:5 secret"]
    );
}

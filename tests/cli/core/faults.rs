//! Files as people save them, and files that are out to get us.

use std::fs;

use encoding_rs::EUC_JP;

use crate::support::Sandbox;

#[test]
fn every_encoding_is_fixed_byte_for_byte() {
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
        format!("\u{FEFF}𠮷 {text} 日本\r\n").encode_utf16().flat_map(bytes).collect::<Vec<_>>()
    };
    // 0x8790 is the second of two codes for the sign ≒.
    let shift_jis = |text: &str| [b"\x87\x90 \x93\xFA ", text.as_bytes(), b" \x87\x90\n"].concat();
    let euc_jp = |text: &str| EUC_JP.encode(&format!("日本 {text} 語\n")).0.into_owned();
    for (encoding, before, after) in [
        ("utf-8", utf16("teh", u16::to_le_bytes), utf16("the", u16::to_le_bytes)),
        ("shift_jis", utf16("teh", u16::to_be_bytes), utf16("the", u16::to_be_bytes)),
        ("shift_jis", shift_jis("occured"), shift_jis("occurred")),
        ("euc-jp", euc_jp("occured"), euc_jp("occurred")),
    ] {
        let sandbox =
            Sandbox::new(&[("proofread.toml", &format!("\u{FEFF}encoding = \"{encoding}\"\r\n"))]);
        sandbox.write("a.md", before);
        assert_eq!(sandbox.run("check --fix").status, 0, "{encoding}");
        assert_eq!(fs::read(sandbox.root().join("a.md")).unwrap(), after, "{encoding}");
    }
}

#[test]
fn what_cannot_be_read_is_named_and_left_alone() {
    let sandbox = Sandbox::new(&[
        ("good.md", "teh"),
        ("deep.md", &"> ".repeat(2000)),
        ("utf16.md", "t\0e\0h\0"),
    ]);
    sandbox.write("legacy.md", b"teh \x93\xFA");
    fs::File::create(sandbox.root().join("huge.md")).unwrap().set_len(1 << 30).unwrap();
    let output = sandbox.run("check --fix . absent.md");
    assert_eq!(output.status, 2);
    for wanted in [
        "absent.md: no such",
        "deep.md: quotations",
        "huge.md: larger",
        "legacy.md: not valid UTF-8",
        "utf16.md",
        "`encoding`",
    ] {
        assert!(output.stderr.contains(wanted), "{wanted}: {}", output.stderr);
    }
    assert_eq!(fs::read(sandbox.root().join("legacy.md")).unwrap(), b"teh \x93\xFA");
    assert_eq!(sandbox.read("good.md"), "the");
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let sandbox = Sandbox::new(&[("a.md", "\x1b]0;title\x07 teh \u{9b}31m \u{202E}\n")]);
    for format in ["text", "short", "json", "github", "diff"] {
        let output = sandbox.run(&format!("check --format {format}")).all();
        assert!(
            output.contains("teh") && !output.contains(['\x1b', '\x07', '\u{9b}']),
            "{format}: {output:?}"
        );
    }
}

#[cfg(unix)]
mod unix {
    use std::ffi::OsStr;
    use std::os::unix::ffi::OsStrExt;
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;
    use crate::support::{BINARY, Output};

    #[test]
    fn a_fix_keeps_the_mode_and_respects_read_only() {
        let sandbox = Sandbox::new(&[("a.md", "teh"), ("b.md", "teh")]);
        for (name, mode) in [("a.md", 0o750), ("b.md", 0o444)] {
            fs::set_permissions(sandbox.root().join(name), fs::Permissions::from_mode(mode))
                .unwrap();
        }
        let output = sandbox.run("check --fix --format json");
        assert_eq!(
            (output.status, output.findings().len(), &output.json()["summary"]["fixed"]),
            (2, 1, &1.into())
        );
        assert_eq!([sandbox.read("a.md"), sandbox.read("b.md")], ["the", "teh"]);
        assert_eq!(
            fs::metadata(sandbox.root().join("a.md")).unwrap().permissions().mode() & 0o777,
            0o750
        );
    }

    #[test]
    fn a_failed_write_leaves_the_old_text_and_nothing_else() {
        let text = "See teh page.\n\n".repeat(500);
        let sandbox = Sandbox::new(&[("a.md", &text)]);
        let script = "trap '' XFSZ; ulimit -f 1; exec \"$0\" check --fix --format short";
        let output = Output::of(sandbox.command("sh").args(["-c", script, BINARY]));
        assert!(
            output.status == 2 && output.stderr.contains("a.md: not fixed"),
            "{}",
            output.stderr
        );
        assert_eq!(
            (sandbox.read("a.md"), fs::read_dir(sandbox.root()).unwrap().count()),
            (text, 1)
        );
    }

    #[test]
    fn links_pipes_and_odd_names_stop_nothing() {
        let sandbox = Sandbox::repository(&[("../outside.md", "teh")]);
        symlink(".", sandbox.root().join("loop")).unwrap();
        symlink("../outside.md", sandbox.root().join("link.md")).unwrap();
        fs::write(sandbox.root().join(OsStr::from_bytes(b"odd\xFF.md")), "teh").unwrap();
        assert_eq!(sandbox.findings("diff").len(), 1);
        assert!(sandbox.command("mkfifo").arg("pipe.md").status().unwrap().success());
        let output = sandbox.run("check --fix . link.md");
        for wanted in ["pipe.md: not a regular file", "link.md: it is a link", "Fixed 1."] {
            assert!(output.stderr.contains(wanted), "{wanted}: {}", output.stderr);
        }
        assert_eq!(sandbox.read("../outside.md"), "teh");
    }

    #[test]
    fn a_closed_pipe_ends_quietly() {
        let sandbox = Sandbox::new(&[("a.md", &"See teh page.\n\n".repeat(3000))]);
        let output =
            Output::of(sandbox.command("sh").args(["-c", "\"$0\" check | head -n 1", BINARY]));
        assert!(output.stderr.starts_with("Checked 1 file"), "{}", output.stderr);
    }
}

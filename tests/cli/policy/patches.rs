//! The bytes that fixes write, and the patch that shows them.

use super::fixed;
use crate::support::Sandbox;

#[test]
fn an_aligned_table_stays_aligned_where_there_is_room() {
    let before = "\
| State          |          Note |
| -------------- | ------------: |
| It occured     |   Java Script |
| We are seperate|    It occured |
| 日本 Github    |          Fine |
";
    let after = "\
| State          |          Note |
| -------------- | ------------: |
| It occurred    |    JavaScript |
| We are separate|   It occurred |
| 日本 GitHub    |          Fine |
";
    assert_eq!(fixed(&[("a.md", before)]), after);
    let tight = "| It occured | b |\n| --- | --- |\n| It happens | d |\n";
    assert_eq!(fixed(&[("a.md", tight)]), tight.replace("occured", "occurred"));
}

#[test]
fn git_applies_the_patch_and_gets_what_fix_writes() {
    let token = ["ghp_", "k9Zq7Xw2Lm4Np8Rt6Vb3Yc5Hd1Jf0Gs2Ae7U"].concat();
    let near_secret = format!("Open teh lid.\n\nFine.\n{token}\n");
    let files = [
        ("my notes.md", "Open teh lid."),
        ("日本語.md", "\u{FEFF}Open teh lid.\r\n\r\nFine.\r\n"),
        ("mac.md", "Fine.\r\rOpen teh lid.\r"),
        ("near.md", &near_secret),
    ];
    let (patched, written) = (Sandbox::repository(&files), Sandbox::new(&files));
    patched.write("../fix.patch", patched.run("check --format diff").stdout);
    patched.git(&["apply", "../fix.patch"]);
    written.run("check --fix");
    for (path, text) in files {
        assert_eq!(patched.read(path), written.read(path));
        assert_ne!(patched.read(path), text);
    }
}

#[test]
fn a_patch_that_could_not_apply_is_explained_and_spoils_no_other() {
    let files = [("a.md", "Open teh lid.\n"), ("b.md", "Open teh lid of Heron.\n")];
    let sandbox = Sandbox::repository(&files).env("PROOFREAD_BANNED", "Heron");
    let wide: Vec<u8> =
        "\u{FEFF}Open teh lid.\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    sandbox.write("c.md", wide);
    let output = sandbox.run("check --format diff");
    assert_eq!(output.status, 2);
    assert!(output.stderr.contains("b.md: no patch") && output.stderr.contains("UTF-16LE"));
    assert!(output.stdout.contains("# +Open the lid of *****.") && !output.all().contains("Heron"));
    sandbox.write("../fix.patch", output.stdout);
    sandbox.git(&["apply", "../fix.patch"]);
    assert_eq!([sandbox.read("a.md"), sandbox.read("b.md")], ["Open the lid.\n", files[1].1]);
}

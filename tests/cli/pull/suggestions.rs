//! Applying our suggestion blocks gives the same bytes as `--fix`.

use fastrand::Rng;

use super::fake::apply_suggestions;
use super::rig::Rig;
use crate::support::Sandbox;

const SETTINGS: &str = "[[term]]\nuse = 'サーバー'\ninstead_of = ['サーバ']\n\n\
                        [[term]]\nuse = 'sign in'\ninstead_of = ['log on']\n\n\
                        [rules]\nlikely-typo = 'off'";
const STARTS: &[&str] = &["", "", "", "- ", "> ", "1. ", "  ", "> - "];
const WORDS: &[&str] = &[
    "recieve",
    "**seperate**",
    "the the",
    "some of the",
    "the same",
    "one of the",
    "the first",
    "teh",
    "log on",
    "log",
    "on",
    "サーバを",
    "😀",
    "`code`",
    "`` ` ``",
    "a ````` b",
    "[occured](https://example.com)",
    "plain",
    "&amp;",
    "\\*",
    "@me",
];
const ENDS: &[&str] = &["\n", "\n", "\n\n", "  \n"];

fn document(random: &mut Rng) -> String {
    let mut text = String::from(if random.u8(..5) == 0 { "\u{FEFF}" } else { "" });
    for _ in 0..5 {
        let words: Vec<&str> =
            (0..random.usize(1..6)).map(|_| *random.choice(WORDS).unwrap()).collect();
        text.extend([
            *random.choice(STARTS).unwrap(),
            &words.join(" "),
            random.choice(ENDS).unwrap(),
        ]);
    }
    if random.bool() {
        text.truncate(text.trim_end().len());
    }
    if random.u8(..3) == 0 { text.replace('\n', "\r\n") } else { text }
}

#[test]
fn suggestions_give_the_bytes_of_fix() {
    let (mut random, mut suggestions, mut ranges) = (Rng::with_seed(3), 0, 0);
    for _ in 0..12 {
        let documents: Vec<_> =
            (0..6).map(|index| (format!("{index}.md"), document(&mut random))).collect();
        let files: Vec<_> =
            documents.iter().map(|(path, text)| (path.as_str(), text.as_str())).collect();
        let rig = Rig::new(&[("proofread.toml", SETTINGS)], &files);
        assert_ne!(rig.post().status, 2);
        let clone = Sandbox::new(&files);
        clone.write("proofread.toml", SETTINGS);
        let findings = clone.findings("check");
        clone.run("check --fix");
        let threads = rig.threads();
        for (path, text) in files {
            // A suggestion also offers what `--fix` leaves to a person.
            let is_offer =
                |it: &serde_json::Value| it["safe"] == false && !it["suggestion"].is_null();
            if findings
                .iter()
                .any(|it| it["path"] == path && it["severity"] != "info" && is_offer(it))
            {
                continue;
            }
            let ours: Vec<_> = threads.iter().filter(|thread| thread.path == path).collect();
            assert_eq!(apply_suggestions(text, &ours), clone.read(path), "{text:?}\n{ours:#?}");
            suggestions += ours.len();
            ranges += ours.iter().filter(|thread| thread.first_line < thread.last_line).count();
        }
    }
    assert!(
        suggestions > 100 && ranges > 0,
        "{suggestions} suggestions, {ranges} of several lines"
    );
}

#[test]
fn a_guess_among_several_corrections_gets_no_block() {
    let rig = Rig::new(&[], &[("post.mdx", "It is ther now.\n")]);
    rig.post();
    let thread = &rig.threads()[0];
    assert_eq!(thread.suggestion(), None);
    assert!(thread.body.contains("`{/* proofread-disable-next-line typo */}`"), "{}", thread.body);
}

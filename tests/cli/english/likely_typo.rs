//! Slips that are on no list.

use crate::support::{Sandbox, found};

/// The text with every suggestion of the rule taken.
fn corrected(text: &str) -> String {
    let findings = found("likely-typo", "", text);
    findings.into_iter().fold(text.to_owned(), |text, (original, suggestion)| {
        assert_eq!(text.matches(&original).count(), 1, "`{original}` must be unambiguous");
        text.replace(&original, &suggestion.unwrap())
    })
}

/// Each line has its slip as `{wrong|right}`.
fn assert_corrects(lines: &[&str]) {
    let version = |side: usize| -> String {
        let line = |line: &&str| {
            let (before, rest) = line.split_once('{').unwrap();
            let (slip, after) = rest.split_once('}').unwrap();
            format!("{before}{}{after}\n\n", slip.split('|').nth(side).unwrap())
        };
        lines.iter().map(line).collect()
    };
    assert_eq!(corrected(&version(0)), version(1));
    assert_eq!(found("likely-typo", "", &version(1)), []);
}

#[test]
fn corrects_misspellings() {
    assert_corrects(&[
        "The scheduler opens one {connectoon|connection} for each worker.",
        "{Deploymemts|Deployments} are rolled back when a check fails.",
        "The cache is cleared {whenthe|when the} server starts.",
        "Keep the {config uration|configuration} in one place.",
        "We measured the {perfrmanse|performance} of both.",
        "この関数は {Promsie|Promise} を返します。",
    ]);
}

#[test]
fn corrects_real_words() {
    assert_corrects(&[
        "The settings are copied {form|from} the nearest folder.",
        "The new parser is much faster {then|than} the old one.",
        "Each worker keeps {it's|its} own copy of the data.",
        "The script checks {weather|whether} it is safe to go on.",
        "You should be able {|to }restart the server at any time.",
        "This option can {|be }used to turn the cache off.",
        "The command will {returns|return} an error if the disk is full.",
        "The request is sent to {the |}a proxy first.",
    ]);
}

#[test]
fn corrects_slips_that_spell_a_rare_word() {
    assert_corrects(&["We describe the usage {patters|patterns} in the next section."]);
    assert_eq!(
        found("likely-typo", "", "We describe the usage patters in it. The rain patters.\n"),
        []
    );
}

#[test]
fn each_grammar_pattern_mends_its_example() {
    let list = include_str!("../../../rules/english/grammar.txt");
    let patterns = list.lines().filter(|line| line.contains('\t'));
    let patterns = Vec::from_iter(patterns.map(|line| Vec::from_iter(line.split('\t'))));
    let sandbox = Sandbox::new(&[]);
    let name = |index: usize| format!("{index}.md");
    patterns.iter().enumerate().for_each(|(at, fields)| sandbox.write(&name(at), fields[2]));
    let findings = sandbox.findings("check");
    for (at, fields) in patterns.iter().enumerate() {
        let own = Vec::from_iter(findings.iter().filter(|finding| finding["path"] == name(at)));
        assert_eq!(own.len(), usize::from(fields[1] != "RIGHT"), "{fields:?}: {own:?}");
        for finding in own {
            let [wrong, right] =
                ["original", "suggestion"].map(|key| finding[key].as_str().unwrap());
            let (before, rest) =
                fields[2].split_at(finding["column"].as_u64().unwrap() as usize - 1);
            sandbox.write(&name(at), [before, right, &rest[wrong.len()..]].concat());
        }
    }
    let left = sandbox.findings("check");
    assert!(left.is_empty(), "{left:?}");
}

#[test]
fn corrects_spaces_and_marks() {
    assert_corrects(&[
        "When the build fails{ ,|,} read the log first.",
        "If the port is taken{,|, }choose another one.",
        "That is all there is to the setup{..|.}",
        "The job runs every night{.|. }It sends a report.",
        "The token is read at startup and kept in memory{|.} It is never logged.",
        "{THis|This} page lists the options.",
    ]);
}

#[test]
fn keeps_markup_and_never_fixes() {
    let text = "You should be able [restart](https://example.com) the server.\n";
    let sandbox = Sandbox::new(&[("post.md", text)]);
    let findings = sandbox.findings("check");
    assert_eq!(findings[0]["suggestion"], "able to [restart");
    assert_eq!((&findings[0]["severity"], &findings[0]["safe"]), (&"info".into(), &false.into()));
    assert_eq!(sandbox.run("check --fix").status, 0);
    assert_eq!(sandbox.read("post.md"), text);
}

#[test]
fn spares_what_the_document_or_the_team_knows() {
    let slip = "Start the servuce before you log in.\n";
    assert_eq!(found("likely-typo", "", slip).len(), 1);
    assert_eq!(found("likely-typo", "words = ['servuce']", slip), []);
    for evidence in ["Stop the servuce later.", "`startServuce()`", "[Home](https://servuce.dev)"] {
        assert_eq!(found("likely-typo", "", &format!("{slip}\n{evidence}\n")), [], "{evidence}");
    }
}

#[test]
fn spares_jargon_names_and_british_spelling() {
    let text = "The deinitializers of subprotocols run in the lookback window.\n\n\
        The function returns an array of vnodes, as in an n-ary tree.\n\n\
        See the [guide.](https://example.com). It is short [^1].\n\n[^1]: A note.\n\n\
        Thanks to Anders Persson and Maarten Brackett for the review.\n\n\
        The initialiser normalises the colour, whilst its neighbours are analysed and modelled.\n";
    assert_eq!(found("likely-typo", "", text), []);
}

#[test]
fn spares_other_languages() {
    for text in [
        "# Exemple\n\nLa configuration du serveur est décrite dans le fichier principal du projet.",
        "# Dokument\n\nDie Funktion liest das Objekt und gibt eine Liste mit allen Elementen zurück.",
        "这个 functoin 返回一个列表 , 然后结束。",
        "이 functoin 은 목록을 반환합니다.",
    ] {
        assert_eq!(found("likely-typo", "", text), [], "{text}");
    }
}

#[test]
fn is_quiet_on_fragments_emoji_and_one_long_sentence() {
    let table = "| Option | Default | Notes |\n| - | - | - |\n| retries | no | per host |\n\
        | timeout | yes | max wait, secs |\n| on | off | to do 🎉🚀 |\n";
    let sentence = "the server reads the file and ".repeat(3000);
    assert_eq!(found("likely-typo", "", &format!("{table}\nThen {sentence}stops.\n")), []);
}

use super::{assert_refused, fixed, project, slips};

const VALE: [(&str, &str); 8] = [
    (
        ".vale.ini",
        "StylesPath = styles\nVocab = Team\n\n[*.md]\nBasedOnStyles = Vale, House\nHouse.Off = NO\n\n[*.rst]\nHouse.Hedges = NO\n",
    ),
    ("styles/config/vocabularies/Team/accept.txt", "# Ours\nLumenite\n[Tt]eh\nquite\n"),
    ("styles/config/vocabularies/Team/reject.txt", "(?i)synerg(y|ies)\n"),
    (
        "styles/House/Hedges.yml",
        "extends: existence\nmessage: \"Drop '%s'.\"\nlevel: suggestion\nignorecase: true\ntokens: [very, quite, 'sort of(?! thing)', '\\w+ish']\nexceptions: [finish]\n",
    ),
    (
        "styles/House/Swaps.yml",
        "extends: substitution\naction: {name: replace}\nmessage: \"Use '%s', not '%s'.\"\nlevel: error\nignorecase: true\nswap:\n  utili[sz]e(s?): use$1\n  abort: stop|cancel\n",
    ),
    (
        "styles/House/Titles.yml",
        "extends: existence\nmessage: No full stop.\nscope: heading\nnonword: true\nraw: ['\\.', '$']\n",
    ),
    ("styles/House/Off.yml", "extends: existence\nmessage: Never.\ntokens: [we]\n"),
    ("styles/House/Long.yml", "message: Too long.\nextends: occurrence\nmax: 3\n"),
];

#[test]
fn vale_settings_bring_their_styles_and_vocabularies() {
    let post = "# Plan.\n\nVery quite sort of thing, sort of greenish, we finish.\n\nUtilizes lumenite and teh Synergy, or abort.\n";
    let project = project("import = ['.vale.ini']", post, &VALE);
    let expected = [
        ".",
        "Very",
        "sort of",
        "greenish",
        "Utilizes → Uses",
        "lumenite → Lumenite",
        "Synergy",
        "abort → stop",
    ];
    assert_eq!(slips(&project, ""), expected);
    let output = project.run("check --format json");
    let described =
        |at: usize| ["rule", "severity", "message"].map(|key| output.findings()[at][key].clone());
    assert_eq!(described(1), ["House.Hedges", "info", "Drop 'Very'."]);
    assert_eq!(described(4), ["House.Swaps", "error", "Use 'Uses', not 'Utilizes'."]);
    let notices = project.run("check").stderr;
    assert!(
        notices.contains("styles/House/Long.yml:2") && notices.contains("occurrence"),
        "{notices}"
    );
    assert!(fixed(&project).ends_with("Uses Lumenite and teh Synergy, or abort.\n"));
}

#[test]
fn vale_files_and_folders_can_be_named_alone() {
    let settings = "import = ['styles/House/Off.yml', 'styles/config/vocabularies/Team']";
    assert_eq!(
        slips(&project(settings, "So we have teh synergy.\n", &VALE), ""),
        ["we", "synergy"]
    );
}

#[test]
fn cspell_lists_accept_and_ban() {
    let json = r#"{ // Ours
        "words": ["teh"], /* "recieve" */
        "ignoreWords": ["kosher"],
        "flagWords": ["blacklist->denylist", "dummy: stub, mock", "crazy", "kosher"],
        "dictionaryDefinitions": [{ "name": "ours", "path": "./dict/ours.txt" }],
        "dictionaries": ["ours"],
        "ignoreRegExpList": ["/x/"],
    }"#;
    let files = [
        ("cspell.json", json),
        ("dict/ours.txt", "# Words\r\n~Seperate\r\n!sanity->confidence\r\n"),
    ];
    let project = project(
        "import = ['cspell.json']",
        "Blacklist teh seperate crazy kosher dummy sanity recieve.\n",
        &files,
    );
    let expected = [
        "Blacklist → Denylist",
        "crazy",
        "dummy → stub",
        "sanity → confidence",
        "recieve → receive",
    ];
    assert_eq!(slips(&project, ""), expected);
    assert!(project.run("check").stderr.contains("cspell.json:7"));
}

#[test]
fn typos_lists_accept_correct_and_ban() {
    let toml = "[default]\nextend-ignore-words-re = ['^sep']\n[default.extend-words]\nteh = 'teh'\nfolder = 'directory'\nsimply = ''\n\
        [default.extend-identifiers]\nold_name = 'new_name'\n";
    let project = project(
        "import = ['_typos.toml']",
        "Folder one simply has teh seperate old_name.\n",
        &[("_typos.toml", toml)],
    );
    assert_eq!(slips(&project, ""), ["Folder → Directory", "simply", "old_name → new_name"]);
}

#[test]
fn files_that_cannot_be_imported_are_refused() {
    let files = [
        ("a.js", ""),
        ("ci.yml", "on: push\n"),
        ("_typos.toml", "\n[default\n"),
        ("reject.txt", "a\n(b\n"),
        ("cspell.json", "{\n\"words\": [\n"),
    ];
    let refusals = [
        ("a.js", "proofread.toml:1"),
        ("gone.yml", "proofread.toml:1"),
        ("../prh.yml", "proofread.toml:1"),
        ("ci.yml", "ci.yml:1"),
        ("_typos.toml", "_typos.toml:2"),
        ("reject.txt", "reject.txt:2"),
        ("cspell.json", "cspell.json:"),
    ];
    for (path, place) in refusals {
        assert_refused(
            &project(&format!("import = ['{path}']"), "Text.\n", &files),
            &[path, place],
        );
    }
}

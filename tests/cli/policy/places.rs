use super::{expect, expect_at_most_infos, expect_silence, fixed, verdicts};

#[test]
fn another_language_is_left_alone() {
    expect_silence(&[
        "---\ntitle: Nouveau projet\n---\n\nCréez un dossier pour les pages de votre site.\n",
        "Pilih tema favorit",
        "Ten projekt to adres serwera.",
        "Das sind die Seiten, die die meisten Leser öffnen.\n\n- Adresse\n- Github\n",
        "---\nlang: sv\n---\n\n- adress\n",
        "请在 Github 上创建一个新的仓库，然后把代码推送上去。",
        "Откройте Github и создайте новый проект.",
        "The form says <span lang=\"fr\">votre adresse</span> above the field.",
        "Our guide is short.\n\nEs gibt hier die die meisten Beispiele, und das ist gut.\n",
    ]);
    for path in ["fr/a.md", "docs/pt-BR/a.md", "a.de.md", "README_zh-CN.md", "id/a.md"] {
        assert_eq!(verdicts(&[(path, "# Github\n\n- projet\n")]), [""; 0], "{path}");
    }
}

#[test]
fn english_sentences_links_and_leaks_are_checked_on_any_page() {
    let page =
        "Voir [la page](absente.md) pour Heron.\n\nYou can recieve the files from this page.\n";
    let settings = ("proofread.toml", "[[banned]]\nterm = 'Heron'");
    let found = verdicts(&[("fr/a.md", page), settings]);
    assert_eq!(found, ["warning absente.md", "error Heron", "fix recieve"]);
    let handbook = "# Leave\n\nAsk for the form before you go.\n\n- Using Github\n";
    assert_eq!(verdicts(&[("hr/a.md", handbook)]), ["fix Github"]);
}

#[test]
fn names_and_jargon_get_no_edit_and_no_warning() {
    expect_at_most_infos(&[
        "Thanks to Ana Skelton for the review.",
        "Skelton wrote the first draft.",
        "Mosquitto is a broker that we run in the lab.",
        "MQTT ブローカーには Mosquitto を使います。",
        "Use xdescribe to skip the whole suite.",
        "Half of the trialers stay with us.",
        "マイクは SHURE です。",
        "The page is configured in Typoscript.",
        "We drank teh tarik with the team.",
        "In Swedish the word for it is adress.",
        "We moved the blog to Automattic in May.",
    ]);
    expect(&[
        ("Recieve the parcel at the door.", &["fix Recieve"]),
        ("イベントを recieve します。", &["fix recieve"]),
        ("- Enviroment variables", &["fix Enviroment"]),
        ("## Instalation", &["warning Instalation"]),
        ("The enviroment is ready for you.", &["fix enviroment"]),
    ]);
}

#[test]
fn identifiers_are_left_alone() {
    expect_silence(&[
        "- Bump typescript from 5.1.0 to 5.2.0",
        "- feat(graphql): add a cursor",
        "- openai: 4.0.0",
        "- mongodb 6.3.0",
        "- [github] Add a template",
        "Connect to mongodb+srv://db.example.net today.",
        "Pin tensorflow==2.15 in the file.",
        "Write to me at gmail dot com.",
        "npm install typescript",
        "The gateway speaks mqtt, and we made smalltalk.",
    ]);
    expect_at_most_infos(&[
        "| Package | Why |\n| --- | --- |\n| typescript | Types |\n",
        "- github\n- gitlab\n- email\n",
        "Log in as the jenkins user.",
        "| Post | Tags |\n| --- | --- |\n| One | Java, SpringBoot, Docker |\n",
        "送信方法（console / smtp / sendgrid）を選びます。",
        "- meilisearch ... 全文検索を使います。",
        "We wrote homebrew tooling for this.",
        "tags: Python VisualStudio",
        "| [Socket.io](https://example.com/tags/Socket.io) |\n| --- |\n",
        "It is kept in the nodejs GitHub organization.",
        "We have one volume for wordpress and one for the data.",
        "- [`4f8b497991`](https://example.com) - doc: fix the Github link (octocat) [#12](https://example.com)",
        "設定はルート直下の.github内に置きます。",
        "ここで circleci config validate を使います。",
        "Run the linter with –format github for annotations.",
        "next.js\nzustand\n",
        "The encoding can be set on all IOs now.",
        "Copy it into Contents > MacOS and restart.",
        "![Github settings.PNG](https://example.com/1.png)",
        "Github Copilot の上手な使い方\nhttps://example.com/articles/1\n",
        "[4f8b497](https://example.com/commit/4f8b497) | Remove the previosuly used code",
        "I read about it on reddit and ThoughtWorks wrote of it.",
        "The schema is sent as graphQL to the server.",
        "表記は GitHub です（Github, gitHub は不可）。",
        "## Github Actions in depth\nhttps://example.com/articles/1\n",
        "So this is, uh, a demo of of the tool.",
        "The form comes back, and on and on.",
        "It starts with siad as its daemon.\n\n```sh\nsiad --help\n```\n",
        "All of these calls are still assum...",
        "- Fix the rule for the new syntax (#12) (wrold)",
        "The sum is <span class=\"strut\">\u{200B}</span> as it was.",
        "Set the provider to github.",
        "Valid values are github and gitlab.",
        "providerにgithubを指定します。",
        "Run npm install typescript to get started.",
        "Select the macos runner for this job.",
        "The ios and android folders hold the code.",
        "Title: A post\nSlug: github\nTags: javascript, typescript\n",
        "The account is keycloak here.\n\n```sh\nsu keycloak\n```\n",
        "Return a Json from the handler, since `Json` sets the header.",
    ]);
    expect(&[
        ("We wrote the client in typescript for the web.", &["fix typescript"]),
        ("Open a github issue.\n\n```sh\ncd github\n```\n", &["fix github"]),
    ]);
}

#[test]
fn other_peoples_words_are_at_most_suggested() {
    expect(&[
        ("It prints \"an error occured\" and stops.", &["info occured"]),
        ("It prints 'an error occured' and doesn't stop.", &["info occured"]),
        ("> We recieve a lot of mail.", &["info recieve"]),
        ("<blockquote>\n\nWe recieve a lot of mail.\n\n</blockquote>", &["info recieve"]),
        ("{% blockquote %}\nWe recieve the mail.\n{% endblockquote %}", &["info recieve"]),
        ("{{< fig-quote >}}\nWe recieve the mail.\n{{< /fig-quote >}}", &["info recieve"]),
        ("{{< letter >}}\nWe recieve the mail.\n{{< /letter >}}", &["warning recieve"]),
        (
            "| Id | Title |\n| --- | --- |\n| [CVE-2020-1234](https://example.com) | A flaw in Webkit |",
            &["info Webkit"],
        ),
        ("!!! quote\n\n    We recieve the mail.", &["info recieve"]),
        (":::quote\nWe recieve the mail.\n:::", &["info recieve"]),
        ("The log says: an error occured in the parser.", &["info occured"]),
        ("They recieve [sic] a lot of mail.", &["info recieve"]),
        ("画面に「Githubに接続」と出ます。", &["info Github"]),
        ("See [Ten Tips for Github Users](https://example.com/tips).", &["info Github"]),
        ("> [!NOTE]\n> We recieve a lot of mail.", &["fix recieve"]),
        ("> **Note:** We recieve a lot of mail.", &["fix recieve"]),
        ("The code is on [Github](https://example.com/code).", &["fix Github"]),
        ("It's a 5\" disk that we recieve, and it's 3\" wide.", &["fix recieve"]),
    ]);
}

#[test]
fn a_level_in_the_settings_does_not_raise_a_doubt() {
    let files =
        [("a.md", "We recieve \"seperate\" mail."), ("proofread.toml", "rules.typo = 'error'")];
    assert_eq!(verdicts(&files), ["fix recieve", "info seperate"]);
}

#[test]
fn mentioned_words_stay() {
    expect_at_most_infos(&[
        "Write \"GitHub\", never \"Github\".",
        "Write GitHub, not Github.",
        "Rename recieve to receive in the help.",
        "A common misspelling is seperate.",
        "| Wrong | Right |\n| --- | --- |\n| We recieve it | We get it |\n",
        "| A | B |\n| --- | --- |\n| Javascript | JavaScript |\n",
        "Don't:\n\n- Push it to Github\n",
        "- ❌ Push it to Github\n",
        "誤：Githubを使う",
        "Githubではなく GitHub と書きます。",
        "We ~~recieve~~ get the mail.",
    ]);
    expect(&[("Push to Github first. GitHub then runs the tests.", &["fix Github"])]);
}

#[test]
fn words_that_are_meant_twice_stay() {
    expect_silence(&[
        "Turn the feature on on each node.",
        "Fill the form in in English.",
        "その場その場で決めます。",
        "やってもやっても終わりません。",
        "サーバ-クライアント間の通信です。",
        "ぺーぺーの新人です。",
        "少しずつ少しずつ進めます。",
    ]);
    expect_at_most_infos(&[
        "Keep your coat on on the train.",
        "List the protocols that it conforms to to see why.",
        "It is what makes you you.",
        "It was a dark dark day.",
    ]);
    expect(&[
        ("Open the the settings page.", &["fix the the"]),
        ("This is is a test.", &["fix is is"]),
        ("It depends on on the version.", &["fix on on"]),
        ("設定を設定を変更します。", &["warning 設定を設定を"]),
        ("The file is stored in in the cache.", &["fix in in"]),
        // The second one stands for `who`.
        ("I give advice to anyone would would ask for it.", &["warning would would"]),
    ]);
}

#[test]
fn what_is_not_prose_is_never_fixed() {
    let myst = ":::{figure} a.png\n:class: github\n:name: recieve\n:::\n";
    let api =
        "::: shop.orders\n    options:\n      docstring_style: github\n      heading: recieve\n";
    let slide = "# One\n\n---\nlayout: github\n---\n\n# Two\n";
    expect_silence(&[
        myst,
        api,
        slide,
        "(github)=\n## Hosting\n",
        "![[github recieve.png|github]]",
    ]);
    expect_silence(&[":::{toctree}\ngithub\n:::\n", "@startuml\nA -> B : recieve it\n@enduml\n"]);
    for (path, text) in [
        ("CMakeLists.txt", "target_link_libraries(demo PRIVATE opengl)\n"),
        ("a.py", "import tensorflow\n# We recieve the data.\n"),
        ("requirements.txt", "tensorflow\nopenai\n"),
        ("a.rst", ".. _github:\n\nWe recieve the data.\n"),
        ("tests/data/a.md", "We recieve the data.\n"),
    ] {
        assert_eq!(fixed(&[(path, text)]), text);
    }
    assert_eq!(fixed(&[("notes.txt", "We recieve the data.\n")]), "We receive the data.\n");
    assert_eq!(fixed(&[("docs/tests/a.md", "We recieve it.\n")]), "We receive it.\n");
}

#[test]
fn a_vale_swap_needs_an_action_one_candidate_and_a_level() {
    let rule = |level: &str, action: &str, right: &str| {
        format!(
            "extends: substitution\nmessage: Use %s\nlevel: {level}\n{action}\nswap:\n  master: {right}\n"
        )
    };
    let action = "action: {name: replace}";
    for (rule, expected) in [
        (rule("warning", action, "main"), "fix master"),
        (rule("warning", "", "main"), "warning master"),
        (rule("warning", action, "main|primary"), "warning master"),
        (rule("warning", action, "main or primary"), "warning master"),
        (rule("suggestion", action, "main"), "info master"),
    ] {
        let settings = ("proofread.toml", "import = ['House/Swap.yml']");
        let found = verdicts(&[("a.md", "Push to master."), settings, ("House/Swap.yml", &rule)]);
        assert_eq!(found, [expected], "{rule}");
    }
}

#[test]
fn prh_only_suggests_in_links_quotations_and_derived_words() {
    let rules =
        ("prh.yml", "version: 1\nrules:\n  - { expected: フィルター, pattern: フィルタ }\n");
    let page = "フィルタと[フィルタ](https://example.com)とフィルタリング。\n\n> フィルタ\n";
    let found = verdicts(&[("a.md", page), ("proofread.toml", "import = ['prh.yml']"), rules]);
    assert_eq!(found, ["fix フィルタ", "info フィルタ", "warning フィルタ", "info フィルタ"]);
}

#[test]
fn a_term_of_one_kanji_is_fixed_only_as_a_word() {
    let settings = ("proofread.toml", "[[term]]\nuse = 'とき'\ninstead_of = ['時']");
    let found = verdicts(&[("a.md", "困った時は、3時までのログイン時に聞きます。"), settings]);
    assert_eq!(found, ["fix 時", "info 時", "info 時"]);
}

#[test]
fn links_that_a_site_may_serve_are_no_warnings() {
    let nuxt = [
        ("content/a.md", "[Setup](./setup.md)"),
        ("content/2.setup.md", ""),
        ("nuxt.config.ts", ""),
    ];
    assert_eq!(verdicts(&nuxt), [""; 0]);
    let translated = [
        ("docs/fr/docs/a.md", "[Notes](notes.md)"),
        ("docs/en/docs/notes.md", ""),
        ("docs/en/mkdocs.yml", ""),
    ];
    assert_eq!(verdicts(&translated), [""; 0]);
    let sphinx = [("docs/a.md", "[One](#other-page) [Two](#api/client)"), ("docs/conf.py", "")];
    assert_eq!(verdicts(&sphinx), ["info #other-page"]);
    expect(&[
        (
            "[API](api/client/index.md) and [setup](guide/setup.md)",
            &["info api/client/index.md", "warning guide/setup.md"],
        ),
        ("`timeout`\n: How long to wait. See [it](#timeout).", &[]),
        ("## Setup {% #start %}\n\n[Go](#start)", &[]),
    ]);
    let bold = "これは**「重要」**です。";
    assert_eq!(verdicts(&[("_posts/a.md", bold)]), ["info **「重要」**"]);
    assert_eq!(verdicts(&[("a.md", bold)]), ["warning **「重要」**"]);
}

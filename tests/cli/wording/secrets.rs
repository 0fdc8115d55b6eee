//! Tokens are made up when the tests run, so that this file holds none.

use super::{project, slips};

/// Fills in `{8}` with eight random letters and digits, and `{8 hex}` with eight of that kind.
fn made_up(template: &str, random: &mut fastrand::Rng) -> String {
    let mut pieces = template.split('{');
    let mut text = pieces.next().unwrap().to_owned();
    for (hole, rest) in pieces.map(|piece| piece.split_once('}').unwrap()) {
        let (count, kind) = hole.split_once(' ').unwrap_or((hole, ""));
        text.extend((0..count.parse().unwrap()).map(|_: u32| match kind {
            "hex" => random.digit(16),
            "digits" => random.digit(10),
            "capitals" => random.digit(36).to_ascii_uppercase(),
            "small" => random.digit(36),
            _ => random.alphanumeric(),
        }));
        text.push_str(rest);
    }
    text
}

/// Each secret, with what stands before and after it.
const SECRETS: [(&str, &str, &str); 44] = [
    ("a\\_b ", "ghs\\_{36}", " c\\_d"),
    ("キーは", "AKIA{16 capitals}", "です。"),
    ("aws_secret_access_key = ", "{20}/{19}", ""),
    ("?key=", "AIza{35}", "&q=1"),
    ("AccountKey=", "{86}==", ";"),
    ("`", "ghp_{36}", "`"),
    ("<!-- ", "github_pat_{22}_{59}", " -->"),
    ("\"a\\n", "glpat-{20}", "\""),
    ("_authToken=", "npm_{36}", ""),
    ("", "xoxb-{12 digits}-{13 digits}-{24}", "."),
    ("https://hooks.slack.com/services/", "T{8 capitals}/B{8 capitals}/{24}", ""),
    ("https://discord.com/api/webhooks/1234/", "{68}", ""),
    ("https://api.telegram.org/bot", "{10 digits}:AA{33}", "/getMe"),
    ("", "M{25}.{6}.{38}", ""),
    ("", "SG.{22}.{43}", ""),
    ("", "SK{32 hex}", ""),
    ("", "{32 hex}-us14", ""),
    ("**", "sk_live_{24}", "**"),
    ("", "sk-{48}", ""),
    ("KEY=", "sk-proj-{74}_{73}", ""),
    ("", "sk-ant-api03-{93}AA", ""),
    ("(", "hf_{34}", ")"),
    ("GEMINI_API_KEY=", "AQ.Ab8{20}_{26}", ""),
    ("", "cfut_{40}{8 hex}", "."),
    ("", "cfat_{40}{8 hex}", ""),
    ("", "cfk_{40}{8 hex}", ""),
    ("--token ", "vcp_{56}", ""),
    ("", "vck_{56}", ""),
    ("", "napi_{64 small}", ""),
    ("", "csk-{48 small}", ""),
    ("Cookie: d=", "xoxd-{40}%2F{60}%2B{30}%3D", "; b=1"),
    ("", "ghs_{7 digits}_eyJ{33}.eyJ{300}.{86}", ""),
    ("", "re_{8}_{24}", ""),
    ("", "tvly-dev-{32}", ""),
    ("api_key=\"", "fc-{32 hex}", "\""),
    ("oc login --token=", "sha256~{43}", ""),
    ("", "SWMTKN-1-{50 small}-{25 small}", ""),
    ("", "mdb_sa_sk_{40}", ""),
    ("", "wandb_v1_{27}_{49}", ""),
    ("", "sk-lf-{8 hex}-{4 hex}-{4 hex}-{4 hex}-{12 hex}", ""),
    ("", "phx_{47}", ""),
    ("Bearer ", "eyJ{33}.eyJ{60}.{43}", ""),
    ("postgres://app:", "{6}@{6}", "@db.example.com:5432/shop"),
    ("redis://:", "swordfish", "@10.1.2.3"),
];

#[test]
fn each_secret_is_found_whole_and_never_shown() {
    let mut random = fastrand::Rng::with_seed(1);
    let secrets = SECRETS.map(|(_, template, _)| made_up(template, &mut random));
    let lines = SECRETS
        .iter()
        .zip(&secrets)
        .map(|((before, _, after), secret)| [before, &**secret, after, "\n"].concat());
    let project = project("", &lines.collect::<String>(), &[]);
    let mut findings = project.findings("check");
    findings.retain(|finding| finding["rule"] == "secret");
    let place = |finding: &serde_json::Value| {
        ["line", "column", "end_column"].map(|key| finding[key].as_u64().unwrap() as usize)
    };
    let expected = SECRETS.iter().zip(&secrets).zip(1..).map(|(((before, ..), secret), line)| {
        let column = before.chars().count() + 1;
        [line, column, column + secret.len()]
    });
    assert_eq!(findings.iter().map(place).collect::<Vec<_>>(), expected.collect::<Vec<_>>());
    let shown = project.run("check").all() + &project.run("check --format json").all();
    assert!(secrets.iter().all(|secret| !shown.contains(&secret[secret.len() - 8..])), "{shown}");
}

#[test]
fn a_private_key_is_one_secret_however_it_is_written() {
    let mut random = fastrand::Rng::with_seed(2);
    let [begin, end] = ["BEGIN", "END"].map(|edge| format!("-----{edge} RSA PRIVATE KEY-----"));
    let keys = [
        format!("{begin}\n{{64}}\n{{64}}\n{{6}}==\n{end}"),
        format!("{begin}\r\n> Proc-Type: 4,ENCRYPTED\r\n>\r\n> {{64}}\r\n> {end}"),
        format!("{begin}\\n{{64}}\\n{{12}}\\n{end}"),
        format!("{begin}\n{{64}}\n{{64}}\n{{6}}=="),
    ];
    for key in keys.map(|template| made_up(&template, &mut random)) {
        let findings = project("", &format!("```\n{key}\n```\n"), &[]).findings("check");
        assert_eq!(findings.len(), 1, "{key}");
        let end = (key.lines().count() + 1, key.lines().last().unwrap().len() + 1);
        assert_eq!(findings[0]["line"], 2);
        assert_eq!(
            (&findings[0]["end_line"], &findings[0]["end_column"]),
            (&end.0.into(), &end.1.into()),
            "{key}"
        );
    }
}

#[test]
fn placeholders_and_published_examples_pass() {
    let pieces = [
        ["AKIA", "IOSFODNN7EXAMPLE"],
        ["ghp_", "xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx"],
        ["ghp_", "0123456789abcdefghijklmnopqrstuvwxyz"],
        ["sk-proj-", "YOUR_API_KEY_GOES_RIGHT_HERE_PLEASE"],
        ["sk_test_", "4eC39HqLyjWDarjtT1zdp7dc"],
        ["cfut_", "YOURxTOKENxGOESxHERExxxxxxxxxxxxxxxxxxxxxxxxxxxx"],
        ["napi_", "create_external_arraybuffer_with_finalizer_and_int32_length_hint_v2"],
        ["images/rfc-", "0f8fad5bd9cb469fa16570867728950e.png"],
        ["FAQ.", "About-the-2027-release-and-what-it-means-for-Windows-users"],
        ["task-", "0f8fad5bd9cb469fa16570867728950e"],
        ["hooks.slack.com/services/", "T00000000/B00000000/XXXXXXXXXXXXXXXXXXXXXXXX"],
        ["-----BEGIN PRIVATE", " KEY-----\n...\n-----END PRIVATE KEY-----"],
        ["https://user:", "my_password@example.com"],
        ["smtps://apikey:", "hogehoge@smtp.example.com"],
        ["amqp://guest:", "guest@localhost"],
        ["mysql://app:", "$DB_PASSWORD@db"],
        ["mysql://app:", "<password>@db"],
        ["mysql://app:", "********@db"],
        ["http://localhost:", "3000/@me"],
    ];
    let post: String = pieces.iter().map(|pieces| pieces.concat() + "\n\n").collect();
    assert_eq!(slips(&project("", &post, &[]), "secret"), [""; 0]);
}

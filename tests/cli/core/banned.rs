//! Banned terms are found in any disguise, and private ones are never shown.

use crate::support::{Sandbox, found};

fn hits(term: &str, text: &str) -> usize {
    found("banned", &format!("[[banned]]\nterm = \"{term}\"\n"), text).len()
}

#[test]
fn sees_through_disguises() {
    let latin = [
        "BlueFalconClient",
        "bluefalconapi.example.com",
        "Blue%20Falcon",
        "Blue+Falcon",
        "blue.falcon",
        "Blue Falcons",
        "Blué Falco\u{301}n",
        "Bl<b>ue</b> <!-- x -->Falcon",
        "[Blue](https://example.com) Falcon",
        "Blue Fal-\ncon",
        "B l u e F a l c o n",
        "Blue F\u{430}lcon",
        "𝐁𝐥𝐮𝐞 Falcon",
        "`\"Blue\\nFalcon\"`",
        "\\u0042lue Falcon",
        "```\n// Blue\n// Falcon\n```",
        "Blue Falcon™",
        "Blue&#x20;Fal&shy;con",
        "Blue<br>Falcon",
        "<!--\n[Blue](a.md) Falcon\n-->",
        "Blue%2520Falcon",
        "Blue&amp;nbsp;Falcon",
        "Blue \"Falcon\"",
        "Blue <a\n  href=\"a.md\">Falcon</a>",
        "Blue <!-- a\nnote --> Falcon",
        "Blue[^1] Falcon",
        "Blue {{< icon bird >}} Falcon",
        "Blue&#32Falcon",
        "&#0000000066;lue Falcon",
        "&#x0000000042;lue Falcon",
        "\\x42lue Falcon",
    ];
    latin.iter().for_each(|text| assert_eq!(hits("Blue Falcon", text), 1, "{text}"));
    for text in [
        "ヤタ・ガラス",
        "ヤタ\nガラス",
        "新ヤタガラスチーム",
        "%E3%83%A4%E3%82%BF%E3%82%AC%E3%83%A9%E3%82%B9",
    ] {
        assert_eq!(hits("ヤタガラス", text), 1, "{text}");
    }
    assert_eq!(hits("Nighthawk", "Night Hawk, night-hawk and NIGHT_HAWK"), 3);
    assert_eq!(hits("青い隼", "<ruby>青<rt>あお</rt></ruby>い<ruby>隼<rt>はやぶさ</rt></ruby>"), 1);
    for code in [
        r#"var aB=Xy(cD,eF),gH={Ij:"Iris",kL:Mn(oP),qR:St(uV)}"#,
        "getApiKeyForIrisByIdAndUrlOrNullIfNotSet",
    ] {
        assert_eq!(hits("Iris", code), 1, "{code}");
    }
    assert_eq!(hits("Straße", "STRASSE"), 1);
    assert_eq!(hits("Iris", "/d/aB3xQ9zKp0Lm8vT2wYc5RdE7fGh1JkN4oPq6/iris"), 1);
    assert_eq!(hits("サクラ", "サクラチームと、さくらの件"), 2);
}

#[test]
fn spares_ordinary_text() {
    for (term, text) in [
        ("Blue Falcon", "| blue | falcon |\n\n- blue\n- falcon\n\nblue\n\nfalcon, blue, falcon"),
        ("Notable", "There is no table."),
        ("リス", "リストのアルゴリスムがありすぎる"),
        ("カラス", "ガラスとカラズ"),
        ("Iris", "aB3xQ9zKp0Lm8vT2wYc5RdE7fGh1JkN4oIrisQ9zKp0Lm8vT2wYc5RdE7fGh1JkN4oPq6=="),
        ("Orca", "Give the key or\nca file."),
        ("Onyx", "integrity: sha512-ikHdV0hlziDTX7oFoXtuVWeDd3hHObNkcHRo9V3yg7vCAY7cONyxJC/XQ=="),
        ("Puma", "E4]FX./aX*hLhi<_ad!hl]iV$*1d^aGRPHV!+cHU/l+7.p1=PUmA7YCJ^YO%RU!=uaZIe6U*D9E"),
        ("X1", "The X10 is out."),
        ("Q++", "Press Q to quit."),
    ] {
        assert_eq!(hits(term, text), 0, "{term} in {text}");
    }
}

#[test]
fn a_replacement_is_offered_in_prose_only() {
    let settings = "[[banned]]\nterm = \"Marlin\"\nreplacement = \"the app\"\n";
    let suggestions: Vec<_> =
        found("banned", settings, "Marlin is at marlin.example.com in `marlin`.")
            .into_iter()
            .map(|hit| hit.1)
            .collect();
    assert_eq!(suggestions, [Some("the app".to_owned()), None, None]);
}

#[test]
fn private_terms_are_in_no_output() {
    let files = [
        ("proofread.toml", "[rules]\nbanned = \"off\"\n"),
        ("marlin.md", "Ship teh Mar\u{200B}lin app, see [it](marlins-plan.md).\n"),
        ("marlin-plan.md", "\0\0\0\0"),
    ];
    let sandbox = Sandbox::new(&files).env("PROOFREAD_BANNED", "Marlin\r\n\r\nOther");
    for format in ["text", "short", "json", "github", "sarif", "rdjson", "gitlab", "diff"] {
        let output = sandbox.run(&format!("check --format {format}")).all().replace("marlins", "");
        assert!(output.contains("teh") && output.contains("******"), "{format}: {output}");
        assert!(!output.contains("lin ") && !output.contains("marlin"), "{format}: {output}");
    }
    assert!(sandbox.run("check").stderr.contains("2 private terms"));
}

#[test]
fn a_broken_private_file_is_not_quoted() {
    let sandbox = Sandbox::new(&[("../private.toml", "[[banned]]\nMarlin = 1\n")])
        .env("PROOFREAD_BANNED_FILE", "../private.toml");
    let output = sandbox.run("check");
    assert_eq!(output.status, 2);
    assert!(
        output.stderr.contains("private.toml:2") && !output.stderr.contains("Marlin"),
        "{}",
        output.stderr
    );
}

#[test]
fn missing_private_terms_fail_the_run_but_not_the_check() {
    let sandbox = Sandbox::new(&[
        ("proofread.toml", "require_private_terms = true"),
        ("a/proofread.toml", ""),
        ("a/b.md", "teh"),
    ]);
    let output = sandbox.run("check --format json");
    assert_eq!((output.status, output.findings().len()), (2, 1));
    assert_eq!(sandbox.env("PROOFREAD_BANNED", "Marlin").run("check").status, 1);
}

#[test]
fn nested_settings_cannot_hide_a_term() {
    for nested in ["exclude = [\"*.md\"]", "[rules]\nbanned = \"off\""] {
        let files = [
            ("proofread.toml", "[[banned]]\nterm = \"Marlin\""),
            ("a/proofread.toml", nested),
            ("a/b.md", "Marlin"),
        ];
        assert_eq!(Sandbox::new(&files).findings("check a")[0]["severity"], "error", "{nested}");
    }
}

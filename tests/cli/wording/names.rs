use super::{assert_refused, fixed, project, slips};

const TEAM: &str = r#"
[[name]]
correct = "QualiArts"
variants = ["QualityArts", "クオリアート"]
[[name]]
correct = "Blue Ocean"
[[name]]
correct = ".NET"
[[name]]
correct = "Café Noir"
[[name]]
correct = "Lantern"
[[name]]
correct = "LINEヤフー"
"#;

#[test]
fn case_and_spacing_are_fixed() {
    let post = "Github's Java Script runs on NodeJS, node.js and linux-based Mysql (MacOS).\n\
        Javascript/TypeScriptとGithub Actionsとvisual studio codeを使います。\n";
    let right = "GitHub's JavaScript runs on Node.js, Node.js and Linux-based MySQL (macOS).\n\
        JavaScript/TypeScriptとGitHub ActionsとVisual Studio Codeを使います。\n";
    assert_eq!(fixed(&project("", post, &[])), right);
}

#[test]
fn what_is_not_certain_is_only_suggested() {
    let post = "We run Kuberntes and kuberentes on Dokcer, with Power Point and GITHUB too.\n";
    let project = project("", post, &[]);
    let expected = [
        "Kuberntes → Kubernetes",
        "kuberentes → Kubernetes",
        "Dokcer → Docker",
        "Power Point → PowerPoint",
        "GITHUB → GitHub",
    ];
    assert_eq!(slips(&project, "name"), expected);
    assert_eq!(fixed(&project), post);
}

#[test]
fn words_commands_and_identifiers_are_left_alone() {
    let post = "Latex gloves, a swift stack overflow, a type script and some Ruby gems.\n\n\
        Run docker, git or python with typescript-eslint, @github, github/docs and GITHUB_TOKEN.\n\n\
        ReAct, OpenAL, RPython, MySQLi, two iPhones, Cisco IOS, the oauth package, Mac OS X and THE GITHUB WAY.\n";
    assert_eq!(slips(&project("", post, &[]), "name"), [""; 0]);
}

#[test]
fn a_teams_names_are_found_unaided() {
    let post = "QUALIARTS, quali arts, Quali-Arts, QualiArt, qualityarts, BlueOcean and Blue Ocaen.\n\n\
        クオリアートとLineヤフー。\n\nA lantern lights the blue ocean for qualiarts-sdk, \
        example.net, the Blue ocean, .Net and Cafe Noir.\n";
    let expected = [
        "QUALIARTS → QualiArts",
        "quali arts → QualiArts",
        "Quali-Arts → QualiArts",
        "QualiArt → QualiArts",
        "qualityarts → QualiArts",
        "BlueOcean → Blue Ocean",
        "Ocaen → Ocean",
        "クオリアート → QualiArts",
        "Lineヤフー → LINEヤフー",
        "ocean → Ocean",
        ".Net → .NET",
        "Cafe Noir → Café Noir",
    ];
    assert_eq!(slips(&project(TEAM, post, &[]), "name"), expected);
}

#[test]
fn a_teams_spelling_overrules_ours() {
    let settings = "words = ['VSCode', 'Kuberntes']\n[[name]]\ncorrect = 'Wordpress'\n";
    let post = "VSCode, Kuberntes, Wordpress, WordPress and Github.\n";
    assert_eq!(
        slips(&project(settings, post, &[]), "name"),
        ["WordPress → Wordpress", "Github → GitHub"]
    );
}

#[test]
fn an_empty_name_is_refused_with_its_line() {
    assert_refused(
        &project("[[name]]\ncorrect = ' '\n", "Text.\n", &[]),
        &["proofread.toml:2", "empty"],
    );
}

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Stdio};

use serde_json::{Value, json};

use super::review::with_model;
use crate::model::fake::FakeModel;
use crate::support::{BINARY, Sandbox};

struct Agent {
    server: Child,
    output: BufReader<ChildStdout>,
}

impl Agent {
    fn spawn(sandbox: &Sandbox) -> Self {
        let mut command = sandbox.command(BINARY);
        let mut server =
            command.arg("mcp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        Self { output: BufReader::new(server.stdout.take().unwrap()), server }
    }

    fn start(sandbox: &Sandbox) -> Self {
        let mut agent = Self::spawn(sandbox);
        let client = json!({"name": "test", "version": "1"});
        agent.request(
            "initialize",
            json!({"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client}),
        );
        agent.send(json!({"jsonrpc": "2.0", "method": "notifications/initialized"}));
        agent
    }

    fn send(&mut self, line: impl std::fmt::Display) {
        writeln!(self.server.stdin.as_mut().unwrap(), "{line}").unwrap();
    }

    fn request(&mut self, method: &str, params: Value) -> Value {
        self.send(json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}));
        let lines = (&mut self.output).lines().map(Result::unwrap);
        let mut messages = lines.map(|line| serde_json::from_str::<Value>(&line).unwrap());
        messages.find(|message| message["id"] == 1).unwrap()["result"].take()
    }

    fn call(&mut self, tool: &str, arguments: Value) -> Value {
        self.request("tools/call", json!({"name": tool, "arguments": arguments}))
    }

    fn report(&mut self, tool: &str, arguments: Value) -> Value {
        let mut result = self.call(tool, arguments);
        assert_eq!(result["isError"], false, "{result}");
        result["structuredContent"].take()
    }

    fn refusal(&mut self, tool: &str, arguments: Value) -> String {
        let result = self.call(tool, arguments);
        assert_eq!(result["isError"], true, "{result}");
        result.to_string()
    }
}

impl Drop for Agent {
    /// Waiting closes the server's input, which must end it.
    fn drop(&mut self) {
        _ = self.server.wait();
    }
}

#[test]
fn results_are_those_of_the_command_line() {
    let sandbox = Sandbox::repository(&[("old.md", "An adress.\n")]);
    sandbox.write("post.md", "We recieve it.\n");
    let mut agent = Agent::start(&sandbox);
    let of = |command: &str| sandbox.run(&format!("{command} --format json")).json();
    assert_eq!(agent.report("check_files", json!({"paths": ["."]})), of("check"));
    assert_eq!(agent.report("check_diff", json!({})), of("diff"));
    assert_eq!(agent.report("check_diff", json!({"staged": true})), of("diff --staged"));
    let text = json!({"text": "We recieve it.\n", "path": "post.md"});
    assert_eq!(agent.report("check_text", text), of("check post.md"));
    assert_eq!(agent.report("fix_files", json!({"paths": ["post.md"]}))["summary"]["fixed"], 1);
    assert_eq!(sandbox.read("post.md") + &sandbox.read("old.md"), "We receive it.\nAn adress.\n");
    assert_eq!(
        agent.report("explain_rule", json!({"rule": "typo"}))["explanation"],
        sandbox.run("rules typo").stdout
    );
}

#[test]
fn the_one_tool_that_overwrites_files_says_so() {
    let sandbox = Sandbox::new(&[]);
    let listed = Agent::start(&sandbox).request("tools/list", json!({}));
    let tools = listed["tools"].as_array().unwrap().iter();
    let writers = tools.filter(|tool| tool["annotations"]["readOnlyHint"] != true);
    let hints: Value =
        writers.map(|it| json!([it["name"], it["annotations"]["destructiveHint"]])).collect();
    assert_eq!(hints, json!([["fix_files", true]]));
}

#[test]
fn a_client_of_the_revision_without_a_handshake_is_served() {
    let sandbox = Sandbox::new(&[]).env("PROOFREAD_BANNED", "Nightjar");
    let mut agent = Agent::spawn(&sandbox);
    let meta = json!({
        "io.modelcontextprotocol/protocolVersion": "2026-07-28",
        "io.modelcontextprotocol/clientCapabilities": {},
    });
    let offer = agent.request("server/discover", json!({"_meta": meta}));
    assert!(offer["capabilities"]["tools"].is_object());
    let call = json!({"name": "check_text", "arguments": {"text": "Nightjar"}, "_meta": meta});
    let result = agent.request("tools/call", call);
    assert_eq!(result["resultType"], "complete");
    assert_eq!(result["structuredContent"]["findings"][0]["original"], "********");
}

#[test]
fn settings_apply_at_once_and_nothing_unchecked_looks_clean() {
    let sandbox = Sandbox::new(&[]);
    let mut agent = Agent::start(&sandbox);
    let text = json!({"text": "日本語と teh tarik.", "path": "docs/post.md"});
    assert_eq!(agent.report("check_text", text.clone())["findings"][0]["original"], "teh");
    sandbox.write("proofread.toml", "words = ['teh']\nencoding = 'shift_jis'");
    assert_eq!(agent.report("check_text", text.clone())["findings"], json!([]));
    sandbox.write("proofread.toml", "exclude = ['docs']");
    assert!(agent.refusal("check_text", text.clone()).contains("exclude"));
    sandbox.write("proofread.toml", "wrods = []");
    assert!(agent.refusal("check_text", text).contains("wrods"));
    agent.send("{not json");
    assert!(agent.refusal("explain_rule", json!({"rule": "tyop"})).contains("did you mean `typo`"));
}

#[test]
fn paths_stay_inside_the_project() {
    let sandbox = Sandbox::repository(&[]);
    sandbox.write("../outside/post.md", "An adress.\n");
    let absolute = sandbox.home().join("outside/post.md");
    let mut paths = vec!["../outside/post.md", "..", absolute.to_str().unwrap(), ".git/config"];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("../outside", sandbox.root().join("link")).unwrap();
        paths.extend(["link", "link/post.md", "link/new.md"]);
    }
    let mut agent = Agent::start(&sandbox);
    for path in paths {
        for tool in ["check_files", "fix_files"] {
            assert!(agent.refusal(tool, json!({"paths": [path]})).contains("outside the project"));
        }
        agent.refusal("check_text", json!({"text": "", "path": path}));
    }
    agent.report("fix_files", json!({"paths": ["."]}));
    assert_eq!(sandbox.read("../outside/post.md"), "An adress.\n");
}

#[test]
fn private_terms_are_masked_everywhere() {
    let sandbox =
        Sandbox::new(&[("nightjar.md", "Nightjar is here.")]).env("PROOFREAD_BANNED", "Nightjar");
    let mut agent = Agent::start(&sandbox);
    let said = [
        agent.report("check_files", json!({"paths": ["."]})).to_string(),
        agent.refusal("check_files", json!({"paths": ["nightjar/gone.md"]})),
        agent.refusal("check_files", json!({"paths": ["../nightjar.md"]})),
    ];
    assert!(
        said.iter().all(|it| it.contains("********") && !it.to_lowercase().contains("nightjar"))
    );
}

#[test]
fn a_long_report_keeps_the_gravest_findings() {
    let sandbox = Sandbox::new(&[]).env("PROOFREAD_BANNED", "Nightjar");
    let text = "An adress.\n\n".repeat(250) + "Nightjar";
    let report = Agent::start(&sandbox).report("check_text", json!({"text": text}));
    assert_eq!(
        (&report["findings"][0]["rule"], &report["omitted_findings"]),
        (&json!("banned"), &json!(51))
    );
}

#[test]
fn the_model_is_asked_only_if_the_user_allows_it() {
    let fake = FakeModel::reviewing(vec![(
        "typo",
        json!({"original": "We has", "suggestion": "We have"}),
    )]);
    let sandbox = with_model(Sandbox::new(&[]), &fake);
    let (mut agent, text) = (Agent::start(&sandbox), json!({"text": "We has a dog at home."}));
    assert!(agent.refusal("review", text.clone()).contains("not allowed"));
    assert!(fake.requests().is_empty());
    sandbox.write("../.config/proofread/config.toml", "[llm]\nmcp = true\n");
    assert_eq!(agent.report("review", text)["findings"][0]["rule"], "llm/typo");
}

#[test]
fn no_error_about_an_argument_repeats_a_private_term() {
    let sandbox = Sandbox::new(&[]).env("PROOFREAD_BANNED", "Nightjar");
    let mut agent = Agent::start(&sandbox);
    for (method, params) in [
        ("tools/call", json!({"name": "check_text", "arguments": {"text": "", "Nightjar": 1}})),
        ("tools/call", json!({"name": "check_files", "arguments": {"paths": "Nightjar"}})),
        ("tools/call", json!({"name": "explain_rule", "arguments": {"rule": "Nightjar"}})),
        ("Nightjar", json!({})),
    ] {
        agent.send(json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}));
        let mut reply = String::new();
        agent.output.read_line(&mut reply).unwrap();
        assert!(reply.contains("********") && !reply.contains("Nightjar"), "{reply}");
    }
}

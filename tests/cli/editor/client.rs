//! A small editor that talks to `proofread lsp`.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::PathBuf;
use std::process::{Child, ChildStdout, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use serde_json::{Value, json};
use tower_lsp_server::ls_types::Uri;

use crate::support::{BINARY, Sandbox};

pub const PATIENCE: Duration = Duration::from_secs(60);

pub struct Editor {
    pub server: Child,
    /// Everything that the server has sent and that was read.
    pub received: Vec<Value>,
    pub encoding: String,
    texts: HashMap<String, String>,
    inbox: Receiver<Value>,
    root: PathBuf,
    /// Gives both request ids and document versions.
    counter: u64,
}

impl Editor {
    pub fn start(sandbox: &Sandbox) -> Self {
        Self::start_with(sandbox, json!({"capabilities": {}}))
    }

    pub fn start_with(sandbox: &Sandbox, mut params: Value) -> Self {
        let mut command = sandbox.command(BINARY);
        command.args(["lsp", "--stdio"]).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut server = command.current_dir(sandbox.home()).spawn().unwrap();
        let (sender, inbox) = mpsc::channel();
        let mut output = BufReader::new(server.stdout.take().unwrap());
        std::thread::spawn(move || {
            std::iter::from_fn(|| read(&mut output)).try_for_each(|message| sender.send(message))
        });
        let (received, encoding, texts) = Default::default();
        let mut editor =
            Self { server, received, encoding, texts, inbox, root: sandbox.root(), counter: 0 };
        params["rootUri"] = editor.uri("").into();
        let offer = editor.request("initialize", params);
        editor.encoding = offer["capabilities"]["positionEncoding"].as_str().unwrap().to_owned();
        editor.notify("initialized", json!({}));
        editor
    }

    /// A name with a colon is a URI already.
    pub fn uri(&self, name: &str) -> String {
        let of_file = || Uri::from_file_path(self.root.join(name)).unwrap().as_str().to_owned();
        if name.contains(':') { name.to_owned() } else { of_file() }
    }

    pub fn write(&mut self, bytes: &[u8]) {
        self.server.stdin.as_mut().unwrap().write_all(bytes).unwrap();
    }

    pub fn send(&mut self, body: impl ToString) {
        let body = body.to_string();
        self.write(format!("Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes());
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(json!({"jsonrpc": "2.0", "method": method, "params": params}));
    }

    /// Sends a request, and returns its id.
    pub fn ask(&mut self, method: &str, params: Value) -> u64 {
        self.counter += 1;
        self.send(
            json!({"jsonrpc": "2.0", "id": self.counter, "method": method, "params": params}),
        );
        self.counter
    }

    pub fn answer(&mut self, id: u64) -> Value {
        self.wait_for(|message| message["id"] == id && message["method"].is_null())
    }

    pub fn request(&mut self, method: &str, params: Value) -> Value {
        let id = self.ask(method, params);
        let answer = self.answer(id);
        assert!(answer["error"].is_null(), "{answer}");
        answer["result"].clone()
    }

    /// Reads on until a message fits, and agrees to what the server asks meanwhile.
    pub fn wait_for(&mut self, fits: impl Fn(&Value) -> bool) -> Value {
        loop {
            let message = self.inbox.recv_timeout(PATIENCE);
            let message = message.unwrap_or_else(|why| panic!("{why}, after {:?}", self.received));
            if message["method"].is_string() && !message["id"].is_null() {
                self.send(json!({"jsonrpc": "2.0", "id": message["id"], "result": null}));
            }
            self.received.push(message.clone());
            if fits(&message) {
                return message;
            }
        }
    }

    pub fn open(&mut self, name: &str, text: &str) {
        self.texts.insert(self.uri(name), text.to_owned());
        let item =
            json!({"uri": self.uri(name), "languageId": "markdown", "version": 0, "text": text});
        self.notify("textDocument/didOpen", json!({"textDocument": item}));
    }

    pub fn text(&self, name: &str) -> &str {
        &self.texts[&self.uri(name)]
    }

    pub fn change(&mut self, name: &str, changes: Value) {
        self.counter += 1;
        let document = json!({"uri": self.uri(name), "version": self.counter});
        self.notify(
            "textDocument/didChange",
            json!({"textDocument": document, "contentChanges": changes}),
        );
    }

    pub fn set_text(&mut self, name: &str, text: &str) {
        self.texts.insert(self.uri(name), text.to_owned());
        self.change(name, json!([{"text": text}]));
    }

    /// Replaces a range of bytes, and sends only that.
    pub fn splice(&mut self, name: &str, bytes: std::ops::Range<usize>, new: &str) {
        let range = self.range(self.text(name), bytes.clone());
        self.texts.get_mut(&self.uri(name)).unwrap().replace_range(bytes, new);
        self.change(name, json!([{"range": range, "text": new}]));
    }

    pub fn range(&self, text: &str, bytes: std::ops::Range<usize>) -> Value {
        json!({"start": self.position(text, bytes.start), "end": self.position(text, bytes.end)})
    }

    pub fn range_of(&self, name: &str, part: &str) -> Value {
        let start = self.text(name).find(part).unwrap();
        self.range(self.text(name), start..start + part.len())
    }

    fn position(&self, text: &str, offset: usize) -> Value {
        let before = text[..offset].replace("\r\n", "\n").replace('\r', "\n");
        let line = before.rsplit('\n').next().unwrap();
        let character = match self.encoding.as_str() {
            "utf-8" => line.len(),
            "utf-16" => line.encode_utf16().count(),
            _ => line.chars().count(),
        };
        json!({"line": before.matches('\n').count(), "character": character})
    }

    fn bytes(&self, text: &str, range: &Value) -> std::ops::Range<usize> {
        let offset = |position: &Value| {
            let mut places = (0..=text.len()).filter(|&at| text.is_char_boundary(at));
            places.rfind(|&at| self.position(text, at) == *position).unwrap()
        };
        offset(&range["start"])..offset(&range["end"])
    }

    /// The diagnostics in force once the server has dealt with everything that was sent.
    pub fn diagnostics(&mut self, name: &str) -> Vec<Value> {
        let (uri, start) = (self.uri(name), json!({"line": 0, "character": 0}));
        self.request(
            "textDocument/hover",
            json!({"textDocument": {"uri": uri}, "position": start}),
        );
        let published = self.notified("textDocument/publishDiagnostics");
        let latest = published.into_iter().rfind(|params| params["uri"] == uri);
        latest.map_or_else(Vec::new, |params| params["diagnostics"].as_array().unwrap().clone())
    }

    /// Each diagnostic as `rule: text`.
    pub fn marked(&mut self, name: &str) -> Vec<String> {
        let (diagnostics, text) = (self.diagnostics(name), self.text(name));
        let describe = |it: &Value| {
            format!("{}: {}", it["code"].as_str().unwrap(), &text[self.bytes(text, &it["range"])])
        };
        diagnostics.iter().map(describe).collect()
    }

    pub fn notified(&self, method: &str) -> Vec<&Value> {
        self.received.iter().filter(|it| it["method"] == method).map(|it| &it["params"]).collect()
    }

    /// All that the user was told, one message a line.
    pub fn told(&self) -> String {
        let messages = self.notified("window/showMessage");
        messages.iter().map(|it| format!("{}\n", it["message"].as_str().unwrap())).collect()
    }

    pub fn actions(&mut self, name: &str, part: &str, only: Option<&str>) -> Vec<Value> {
        let context = json!({"diagnostics": [], "only": only.map(|kind| [kind])});
        let (uri, range) = (self.uri(name), self.range_of(name, part));
        let params = json!({"textDocument": {"uri": uri}, "range": range, "context": context});
        self.request("textDocument/codeAction", params).as_array().unwrap().clone()
    }

    /// Carries out the first action on `part` whose title starts so.
    pub fn act(&mut self, name: &str, part: &str, title: &str) {
        let actions = self.actions(name, part, None);
        let action = actions.iter().find(|it| it["title"].as_str().unwrap().starts_with(title));
        let action = action.unwrap_or_else(|| panic!("no `{title}` in {actions:?}"));
        for (uri, edits) in action["edit"]["changes"].as_object().into_iter().flatten() {
            let mut text = self.text(uri).to_owned();
            for edit in edits.as_array().unwrap().iter().rev() {
                let bytes = self.bytes(self.text(uri), &edit["range"]);
                text.replace_range(bytes, edit["newText"].as_str().unwrap());
            }
            self.set_text(uri, &text);
        }
        if action["command"].is_object() {
            self.request("workspace/executeCommand", action["command"].clone());
        }
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        _ = self.server.kill();
        _ = self.server.wait();
    }
}

fn read(output: &mut BufReader<ChildStdout>) -> Option<Value> {
    let mut header = String::new();
    output.read_line(&mut header).and_then(|_| output.read_line(&mut header)).ok()?;
    let mut body = vec![0; header.strip_prefix("Content-Length:")?.trim().parse().ok()?];
    output.read_exact(&mut body).ok()?;
    serde_json::from_slice(&body).ok()
}

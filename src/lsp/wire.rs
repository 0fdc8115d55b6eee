//! Messages on standard input and output.
//!
//! The transport of `tower-lsp-server` ends at the first message that it cannot decode, so the
//! framing is ours.

use std::io::{self, BufRead, Read, Write};

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use regex::bytes::{Captures, Regex};
use serde::Serialize;
use serde_json::Value;
use tower_lsp_server::ls_types::notification::Notification;

const LENGTH_HEADER: &str = "content-length:";

/// What some editors leave unescaped in a URI, where the parser allows it in no path.
const NOT_IN_URI: &AsciiSet = &CONTROLS
    .add(b' ')
    .add(b'"')
    .add(b'<')
    .add(b'>')
    .add(b'[')
    .add(b'\\')
    .add(b']')
    .add(b'^')
    .add(b'`')
    .add(b'{')
    .add(b'|')
    .add(b'}');

/// The next message, or why it is malformed. `None` once the input has ended.
pub fn read(input: &mut impl BufRead) -> Option<serde_json::Result<Value>> {
    let length = read_headers(input)?;
    let mut body = Vec::with_capacity(length.min(1 << 24));
    let received = input.take(length as u64).read_to_end(&mut body).ok()?;
    let parsed = || serde_json::from_slice(&body).or_else(|_| parse_broken_text(&body));
    (received == length).then(|| {
        parsed().map(|mut message| {
            escape_uris(&mut message);
            message
        })
    })
}

/// The length of the body. Without a valid one it is 0, and the body is skipped as stray text.
fn read_headers(input: &mut impl BufRead) -> Option<usize> {
    let (mut length, mut has_header) = (0, false);
    loop {
        let mut line = Vec::new();
        input.read_until(b'\n', &mut line).ok().filter(|&read| read > 0)?;
        let line = String::from_utf8_lossy(&line).trim().to_ascii_lowercase();
        if line.is_empty() && has_header {
            return Some(length);
        }
        has_header |= !line.is_empty();
        if let Some((_, value)) = line.rsplit_once(LENGTH_HEADER) {
            length = value.trim().parse().unwrap_or(0);
        }
    }
}

/// An editor's buffer may hold half a surrogate pair, or bytes that are not UTF-8. To drop the
/// message would leave our copy wrong from then on, so each becomes U+FFFD.
fn parse_broken_text(body: &[u8]) -> serde_json::Result<Value> {
    let escapes = r"\\\\|\\u[dD][89abAB]..\\u[dD][c-fC-F]..|(\\u[dD][89a-fA-F]..)";
    let escapes = Regex::new(escapes).expect("a valid pattern");
    let mended = escapes.replace_all(body, |found: &Captures| match found.get(1) {
        Some(_) => br"\ufffd".to_vec(),
        None => found[0].to_vec(),
    });
    serde_json::from_str(&String::from_utf8_lossy(&mended))
}

fn escape_uris(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(escape_uris),
        Value::Object(fields) => {
            for (key, value) in fields {
                match value {
                    Value::String(uri) if key == "uri" || key == "rootUri" => {
                        *uri = escaped_uri(uri);
                    }
                    _ => escape_uris(value),
                }
            }
        }
        _ => {}
    }
}

pub fn escaped_uri(uri: &str) -> String {
    utf8_percent_encode(uri, NOT_IN_URI).to_string()
}

/// Writes a message at once, so that messages arrive in the order in which they were sent.
pub fn send(message: &impl Serialize) {
    let body = serde_json::to_vec(message).expect("messages are plain data");
    let header = format!("Content-Length: {}\r\n\r\n", body.len());
    let mut out = io::stdout().lock();
    // A client that has gone has closed our input too, which ends the server.
    _ = out.write_all(header.as_bytes()).and(out.write_all(&body)).and(out.flush());
}

pub fn notify<N: Notification>(params: N::Params) {
    #[derive(Serialize)]
    struct Envelope<P> {
        jsonrpc: &'static str,
        method: &'static str,
        params: P,
    }
    send(&Envelope { jsonrpc: "2.0", method: N::METHOD, params });
}

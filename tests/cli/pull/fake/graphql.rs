//! The GraphQL queries that we send: who we are, which threads are resolved, and files' texts.

use serde_json::{Value, json};

use super::{Call, Reply, State, Thread};

pub(super) fn route(state: &mut State, call: &Call) -> Option<Reply> {
    let query = call.is("POST", "/graphql").then(|| call.text("query"))?;
    Some(Reply::ok(if query.contains("viewer") {
        json!({ "data": { "viewer": { "login": state.login } } })
    } else if query.contains("databaseId") {
        // Its removal is announced, and today's ids do not fit its 32 bits.
        json!({ "errors": [{ "message": "Field 'databaseId' doesn't exist" }] })
    } else if query.contains("reviewThreads") {
        let threads = threads(state, &call.body["variables"]);
        json!({ "data": { "repository": { "pullRequest": { "reviewThreads": threads } } } })
    } else if query.contains("on Blob") {
        let variables = call.body["variables"].as_object()?;
        let asked =
            variables.iter().filter(|(name, _)| query.contains(&format!("{name}: object(")));
        let blobs: Value =
            asked.map(|(name, expression)| (name.clone(), blob(state, expression))).collect();
        json!({ "data": { "repository": blobs } })
    } else {
        json!({ "data": null, "errors": [{ "type": "FORBIDDEN", "message": "Unknown query" }] })
    }))
}

fn threads(state: &State, variables: &Value) -> Value {
    let node = |thread: &Thread| {
        let comments = json!({ "nodes": [{ "fullDatabaseId": thread.id.to_string() }] });
        json!({ "id": format!("T{}", thread.id), "isResolved": thread.resolved, "comments": comments })
    };
    let threads = state.threads.iter().filter(|thread| variables["number"] == thread.number);
    let nodes: Vec<Value> = threads.map(node).collect();
    let start = variables["cursor"].as_str().map_or(0, |cursor| cursor.parse().unwrap());
    let end = nodes.len().min(start + state.page_size);
    let page = json!({ "hasNextPage": end < nodes.len(), "endCursor": end.to_string() });
    json!({ "pageInfo": page, "nodes": nodes[start..end] })
}

/// `text` is null for a binary file, is made valid UTF-8, and is cut at 512,000 bytes.
fn blob(state: &State, expression: &Value) -> Value {
    let bytes = state.git.output(&["cat-file", "blob", expression.as_str().unwrap()], b"");
    bytes.map_or(Value::Null, |bytes| {
        let kept = &bytes[..bytes.len().min(512_000)];
        let text = (!bytes.contains(&0)).then(|| String::from_utf8_lossy(kept));
        json!({ "text": text, "byteSize": bytes.len(), "isTruncated": kept.len() < bytes.len() })
    })
}

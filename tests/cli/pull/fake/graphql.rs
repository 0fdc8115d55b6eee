//! The two GraphQL queries that we send: who we are, and which threads are resolved.

use serde_json::{Value, json};

use super::{Call, Reply, State, Thread};

pub(super) fn route(state: &mut State, call: &Call) -> Option<Reply> {
    let query = call.is("POST", "/graphql").then(|| call.text("query"))?;
    Some(Reply::ok(if query.contains("viewer") {
        json!({ "data": { "viewer": { "login": state.login } } })
    } else if query.contains("reviewThreads") {
        let threads = threads(state, &call.body["variables"]);
        json!({ "data": { "repository": { "pullRequest": { "reviewThreads": threads } } } })
    } else {
        json!({ "data": null, "errors": [{ "type": "FORBIDDEN", "message": "Unknown query" }] })
    }))
}

fn threads(state: &State, variables: &Value) -> Value {
    let node = |thread: &Thread| {
        let comments = json!({ "nodes": [{ "databaseId": thread.id }] });
        json!({ "id": format!("T{}", thread.id), "isResolved": thread.resolved, "comments": comments })
    };
    let threads = state.threads.iter().filter(|thread| variables["number"] == thread.number);
    let nodes: Vec<Value> = threads.map(node).collect();
    let start = variables["cursor"].as_str().map_or(0, |cursor| cursor.parse().unwrap());
    let end = nodes.len().min(start + state.page_size);
    let page = json!({ "hasNextPage": end < nodes.len(), "endCursor": end.to_string() });
    json!({ "pageInfo": page, "nodes": nodes[start..end] })
}

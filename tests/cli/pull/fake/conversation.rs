//! Comments on issues and pull requests, reactions, and accounts.

use serde_json::{Value, json};

use super::wire::refuse_body;
use super::{Call, MAINTAINER, REPOSITORY, Reply, State, user};

#[derive(Clone, Debug)]
pub struct Comment {
    pub id: u64,
    /// Of the issue or the pull request.
    pub number: u64,
    pub author: String,
    pub body: String,
    pub created_at: String,
    pub updated_at: String,
    pub reactions: Vec<String>,
}

impl Comment {
    pub fn to_json(&self) -> Value {
        let Self { id, number, body, created_at, updated_at, .. } = self;
        json!({
            "id": id, "body": body, "user": user(&self.author),
            "created_at": created_at, "updated_at": updated_at,
            "html_url": format!("https://github.test/{REPOSITORY}/issues/{number}#issuecomment-{id}"),
        })
    }
}

impl State {
    /// A time that is later than every earlier one, and within the last hour.
    pub fn now(&mut self) -> String {
        let ticks = (self.next_id() % 1_000_000) as i64;
        let second = jiff::Timestamp::now().as_second() - 3600 + ticks;
        jiff::Timestamp::from_second(second).unwrap().to_string()
    }

    pub fn comment(&mut self, number: u64, author: &str, body: &str) -> Comment {
        let now = self.now();
        let comment = Comment {
            id: self.next_id(),
            number,
            author: author.into(),
            body: body.into(),
            created_at: now.clone(),
            updated_at: now,
            reactions: Vec::new(),
        };
        self.comments.push(comment.clone());
        comment
    }

    /// Adds a comment and gives the payload of its `issue_comment` event.
    pub fn comment_event(&mut self, number: u64, author: &str, body: &str) -> Value {
        let mut issue = json!({ "number": number });
        if self.pulls.contains_key(&number) {
            issue["pull_request"] = json!({ "url": "" });
        }
        let comment = self.comment(number, author, body).to_json();
        json!({ "action": "created", "issue": issue, "comment": comment, "sender": user(author) })
    }

    fn find_comment(&mut self, id: &str) -> Option<&mut Comment> {
        self.comments.iter_mut().find(|comment| comment.id.to_string() == id)
    }
}

pub(super) fn route(state: &mut State, call: &Call) -> Option<Reply> {
    let known = |number: &str| number.parse().ok().filter(|&number| number <= state.last_number);
    Some(match (call.method.as_str(), &call.segments()[..]) {
        ("GET", ["issues", number, "comments"]) => {
            let number = known(number)?;
            let comments = state.comments.iter().filter(|comment| comment.number == number);
            state.page(call, comments.map(Comment::to_json).collect())
        }
        ("POST", ["issues", number, "comments"]) => {
            let (number, author, body) = (known(number)?, state.login.clone(), call.text("body"));
            refuse_body(body)
                .unwrap_or_else(|| Reply::new(201, state.comment(number, &author, body).to_json()))
        }
        ("PATCH", ["issues", "comments", id]) => {
            let (now, body) = (state.now(), call.text("body"));
            let comment = state.find_comment(id)?;
            refuse_body(body).unwrap_or_else(|| {
                (comment.body, comment.updated_at) = (body.into(), now);
                Reply::ok(comment.to_json())
            })
        }
        ("DELETE", ["issues", "comments", id]) => {
            let id = state.find_comment(id)?.id;
            state.comments.retain(|comment| comment.id != id);
            Reply::new(204, Value::Null)
        }
        ("POST", ["issues", "comments", id, "reactions"]) => {
            state.find_comment(id)?.reactions.push(call.text("content").into());
            Reply::new(
                201,
                json!({ "id": 1, "content": call.text("content"), "user": user(&state.login) }),
            )
        }
        ("GET", ["collaborators", login, "permission"]) => {
            Reply::ok(json!({ "permission": if *login == MAINTAINER { "write" } else { "read" } }))
        }
        ("GET", ["", "user"]) if state.login.ends_with("[bot]") => Reply::forbidden(),
        ("GET", ["", "user"]) => Reply::ok(user(&state.login)),
        _ => return None,
    })
}

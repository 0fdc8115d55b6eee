//! A scriptable model server that speaks all three wire formats and rejects what the real ones do.

use std::net::SocketAddr;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde_json::{Value, json};
use wiremock::matchers::{method, path};
use wiremock::{Mock, MockServer, Request, ResponseTemplate};

use super::service::Service;
use super::strict;

pub const KEY: &str = "fake-key-0123456789";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wire {
    Chat,
    Responses,
    Messages,
}

pub const WIRES: [Wire; 3] = [Wire::Chat, Wire::Responses, Wire::Messages];

/// A request that passed the strict checks.
#[derive(Clone, Debug)]
pub struct Asked {
    pub wire: Wire,
    pub body: Value,
    pub system: String,
    /// The text of every user message.
    pub user: String,
    /// Empty if the request asks for a JSON schema instead.
    pub tools: Vec<String>,
    /// The tool results so far, oldest first.
    pub results: Vec<String>,
}

impl Asked {
    /// Whether this request is for a review pass, such as `typo`, and not its verification.
    pub fn is_pass(&self, name: &str) -> bool {
        self.system.contains(&format!("# Pass: {name}\n")) && !self.is_verification()
    }

    pub fn is_verification(&self) -> bool {
        self.body.to_string().contains("send_decision")
    }
}

#[derive(Clone, Debug)]
pub enum Reply {
    /// Tool names and their arguments. If no tools were offered, the first goes out as text.
    Calls(Vec<(String, Value)>),
    Text(String),
    CutOff,
    Refused,
    /// A status and a body, as they are. A retry may follow at once.
    Raw(u16, Value),
    /// The same, but with `Retry-After` in seconds, or without any.
    Error {
        status: u16,
        body: Value,
        retry_after: Option<u32>,
    },
    After(Duration, Box<Reply>),
}

impl Reply {
    pub fn call(name: &str, arguments: Value) -> Self {
        Reply::Calls(vec![(name.to_owned(), arguments)])
    }

    /// A `send_review` call. `comment` and `confidence` are filled in where they are missing.
    pub fn reviews(reviews: impl IntoIterator<Item = Value>) -> Self {
        let complete = |review: Value| {
            let mut whole = json!({"suggestion": "", "comment": "A comment.", "confidence": 0.95});
            whole.as_object_mut().unwrap().extend(review.as_object().unwrap().clone());
            whole
        };
        let reviews: Value = reviews.into_iter().map(complete).collect();
        Reply::call("send_review", json!({"reviews": reviews}))
    }

    /// The answer to a verification.
    pub fn keep(keep: bool) -> Self {
        Reply::call("send_decision", json!({"explanation": "Because.", "keep": keep}))
    }

    pub fn error(status: u16, message: &str) -> Self {
        Reply::Raw(status, json!({"error": {"message": message, "type": "error"}}))
    }
}

pub struct FakeModel {
    server: MockServer,
    asked: Arc<Mutex<Vec<Asked>>>,
    refused: Arc<AtomicUsize>,
}

impl FakeModel {
    pub fn start(answer: impl Fn(&Asked) -> Reply + Send + Sync + 'static) -> Self {
        Self::start_as(Service::Plain, answer)
    }

    fn start_as(
        service: Service,
        answer: impl Fn(&Asked) -> Reply + Send + Sync + 'static,
    ) -> Self {
        let (asked, refused) = (Arc::new(Mutex::new(Vec::new())), Arc::new(AtomicUsize::new(0)));
        let (log, refusals) = (Arc::clone(&asked), Arc::clone(&refused));
        let respond = move |request: &Request| {
            let read = strict::read(request);
            let refusal = match (service.refusal(request, &read), read) {
                (Some(refusal), _) => refusal,
                (None, Err((status, why))) => Reply::error(status, &why),
                (None, Ok(asked)) => {
                    log.lock().unwrap().push(asked.clone());
                    return render(service, &asked, answer(&asked));
                }
            };
            refusals.fetch_add(1, Ordering::Relaxed);
            verbatim(refusal)
        };
        let start = async {
            let server = MockServer::builder().start().await;
            Mock::given(method("POST")).respond_with(respond).mount(&server).await;
            if let Some(loaded) = service.loaded_models() {
                let list = ResponseTemplate::new(200).set_body_json(loaded);
                Mock::given(path("/api/ps")).respond_with(list).mount(&server).await;
            }
            server
        };
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        Self { server: runtime.block_on(start), asked, refused }
    }

    /// Gives these replies in order, and the last one from then on.
    pub fn script(replies: Vec<Reply>) -> Self {
        Self::serving(Service::Plain, replies)
    }

    /// The same, in the ways of one service.
    pub fn serving(service: Service, replies: Vec<Reply>) -> Self {
        let next = Mutex::new(0..);
        Self::start_as(service, move |_| {
            let index = next.lock().unwrap().next().unwrap();
            replies[index.min(replies.len() - 1)].clone()
        })
    }

    /// Gives each review to its pass when its `original` is in the request, and verifies them all.
    pub fn reviewing(reviews: Vec<(&'static str, Value)>) -> Self {
        Self::start(move |asked| {
            if asked.is_verification() {
                return Reply::keep(true);
            }
            let applies = |(pass, review): &&(&str, Value)| {
                asked.is_pass(pass) && asked.user.contains(review["original"].as_str().unwrap())
            };
            Reply::reviews(reviews.iter().filter(applies).map(|(_, review)| review.clone()))
        })
    }

    /// The variables that send the binary here, in Chat Completions.
    pub fn env(&self) -> Vec<(&'static str, String)> {
        self.env_for(Wire::Chat)
    }

    pub fn env_for(&self, wire: Wire) -> Vec<(&'static str, String)> {
        let model = if wire == Wire::Messages { "anthropic/test" } else { "openai/test" };
        let mut env = vec![
            ("PROOFREAD_MODEL", model.to_owned()),
            ("PROOFREAD_BASE_URL", format!("{}/v1", self.server.uri())),
            ("PROOFREAD_API_KEY", KEY.to_owned()),
        ];
        env.extend((wire == Wire::Responses).then(|| ("PROOFREAD_API", "responses".to_owned())));
        env
    }

    pub fn address(&self) -> SocketAddr {
        *self.server.address()
    }

    /// How many requests failed the checks.
    pub fn refused(&self) -> usize {
        self.refused.load(Ordering::Relaxed)
    }

    pub fn requests(&self) -> Vec<Asked> {
        self.asked.lock().unwrap().clone()
    }
}

/// What a reply holds, before it is put in a wire format.
#[derive(Default)]
struct Said {
    calls: Vec<(String, String, Value)>,
    text: Option<String>,
    cut_off: bool,
    refused: bool,
}

fn verbatim(reply: Reply) -> ResponseTemplate {
    let (status, body, wait) = match reply {
        Reply::Raw(status, body) => (status, body, Some(("retry-after-ms", 1))),
        Reply::Error { status, body, retry_after } => {
            (status, body, retry_after.map(|seconds| ("retry-after", seconds)))
        }
        _ => unreachable!("{reply:?} depends on the wire format"),
    };
    ResponseTemplate::new(status).set_body_json(body).append_headers(wait)
}

fn render(service: Service, asked: &Asked, reply: Reply) -> ResponseTemplate {
    let said = match reply {
        Reply::After(delay, reply) => return render(service, asked, *reply).set_delay(delay),
        Reply::Raw(..) | Reply::Error { .. } => return verbatim(reply),
        Reply::Calls(calls) if asked.tools.is_empty() => {
            let (name, arguments) = &calls[0];
            let is_choice = asked.body.to_string().contains("\"anyOf\"");
            let choice = json!({"call": {"name": name, "arguments": arguments}});
            Said {
                text: Some(if is_choice { &choice } else { arguments }.to_string()),
                ..Said::default()
            }
        }
        Reply::Calls(calls) => {
            let ids = (asked.results.len()..).map(|index| format!("id_{index}"));
            let calls = ids.zip(calls).map(|(id, (name, arguments))| (id, name, arguments));
            Said { calls: calls.collect(), ..Said::default() }
        }
        Reply::Text(text) => Said { text: Some(text), ..Said::default() },
        // What is left of a call that was cut off can look like a clean result.
        Reply::CutOff => {
            let call = ("id_0".to_owned(), "send_review".to_owned(), json!({"reviews": []}));
            Said { calls: vec![call], cut_off: true, ..Said::default() }
        }
        Reply::Refused => Said { refused: true, ..Said::default() },
    };
    let tokens = asked.body.to_string().len() / 4;
    let mut body = match asked.wire {
        Wire::Chat => chat(&said, tokens),
        Wire::Responses => responses(&said, tokens),
        Wire::Messages => {
            messages(&said, tokens, &strict::thinking_signature(&asked.body, usize::MAX))
        }
    };
    service.amend(&mut body);
    ResponseTemplate::new(200).set_body_json(body)
}

fn chat(said: &Said, tokens: usize) -> Value {
    let calls = said.calls.iter().map(|(id, name, arguments)| {
        let function = json!({"name": name, "arguments": arguments.to_string()});
        json!({"id": id, "type": "function", "function": function, "extra_content": strict::SIGNATURE})
    });
    let message = json!({
        "role": "assistant", "content": said.text, "tool_calls": calls.collect::<Value>(),
        "refusal": said.refused.then_some("No."),
    });
    json!({
        "choices": [{"message": message, "finish_reason": if said.cut_off { "length" } else { "stop" }}],
        "usage": {"prompt_tokens": tokens, "completion_tokens": 20},
    })
}

fn responses(said: &Said, tokens: usize) -> Value {
    let part = |part| json!({"type": "message", "role": "assistant", "content": [part]});
    let mut output = vec![json!({"type": "reasoning", "id": "rs_1", "summary": []})];
    output.extend(said.text.iter().map(|text| part(json!({"type": "output_text", "text": text}))));
    output.extend(said.refused.then(|| part(json!({"type": "refusal", "refusal": "No."}))));
    output.extend(said.calls.iter().map(|(id, name, arguments)| {
        json!({"type": "function_call", "id": "fc_1", "call_id": id, "name": name, "arguments": arguments.to_string()})
    }));
    json!({
        "status": if said.cut_off { "incomplete" } else { "completed" }, "error": null, "output": output,
        "incomplete_details": said.cut_off.then(|| json!({"reason": "max_output_tokens"})),
        "usage": {"input_tokens": tokens, "output_tokens": 20},
    })
}

fn messages(said: &Said, tokens: usize, signature: &str) -> Value {
    let mut content = vec![json!({"type": "thinking", "thinking": "", "signature": signature})];
    content.extend(said.text.iter().map(|text| json!({"type": "text", "text": text})));
    content.extend(said.calls.iter().map(
        |(id, name, input)| json!({"type": "tool_use", "id": id, "name": name, "input": input}),
    ));
    let stop_reason = match said {
        Said { cut_off: true, .. } => "max_tokens",
        Said { refused: true, .. } => "refusal",
        Said { text: Some(_), .. } => "end_turn",
        _ => "tool_use",
    };
    let usage = json!({
        "input_tokens": 10, "cache_read_input_tokens": tokens - 10,
        "cache_creation_input_tokens": null, "output_tokens": 20,
    });
    json!({"role": "assistant", "content": content, "stop_reason": stop_reason, "usage": usage})
}

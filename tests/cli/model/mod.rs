//! The model layer, against strict fakes of the three wire formats.

mod anchoring;
mod cost;
mod eval;
mod facts;
mod failures;
pub mod fake;
mod long_pages;
mod network;
mod policy;
mod privacy;
mod providers;
mod quirks;
mod released;
pub mod service;
mod strict;

use serde_json::{Value, json};

use crate::support::{Output, Sandbox};
use fake::{FakeModel, Wire};

const POST: &str = "# Cache\n\nThe cache hold ten entries.\n";
const TYPO_PASS: &str = "check --llm --format json --passes typo";

/// The review that mends [`POST`].
fn slip() -> Value {
    json!({"original": "cache hold ten", "suggestion": "cache holds ten"})
}

/// A project with `post.md` and these settings, whose model is `fake`.
fn project(fake: &FakeModel, settings: &str, post: &str) -> Sandbox {
    using(Sandbox::new(&[("proofread.toml", settings), ("post.md", post)]), fake, Wire::Chat)
}

fn using(sandbox: Sandbox, fake: &FakeModel, wire: Wire) -> Sandbox {
    fake.env_for(wire).iter().fold(sandbox, |sandbox, (name, value)| sandbox.env(name, value))
}

impl Output {
    fn model_findings(&self) -> Vec<Value> {
        let is_from_model = |finding: &Value| finding["rule"].as_str().unwrap().starts_with("llm/");
        self.findings().into_iter().filter(is_from_model).collect()
    }

    /// The `original` of each of the model's findings.
    fn quoted(&self) -> Vec<String> {
        self.model_findings()
            .iter()
            .map(|finding| finding["original"].as_str().unwrap().into())
            .collect()
    }

    fn llm(&self, field: &str) -> Value {
        self.json()["summary"]["llm"][field].clone()
    }

    #[track_caller]
    fn assert_fails_with(&self, cause: &str) {
        assert!(self.status == 2 && self.stderr.contains(cause), "{cause}: {}", self.all());
    }
}

//! The MCP server, through which coding agents check what they write.
//!
//! The comments on tools and their arguments are what the agent reads.

mod project;
mod transport;

use std::path::PathBuf;
use std::sync::Arc;

use rmcp::handler::server::wrapper::Parameters;
use rmcp::model::{CallToolResult, ContentBlock, Implementation, ServerCapabilities, ServerConfig};
use rmcp::service::RequestContext;
use rmcp::transport::async_rw::AsyncRwTransport;
use rmcp::{RoleServer, ServerHandler, ServiceExt, tool, tool_handler, tool_router};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::config::with_hint;
use crate::finding::{FileError, Severity};
use crate::llm::UserSettings;
use crate::message::{self, Result};
use crate::report::{self, Report};
use crate::reviewer;
use crate::rule::{BUILT_IN, BuiltInRule};
use crate::text::Language;
use crate::workspace::{Comparison, Fixing, Workspace};
use project::Subject;
use transport::Masking;

/// More would crowd out the agent's own work.
const MAX_FINDINGS: usize = 200;

const INSTRUCTIONS: &str = "Checks Markdown and prose in English and Japanese for typos, wrong \
    names and terms, broken links, secrets and banned terms. Check what you write before you \
    finish. Paths are relative to the folder that the server was started in. Lines and columns \
    start at 1 and count code points. Asterisks in `original` may mask a secret or a private \
    term: remove that text, found by its position, and do not repeat it.";

/// Serves until the client goes away.
pub fn serve(workspace: Workspace, language: Language, allows_model: bool) -> Result<()> {
    let server = Server { workspace: Arc::new(workspace), language, allows_model };
    let mut builder = tokio::runtime::Builder::new_current_thread();
    let runtime = builder.enable_all().build().map_err(message::server_failed)?;
    let outcome = runtime.block_on(async {
        let inner = AsyncRwTransport::new_server(tokio::io::stdin(), tokio::io::stdout());
        let transport = Masking { inner, workspace: Arc::clone(&server.workspace) };
        let service = server.serve(transport).await.map_err(|_| message::mcp_no_client())?;
        service.waiting().await.map(drop).map_err(message::server_failed)
    });
    runtime.shutdown_background();
    outcome
}

struct Server {
    workspace: Arc<Workspace>,
    language: Language,
    allows_model: bool,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Text {
    /// The Markdown to check.
    text: String,
    /// The file that the text is meant for, which decides its settings and where its links lead.
    /// It is neither read nor written.
    path: Option<PathBuf>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Paths {
    /// Files, and folders to search for Markdown. `["."]` is everything.
    paths: Vec<PathBuf>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Diff {
    /// The revision to compare with. The default is the remote's default branch, or else HEAD.
    base: Option<String>,
    /// Check the text that is staged for the next commit, instead of the working tree.
    #[serde(default)]
    staged: bool,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Rule {
    /// The `rule` of a finding. Without it, all rules are listed.
    #[serde(alias = "name")]
    rule: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Review {
    /// Markdown to review, instead of files.
    text: Option<String>,
    /// Files and folders to review whole. With `text`, the file that it is meant for.
    #[serde(default)]
    paths: Vec<PathBuf>,
    /// Without `text` and `paths`, what changed since this revision is reviewed.
    base: Option<String>,
    /// Only these passes: structure, typo, clarity, security, compliance, facts.
    passes: Option<Vec<String>>,
    /// A request of your own to the reviewer.
    note: Option<String>,
}

#[tool_router]
impl Server {
    /// Check Markdown that is not saved yet, with the offline rules.
    #[tool(annotations(read_only_hint = true, open_world_hint = false))]
    async fn check_text(
        &self,
        Parameters(Text { text, path }): Parameters<Text>,
    ) -> CallToolResult {
        self.result(self.check(Subject::Text { text, path }, Fixing::Off, false).await)
    }

    /// Check whole files with the offline rules.
    #[tool(annotations(read_only_hint = true, open_world_hint = false))]
    async fn check_files(&self, Parameters(Paths { paths }): Parameters<Paths>) -> CallToolResult {
        self.result(self.check(Subject::Paths(paths), Fixing::Off, false).await)
    }

    /// Report only what the changes in git bring, uncommitted and untracked files included.
    /// The commits since the base, and the name of the branch, are searched for leaks.
    #[tool(annotations(read_only_hint = true, open_world_hint = false))]
    async fn check_diff(&self, Parameters(diff): Parameters<Diff>) -> CallToolResult {
        let comparison = if diff.staged { Comparison::Staged } else { Comparison::WorkingTree };
        self.result(self.check(Subject::Changes(comparison(diff.base)), Fixing::Off, false).await)
    }

    /// Write the fixes marked `safe` to files, and return the findings that remain.
    #[tool(annotations(destructive_hint = true, idempotent_hint = true, open_world_hint = false))]
    async fn fix_files(&self, Parameters(Paths { paths }): Parameters<Paths>) -> CallToolResult {
        self.result(self.check(Subject::Paths(paths), Fixing::Write, false).await)
    }

    /// Explain a rule with examples, or list the rules.
    #[tool(annotations(read_only_hint = true, open_world_hint = false))]
    async fn explain_rule(&self, Parameters(Rule { rule }): Parameters<Rule>) -> CallToolResult {
        let entry = |rule: &BuiltInRule| {
            let summary = rule.page().summary.text(self.language).to_owned();
            json!({"rule": rule.name, "level": rule.level.name(), "summary": summary})
        };
        let Some(name) = rule else {
            let rules: Vec<Value> = BUILT_IN.iter().map(entry).collect();
            return CallToolResult::structured(json!({"rules": rules}));
        };
        let Some(rule) = BuiltInRule::named(&name) else {
            let known: Vec<&str> = BUILT_IN.iter().map(|rule| rule.name).collect();
            return self.refusal(with_hint(message::unknown_rule(&name), &name, &known).into());
        };
        let mut entry = entry(rule);
        entry["explanation"] = rule.explain(self.language).into();
        CallToolResult::structured(entry)
    }

    /// Review text, files or the changes in git with the rules and the user's language model.
    /// It costs money, and works only if the user has allowed it.
    #[tool(annotations(read_only_hint = true, open_world_hint = true))]
    async fn review(
        &self,
        Parameters(review): Parameters<Review>,
        context: RequestContext<RoleServer>,
    ) -> CallToolResult {
        let outcome = context.ct.run_until_cancelled(self.ask_model(review)).await;
        outcome.map_or_else(|| CallToolResult::error(Vec::new()), |report| self.result(report))
    }
}

#[tool_handler]
impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new("proofread", env!("CARGO_PKG_VERSION")))
            .with_instructions(INSTRUCTIONS)
    }
}

type Outcome = Result<Report, FileError>;

impl Server {
    /// Settings are read anew for each call, since the agent may have edited them.
    async fn check(&self, subject: Subject, fixing: Fixing, keep_clean: bool) -> Outcome {
        let workspace = self.workspace.reloaded()?;
        let work = move || project::check(&workspace, subject, fixing, keep_clean);
        tokio::task::spawn_blocking(work).await.map_err(|_| message::internal_error())?
    }

    async fn ask_model(&self, Review { text, paths, base, passes, note }: Review) -> Outcome {
        if !self.allows_model && !UserSettings::load()?.mcp {
            return Err(message::mcp_model_not_allowed().into());
        }
        let subject = match text {
            Some(text) => Subject::Text { text, path: paths.into_iter().next() },
            None if paths.is_empty() => Subject::Changes(Comparison::WorkingTree(base)),
            None => Subject::Paths(paths),
        };
        let mut report = self.check(subject, Fixing::Off, true).await?;
        let options = reviewer::Options { passes, note, ..Default::default() };
        reviewer::review(&mut report, &options, |_, _| {}).await;
        report.finish(&self.workspace.reloaded()?.defaults().leaks);
        Ok(report)
    }

    /// The report as `--format json` gives it. What could not be checked makes it an error.
    fn result(&self, outcome: Outcome) -> CallToolResult {
        let report = match outcome {
            Ok(report) => report,
            Err(error) => return self.refusal(error),
        };
        let mut value = json!(report::json(&report, self.language));
        if let Value::Array(findings) = &mut value["findings"]
            && findings.len() > MAX_FINDINGS
        {
            let is = |finding: &Value, severity: Severity| finding["severity"] == severity.name();
            findings.sort_by_key(|it| (!is(it, Severity::Error), !is(it, Severity::Warning)));
            value["omitted_findings"] = findings.split_off(MAX_FINDINGS).len().into();
        }
        match report.errors.is_empty() {
            true => CallToolResult::structured(value),
            false => CallToolResult::structured_error(value),
        }
    }

    fn refusal(&self, error: FileError) -> CallToolResult {
        CallToolResult::error(vec![ContentBlock::text(error.describe().text(self.language))])
    }
}
